// Package world moves the avatars that every algorithm watches: a simulated crowd on a floor plan,
// or a recorded trace. Start at [New] and [World.Step].
package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync/atomic"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/world/trace"
)

// Config is all that decides how a world begins.
type Config struct {
	Seed        uint64
	TickSeconds float64
	WarmupTicks int
	// Ground may be empty when there is a trace, which then plays on open ground.
	Ground   Ground
	Settings Settings
	// LoadTrace, if set, takes the place of [trace.Load], so that runs can share one reading.
	LoadTrace func(context.Context, Trace) (*trace.Trace, error)
	// Placed, if set, is called once the first avatars have their places, before they have speeds or routes.
	Placed func(*World)
}

// A World is the avatars and their ground. A run owns it, and calls its methods from one goroutine.
// Between calls its exported fields describe one whole tick, and any goroutine may read them.
type World struct {
	Seed uint64
	// Tick starts at minus the length of the warm-up, so the first measured step makes it 1.
	Tick        int
	TickSeconds float64

	Plan floorplan.Plan
	// Mesh is a new pointer after each edit of the plan.
	Mesh *floorplan.Mesh
	// Home is the region in which avatars start.
	Home int

	// These are indexed by avatar, and only grow. An avatar that is not Present holds stale values.
	Present  []bool
	Position []r2.Vec
	Velocity []r2.Vec  // units a second
	Speed    []float64 // the most that Velocity will be until the avatar is next in SpeedChanged
	Triangle []int32   // -1 off the mesh
	Rate     []float32 // movement rate, for the server workload

	// These list, in ascending order, the avatars to which something happened in the last step.
	// After New, Joined lists everyone. One that joined or left is in no other list.
	Joined, Left, Teleported, Turned, SpeedChanged []int32

	source   source
	fixed    Trace // the settings that cannot change
	homeAt   *r2.Vec
	marks    []mark  // what has happened to each avatar since the lists were last made
	life     []uint8 // changes whenever the avatar joins or jumps
	count    int
	hashing  hashing
	warnings []string
	warned   map[string]bool
}

// New returns a world whose first avatars are in place.
func New(ctx context.Context, c Config) (*World, error) {
	if !(c.TickSeconds > 0) || math.IsInf(c.TickSeconds, 0) {
		return nil, fmt.Errorf("a tick must last some time, not %g s", c.TickSeconds)
	}
	if err := c.Settings.check(); err != nil {
		return nil, err
	}
	w := &World{Seed: c.Seed, Tick: -c.WarmupTicks, TickSeconds: c.TickSeconds, warned: map[string]bool{}}
	movement := c.Settings.Movement()
	w.fixed = movement.fixed
	var err error
	if w.source, err = movement.open(ctx, w, c); err != nil {
		return nil, err
	}
	w.listEvents()
	if c.Placed != nil {
		c.Placed(w)
	}
	w.source.setOff()
	return w, ctx.Err()
}

// Step moves the world on by one tick.
func (w *World) Step() error {
	w.Tick++
	w.source.step()
	w.listEvents()
	return nil
}

// Configure changes the settings from the next step on. On error nothing has changed.
func (w *World) Configure(ctx context.Context, s Settings) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := s.check(); err != nil {
		return err
	}
	if !s.Movement().fixed.Equal(w.fixed) {
		return errors.New("a change of trace needs a restart")
	}
	return w.source.configure(s)
}

// TraceTicks returns how many measured ticks the trace lasts, or false if the movement never ends.
// After them everyone has left.
func (w *World) TraceTicks() (int, bool) { return w.source.ticks() }

// Name returns what the trace calls an avatar, or else its number.
func (w *World) Name(avatar int) string { return cmp.Or(w.source.name(avatar), strconv.Itoa(avatar)) }

// Count returns how many avatars are present.
func (w *World) Count() int { return w.count }

// Warn records something that the user should know. A text is only ever recorded once.
func (w *World) Warn(text string) {
	if !w.warned[text] {
		w.warned[text] = true
		w.warnings = append(w.warnings, text)
	}
}

// Warnings returns the warnings recorded since it was last called.
func (w *World) Warnings() []string {
	list := w.warnings
	w.warnings = nil
	return list
}

// Hash sums up who is present and exactly where.
func (w *World) Hash() uint64 {
	h := &w.hashing
	if h.chunk == nil {
		h.chunk = w.hashChunk
	}
	h.sum.Store(0)
	h.loop.Run(len(w.Position), 8*avatarsPerChunk, h.chunk)
	return h.sum.Load()
}

// hashing is kept so that Hash allocates nothing. Its sum wraps, and so is the same in any order.
type hashing struct {
	loop  par.Loop
	chunk func(chunk, lo, hi int)
	sum   atomic.Uint64
}

func (w *World) hashChunk(_, lo, hi int) {
	const odd = 0x9e3779b97f4a7c15 // so that multiplying by it loses nothing
	var sum uint64
	for i := lo; i < hi; i++ {
		if p := w.Position[i]; w.Present[i] {
			sum += rng.Mix((math.Float64bits(p.X)+uint64(i)<<32)*odd ^ math.Float64bits(p.Y) + 1)
		}
	}
	w.hashing.sum.Add(sum)
}

// grow makes room for n avatars.
func (w *World) grow(n int) {
	w.Present = flat.Lengthen(w.Present, n)
	w.Position = flat.Lengthen(w.Position, n)
	w.Velocity = flat.Lengthen(w.Velocity, n)
	w.Speed = flat.Lengthen(w.Speed, n)
	w.Triangle = flat.Lengthen(w.Triangle, n)
	w.Rate = flat.Lengthen(w.Rate, n)
	w.marks = flat.Lengthen(w.marks, n)
	w.life = flat.Lengthen(w.life, n)
	w.Turned = slices.Grow(w.Turned[:0], n)
	w.SpeedChanged = slices.Grow(w.SpeedChanged[:0], n)
}

// length avoids math.Hypot, which is several times slower.
func length(v r2.Vec) float64 { return math.Sqrt(r2.Norm2(v)) }
