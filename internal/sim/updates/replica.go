package updates

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// A replica is the content of an update, and so what a client holds of an avatar.
type replica struct {
	position r2.Vec
	dx, dy   float32 // its movement in a tick, under dead reckoning
	tick     int32   // when it was true
	// missing marks an avatar that has never arrived, whose error is measured from where it joined,
	// or on the server's side one whose latest update was lost.
	missing bool
}

// at returns where the replica puts the avatar in a tick.
func (r *replica) at(tick int32) r2.Vec {
	age := float64(tick - r.tick)
	return r2.Vec{X: r.position.X + age*float64(r.dx), Y: r.position.Y + age*float64(r.dy)}
}

func (r *replica) distance(tick int32, truth r2.Vec) float64 {
	d := r2.Sub(r.at(tick), truth)
	return math.Sqrt(d.X*d.X + d.Y*d.Y)
}

// accept takes an update unless it has been overtaken by a newer one, and reports whether it did.
func (r *replica) accept(update replica) bool {
	if update.tick <= r.tick {
		return false
	}
	*r = update
	return true
}
