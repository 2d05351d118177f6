// Package interest says which avatars matter to a client. Start at [Set].
//
// The other parts of the Updates question know an avatar only by its slot: a small number of the
// client's own, by which they index their state. Every avatar has a slot, the one with its own number,
// because PRR schedules hidden avatars too.
package interest

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/sim/world"
)

// BlockSize is how many slots make one piece of parallel work. It fixes the order of sums.
const BlockSize = 1 << 15

// A Set is the slots of one client. One goroutine steps it once a tick; all the rivals then read it
// at once, and nothing changes it until the next step.
type Set struct {
	Sight
	// Visible is indexed by slot.
	Visible []bool
	// Joined and Left list the slots that gained and lost their avatar in the last step.
	Joined, Left []int32
	Blocks       []Block

	stale bool // the rules have changed since the last step
	loop  par.Loop
	look  func(block, lo, hi int)
}

// A Block lists, for one range of slots, those in view and the last step's changes.
type Block struct{ Seen, Entered, Exited []int32 }

// NewSet returns a set in which nothing is visible until the first step.
func NewSet(w *world.World, r *Rules) *Set {
	s := &Set{Sight: Sight{world: w, rules: r}, stale: true}
	s.look = s.lookAt
	return s
}

// Len is one more than the highest slot.
func (s *Set) Len() int { return len(s.world.Present) }

// Holds reports whether a slot has an avatar.
func (s *Set) Holds(slot int) bool { return s.world.Present[slot] }

// Avatar returns the avatar in a slot.
func (s *Set) Avatar(slot int) int { return slot }

// Slot returns an avatar's slot.
func (s *Set) Slot(avatar int) int { return avatar }

// Count returns how many avatars are in view.
func (s *Set) Count() (n int) {
	for _, b := range s.Blocks {
		n += len(b.Seen)
	}
	return n
}

// RulesChanged makes the next step look at every avatar again.
func (s *Set) RulesChanged() { s.stale = true }

// Step finds what is visible from a viewpoint in the world's latest tick.
func (s *Set) Step(eye r2.Vec) {
	w, n := s.world, s.Len()
	s.Aim(w, s.rules, eye)
	s.Joined, s.Left = w.Joined, w.Left
	s.Visible = flat.Lengthen(s.Visible, n)
	s.Blocks = flat.Lengthen(s.Blocks, par.Chunks(n, BlockSize))
	for i := range s.Blocks {
		b := &s.Blocks[i]
		b.Entered, b.Exited = b.Entered[:0], b.Exited[:0]
	}
	if s.rules.Culling || s.stale || len(s.Joined)+len(s.Left) > 0 {
		s.loop.Run(n, BlockSize, s.look)
	}
	s.stale = false
}

func (s *Set) lookAt(index, lo, hi int) {
	b := s.Blocks[index]
	b.Seen, b.Entered = slices.Grow(b.Seen[:0], hi-lo), slices.Grow(b.Entered, hi-lo)
	if s.rules.Culling {
		b.Exited = slices.Grow(b.Exited, hi-lo)
	}
	view, triangles, visible := s.view, s.world.Triangle, s.Visible
	for avatar := lo; avatar < hi; avatar++ {
		// Most avatars are in hidden triangles, and this spares them a call.
		sees := (view == nil || view.SeesTriangle(int(triangles[avatar]))) && s.Sees(avatar)
		if sees {
			b.Seen = append(b.Seen, int32(avatar))
		}
		if sees == visible[avatar] {
			continue
		}
		visible[avatar] = sees
		if sees {
			b.Entered = append(b.Entered, int32(avatar))
		} else {
			b.Exited = append(b.Exited, int32(avatar))
		}
	}
	s.Blocks[index] = b
}
