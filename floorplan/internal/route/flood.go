package route

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// A flood is Dijkstra's search over triangles. It carries a cone of straight lines from the last
// corner, so its distances are close to those of taut paths and not of zigzags between centres.
type flood struct {
	faces    []face
	distance []float64 // to each triangle's centre
	entry    []int8    // the side by which each triangle was reached, or -1 for a root
	cones    []cone
	settled  []bool
	reached  []int32
	queue    queue
}

// A cone is the straight lines from apex that pass between right and left.
type cone struct {
	apex, right, left r2.Vec
	toApex            float64
}

func newFlood(faces []face) *flood {
	n := len(faces)
	f := &flood{
		faces: faces, distance: make([]float64, n), entry: make([]int8, n),
		cones: make([]cone, n), settled: make([]bool, n), reached: make([]int32, 0, n),
	}
	f.reset()
	return f
}

func (f *flood) reset() {
	for t := range f.distance {
		f.distance[t] = math.Inf(1)
	}
}

// spread returns the triangles that are nearer to these roots than to any since the last reset.
// The result lasts until the next call.
func (f *flood) spread(roots []int32) []int32 {
	clear(f.settled)
	f.reached = f.reached[:0]
	for _, t := range roots {
		at := f.faces[t].centre()
		f.distance[t] = 0
		f.entry[t] = -1
		f.cones[t] = cone{at, at, at, 0}
		f.queue.push(0, t)
	}
	for len(f.queue) > 0 {
		if t := f.queue.pop(); !f.settled[t] {
			f.settle(t)
		}
	}
	return f.reached
}

func (f *flood) settle(t int32) {
	f.settled[t] = true
	f.reached = append(f.reached, t)
	here := &f.faces[t]
	for side, twin := range here.twin {
		next := twin / 3
		if twin < 0 || f.settled[next] {
			continue
		}
		c := f.cones[t]
		c.narrow(here.corner[side], here.corner[following[side]])
		if d := c.distanceTo(f.faces[next].centre()); d < f.distance[next] {
			f.distance[next] = d
			f.entry[next] = int8(twin % 3)
			f.cones[next] = c
			f.queue.push(d, next)
		}
	}
}

// narrow passes the cone through a gap. If it misses the gap, it starts again from the corner in the way.
func (c *cone) narrow(right, left r2.Vec) {
	switch {
	case turn(c.apex, c.left, right) > 0:
		*c = cone{c.left, right, left, c.toApex + distance(c.apex, c.left)}
	case turn(c.apex, c.right, left) < 0:
		*c = cone{c.right, right, left, c.toApex + distance(c.apex, c.right)}
	default:
		if turn(c.apex, c.right, right) >= 0 {
			c.right = right
		}
		if turn(c.apex, c.left, left) <= 0 {
			c.left = left
		}
	}
}

func (c *cone) distanceTo(p r2.Vec) float64 {
	switch {
	case turn(c.apex, c.left, p) > 0:
		return c.toApex + distance(c.apex, c.left) + distance(c.left, p)
	case turn(c.apex, c.right, p) < 0:
		return c.toApex + distance(c.apex, c.right) + distance(c.right, p)
	}
	return c.toApex + distance(c.apex, p)
}

// turn is positive when p is left of the line from a through b.
func turn(a, b, p r2.Vec) float64 { return (b.X-a.X)*(p.Y-a.Y) - (b.Y-a.Y)*(p.X-a.X) }

// distance avoids math.Hypot, which is several times slower.
func distance(a, b r2.Vec) float64 { return math.Sqrt(r2.Norm2(r2.Sub(a, b))) }

// A queue is a binary heap of triangles, nearest first. Positive floats order as their bits do,
// so a distance and a triangle pack into one word.
type queue []uint64

func (q *queue) push(distance float64, t int32) {
	item := math.Float64bits(distance)&^math.MaxUint32 | uint64(t)
	*q = append(*q, item)
	heap, i := *q, len(*q)-1
	for ; i > 0 && heap[(i-1)/2] > item; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = item
}

func (q *queue) pop() int32 {
	heap, n := *q, len(*q)-1
	top := heap[0]
	item := heap[n]
	i := 0
	for child := 1; child < n; child = 2*i + 1 {
		if heap[child+1] < heap[child] {
			child++
		}
		if item <= heap[child] {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i], *q = item, heap[:n]
	return int32(top & math.MaxUint32)
}
