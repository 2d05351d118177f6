package editor

import (
	"reflect"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/sim/world"
)

// A Document is everything that the editor changes. Its slices and pointers are shared with
// earlier versions and with the simulation, so they are replaced and never written through.
type Document struct {
	Plan      floorplan.Plan
	Viewpoint *r2.Vec
	Home      *r2.Vec       // a point in the region where the crowd lives
	Groups    []world.Group // of the crowd; none if the movement is recorded
	HotPoints []r2.Vec
	Picture   Picture
}

// A Picture is an image to trace over.
type Picture struct {
	Source  string  // "" when there is none
	Origin  r2.Vec  // of its top-left corner
	Scale   float64 // the size of one pixel
	Opacity float64
	Upright bool // it is turned as viewers show it
}

// Equal reports whether two documents say the same.
func (d Document) Equal(o Document) bool {
	return SamePlan(d.Plan, o.Plan) && d.Picture == o.Picture &&
		reflect.DeepEqual(d.Viewpoint, o.Viewpoint) && reflect.DeepEqual(d.Home, o.Home) &&
		slices.Equal(d.HotPoints, o.HotPoints) && slices.EqualFunc(d.Groups, o.Groups, SameGroup)
}

// SameGroup reports whether two groups have the same settings.
func SameGroup(a, b world.Group) bool {
	sameArea := slices.Equal(a.Area, b.Area) // an empty one may be nil or not
	a.Area, b.Area = nil, nil
	return sameArea && reflect.DeepEqual(a, b)
}

// SamePlan reports whether two plans are equal. It is quick when they share their shapes.
func SamePlan(a, b floorplan.Plan) bool {
	if a.YUp != b.YUp || len(a.Shapes) != len(b.Shapes) {
		return false
	}
	if len(a.Shapes) == 0 || &a.Shapes[0] == &b.Shapes[0] {
		return true
	}
	return slices.EqualFunc(a.Shapes, b.Shapes, func(s, t floorplan.Shape) bool {
		return s.Kind == t.Kind && s.Depth == t.Depth && s.Label == t.Label && s.SeeThrough == t.SeeThrough &&
			slices.Equal(s.Points, t.Points) && slices.EqualFunc(s.Holes, t.Holes, slices.Equal)
	})
}

// Bounds returns the box about the shapes, and false if there are none.
func (d Document) Bounds() (r2.Box, bool) {
	var corners []r2.Vec
	for _, s := range d.Plan.Shapes {
		if len(s.Points) > 0 {
			box := boxAbout(s.Points...)
			corners = append(corners, box.Min, box.Max)
		}
	}
	if len(corners) == 0 {
		return r2.Box{}, false
	}
	return boxAbout(corners...), true
}

// Walkable reports whether a point is on the floor, and not on its very edge.
func (d Document) Walkable(p r2.Vec) bool {
	box, _ := d.Bounds()
	return !slices.ContainsFunc(handleSides, func(side r2.Vec) bool {
		_, walkable := ground(d.Plan.Shapes, along(p, side, 1e-7*r2.Norm(box.Size())))
		return !walkable
	})
}
