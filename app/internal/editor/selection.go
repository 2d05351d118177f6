package editor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// A Selection is some shapes of a document, and the edits that can be made to them with no pointer.
// It is part of an [Editor].
type Selection struct {
	history
	selected []int   // of shapes, ascending; replaced, and never written through
	corner   *vertex // the selected vertex of a lone selected shape
	angle    float64 // of the frame, in degrees
	// moved is how the shapes have been moved and turned since they were selected, or away from
	// those that they are copies of. Duplicate repeats it.
	moved    affine
	revision int // rises when the selection or its shapes change
}

// SelectedCount returns the number of selected shapes.
func (s *Selection) SelectedCount() int { return len(s.selected) }

// Selected returns the selected shape, if there is exactly one.
func (s *Selection) Selected() (floorplan.Shape, bool) {
	if len(s.selected) != 1 {
		return floorplan.Shape{}, false
	}
	return s.shapes()[s.selected[0]], true
}

func (s *Selection) isSelected(shape int) bool { return contains(s.selected, shape) }

// Frame returns the box about the selection.
func (s *Selection) Frame() Frame { return frameAbout(s.shapes(), s.selected, s.angle) }

// choose replaces the selection.
func (s *Selection) choose(shapes []int) {
	s.selected = slices.Compact(slices.Sorted(slices.Values(shapes)))
	s.corner = nil
	s.angle = ownAngle(s.shapes(), s.selected)
	s.moved = identity
	s.run = ""
	s.revision++
}

// revisit undoes or redoes an edit. The selection lasts if its shapes are still where they were in the list.
func (s *Selection) revisit(from, to *[]Document) {
	before := s.shapes()
	s.travel(from, to)
	if !slices.EqualFunc(before, s.shapes(), func(a, b floorplan.Shape) bool { return a.Kind == b.Kind }) {
		s.selected = nil
	}
	s.choose(s.selected)
}

// A draft is an edit to the selection that has not been made yet.
type draft struct {
	Document
	selected []int
	angle    float64
	moved    affine
}

func (s *Selection) unchanged() draft { return draft{s.now, s.selected, s.angle, s.moved} }

// commit makes a draft the present. A room that has come to lie along a door goes beneath it.
func (s *Selection) commit(run string, d draft) {
	if !SamePlan(d.Plan, s.now.Plan) && len(d.selected) < len(d.Plan.Shapes) {
		d.Plan.Shapes, d.selected = raiseDoors(d.Plan.Shapes, d.selected)
	}
	s.Change(run, func(now *Document) { *now = d.Document })
	s.selected = d.selected
	s.angle = d.angle
	s.moved = d.moved
	s.revision++
}

// transformed returns the draft with each selected shape changed, and its doors carried along.
func (d draft) transformed(of func(shape int) affine) draft {
	before := d.Plan.Shapes
	d.Plan.Shapes = slices.Clone(before)
	for _, i := range d.selected {
		d.Plan.Shapes[i] = of(i).shape(before[i])
	}
	carryDoors(before, d.Plan.Shapes, d.selected, func(door floorplan.Shape, host int) floorplan.Shape { return of(host).shape(door) })
	return d
}

// movedBy returns the draft after a move, a turn or both.
func (d draft) movedBy(a affine) draft {
	d.angle = tidyNumber(math.Remainder(d.angle+degreesOf(a.x), 360))
	d.moved = d.moved.then(a)
	return d.transformed(func(int) affine { return a })
}

// stretchedBy returns the draft resized. A lone shape's doors keep their width.
func (d draft) stretchedBy(a affine) draft {
	if len(d.selected) == 1 {
		return d.reshaped(a.shape(d.Plan.Shapes[d.selected[0]]))
	}
	return d.transformed(func(int) affine { return a })
}

// withDoors returns the selected shapes with their doors, and which of those are the selected ones.
func (d draft) withDoors() (shapes []floorplan.Shape, selected []int) {
	holders := newHosts(d.Plan.Shapes, d.selected)
	for i, s := range d.Plan.Shapes {
		if contains(d.selected, i) {
			selected = append(selected, len(shapes))
		} else if holders.of(s) < 0 {
			continue
		}
		shapes = append(shapes, s)
	}
	return shapes, selected
}

// adding returns the draft with more shapes on top, of which the listed ones become the selection.
func (d draft) adding(shapes []floorplan.Shape, listed []int, a affine) draft {
	d.selected = nil
	for _, i := range listed {
		d.selected = append(d.selected, len(d.Plan.Shapes)+i)
	}
	d.Plan.Shapes = slices.Clip(d.Plan.Shapes)
	for _, s := range shapes {
		d.Plan.Shapes = append(d.Plan.Shapes, a.shape(s))
	}
	return d
}

