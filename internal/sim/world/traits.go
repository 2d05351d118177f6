package world

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/sim/world/trace"
)

// A Class is a kind of avatar: a group of the crowd, or a name in a trace's class column.
type Class = trace.Class

// traits is what an avatar has besides its movement. A team or class of -1 is none.
type traits struct {
	yaw         float64
	team, class int
}

// These methods only read, so any goroutine may call them between steps.

// Facing returns a present avatar's yaw, or else its last heading, in radians from x towards y.
func (w *World) Facing(avatar int) float64 { return w.source.traits(avatar).yaw }

// Team returns the number of a present avatar's team, or -1 if it has none.
func (w *World) Team(avatar int) int { return w.source.traits(avatar).team }

// Class returns a present avatar's index in [World.Classes].
func (w *World) Class(avatar int) int { return w.source.traits(avatar).class }

// Classes lists the kinds of avatar, which change only with the settings. Do not alter the slice.
func (w *World) Classes() []Class { return w.source.classes() }

// Population returns how many avatars have been numbered, counting those of a trace that have yet to join.
func (w *World) Population() int {
	if r := w.source.recording(); r != nil {
		return len(r.playing)
	}
	return len(w.Present)
}

// SampleSeconds returns the usual time between a trace's samples, or 0 for a simulated crowd.
func (w *World) SampleSeconds() float64 {
	if r := w.source.recording(); r != nil {
		return cmp.Or(r.trace.StepSeconds, w.TickSeconds)
	}
	return 0
}

// Recorded returns where a trace has an avatar some time before this tick, between its own samples
// and never across a jump. It is false if the avatar was absent then, or the crowd is simulated.
func (w *World) Recorded(avatar int, secondsAgo float64) (r2.Vec, bool) {
	if r := w.source.recording(); r != nil {
		return r.recorded(avatar, r.seconds()-secondsAgo)
	}
	return r2.Vec{}, false
}

// Fullest returns everyone's position at a trace's fullest moment, or nil for a simulated crowd.
func (w *World) Fullest() []r2.Vec {
	r := w.source.recording()
	if r == nil {
		return nil
	}
	seconds, _ := r.trace.Fullest()
	var positions []r2.Vec
	for _, track := range r.trace.Tracks {
		if pose, present := track.At(seconds, 0); present {
			positions = append(positions, pose.At)
		}
	}
	return positions
}

func heading(velocity r2.Vec) float64 { return math.Atan2(velocity.Y, velocity.X) }
