package editor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// Distances on the screen, in pixels, chosen by eye.
const (
	splitPixels = 40 // a shorter edge has no handle in its middle
	framePixels = 14 // between a frame and its shapes, which keeps its handles off their corners
	knobPixels  = 24 // between a frame and its rotation handle
)

// A handle is a place on the selection that can be dragged.
type handle struct {
	grip
	at r2.Vec
}

// handles are those of a selection at one zoom.
type handles struct {
	frame  Frame
	margin float64 // of the frame; a lone rectangle has none, and is its own frame
	framed bool    // the frame is drawn
	list   []handle
}

func (d draft) handles(ptr *pointer) (h handles) {
	pixel := ptr.pixel
	if len(d.selected) == 0 {
		return h
	}
	first, lone := d.Plan.Shapes[d.selected[0]], len(d.selected) == 1
	h.frame = frameAbout(d.Plan.Shapes, d.selected, d.angle)
	roomy := r2.Norm(h.frame.Size) >= splitPixels*pixel // or the handles would hide a pillar
	switch {
	case lone && roomy && isRectangle(first):
		h.addCorners(first, d.selected[0], math.Inf(1))
		h.addSides(handleSides[4:], pixel)
	case lone && len(first.Points) == 2:
		h.addCorners(first, d.selected[0], splitPixels*pixel)
	default:
		if lone && roomy && (!isRound(first) || edgeAt(first, vertex{}).length() >= splitPixels*pixel) {
			h.addCorners(first, d.selected[0], splitPixels*pixel)
		}
		h.framed = true
		h.margin = framePixels * pixel
		h.addSides(handleSides, pixel)
	}
	if roomy || !lone || !isRound(first) {
		h.addKnob(ptr, d.Plan.YUp)
	}
	return h
}

// addKnob puts the rotation handle above the frame or, if that is out of sight, by a side that is not.
func (h *handles) addKnob(ptr *pointer, yUp bool) {
	sides := []r2.Vec{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}}
	if yUp {
		sides[0], sides[2] = sides[2], sides[0]
	}
	gap := h.margin + knobPixels*ptr.pixel
	inSight := func(side r2.Vec) bool { return ptr.InSight.Contains(h.frame.at(side, gap+grabPixels*ptr.pixel)) }
	side := sides[max(slices.IndexFunc(sides, inSight), 0)]
	h.list = append(h.list, handle{grip{kind: onKnob, side: side}, h.frame.at(side, gap)})
}

// addCorners adds a shape's vertices, and the middles of its edges that are at least so long.
func (h *handles) addCorners(s floorplan.Shape, index int, longEnough float64) {
	for v, p := range vertices(s) {
		h.list = append(h.list, handle{grip{kind: onCorner, shape: index, vertex: v}, p})
	}
	for side := range edges(s) {
		if s.Kind != floorplan.Door && side.length() >= longEnough {
			h.list = append(h.list, handle{grip{kind: onMiddle, shape: index, vertex: side.vertex}, midpoint(side.a, side.b)})
		}
	}
}

// addSides adds handles of the frame, but none in the middle of a side that has no room for it.
func (h *handles) addSides(sides []r2.Vec, pixel float64) {
	for _, side := range sides {
		cramped := side.X == 0 && h.frame.Size.X < splitPixels/2*pixel || side.Y == 0 && h.frame.Size.Y < splitPixels/2*pixel
		if !cramped {
			h.list = append(h.list, handle{grip{kind: onFrame, side: side}, h.frame.at(side, h.margin)})
		}
	}
}

// nearest returns the handle nearest to p, if one is within reach.
func (h handles) nearest(p r2.Vec, reach float64) (g grip, found bool) {
	for _, each := range h.list {
		if d := distance(p, each.at); d <= reach {
			reach = d
			g, found = each.grip, true
		}
	}
	return g, found
}
