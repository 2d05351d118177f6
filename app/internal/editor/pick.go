package editor

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// A hit is one ring of a shape.
type hit struct{ shape, ring int }

// A grip is what the pointer would take hold of.
type grip struct {
	kind   gripKind
	shape  int
	vertex        // its index also numbers a hot point
	side   r2.Vec // one of handleSides
}

type gripKind uint8

const (
	onNothing gripKind = iota
	onFloor            // inside an unselected floor: a click selects it, but a drag boxes what stands on it
	onShape
	onCorner
	onMiddle // of the edge that starts at the vertex
	onFrame
	onKnob // the rotation handle
	onViewpoint
	onHotPoint
)

func (e *Editor) gripAt(p r2.Vec) grip {
	if g, ok := e.unchanged().handles(&e.pointer).nearest(p, grabPixels*e.pixel); ok {
		return g
	}
	if v := e.Document().Viewpoint; v != nil && distance(*v, p) <= grabPixels*e.pixel {
		return grip{kind: onViewpoint}
	}
	if i := e.hotPointAt(p); i >= 0 {
		return grip{kind: onHotPoint, vertex: vertex{index: i}}
	}
	if h, ok := e.pick(p); ok {
		return grip{kind: onShape, shape: h.shape}
	}
	for i, s := range slices.Backward(e.shapes()) {
		if covers(s, p) && e.isSelected(i) {
			return grip{kind: onShape, shape: i}
		} else if covers(s, p) {
			return grip{kind: onFloor, shape: i}
		}
	}
	return grip{}
}

// pick finds a door, an outline or an obstacle at p. Doors come first, since they lie on walls;
// then the selection; then the topmost.
func (e *Editor) pick(p r2.Vec) (best hit, found bool) {
	bestRank, covered := 0, false
	for i, s := range slices.Backward(e.shapes()) {
		inside := covers(s, p)
		side, _, near := nearestEdge(s, p, 0.75*grabPixels*e.pixel)
		rank := 0
		switch {
		case s.Kind == floorplan.Door && (near || inside):
			rank = 3
		case near && e.isSelected(i):
			rank = 2
		case near || inside && s.Kind == floorplan.Obstacle && !covered:
			rank = 1
		}
		if rank > bestRank {
			best, bestRank = hit{i, side.ring}, rank
		}
		covered = covered || inside && isFloor(s)
	}
	return best, bestRank > 0
}

func useErase(e *Editor) {
	g := e.gesture
	if i := e.hotPointAt(e.at); i >= 0 && !g.Dragging {
		e.erasing = nil
		if g.Clicked {
			e.removeHotPoint(i)
		}
		return
	}
	if !g.Dragging {
		e.erasing, e.origin = nil, e.at
	}
	steps := min(int(distance(e.origin, e.at)/(grabPixels*e.pixel)), 200) + 1 // a quick sweep misses nothing
	for i := range steps {
		h, ok := e.pick(along(e.origin, r2.Sub(e.at, e.origin), float64(i+1)/float64(steps)))
		if ok && !slices.Contains(e.erasing, h) {
			e.erasing = append(e.erasing, h)
		}
	}
	e.origin = e.at
	if g.Released {
		e.erase(e.erasing)
		e.erasing = nil
	}
}

// erase removes shapes, or only their holes where a hole was hit: those are an imported plan's pillars.
func (e *Editor) erase(hits []hit) {
	slices.SortFunc(hits, func(a, b hit) int { return b.ring - a.ring })
	shapes := slices.Clone(e.shapes())
	var whole []int
	for _, h := range hits {
		if h.ring > 0 {
			shapes[h.shape] = withoutHole(shapes[h.shape], h.ring)
		} else {
			whole = append(whole, h.shape)
		}
	}
	slices.Sort(whole)
	e.setShapes("", without(shapes, whole))
	e.choose(nil)
}
