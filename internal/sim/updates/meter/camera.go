package meter

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/world"
)

// A Frame is a time at which every client draws.
type Frame struct {
	// At is when it is drawn. Shown is the moment that it means to show, and shownBefore that of the frame before.
	At, Shown, shownBefore float64
	// One slot in stride is measured. The first follows from turn, and the client.
	stride, turn int
	// opening marks a frame that only notes where the slots of a new sample are, for their first steps.
	opening bool
}

// Opening reports whether the frame repeats the time of the one before, for the meter's own sake.
func (f *Frame) Opening() bool { return f.opening }

const (
	// drift makes the clients' clock slower than the server's, as no two agree. A frame then falls at
	// every point of a tick in turn, even where the two rates are equal.
	drift = 1.00618
	// A sample of slots is measured for framesPerSample frames. It is as large as gives each rival
	// measuredPerTick avatars in frames, and at least one slot in widestStride. Against measuring
	// everything, these keep the drawn errors of the default scenario and of mmo-10k within 2%.
	framesPerSample, measuredPerTick, widestStride = 16, 5000, 32
)

// A Camera is what all meters share: the times of the frames, and the truth at the moments that they
// show. The question steps it from one goroutine, and the meters then read it from many.
type Camera struct {
	// Frames are those since the tick before, in order.
	Frames []Frame

	world *world.World
	rules *Rules
	used  Rules // as they were when last opened
	last  Frame
	// past has the latest ticks of a simulated crowd, the newest first. A trace knows its own.
	past []moment
	// from is the earliest moment whose truth is known.
	from float64
}

type moment struct {
	positions  []r2.Vec
	teleported []int32 // in ascending order
}

// NewCamera returns a camera that has seen nothing.
func NewCamera(w *world.World, r *Rules) *Camera { return &Camera{world: w, rules: r} }

// Step takes in the world's latest tick, in which all clients together score so many avatars.
func (c *Camera) Step(scored int) {
	r, now := c.rules, float64(c.world.Tick)
	c.Frames = c.Frames[:0]
	if r.FrameTicks == 0 {
		c.past, c.used = nil, Rules{}
		return
	}
	if c.used.FrameTicks == 0 {
		c.from = now
	}
	if c.world.SampleSeconds() == 0 {
		c.remember()
	}
	period := r.FrameTicks * drift
	stride := int(min(max(math.Ceil(float64(scored)/r.FrameTicks/measuredPerTick), 1), widestStride))
	for n := math.Floor((now-1)/period) + 1; n <= math.Floor(now/period); n++ {
		f := c.last
		f.At, f.opening = min(n*period, now), false
		f.Shown, f.shownBefore = f.At-r.Lag, c.last.Shown
		if f.Shown < c.from {
			c.last.stride = 0
			continue
		}
		if f.stride > 0 && c.used == *r {
			c.Frames = append(c.Frames, f)
		}
		if f.stride == 0 || c.used != *r || int64(n)%framesPerSample == 0 && max(f.stride, stride) > 1 {
			f.stride, f.opening = stride, true
			f.turn = int(rng.Mix(c.world.Seed)>>40) + int(int64(n)/framesPerSample&(1<<30-1))
			c.Frames = append(c.Frames, f)
		}
		c.last, c.used = f, *r
	}
	if c.used.FrameTicks == 0 {
		c.used, c.last = *r, Frame{}
	}
}

// Present returns a frame for the latest tick itself, if the truth that it would show is known.
func (c *Camera) Present() (f Frame, ok bool) {
	now := float64(c.world.Tick)
	f = Frame{At: now, Shown: now - c.rules.Lag}
	return f, c.rules.FrameTicks > 0 && c.used.FrameTicks > 0 && f.Shown >= c.from
}

// PastTicks returns how many ticks of a simulated crowd a camera keeps.
func (r *Rules) PastTicks() float64 { return math.Ceil(r.Lag) + 2 }

func (c *Camera) remember() {
	kept := int(min(float64(len(c.past)+1), c.rules.PastTicks()))
	c.past = flat.Lengthen(c.past, kept)[:kept]
	spare := c.past[kept-1]
	copy(c.past[1:], c.past)
	c.past[0] = moment{append(spare.positions[:0], c.world.Position...), append(spare.teleported[:0], c.world.Teleported...)}
	c.from = max(c.from, float64(c.world.Tick-kept+1))
}

// Truth returns where an avatar was at the moment that a frame shows, if it had joined by then.
func (c *Camera) Truth(avatar int, f *Frame) (p r2.Vec, ok bool) {
	ago := float64(c.world.Tick) - f.Shown
	if c.past == nil {
		return c.world.Recorded(avatar, ago*c.world.TickSeconds)
	}
	whole := int(ago)
	later, earlier := &c.past[whole], &c.past[min(whole+1, len(c.past)-1)]
	if avatar >= len(earlier.positions) {
		return p, false
	}
	from, to := earlier.positions[avatar], later.positions[avatar]
	back := ago - float64(whole)
	if len(later.teleported) > 0 && back > 0 {
		if _, jumped := slices.BinarySearch(later.teleported, int32(avatar)); jumped {
			return from, true
		}
	}
	return r2.Add(to, r2.Scale(back, r2.Sub(from, to))), true
}
