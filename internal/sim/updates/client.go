package updates

import (
	"slices"

	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/sim/world"
)

// A client keeps track of which avatars are in view, for all the rivals.
type client struct {
	sight
	index   int
	spots   *spots
	follows int  // an avatar, or -1
	stale   bool // the rules have changed since the last step

	visible []bool
	blocks  []block

	loop par.Loop
	look func(block, lo, hi int)
}

// blockSize is how many avatars make one piece of parallel work. It fixes the order of sums.
const blockSize = 1 << 15

// A block lists, for one range of avatars, those in view and this tick's changes.
type block struct{ seen, entered, exited []int32 }

func newClient(q *Question, index int) *client {
	c := &client{sight: sight{world: q.world, rules: &q.rules}, index: index, spots: &q.spots, follows: -1}
	c.look = c.lookAt
	return c
}

func (c *client) step() {
	w := c.world
	eye, follows := c.viewpoint()
	c.follows = follows
	c.aim(w, c.rules, eye)

	n := len(w.Present)
	c.visible, c.blocks = lengthen(c.visible, n), lengthen(c.blocks, par.Chunks(n, blockSize))
	for i := range c.blocks {
		b := &c.blocks[i]
		b.entered, b.exited = b.entered[:0], b.exited[:0]
	}
	if c.rules.Culling || c.stale || castChanged(w) {
		c.loop.Run(n, blockSize, c.look)
	}
	c.stale = false
}

func castChanged(w *world.World) bool { return len(w.Joined)+len(w.Left) > 0 }

func (c *client) lookAt(index, lo, hi int) {
	b := c.blocks[index]
	b.seen, b.entered = slices.Grow(b.seen[:0], hi-lo), slices.Grow(b.entered, hi-lo)
	if c.rules.Culling {
		b.exited = slices.Grow(b.exited, hi-lo)
	}
	view, triangles, visible := c.view, c.world.Triangle, c.visible
	for avatar := lo; avatar < hi; avatar++ {
		// Most avatars are in hidden triangles, and this spares them a call.
		sees := (view == nil || view.SeesTriangle(int(triangles[avatar]))) && c.sees(avatar)
		if sees {
			b.seen = append(b.seen, int32(avatar))
		}
		if sees == visible[avatar] {
			continue
		}
		visible[avatar] = sees
		if sees {
			b.entered = append(b.entered, int32(avatar))
		} else {
			b.exited = append(b.exited, int32(avatar))
		}
	}
	c.blocks[index] = b
}

// lengthen returns s with at least n elements.
func lengthen[T any](s []T, n int) []T { return append(s, make([]T, max(n-len(s), 0))...) }
