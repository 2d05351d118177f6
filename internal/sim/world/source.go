package world

import (
	"context"

	"gonum.org/v1/gonum/spatial/r2"
)

// A source gives the world its frames: where every avatar is at each tick. The world owns it, and
// it writes the world's slices.
type source interface {
	// setOff does what is slow in starting, once the first avatars are in place.
	setOff()
	// step moves everyone to the world's new tick.
	step()
	// configure accepts settings for the next step, or changes nothing.
	configure(Settings) error
	// setGround calls adopt, which gives the world the ground, unless it fails first.
	setGround(ctx context.Context, g Ground, adopt func() (homeMoved bool)) error
	// describe adds to a snapshot what only the source knows.
	describe(*Snapshot, Focus)
	// ticks returns how many measured ticks it has frames for, or false if it never ends.
	ticks() (int, bool)
	// name returns what an avatar is called, or "" if it has only its number.
	name(avatar int) string
	// traits returns what is known of a present avatar besides its movement.
	traits(avatar int) traits
	// classes lists the kinds of avatar.
	classes() []Class
	// recording returns the source if it knows the past and the future, and otherwise nil.
	recording() *replay
}

// Movement is what the settings say of the source of frames, for code that need not know its kind.
type Movement struct {
	// Key is the scenario's section that moves the avatars.
	Key string
	// Groups and HotPoints are those that take effect.
	Groups    []Group
	HotPoints []r2.Vec
	// MakesGround says that, with no plan, the source lays open ground around itself.
	MakesGround bool

	// fixed is what cannot change without a restart.
	fixed Trace
	open  func(context.Context, *World, Config) (source, error)
}

// Movement chooses between the crowd and the trace, which takes its place. Nothing else does.
func (s Settings) Movement() Movement {
	if s.Trace != nil {
		return Movement{Key: "trace", MakesGround: true, fixed: *s.Trace, open: newReplay}
	}
	return Movement{Key: "crowd", Groups: s.Crowd, HotPoints: s.HotPoints, open: newCrowd}
}
