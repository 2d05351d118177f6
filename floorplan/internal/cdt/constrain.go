package cdt

import (
	"cmp"
	"context"
	"errors"

	"github.com/throngsim/throng/floorplan/internal/lattice"
	"github.com/throngsim/throng/floorplan/internal/trimesh"
)

// maxWork bounds the steps spent on constraints. A tidy plan needs a few for
// each, but long edges that pass many points need far more.
const maxWork = 60_000_000

var (
	// ErrTangled means that the constraints would take too long to insert.
	ErrTangled = errors.New("too many long edges pass close to other points")
	// ErrCrossed means that a constraint crosses another, or runs over a point.
	ErrCrossed = errors.New("constraints meet away from their ends")
)

// Constrain makes each pair of points an edge, and tags it with its index. The
// edges must be distinct and meet only at their ends.
func (t *Triangulation) Constrain(ctx context.Context, edges [][2]int32) error {
	c := cavity{Triangulation: t, leaving: make([]int32, len(t.Points)), rimAt: make([]int32, len(t.Corner))}
	for e, v := range t.Corner {
		c.leaving[v] = int32(e)
	}
	for i, edge := range edges {
		e, err := c.force(edge[0], edge[1])
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if c.work > maxWork {
			return ErrTangled
		}
		t.Tag[e], t.Tag[t.Twin[e]] = int32(2*i), int32(2*i+1)
	}
	return nil
}

// cavity is the hole left by the triangles that a new edge crosses.
type cavity struct {
	*Triangulation
	leaving []int32 // for each point, a half-edge that starts there
	rimAt   []int32 // for each half-edge on the rim, 1 + its index there
	rim     []rimEdge
	left    []int32 // the half-edges to the left of the new edge, as they are passed
	spare   []int32 // the first half-edge of each removed triangle
	work    int
}

// rimEdge remembers a half-edge around the cavity while its triangle is replaced.
type rimEdge struct {
	from, to, twin, tag int32
	was, now            int32
	// twinOnRim is 1 + the twin's index when the edge juts into the cavity.
	twinOnRim int32
}

// force returns the half-edge from a to b, making it if need be.
func (c *cavity) force(a, b int32) (int32, error) {
	e := c.leaving[a]
	for {
		c.work++
		right, left := c.Corner[trimesh.Next(e)], c.Corner[trimesh.Prev(e)]
		if right == b {
			return e, nil
		}
		if c.side(a, b, right) < 0 && c.side(a, b, left) > 0 {
			break
		}
		e = c.Twin[trimesh.Prev(e)]
		if e == c.leaving[a] {
			return 0, ErrCrossed
		}
	}
	onRight, err := c.dig(e, b)
	if err != nil {
		return 0, err
	}
	backward, forward := c.fill(c.rim[:onRight]), c.fill(c.rim[onRight:])
	if c.work > maxWork {
		return 0, ErrTangled
	}
	c.link(forward, backward)
	c.stitch()
	return forward, nil
}

func (c *cavity) side(a, b, v int32) int64 {
	return lattice.Orient(c.Points[a], c.Points[b], c.Points[v])
}

// dig removes the triangles from the start of e to point b. It lists the rim in
// order, and returns how many of its edges come before b.
func (c *cavity) dig(e, b int32) (int, error) {
	a := c.Corner[e]
	c.rim = c.rim[:0]
	c.left = append(c.left[:0], trimesh.Prev(e))
	c.spare = append(c.spare[:0], e-e%3)
	c.addToRim(e)
	for crossed := trimesh.Next(e); ; {
		if c.Tag[crossed] != Free {
			return 0, ErrCrossed
		}
		e = c.Twin[crossed]
		c.spare = append(c.spare, e-e%3)
		right, left := trimesh.Next(e), trimesh.Prev(e)
		switch side := c.side(a, b, c.Corner[left]); {
		case side < 0:
			c.addToRim(right)
			crossed = left
		case side > 0:
			c.left = append(c.left, left)
			crossed = right
		case c.Corner[left] != b:
			return 0, ErrCrossed
		default:
			c.addToRim(right)
			onRight := len(c.rim)
			c.addToRim(left)
			c.closeRim()
			return onRight, nil
		}
	}
}

func (c *cavity) addToRim(e int32) {
	c.rim = append(c.rim, rimEdge{from: c.Corner[e], to: c.Corner[trimesh.Next(e)], twin: c.Twin[e], tag: c.Tag[e], was: e})
	c.rimAt[e] = int32(len(c.rim))
}

func (c *cavity) closeRim() {
	for i := len(c.left) - 1; i >= 0; i-- {
		c.addToRim(c.left[i])
	}
	for i, r := range c.rim {
		if r.twin >= 0 {
			c.rim[i].twinOnRim = c.rimAt[r.twin]
		}
	}
}

// fill triangulates the polygon that chain and one more edge enclose, and
// returns that edge, which runs from the chain's end to its start (Anglada, "An
// improved incremental algorithm for constructing restricted Delaunay
// triangulations"). The chain has at least two edges.
func (c *cavity) fill(chain []rimEdge) int32 {
	c.work += len(chain)
	if c.work > maxWork {
		return 0
	}
	start := chain[0].from
	end := chain[len(chain)-1].to
	apex := 1
	for i := 2; i < len(chain); i++ {
		if lattice.InCircle(c.Points[end], c.Points[start], c.Points[chain[apex].from], c.Points[chain[i].from]) {
			apex = i
		}
	}
	last := len(c.spare) - 1
	e := c.spare[last]
	c.spare = c.spare[:last]
	c.Corner[e], c.Corner[e+1], c.Corner[e+2] = end, start, chain[apex].from
	c.Tag[e], c.Tag[e+1], c.Tag[e+2] = Free, Free, Free
	c.attach(e+1, chain[:apex])
	c.attach(e+2, chain[apex:])
	return e
}

// attach joins e to the part of the rim that it spans.
func (c *cavity) attach(e int32, chain []rimEdge) {
	if len(chain) == 1 {
		chain[0].now = e
		return
	}
	c.link(e, c.fill(chain))
}

// stitch joins the new triangles to what lies beyond the rim.
func (c *cavity) stitch() {
	for _, r := range c.rim {
		if r.twinOnRim > 0 {
			r.twin = c.rim[r.twinOnRim-1].now
		}
		c.link(r.now, r.twin)
		c.Tag[r.now] = r.tag
		c.leaving[r.from] = r.now
		c.rimAt[r.was] = 0
	}
}
