package interest

import (
	"slices"

	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/par"
)

// everyone is the policy that gives each avatar the slot with its own number. It belongs to its Set.
type everyone struct {
	set   *Set
	sight Sight
	rules Rules // as they were in the last step
	own   int
	loop  par.Loop
	look  func(block, lo, hi int)
}

func newEveryone(s *Set) *everyone {
	e := &everyone{set: s}
	e.look = e.lookAt
	return e
}

func (e *everyone) step() {
	s := e.set
	w, r := s.index.world, s.index.rules
	n := len(w.Present)
	unchanged := n == s.Len() && *r == e.rules && s.Viewer.Avatar == e.own && len(w.Joined)+len(w.Left) == 0
	if unchanged && !r.Culling && r.FieldOfView == 0 {
		return
	}
	e.rules, e.own = *r, s.Viewer.Avatar
	s.AimSight(&e.sight)
	s.Flags = flat.Lengthen(s.Flags, n)
	s.Blocks = flat.Lengthen(s.Blocks, par.Chunks(n, BlockSize))
	e.loop.Run(n, BlockSize, e.look)
}

func (e *everyone) lookAt(block, lo, hi int) {
	b, w := e.set.Blocks[block], e.sight.world
	b.Scored = slices.Grow(b.Scored[:0], hi-lo)
	view, flags := e.sight.view, e.set.Flags
	for avatar := lo; avatar < hi; avatar++ {
		var is Flags
		switch {
		case !w.Present[avatar] || avatar == e.own:
		case view != nil && (!view.SeesTriangle(int(w.Triangle[avatar])) || !e.sight.Sees(avatar)): // most fail the quick test
			is = Held
		case e.sight.leastCosine > -1 && !e.sight.faces(w.Position[avatar]):
			is = Held | Sendable
		default:
			is = Held | Sendable | Scored
			b.Scored = append(b.Scored, int32(avatar))
		}
		if is != flags[avatar] {
			b.Changes = append(b.Changes, Change{int32(avatar), flags[avatar], is})
			flags[avatar] = is
		}
	}
	e.set.Blocks[block] = b
}
