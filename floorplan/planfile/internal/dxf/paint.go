package dxf

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/internal/gaps"
	"github.com/throngsim/throng/internal/human"
)

// These are shares of the diagonal of the walls and floors.
const (
	// weldShare is how far apart the ends of lines may be, and still be meant to meet.
	weldShare = 1e-5
	// marginShare is the ground left around a building that has no floor of its own.
	marginShare = 0.02
	// thickestShare bounds a wall, as thickestMetres does too.
	thickestShare  = 0.012
	thickestMetres = 0.5
)

// paint lays the floor, and then the walls.
func (r *reader) paint() error {
	chosen := slices.Concat(r.paths(drawing.Wall), r.paths(drawing.Floor))
	if len(chosen) == 0 {
		return fmt.Errorf("nothing in the drawing is taken as wall or floor; set walls or floors to some of %s", r.LayerNames())
	}
	bounds := drawing.Bounds(chosen...)
	size := r2.Norm(bounds.Size())
	r.doubtUnit(bounds)
	r.openDoors(size)
	hasFloor := r.addFloors(size)
	if !hasFloor {
		r.Add(floorplan.Floor, drawing.Grown(bounds, marginShare*size).Vertices())
	}
	lines := r.welded(r.paths(drawing.Wall), size)
	if !hasFloor {
		r.closeBuilding(lines, size)
	}
	for _, p := range r.parts {
		if p.role == drawing.Wall {
			r.addWall(p)
		}
	}
	for _, weld := range lines[len(r.paths(drawing.Wall)):] {
		r.Add(floorplan.Wall, weld)
	}
	return r.Spend(0)
}

func (r *reader) paths(role drawing.Role) (all [][]r2.Vec) {
	for _, p := range r.parts {
		for _, l := range p.lines {
			if p.role == role {
				all = append(all, l.Path())
			}
		}
	}
	return all
}

// welded returns paths followed by the short lines that join their ends, where rounding has parted them.
func (r *reader) welded(paths [][]r2.Vec, size float64) [][]r2.Vec {
	for _, g := range r.gapsAmong(paths, weldShare*size) {
		paths = append(paths, []r2.Vec{g.From, g.To})
	}
	return paths
}

func (r *reader) gapsAmong(paths [][]r2.Vec, width float64) []gaps.Gap {
	var segments [][2]r2.Vec
	for _, path := range paths {
		for i := 1; i < len(path); i++ {
			segments = append(segments, [2]r2.Vec{path[i-1], path[i]})
		}
	}
	if len(segments) > drawing.MaxPoints {
		r.Fail(drawing.ErrTooDetailed)
		return nil
	}
	found, err := gaps.Within(r.Ctx, segments, width)
	r.Fail(err)
	return found
}

// jambs returns the lines that close a wall of two faces where both stop side by side, as at a door.
func (r *reader) jambs(paths [][]r2.Vec, thickest float64) (jambs [][]r2.Vec) {
	outward := map[r2.Vec][]r2.Vec{}
	for _, path := range paths {
		last := len(path) - 1
		outward[path[0]] = append(outward[path[0]], r2.Sub(path[0], path[1]))
		outward[path[last]] = append(outward[path[last]], r2.Sub(path[last], path[last-1]))
	}
	const square = 0.1
	for _, g := range r.gapsAmong(paths, thickest) {
		if own := outward[g.From]; len(own) == 1 && math.Abs(r2.Cos(own[0], r2.Sub(g.To, g.From))) < square {
			jambs = append(jambs, []r2.Vec{g.From, g.To})
		}
	}
	return jambs
}

// doubtUnit warns of a size that no building has, and offers the units that would give a likely one.
func (r *reader) doubtUnit(bounds r2.Box) {
	const least, likely, most = 2, 8, 2000 // metres
	longest := max(bounds.Size().X, bounds.Size().Y)
	if r.Scale != 0 || longest >= least && longest <= most && r.metres != 0 {
		return
	}
	text := fmt.Sprintf("the header's unit makes the plan %s × %s m", human.Number(bounds.Size().X), human.Number(bounds.Size().Y))
	if r.metres == 0 {
		text = fmt.Sprintf("the header states no unit, so the plan is taken as %s × %s m", human.Number(bounds.Size().X), human.Number(bounds.Size().Y))
	}
	for _, unit := range []struct {
		name   string
		metres float64
	}{{"millimetres", 0.001}, {"centimetres", 0.01}, {"inches", 0.0254}, {"feet", 0.3048}, {"metres", 1}} {
		if scale := unit.metres / cmp.Or(r.metres, 1); scale != 1 && longest*scale >= likely/2 && longest*scale <= most/likely {
			text += fmt.Sprintf("; if it is drawn in %s, set scale to %.6g", unit.name, scale)
		}
	}
	r.Warn("%s", text)
}

