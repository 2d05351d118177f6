package snap

import (
	"cmp"
	"context"
	"slices"

	"github.com/throngsim/throng/floorplan/internal/lattice"
)

const (
	pointsPerCell = 12
	// maxWork bounds the comparisons in one pass. The largest tidy plan needs
	// about two fifths of it.
	maxWork = 60_000_000
)

// box includes both of its corners.
type box struct{ low, high lattice.Point }

func (s Segment) box() box {
	return box{s.From, s.From}.with(s.To)
}

func (b box) with(p lattice.Point) box {
	return box{
		lattice.Point{X: min(b.low.X, p.X), Y: min(b.low.Y, p.Y)},
		lattice.Point{X: max(b.high.X, p.X), Y: max(b.high.Y, p.Y)},
	}
}

func (b box) grow(steps int32) box {
	return box{
		lattice.Point{X: b.low.X - steps, Y: b.low.Y - steps},
		lattice.Point{X: b.high.X + steps, Y: b.high.Y + steps},
	}
}

func (b box) holds(p lattice.Point) bool {
	return b.low.X <= p.X && p.X <= b.high.X && b.low.Y <= p.Y && p.Y <= b.high.Y
}

func (b box) meets(s Segment) bool {
	if b.holds(s.From) {
		return true
	}
	if o := s.box(); o.high.X < b.low.X || o.low.X > b.high.X || o.high.Y < b.low.Y || o.low.Y > b.high.Y {
		return false
	}
	// Take the diagonal that runs across the segment.
	p, q := b.low, b.high
	if (s.To.X > s.From.X) == (s.To.Y > s.From.Y) {
		p.X, q.X = q.X, p.X
	}
	u, v := lattice.Orient(s.From, s.To, p), lattice.Orient(s.From, s.To, q)
	return min(u, v) <= 0 && max(u, v) >= 0
}

func boxAround(points []lattice.Point) box {
	b := box{points[0], points[0]}
	for _, p := range points {
		b = b.with(p)
	}
	return b
}

// cell is a box with the points in it and the segments within WeldSteps of it.
type cell struct {
	box
	points   []lattice.Point
	segments []int32
}

// eachCell tiles the box around points, which must be distinct, with cells that
// hold few of them. visit returns how many comparisons it made.
func eachCell(ctx context.Context, segments []Segment, points []lattice.Point, visit func(cell) (work int, err error)) error {
	if len(points) == 0 {
		return nil
	}
	all := make([]int32, len(segments))
	for i := range all {
		all[i] = int32(i)
	}
	d := divider{segments: segments, visit: visit}
	return d.divide(ctx, cell{boxAround(points), slices.Clone(points), all})
}

// A divider splits cells until each holds little, and counts the work so that it can give up.
// It lasts for one call.
type divider struct {
	segments []Segment
	visit    func(cell) (int, error)
	stack    []int32 // the segment lists of the cells being divided
	work     int
}

func (d *divider) divide(ctx context.Context, c cell) error {
	d.work += len(c.segments)
	if d.work > maxWork {
		return ErrTangled
	}
	if len(c.points) <= pointsPerCell {
		work, err := d.visit(c)
		d.work += work
		return cmp.Or(err, ctx.Err())
	}
	for _, half := range c.halves() {
		base, near := len(d.stack), half.grow(WeldSteps)
		for _, i := range c.segments {
			if near.meets(d.segments[i]) {
				d.stack = append(d.stack, i)
			}
		}
		half.segments = d.stack[base:]
		if err := d.divide(ctx, half); err != nil {
			return err
		}
		d.stack = d.stack[:base]
	}
	return nil
}

// halves cuts c through the middle of its points, so that neither half is empty.
func (c cell) halves() [2]cell {
	first, second := c.box, c.box
	if b := boxAround(c.points); b.high.X-b.low.X >= b.high.Y-b.low.Y {
		first.high.X = b.low.X + (b.high.X-b.low.X)/2
		second.low.X = first.high.X + 1
	} else {
		first.high.Y = b.low.Y + (b.high.Y-b.low.Y)/2
		second.low.Y = first.high.Y + 1
	}
	n := 0
	for i, p := range c.points {
		if first.holds(p) {
			c.points[i], c.points[n] = c.points[n], p
			n++
		}
	}
	return [2]cell{{box: first, points: c.points[:n]}, {box: second, points: c.points[n:]}}
}
