// Package wire is what a server tells a client about an avatar, and how that is coded. Both ends use
// it, and so neither needs the other.
package wire

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// An Update is an avatar as it was in one tick, and so also what either end remembers of it.
//
// The compiler keeps a struct in registers only if it has at most four fields, hence the two inner ones.
// With six, copying updates took a tenth of the time of crowd-1m.
type Update struct {
	Position r2.Vec
	Velocity
	Tick int32
	Marks
}

// A Velocity is a movement in a tick. It is zero unless velocities are sent.
type Velocity struct{ DX, DY float32 }

// Marks are the rest of an [Update].
type Marks struct {
	// Jumps counts its teleports, so that a client can tell one even if the first news of it is lost.
	Jumps uint8
	// Missing marks a stand-in for an avatar that has never arrived, which stays where it joined.
	Missing bool
}

// A Message is an update for one of a client's slots.
type Message struct {
	Update
	Slot int32
}

// Moves reports whether the update has a velocity.
func (u *Update) Moves() bool { return u.DX != 0 || u.DY != 0 }

// After returns the position carried on for some ticks.
func (u *Update) After(ticks float64) r2.Vec {
	return r2.Vec{X: u.Position.X + ticks*float64(u.DX), Y: u.Position.Y + ticks*float64(u.DY)}
}

// Distance returns how far that is from the truth. It spells After out, to stay small enough to inline.
func (u *Update) Distance(ticks float64, truth r2.Vec) float64 {
	x := u.Position.X + ticks*float64(u.DX) - truth.X
	y := u.Position.Y + ticks*float64(u.DY) - truth.Y
	return math.Sqrt(x*x + y*y)
}

// Reckoned returns for how many ticks the paper's client has carried the update on by a tick.
func (u *Update) Reckoned(tick int32, deadReckoning bool) float64 {
	if deadReckoning {
		return float64(tick - u.Tick)
	}
	return 0
}

// Halt stops the avatar where dead reckoning puts it in a tick.
func (u *Update) Halt(tick int32) {
	u.Position = u.After(float64(tick - u.Tick))
	u.DX, u.DY = 0, 0
}

// StandIn returns what both ends assume of an avatar that joins in a tick.
func StandIn(at r2.Vec, tick int32) Update {
	return Update{Position: at, Tick: tick - 1, Marks: Marks{Missing: true}}
}
