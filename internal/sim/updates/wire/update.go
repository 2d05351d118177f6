// Package wire is what a server tells a client about an avatar. Both ends use it, and so neither
// needs the other.
package wire

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// An Update is an avatar as it was in one tick, and so also what either end remembers of it.
type Update struct {
	Position r2.Vec
	DX, DY   float32 // its movement in a tick, under dead reckoning
	Tick     int32
	// Missing marks a stand-in for an avatar that has never arrived, which stays where it joined. On
	// the server's side it also marks an avatar whose latest update was lost.
	Missing bool
}

// A Message is an update for one of a client's slots.
type Message struct {
	Update
	Slot int32
}

// At returns where the update puts the avatar in a tick.
func (u *Update) At(tick int32) r2.Vec {
	age := float64(tick - u.Tick)
	return r2.Vec{X: u.Position.X + age*float64(u.DX), Y: u.Position.Y + age*float64(u.DY)}
}

// Distance returns how far that is from the truth.
func (u *Update) Distance(tick int32, truth r2.Vec) float64 {
	age := float64(tick - u.Tick) // At is spelled out, which keeps this small enough to inline
	x := u.Position.X + age*float64(u.DX) - truth.X
	y := u.Position.Y + age*float64(u.DY) - truth.Y
	return math.Sqrt(x*x + y*y)
}

// Accept takes the next update unless it has been overtaken by this one, and reports whether it did.
func (u *Update) Accept(next *Update) bool {
	if next.Tick <= u.Tick {
		return false
	}
	*u = *next
	return true
}

// Halt stops the avatar where the update puts it in a tick.
func (u *Update) Halt(tick int32) {
	u.Position = u.At(tick)
	u.DX, u.DY = 0, 0
}

// StandIn returns what both ends assume of an avatar that joins in a tick.
func StandIn(at r2.Vec, tick int32) Update {
	return Update{Position: at, Tick: tick - 1, Missing: true}
}
