package grid

import (
	"context"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

const (
	// clearance is the gap, in cells, that a straightened stretch leaves to every other vertex.
	clearance = 0.3
	// longestStretch bounds the vertices weighed at once, which keeps the cost linear on any input.
	longestStretch = 4096
)

// A vertex of an outline that is being simplified. A pinned one is a true corner and always stays.
type vertex struct {
	r2.Vec
	pinned bool
}

// simplify straightens the outlines by the method of Douglas and Peucker.
//
// A stretch is replaced by its chord only when the box around it holds no other vertex. Two chords
// could then cross only if their stretches did, so the outlines keep their places among each other.
func simplify(ctx context.Context, outlines []outline, tolerance float64) [][]r2.Vec {
	bevelled := make([][]vertex, len(outlines))
	for i, o := range outlines {
		bevelled[i] = o.bevel(tolerance)
	}
	s := simplifier{tolerance: tolerance, index: newVertexIndex(bevelled)}
	rings := make([][]r2.Vec, len(outlines))
	for i, ring := range bevelled {
		if ctx.Err() == nil {
			rings[i] = s.ring(ring)
		}
	}
	return rings
}

// bevel cuts half a cell off the corners of stair-steps, which centres them on the line that they
// stand for, and off pinched corners, which gives a diagonal wall some thickness.
func (o outline) bevel(tolerance float64) []vertex {
	var ring []vertex
	add := func(v vertex) {
		if len(ring) == 0 || ring[len(ring)-1].Vec != v.Vec {
			ring = append(ring, v)
		}
	}
	n := len(o.corners)
	for i, c := range o.corners {
		before, after := o.corners[(i+n-1)%n], o.corners[(i+1)%n]
		back, on := r2.Sub(before.at, c.at), r2.Sub(after.at, c.at)
		backLength, onLength := math.Abs(back.X+back.Y), math.Abs(on.X+on.Y)
		isStep := backLength == 1 && before.turnsRight != c.turnsRight || onLength == 1 && after.turnsRight != c.turnsRight
		if isStep || c.pinched {
			add(vertex{Vec: r2.Add(c.at, r2.Scale(0.5, sign(back)))})
			add(vertex{Vec: r2.Add(c.at, r2.Scale(0.5, sign(on)))})
		} else {
			add(vertex{c.at, min(backLength, onLength) >= tolerance})
		}
	}
	if last := len(ring) - 1; ring[0].Vec == ring[last].Vec {
		ring = ring[:last]
	}
	return ring
}

// sign shortens a whole number of cells along one axis to one cell.
func sign(v r2.Vec) r2.Vec { return r2.Vec{X: max(-1, min(v.X, 1)), Y: max(-1, min(v.Y, 1))} }

// A simplifier removes vertices from outlines, within one call. After each removal no outline
// crosses another.
type simplifier struct {
	tolerance float64
	index     vertexIndex
}

func (s simplifier) ring(ring []vertex) []r2.Vec {
	first := 0
	for i, v := range ring {
		if v.pinned {
			first = i
			break
		}
	}
	n := len(ring)
	closed := make([]r2.Vec, n+1)
	for i := range closed {
		closed[i] = ring[(first+i)%n].Vec
	}
	var kept []r2.Vec
	for from, to := 0, 1; to <= n; to++ {
		if to == n || ring[(first+to)%n].pinned || to-from == longestStretch {
			kept, from = s.straighten(kept, closed[from:to+1]), to
		}
	}
	if len(kept) < 3 {
		return closed[:n]
	}
	return kept
}

// straighten appends the vertices that a stretch must keep, all but its last.
func (s simplifier) straighten(kept, stretch []r2.Vec) []r2.Vec {
	if len(stretch) == 2 {
		return append(kept, stretch[0])
	}
	box, farthest, distance := boxAround(stretch)
	if distance <= s.tolerance && box.length > 0 && s.index.count(box) == len(stretch) {
		return append(kept, stretch[0])
	}
	if distance <= s.tolerance {
		farthest = len(stretch) / 2 // the trouble is a neighbour, which may be anywhere along it
	}
	return s.straighten(s.straighten(kept, stretch[:farthest+1]), stretch[farthest:])
}

// A chordBox is a rectangle measured along and across the chord of a stretch.
type chordBox struct {
	origin, along r2.Vec
	length        float64
	extent        r2.Box
}

func (b chordBox) local(p r2.Vec) r2.Vec {
	d := r2.Sub(p, b.origin)
	return r2.Vec{X: r2.Dot(b.along, d), Y: r2.Cross(b.along, d)}
}

// boxAround returns the box that holds a stretch with clearance to spare, and the stretch's inner
// vertex that is farthest from the chord.
func boxAround(stretch []r2.Vec) (box chordBox, farthest int, distance float64) {
	chord := r2.Sub(stretch[len(stretch)-1], stretch[0])
	box = chordBox{origin: stretch[0], along: r2.Vec{X: 1}, length: r2.Norm(chord)}
	if box.length > 0 {
		box.along = r2.Scale(1/box.length, chord)
	}
	low := r2.Vec{}
	high := r2.Vec{X: box.length}
	squared := -1.0
	for i := 1; i < len(stretch)-1; i++ {
		p := box.local(stretch[i])
		low, high = r2.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, r2.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		if beyond := max(-p.X, p.X-box.length, 0); beyond*beyond+p.Y*p.Y > squared {
			farthest, squared = i, beyond*beyond+p.Y*p.Y
		}
	}
	const rounding = 1e-6
	spare := r2.Vec{X: rounding, Y: clearance}
	box.extent = r2.Box{Min: r2.Sub(low, spare), Max: r2.Add(high, spare)}
	return box, farthest, math.Sqrt(squared)
}
