package sender

import (
	"slices"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/sim/updates/wire"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/sched"
)

// Rules say what may be sent, and when. Times are in ticks.
type Rules struct {
	// Budget is that of one sending, without Bytes. Its sizes are in bytes.
	Budget       sched.Budget
	BytesPerTick float64 // 0 unless the link has a bandwidth
	SendInterval float64 // at least 1

	DeadReckoning bool
	Tolerance     float64
	EPUWeight     float64
	// Extrapolate is the longest that the client's display carries an update on, if Displayed.
	Displayed   bool
	Extrapolate float64

	Velocities bool
	Precision  float64 // 0 for updates of a flat size
	Rounding   float64 // the most error that the precision leaves, which no update can mend
	Delta      bool
	// PlainBytes is the flat size of an update without a velocity, which a class's own size replaces.
	PlainBytes               int
	SpawnBytes, DespawnBytes int

	// RoundTrip is the longest that a packet and its acknowledgement take.
	RoundTrip float64
}

// A Feed is the world as every sender describes it. The question refreshes it from one goroutine, and
// the senders then read it from many.
type Feed struct {
	world *world.World
	rules *Rules
	now   int32

	// sends says that this tick is a time to send, and elapsed is the ticks since the last such.
	sends   bool
	elapsed int
	credit  float64 // ticks towards the next

	jumps   []uint8       // by avatar
	jumped  bool          // any has
	events  []sched.Event // by avatar, of this tick; kept only for selective sets
	stopped []int32       // the avatars that came to rest in this tick
	sized   bool          // some class has its own size

	coder    *wire.Coder // nil for updates of a flat size
	coderFor coderKey
	rounded  []wire.Update // by avatar, in a tick that sends with a coder
}

type coderKey struct {
	mesh       *floorplan.Mesh
	precision  float64
	velocities bool
}

// NewFeed returns a feed that has yet to be refreshed.
func NewFeed(w *world.World, r *Rules) *Feed { return &Feed{world: w, rules: r} }

// Refresh takes in the rules as they are now.
func (f *Feed) Refresh() {
	w, r := f.world, f.rules
	f.now = int32(w.Tick)
	f.jumps = flat.Lengthen(f.jumps, len(w.Present))
	f.sized = slices.ContainsFunc(w.Classes(), func(c world.Class) bool { return c.UpdateBytes > 0 })
	if key := (coderKey{w.Mesh, r.Precision, r.Velocities}); key != f.coderFor {
		f.coderFor, f.coder = key, nil
		if r.Precision > 0 {
			f.coder = wire.NewCoder(r.Precision, w.Mesh.Bounds(), r.Velocities, w.TickSeconds)
		}
	}
}

// Step takes in the world's latest tick. selective says that the senders' sets are.
func (f *Feed) Step(selective bool) {
	f.Refresh()
	w := f.world
	for _, avatar := range w.Teleported {
		f.jumped = true
		f.jumps[avatar] = (f.jumps[avatar] + 1) % (1 << wire.JumpBits)
	}
	f.stopped = slices.Grow(f.stopped[:0], len(w.Present))
	for _, avatar := range w.SpeedChanged {
		if w.Speed[avatar] == 0 {
			f.stopped = append(f.stopped, avatar)
		}
	}
	if selective {
		f.events = flat.Lengthen(f.events[:0], len(w.Present))
		for _, kind := range f.happenings() {
			for _, avatar := range kind.avatars {
				f.events[avatar] |= kind.event
			}
		}
	}
	f.keepTime()
	if f.sends && f.coder != nil {
		f.rounded = flat.Lengthen(f.rounded, len(w.Present))
		for avatar, present := range w.Present {
			if present {
				f.rounded[avatar] = f.Describe(avatar)
			}
		}
	}
}

// keepTime spreads the sendings over the ticks as evenly as whole ticks allow.
func (f *Feed) keepTime() {
	const slack = 1e-9
	if f.sends {
		f.elapsed = 0
	}
	f.elapsed++
	f.credit++
	f.sends = f.credit >= f.rules.SendInterval*(1-slack)
	if f.sends {
		f.credit = min(f.credit-f.rules.SendInterval, 1)
	}
}

type happening struct {
	event   sched.Event
	avatars []int32
}

func (f *Feed) happenings() [4]happening {
	w := f.world
	return [...]happening{
		{sched.Teleported, w.Teleported}, {sched.SpeedChanged, w.SpeedChanged}, {sched.Turned, w.Turned}, {sched.Stopped, f.stopped},
	}
}

// Describe returns an update for an avatar as it is now.
func (f *Feed) Describe(avatar int) wire.Update {
	w := f.world
	u := wire.Update{Position: w.Position[avatar], Tick: f.now}
	if f.jumped {
		u.Jumps = f.jumps[avatar]
	}
	if f.rules.Velocities {
		v := w.Velocity[avatar]
		u.DX, u.DY = float32(v.X*w.TickSeconds), float32(v.Y*w.TickSeconds)
	}
	if f.coder != nil {
		return f.coder.Rounded(u)
	}
	return u
}

// Coder returns the coder, or nil if updates have a flat size.
func (f *Feed) Coder() *wire.Coder { return f.coder }

// perByte converts bytes to the unit of the sizes that schedulers are given: bits, if there is a coder.
func (f *Feed) perByte() int {
	if f.coder != nil {
		return 8
	}
	return 1
}

// extraBytes is how much larger than usual an avatar's class makes its updates.
func (f *Feed) extraBytes(avatar int) int {
	if !f.sized {
		return 0
	}
	if own := f.world.Classes()[f.world.Class(avatar)].UpdateBytes; own > 0 {
		return own - f.rules.PlainBytes
	}
	return 0
}