// copiedBy returns the draft with a moved copy of the selection selected.
func (d draft) copiedBy(a affine) draft {
	shapes, selected := d.withDoors()
	d.angle = tidyNumber(math.Remainder(d.angle+degreesOf(a.x), 360))
	d.moved = a
	return d.adding(shapes, selected, a)
}

// duplicate copies the selection as far on as it was last moved, or else by a step.
func (s *Selection) duplicate(step r2.Vec) {
	a := s.moved
	if tidy(a.origin) == (r2.Vec{}) && tidy(a.x) == identity.x {
		a = translation(step)
	}
	s.corner = nil
	s.commit("", s.unchanged().copiedBy(a))
}

// upright turns a vector as it looks on the screen into one on the plan.
func (s *Selection) upright(v r2.Vec) r2.Vec {
	if s.now.Plan.YUp {
		v.Y = -v.Y
	}
	return v
}

// nudge moves the selection, or its selected corner, by a vector as it looks on the screen.
func (s *Selection) nudge(by r2.Vec) {
	by = s.upright(by)
	if shape, lone := s.Selected(); lone && s.corner != nil {
		to := tidy(r2.Add(ringOf(shape, s.corner.ring)[s.corner.index], by))
		s.commit("nudge", s.unchanged().reshaped(withCorner(shape, *s.corner, to, isRectangle(shape))))
		return
	}
	s.commit("nudge", s.unchanged().movedBy(translation(by)))
}

// SetFrame resizes, turns or moves the selection to fit a frame. Resizing keeps the top left corner.
func (s *Selection) SetFrame(to Frame) {
	f, d := s.Frame(), s.unchanged()
	if to.Size != f.Size {
		d = d.stretchedBy(f.stretch(f.factorsTo(to.Size), f.at(s.upright(r2.Vec{X: -1, Y: -1}), 0)))
	}
	if to.Angle != f.Angle || to.Centre != f.Centre {
		d = d.movedBy(rotation(to.Angle - f.Angle).about(f.Centre).then(translation(r2.Sub(to.Centre, f.Centre))))
	}
	s.commit("", d)
}

// turn rotates the selection clockwise, as it looks on the screen.
func (s *Selection) turn(degrees float64) {
	s.commit("", s.unchanged().movedBy(rotation(s.upright(r2.Vec{Y: degrees}).Y).about(s.Frame().Centre)))
}

// flip mirrors the selection along the axes whose factor is -1.
func (s *Selection) flip(factors r2.Vec) {
	mirror := scaling(factors).about(frameAbout(s.shapes(), s.selected, 0).Centre)
	d := s.unchanged().transformed(func(int) affine { return mirror })
	d.angle = 0 - d.angle
	d.moved = identity
	s.commit("", d)
}

// remove deletes the selected shapes, with their doors.
func (s *Selection) remove() {
	s.setShapes("", without(s.shapes(), s.selected))
	s.choose(nil)
}

// restack puts the selected shapes over all others, or beneath them.
func (s *Selection) restack(run string, onTop bool) {
	rest := others(len(s.shapes()), s.selected)
	order := slices.Concat(s.selected, rest)
	if onTop {
		order = slices.Concat(rest, s.selected)
	}
	d := s.unchanged()
	d.Plan.Shapes, d.selected = reorder(s.shapes(), order, s.selected)
	s.commit(run, d)
}

// Rename labels the lone selected shape.
func (s *Selection) Rename(label string) {
	if _, lone := s.Selected(); lone {
		shapes := slices.Clone(s.shapes())
		shapes[s.selected[0]].Label = label
		s.setShapes("rename", shapes)
	}
}

// Glass reports whether all of the selection that can be glass is so, and whether any of it can be.
func (s *Selection) Glass() (glass, possible bool) {
	for _, i := range s.selected {
		if shape := s.shapes()[i]; shape.Kind.Blocks() {
			if !shape.SeeThrough {
				return false, true
			}
			possible = true
		}
	}
	return possible, possible
}

// SetGlass makes the selected walls, rooms and obstacles see-through, or opaque.
func (s *Selection) SetGlass(glass bool) {
	shapes := slices.Clone(s.shapes())
	for _, i := range s.selected {
		shapes[i].SeeThrough = glass && shapes[i].Kind.Blocks()
	}
	s.setShapes("", shapes)
}