func (r *reader) openDoors(size float64) {
	const widestDoorMetres, widestShare = 2, 0.1
	widest := max(widestShare*size, min(widestDoorMetres, 3*widestShare*size))
	var strokes []drawing.Stroke
	var jambs []r2.Vec
	for i := range r.parts {
		switch p := &r.parts[i]; {
		case p.role != drawing.Wall || p.pickedAlone:
		case p.filled:
			jambs = append(jambs, slices.Concat(drawing.Rings(p.lines)...)...)
		default:
			strokes = append(strokes, drawing.Stroke{Lines: &p.lines, MostRadius: widest})
		}
	}
	r.OpenDoors(&r.Work, strokes, jambs)
	for i, p := range r.parts {
		if len(p.lines) == 0 {
			r.Parts[i].Role = drawing.Nothing
		}
	}
}

// addFloors takes closed outlines, and whatever loose lines enclose, and reports whether there were any.
func (r *reader) addFloors(size float64) bool {
	var loose [][]r2.Vec
	for _, p := range r.parts {
		switch {
		case p.role != drawing.Floor || len(p.lines) == 0:
		case p.lines[0].Closed:
			r.addFill(floorplan.Floor, drawing.Fill{Rings: drawing.Rings(p.lines), EvenOdd: true})
		default:
			loose = append(loose, p.lines[0].Points)
		}
	}
	if loose != nil {
		enclosed := drawing.Divide(&r.Work, r.welded(loose, size)).Where(func(drawing.Cell) bool { return true })
		if len(enclosed.Rings) == 0 {
			r.Warn("skipped lines of the floor that enclose nothing")
		}
		r.addFill(floorplan.Floor, enclosed)
	}
	return len(r.Plan.Shapes) > 0
}

func (r *reader) addFill(kind floorplan.Kind, f drawing.Fill) {
	r.Plan.Shapes = append(r.Plan.Shapes, f.Shapes(&r.Work, kind)...)
}

func (r *reader) addWall(p part) {
	if p.filled || p.use == solids && len(p.lines) > 0 && p.lines[0].Closed {
		r.addFill(floorplan.Obstacle, drawing.Fill{Rings: drawing.Rings(p.lines), EvenOdd: true})
		return
	}
	for _, l := range p.lines {
		r.Plan.Shapes = append(r.Plan.Shapes, floorplan.Shape{Kind: floorplan.Wall, Points: l.Path(), SeeThrough: p.use == windows})
	}
}

// closeBuilding makes solid the hollows of walls that are drawn with two lines. It also glazes the
// doors and windows that face outside, which keeps the crowd indoors.
func (r *reader) closeBuilding(wallLines [][]r2.Vec, size float64) {
	var solid [][]r2.Vec
	var fitted []int
	all := slices.Clone(wallLines)
	for i, p := range r.parts {
		for _, l := range p.lines {
			if p.role == drawing.Nothing && p.use == openings && !p.hidden && len(l.Curves) == 0 {
				all, fitted = append(all, l.Path()), append(fitted, i)
			} else if p.role == drawing.Wall && p.use != windows {
				solid = append(solid, l.Path())
			}
		}
	}
	thickest := min(thickestShare*size, thickestMetres)
	if r.metres == 0 && r.Scale == 0 {
		thickest = thickestShare * size
	}
	solid = r.welded(append(solid, r.jambs(solid, thickest)...), size)
	r.addFill(floorplan.Obstacle, drawing.Divide(&r.Work, solid).Where(func(c drawing.Cell) bool { return 2*c.Area < thickest*c.Perimeter }))
	if len(fitted) == 0 {
		return
	}
	cells := drawing.Divide(&r.Work, r.welded(all, size))
	for k, path := range all[len(wallLines):] {
		for i := 1; i < len(path); i++ {
			middle := drawing.Between(path[i-1], path[i], 0.5)
			aside := r2.Scale(weldShare*size, drawing.Left(r2.Unit(r2.Sub(path[i], path[i-1]))))
			if path[i] != path[i-1] && cells.IsOutside(r2.Add(middle, aside)) != cells.IsOutside(r2.Sub(middle, aside)) {
				r.Plan.Shapes = append(r.Plan.Shapes, floorplan.Shape{Kind: floorplan.Wall, Points: slices.Clone(path[i-1 : i+1]), SeeThrough: true})
				r.Parts[fitted[k]].Role = drawing.Wall
			}
		}
	}
}
