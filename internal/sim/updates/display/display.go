// Package display is the client's side: it receives updates, and says where each slot is drawn.
// Start at [Display].
//
// Times are in ticks, and need not be whole. They are those of the moment shown, which lags behind
// the client's own clock by the latency and the delay.
package display

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/prefetch"
	"github.com/throngsim/throng/internal/sim/updates/wire"
)

// Rules say how a client draws. The zero value holds the newest position.
type Rules struct {
	// Extrapolate is the longest that an update is carried on at its velocity.
	Extrapolate float64
	// Smooth is how long a correction takes to blend away.
	Smooth float64
	// Kept is how many updates before the newest each slot keeps, to interpolate between.
	Kept int
	// SendInterval is the usual time between packets.
	SendInterval float64
}

// A Display is what one client holds under one scheduler. Its lane writes it from one goroutine;
// between writes any number may read it.
type Display struct {
	// Newest is the latest update of each slot. It is for reading only.
	Newest []wire.Update

	rules       Rules
	older       []wire.Update // rules.Kept for each slot, the newest first; those not in use are Missing
	corrections []correction  // by slot, if there is smoothing
}

// A correction is how far from its updates a slot was drawn, when they last changed its place.
type correction struct {
	x, y float32
	at   float64
}

// Follow adopts rules, and makes room for a number of slots.
func (d *Display) Follow(r *Rules, slots int) {
	if r.Kept != d.rules.Kept {
		d.older = nil
	}
	d.rules = *r
	d.Newest = flat.Lengthen(d.Newest, slots)
	for len(d.older) < r.Kept*slots {
		d.older = append(d.older, wire.StandIn(r2.Vec{}, 0))
	}
	if r.Smooth > 0 {
		d.corrections = flat.Lengthen(d.corrections, slots)
	} else {
		d.corrections = nil
	}
}

// Prefetch starts loading a small display.
func (d *Display) Prefetch() {
	prefetch.Small(d.Newest)
	prefetch.Small(d.corrections)
}

func (d *Display) olderOf(slot int) []wire.Update { return d.older[slot*d.rules.Kept:][:d.rules.Kept] }

// Reset starts a slot afresh.
func (d *Display) Reset(slot int, first wire.Update) {
	d.Newest[slot] = first
	for i := range d.olderOf(slot) {
		d.olderOf(slot)[i].Missing = true
	}
	if d.corrections != nil {
		d.corrections[slot] = correction{}
	}
}

// Receive takes an update at a moment shown, and reports whether it is now the newest.
func (d *Display) Receive(slot int, u *wire.Update, shown float64) bool {
	if d.corrections == nil || d.Newest[slot].Missing {
		return d.insert(slot, u)
	}
	before, jumpsBefore := d.unsmoothed(slot, shown)
	newest := d.insert(slot, u)
	after, jumps := d.unsmoothed(slot, shown)
	if jumps != jumpsBefore {
		d.corrections[slot] = correction{}
	} else if after != before {
		offset := r2.Sub(r2.Add(before, d.blend(slot, shown)), after)
		d.corrections[slot] = correction{float32(offset.X), float32(offset.Y), shown}
	}
	return newest
}

func (d *Display) insert(slot int, u *wire.Update) (newest bool) {
	held := &d.Newest[slot]
	if u.Tick <= held.Tick {
		d.insertLate(slot, u)
		return false
	}
	if d.rules.Kept > 0 {
		older := d.olderOf(slot)
		copy(older[1:], older)
		older[0] = *held
	}
	*held = *u
	return true
}

// insertLate puts an update that was overtaken between two that are kept. One from before them all is
// of no use, and may be of the slot's previous avatar.
func (d *Display) insertLate(slot int, u *wire.Update) {
	older := d.olderOf(slot)
	for i := 0; i < len(older) && !older[i].Missing; i++ {
		if older[i].Tick < u.Tick {
			copy(older[i+1:], older[i:])
			older[i] = *u
			return
		}
	}
}

// At returns where a slot is drawn. For one that has never arrived, that is where its stand-in is.
func (d *Display) At(slot int, shown float64) r2.Vec {
	p, _ := d.unsmoothed(slot, shown)
	if d.corrections == nil {
		return p
	}
	return r2.Add(p, d.blend(slot, shown))
}

// blend returns what is left of a slot's correction.
func (d *Display) blend(slot int, shown float64) r2.Vec {
	c := &d.corrections[slot]
	left := 1 - math.Abs(shown-c.at)/d.rules.Smooth
	if left <= 0 {
		return r2.Vec{}
	}
	return r2.Vec{X: left * float64(c.x), Y: left * float64(c.y)}
}

// unsmoothed returns where the updates put a slot, and how many jumps it has made by then.
func (d *Display) unsmoothed(slot int, shown float64) (p r2.Vec, jumps uint8) {
	later := &d.Newest[slot]
	if shown >= float64(later.Tick) {
		return d.extrapolate(later, shown), later.Jumps
	}
	older := d.olderOf(slot)
	for i := 0; i < len(older) && !older[i].Missing; i++ {
		if earlier := &older[i]; shown >= float64(earlier.Tick) {
			return d.interpolate(earlier, later, shown), earlier.Jumps
		}
		later = &older[i]
	}
	return later.Position, later.Jumps
}

func (d *Display) extrapolate(u *wire.Update, shown float64) r2.Vec {
	if age := shown - float64(u.Tick); age < d.rules.Extrapolate {
		return u.After(age)
	}
	return u.After(d.rules.Extrapolate)
}

func (d *Display) interpolate(earlier, later *wire.Update, shown float64) r2.Vec {
	if earlier.Jumps != later.Jumps {
		return d.extrapolate(earlier, shown)
	}
	way := r2.Sub(later.Position, earlier.Position)
	span := float64(later.Tick - earlier.Tick)
	if !earlier.Moves() {
		// It stood unsent, and set off only as long before the later update as the way takes.
		takes := d.rules.SendInterval
		if later.Moves() {
			takes = math.Sqrt(r2.Norm2(way) / r2.Norm2(r2.Vec{X: float64(later.DX), Y: float64(later.DY)}))
		}
		span = min(span, takes)
	}
	toGo := float64(later.Tick) - shown
	if toGo >= span {
		return earlier.Position
	}
	return r2.Sub(later.Position, r2.Scale(toGo/span, way))
}

// Halt stops every avatar where dead reckoning puts it in a tick, for when that ends.
func (d *Display) Halt(tick int32) {
	for slot := range d.Newest {
		d.Newest[slot].Halt(tick)
	}
}
