// Package wkt reads well-known text. Polygons are floor, lines are walls, and y points up.
package wkt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/peterstace/simplefeatures/geom"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// Read reads one geometry, or several in a row.
func Read(ctx context.Context, text string) (drawing.Drawing, error) {
	r := reader{Drawing: drawing.Drawing{Unit: "m", Plan: floorplan.Plan{YUp: true}}}
	if strings.Count(text, ",")+2*strings.Count(text, "(") > drawing.MaxPoints {
		return r.Drawing, drawing.ErrTooDetailed
	}
	for rest := strings.TrimLeft(text, separators); rest != ""; rest = strings.TrimLeft(rest, separators) {
		n, err := r.readGeometry(rest)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return r.Drawing, fmt.Errorf("the geometry at line %d: %w", 1+strings.Count(text[:len(text)-len(rest)], "\n"), err)
		}
		rest = rest[n:]
	}
	if len(r.Plan.Shapes) == 0 {
		if len(r.walls) == 0 {
			return r.Drawing, errors.New("the file holds no polygon or line")
		}
		r.Warn("there is no polygon, so the floor is the rectangle around the lines")
		r.Add(floorplan.Floor, drawing.Bounds(r.walls...).Vertices())
	}
	for _, wall := range r.walls {
		r.Add(floorplan.Wall, wall)
	}
	return r.Drawing, nil
}

const separators = " \t\n;"

var (
	referenceSystem = regexp.MustCompile(`^(?i)SRID=(\d+);`)
	emptyGeometry   = regexp.MustCompile(`^(?i)\s*[a-z]+\s+(?:(?:z|m|zm)\s+)?empty\b`)
)

// A reader gathers the shapes of one call of [Read].
type reader struct {
	drawing.Drawing
	walls     [][]r2.Vec
	flattened int // points made of arcs
}

// readGeometry reads the geometry, or the reference system, at the start of text and returns its length.
func (r *reader) readGeometry(text string) (int, error) {
	if m := referenceSystem.FindStringSubmatch(text); m != nil {
		r.Warn("SRID %.12s is ignored: coordinates are taken as metres on a plane", m[1])
		return len(m[0]), nil
	}
	n, err := geometryLength(text)
	if err != nil {
		return 0, err
	}
	straight, err := r.straightened(text[:n])
	if err != nil {
		return 0, err
	}
	g, err := geom.UnmarshalWKT(straight, geom.NoValidate{})
	if err != nil {
		return 0, fmt.Errorf("%.200s", err.Error())
	}
	if g.CoordinatesType().Is3D() {
		r.Warn("heights are ignored")
	}
	for _, part := range g.Dump() {
		r.add(part)
	}
	return n, nil
}

func geometryLength(text string) (int, error) {
	if empty := emptyGeometry.FindString(text); empty != "" {
		return len(empty), nil
	}
	depth := 0
	for i, c := range text {
		switch c {
		case '(':
			depth++
			if depth > drawing.MaxNesting {
				return 0, fmt.Errorf("brackets nest deeper than the limit of %d", drawing.MaxNesting)
			}
		case ')':
			depth--
			if depth <= 0 {
				return i + 1, nil
			}
		}
	}
	if depth > 0 {
		return 0, errors.New("the file is cut short: a bracket is never closed")
	}
	return 0, fmt.Errorf("%.30q is not well-known text, such as POLYGON ((0 0, 4 0, 4 3, 0 0))", text)
}

func (r *reader) add(g geom.Geometry) {
	if polygon, ok := g.AsPolygon(); ok && !g.IsEmpty() {
		floor := floorplan.Shape{Kind: floorplan.Floor, Points: ring(polygon.ExteriorRing())}
		for i := range polygon.NumInteriorRings() {
			floor.Holes = append(floor.Holes, ring(polygon.InteriorRingN(i)))
		}
		floor.Holes = slices.DeleteFunc(floor.Holes, r.skipsRing)
		if !r.skipsRing(floor.Points) {
			r.Plan.Shapes = append(r.Plan.Shapes, floor)
		}
	} else if line, ok := g.AsLineString(); ok && line.Coordinates().Length() > 1 {
		r.walls = append(r.walls, points(line))
	} else {
		r.Warn("skipped a point or an empty geometry")
	}
}

func (r *reader) skipsRing(ring []r2.Vec) bool {
	if len(ring) < 3 {
		r.Warn("skipped a ring of fewer than three points")
	}
	return len(ring) < 3
}

func ring(line geom.LineString) []r2.Vec {
	p := points(line)
	if last := len(p) - 1; last > 0 && p[0] == p[last] {
		return p[:last]
	}
	return p
}

func points(line geom.LineString) []r2.Vec {
	sequence := line.Coordinates()
	out := make([]r2.Vec, sequence.Length())
	for i := range out {
		out[i] = r2.Vec(sequence.GetXY(i))
	}
	return out
}
