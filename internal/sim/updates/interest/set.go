// Package interest says which avatars matter to a client. Start at [Set].
//
// The other parts of the Updates question know an avatar only by its slot: a small number of the
// client's own, by which they index their state. Under selective rules only the relevant avatars have
// one, so cost follows what a client can see. Otherwise every avatar has the slot with its own
// number, because PRR schedules hidden avatars too.
package interest

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/prefetch"
)

// Flags say how a client treats a slot.
type Flags uint8

// A slot that is Scored is also Sendable, and one that is Sendable is also Held.
const (
	Held     Flags = 1 << iota // it has an avatar
	Sendable                   // its updates may be sent
	Scored                     // its error counts
)

// A Change is a slot whose flags changed in the last step. No slot changes avatars within one step.
type Change struct {
	Slot    int32
	Was, Is Flags
}

// Gains reports whether the slot has gained a flag.
func (c Change) Gains(f Flags) bool { return c.Is&^c.Was&f != 0 }

// Loses reports whether the slot has lost a flag.
func (c Change) Loses(f Flags) bool { return c.Was&^c.Is&f != 0 }

// BlockSize is how many slots make one piece of parallel work. It fixes the order of sums.
const BlockSize = 1 << 15

// A Block lists some of a set's slots in ascending order: those that are scored, and those that changed.
type Block struct {
	Scored  []int32
	Changes []Change
}

// A Set is the slots of one client. One goroutine steps it once a tick; all the rivals then read it
// at once, and nothing changes it until the next step.
type Set struct {
	Viewer
	// Flags is indexed by slot.
	Flags  []Flags
	Blocks []Block

	index    *Index
	everyone *everyone // nil under selective rules
	relevant
}

// NewSet returns the set of a viewer in the index's tick, with no changes. It keeps to the policy, selective
// or not, that the rules have now.
func NewSet(x *Index, v Viewer) *Set {
	s := &Set{index: x}
	if !x.rules.Selective {
		s.everyone = newEveryone(s)
	}
	s.Step(v)
	for i := range s.Blocks {
		s.Blocks[i].Changes = nil
	}
	return s
}

// Step finds what matters to a viewer in the index's tick.
func (s *Set) Step(v Viewer) {
	s.Viewer = v
	for i := range s.Blocks {
		s.Blocks[i].Changes = s.Blocks[i].Changes[:0]
	}
	if s.everyone != nil {
		s.everyone.step()
	} else {
		s.stepRelevant()
	}
}

// Prefetch starts loading a selective set.
func (s *Set) Prefetch() {
	if !s.Selective() {
		return
	}
	prefetch.Small(s.Flags)
	prefetch.Small(s.avatars)
	for i := range s.Blocks {
		prefetch.Small(s.Blocks[i].Scored)
		prefetch.Small(s.Blocks[i].Changes)
	}
}

// Selective reports whether only the relevant avatars have slots.
func (s *Set) Selective() bool { return s.everyone == nil }

// Len is one more than the highest slot.
func (s *Set) Len() int { return len(s.Flags) }

// Avatar returns the avatar in a slot.
func (s *Set) Avatar(slot int) int {
	if s.everyone != nil {
		return slot
	}
	return int(s.avatars[slot])
}

// Avatars returns the avatar of each slot, or nil if every avatar has the slot with its own number.
func (s *Set) Avatars() []int32 { return s.avatars }

// Slot returns an avatar's slot, if it has one. It may search them all.
func (s *Set) Slot(avatar int) (slot int, ok bool) {
	if s.everyone != nil {
		return avatar, avatar < s.Len() && s.Flags[avatar]&Held != 0
	}
	slot = slices.Index(s.avatars, int32(avatar))
	return slot, slot >= 0
}

// Count returns how many avatars are scored.
func (s *Set) Count() (n int) {
	for _, b := range s.Blocks {
		n += len(b.Scored)
	}
	return n
}

// Weighted reports whether Weight can be other than 1.
func (s *Set) Weighted() bool { return s.index.weighted }

// Weight converts an error in an avatar at p to the metric's unit, and applies its priority.
func (s *Set) Weight(avatar int, p r2.Vec) float64 {
	if !s.index.weighted {
		return 1
	}
	return s.weight(avatar, p)
}

func (s *Set) weight(avatar int, p r2.Vec) float64 {
	x := s.index
	weight := x.world.Classes()[x.world.Class(avatar)].Priority
	if x.rules.Angular {
		weight *= 180 / math.Pi / max(math.Sqrt(r2.Norm2(r2.Sub(p, s.Eye))), x.rules.Near)
	}
	return weight
}

// Reach returns about the greatest distance at which an avatar can matter.
func (s *Set) Reach() float64 {
	diagonal := r2.Norm(s.index.world.Mesh.Bounds().Size())
	if radius := s.index.rules.Radius; radius > 0 {
		return min(radius, diagonal)
	}
	return diagonal
}

// AimSight aims a sight as the set's viewer looks.
func (s *Set) AimSight(sight *Sight) { sight.Aim(s.index.world, s.index.rules, s.Viewer) }
