package editor

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// A Frame is the box about a selection, which turns with it.
type Frame struct {
	Centre, Size r2.Vec
	// Angle is in degrees, from the x axis towards the y axis.
	Angle float64
}

// frameAbout returns the smallest frame at an angle that holds the listed shapes.
func frameAbout(shapes []floorplan.Shape, listed []int, angle float64) Frame {
	upright := rotation(-angle)
	var corners []r2.Vec
	for _, i := range listed {
		for _, p := range shapes[i].Points {
			corners = append(corners, upright.vector(p))
		}
	}
	if len(corners) == 0 {
		return Frame{}
	}
	box := boxAbout(corners...)
	return Frame{rotation(angle).vector(box.Center()), tidy(box.Size()), angle}
}

// ownAngle returns the angle that the listed rectangles, or a lone straight line, lie at. A plan does
// not record it, so it is taken to be within 45° of level. It is 0 if they disagree.
func ownAngle(shapes []floorplan.Shape, listed []int) float64 {
	const perDegree = 1e5 // coarser than the noise that rounded corners leave
	angle, found := 0.0, false
	for _, i := range listed {
		s := shapes[i]
		if !isRectangle(s) && (len(s.Points) != 2 || len(listed) > 1) {
			continue
		}
		own := math.Round(math.Remainder(degreesOf(r2.Sub(s.Points[1], s.Points[0])), 90)*perDegree)/perDegree + 0
		if found && math.Abs(math.Remainder(own-angle, 90)) > 2/perDegree {
			return 0
		}
		angle, found = own, true
	}
	return angle
}

// handleSides are the places of a frame's handles, in half-widths and half-heights from its centre.
var handleSides = []r2.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {Y: -1}, {X: 1}, {Y: 1}, {X: -1}}

// at returns the place of one of [handleSides], on the frame grown by a margin.
func (f Frame) at(side r2.Vec, margin float64) r2.Vec {
	return r2.Add(f.Centre, rotation(f.Angle).vector(r2.Vec{X: side.X * (f.Size.X/2 + margin), Y: side.Y * (f.Size.Y/2 + margin)}))
}

// stretch scales along the frame's own sides, about a point.
func (f Frame) stretch(factors, about r2.Vec) affine {
	return rotation(-f.Angle).then(scaling(factors)).then(rotation(f.Angle)).about(about)
}

// factorsTo returns the scaling that gives the frame a size. A side of no length keeps it.
func (f Frame) factorsTo(size r2.Vec) r2.Vec {
	factor := func(from, to float64) float64 {
		if from <= 1e-6*r2.Norm(f.Size) || !(to > 0) {
			return 1
		}
		return to / from
	}
	return r2.Vec{X: factor(f.Size.X, size.X), Y: factor(f.Size.Y, size.Y)}
}
