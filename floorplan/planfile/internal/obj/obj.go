// Package obj reads a navigation mesh or a level in Wavefront's OBJ format as its walkable surface,
// seen from above. Start at [Read].
package obj

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

const (
	// A model wider than mostMetres is taken to be in a game's units, of about an inch.
	mostMetres    = 1000
	unitsInMetre  = 40
	eyeMetres     = 1.2
	nearlyAll     = 0.9
	leastOverlaid = 0.005 // the share of the floor that must overlap to deserve a warning
)

// Settings say which way is up, and which heights are kept.
type Settings struct {
	ZUp bool
	// Heights has the lowest and the highest, or is empty for all.
	Heights []float64
	// Scale is what the caller will multiply lengths by, or 0.
	Scale float64
}

// Read takes all of a navigation mesh as floor. Of a level it takes the faces that look up and are
// within 45° of level, and as walls the steeper ones, where they stand at eye height over the main floor.
func Read(ctx context.Context, text string, s Settings) (drawing.Drawing, error) {
	d := drawing.Drawing{Unit: "m", Plan: floorplan.Plan{YUp: true}}
	faces, err := readFaces(ctx, text, s.ZUp, &d)
	if err != nil {
		return d, err
	}
	floors, steep := sortFaces(faces, &d, s.ZUp)
	if len(floors) == 0 {
		return d, errors.New("no face looks up; if another axis is vertical, set up")
	}
	lowest, highest := heightsOf(floors)
	band := [2]float64{math.Inf(-1), math.Inf(1)}
	copy(band[:], s.Heights)
	for i, f := range floors {
		floors[i] = f.above(band[0], 1).above(band[1], -1)
	}
	floors = slices.DeleteFunc(floors, func(f face) bool { return f.normal().Z == 0 })
	if len(floors) == 0 {
		return d, fmt.Errorf("no floor lies within heights; the floors are from %.6g to %.6g", lowest, highest)
	}
	var outlines [][]r2.Vec
	for _, f := range floors {
		outlines = append(outlines, f.fromAbove())
		d.Add(floorplan.Floor, outlines[len(outlines)-1])
	}
	metre := 1 / cmp.Or(s.Scale, 1)
	if size := drawing.Bounds(outlines...).Size(); s.Scale == 0 && max(size.X, size.Y) > mostMetres {
		d.Unit, metre = "units", unitsInMetre
	}
	if err := warnOfStoreys(ctx, &d, floors); err != nil {
		return d, err
	}
	addWalls(&d, steep, mainHeight(floors)+eyeMetres*metre)
	return d, nil
}

// normal is twice as long as the face's area.
func (f face) normal() (n r3.Vec) {
	for i := 2; i < len(f); i++ {
		n = r3.Add(n, r3.Cross(r3.Sub(f[i-1], f[0]), r3.Sub(f[i], f[0])))
	}
	return n
}

func (f face) fromAbove() []r2.Vec {
	ring := make([]r2.Vec, len(f))
	for i, v := range f {
		ring[i] = r2.Vec{X: v.X, Y: v.Y}
	}
	return ring
}

// above returns the part of a face at or above a height, or with a side of -1 at or below it.
func (f face) above(height, side float64) (kept face) {
	for i, a := range f {
		if side*(a.Z-height) >= 0 {
			kept = append(kept, a)
		}
		if b := f[(i+1)%len(f)]; (a.Z-height)*(b.Z-height) < 0 {
			kept = append(kept, atHeight(a, b, height))
		}
	}
	return kept
}

// atHeight gives the same point whichever way its edge runs, so that faces that share one still meet.
func atHeight(a, b r3.Vec, height float64) r3.Vec {
	if a.Z > b.Z {
		a, b = b, a
	}
	return r3.Add(a, r3.Scale((height-a.Z)/(b.Z-a.Z), r3.Sub(b, a)))
}

// sortFaces takes a model that is nearly all gentle slopes for a navigation mesh, whichever way they are wound.
func sortFaces(faces []face, d *drawing.Drawing, zUp bool) (floors, steep []face) {
	var all, gentle, up, otherAxis float64
	var down []face
	for _, f := range faces {
		n := f.normal()
		area := r3.Norm(n)
		all += area
		if math.Abs(n.Y) > nearlyAll*area {
			otherAxis += area
		}
		switch level := math.Hypot(n.X, n.Y) <= math.Abs(n.Z); {
		case !level:
			steep = append(steep, f)
		case n.Z > 0:
			floors = append(floors, f)
			gentle, up = gentle+area, up+area
		default:
			down = append(down, f)
			gentle += area
		}
	}
	if otherAxis > 3*gentle {
		d.Warn("most of the model stands on edge; if its vertical axis is %s, set up to that", map[bool]string{true: "y", false: "z"}[zUp])
	}
	isWall := func(f face) bool { return math.Abs(f.normal().Z) < 0.01*r3.Norm(f.normal()) }
	switch {
	case gentle >= nearlyAll*all && !slices.ContainsFunc(steep, func(f face) bool { return isWall(f) && r3.Norm(f.normal()) > all/1000 }):
		return faces, nil
	case up == 0: // it is wound the other way
		return down, steep
	}
	return floors, steep
}

func heightsOf(faces []face) (lowest, highest float64) {
	lowest, highest = math.Inf(1), math.Inf(-1)
	for _, f := range faces {
		for _, v := range f {
			lowest, highest = min(lowest, v.Z), max(highest, v.Z)
		}
	}
	return lowest, highest
}

// mainHeight is that below which a quarter of the floor lies, so that a roof is not taken for it.
func mainHeight(floors []face) float64 {
	sorted := slices.SortedFunc(slices.Values(floors), func(a, b face) int { return cmp.Compare(a[0].Z, b[0].Z) })
	left := areaOf(floors) / 4
	for _, f := range sorted {
		left -= areaOf([]face{f})
		if left <= 0 {
			return f[0].Z
		}
	}
	return 0
}

// areaOf sums the areas of faces as they are seen from above.
func areaOf(faces []face) (sum float64) {
	for _, f := range faces {
		sum += math.Abs(f.normal().Z) / 2
	}
	return sum
}

func warnOfStoreys(ctx context.Context, d *drawing.Drawing, floors []face) error {
	m, err := floorplan.NewMeshContext(ctx, d.Plan)
	if err != nil {
		return fmt.Errorf("%w; keep fewer storeys with heights", err)
	}
	if hidden := 1 - m.Area()/areaOf(floors); hidden > leastOverlaid {
		lowest, highest := heightsOf(floors)
		d.Warn("storeys overlap: %.1f%% of the floor lies over or under other floor, and is merged with it; to keep one storey, set heights to part of [%.6g, %.6g]",
			100*hidden, lowest, highest)
	}
	return nil
}

// addWalls draws the lines in which steep faces cross a height.
func addWalls(d *drawing.Drawing, steep []face, height float64) {
	for _, f := range steep {
		var cuts face
		for i, a := range f {
			if b := f[(i+1)%len(f)]; (a.Z > height) != (b.Z > height) {
				cuts = append(cuts, atHeight(a, b, height))
			}
		}
		along := drawing.Left(face{f.normal()}.fromAbove()[0])
		ends := cuts.fromAbove()
		slices.SortFunc(ends, func(a, b r2.Vec) int { return cmp.Compare(r2.Dot(a, along), r2.Dot(b, along)) })
		for pair := range slices.Chunk(ends, 2) {
			d.Add(floorplan.Wall, pair)
		}
	}
}
