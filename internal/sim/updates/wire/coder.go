package wire

import (
	"errors"
	"math"
	"math/bits"

	"gonum.org/v1/gonum/spatial/r2"
)

// A Coder rounds updates and writes them as bits. A run needs only their sizes, and tests hold those
// to what Encode writes and Decode reads back. Nothing changes a Coder once it is made.
//
// A message is its slot, in as many bits as the client's highest slot needs, and then one of:
//
//	1    a change from an update that the client has: that one's age, then the differences
//	01   a whole update: the low bits of Jumps, the position from the plan's middle, the velocity
//	001  a spawn, which is a whole update too
//	000  a despawn
//
// The packet's tick, its number of messages and the width of a slot belong to its header.
type Coder struct {
	step, perStep                 float64 // of a position
	velocityStep, perVelocityStep float64 // of a movement in a tick; 0 if none is sent
	middle                        cell
	wholeOrder                    int
}

// A cell is a vector in whole steps.
type cell struct{ x, y int64 }

const (
	// JumpBits is how many bits of Update.Jumps are sent.
	JumpBits = 2
	// These orders suit a player who moves at 5 m/s, rounded to a centimetre and sent 10 to 60 times a second.
	ageOrder, changeOrder, velocityChangeOrder, velocityOrder = 1, 3, 2, 5
	// velocitySeconds is how long the rounding of a velocity takes to add as much error as that of a position.
	velocitySeconds = 0.25
)

// NewCoder returns a coder for positions that are mostly within some bounds.
func NewCoder(precision float64, bounds r2.Box, velocities bool, tickSeconds float64) *Coder {
	c := &Coder{step: precision, perStep: 1 / precision}
	if velocities {
		c.velocityStep = precision * tickSeconds / velocitySeconds
		c.perVelocityStep = 1 / c.velocityStep
	}
	c.middle = cellOf(bounds.Center(), c.perStep)
	c.wholeOrder = bits.Len64(uint64(max(bounds.Size().X, bounds.Size().Y) * c.perStep))
	return c
}

func cellOf(v r2.Vec, perStep float64) cell {
	return cell{int64(math.RoundToEven(v.X * perStep)), int64(math.RoundToEven(v.Y * perStep))}
}

func (a cell) plus(b cell) cell  { return cell{a.x + b.x, a.y + b.y} }
func (a cell) minus(b cell) cell { return cell{a.x - b.x, a.y - b.y} }

func (a cell) bits(order int) int { return numberBits(fold(a.x), order) + numberBits(fold(a.y), order) }

func (c *Coder) cells(u *Update) (position, velocity cell) {
	return cellOf(u.Position, c.perStep), cellOf(r2.Vec{X: float64(u.DX), Y: float64(u.DY)}, c.perVelocityStep)
}

func (c *Coder) place(u *Update, position, velocity cell) {
	u.Position = r2.Vec{X: float64(position.x) * c.step, Y: float64(position.y) * c.step}
	u.DX, u.DY = float32(float64(velocity.x)*c.velocityStep), float32(float64(velocity.y)*c.velocityStep)
}

// Rounded returns an update as the client will read it.
func (c *Coder) Rounded(u Update) Update {
	position, velocity := c.cells(&u)
	c.place(&u, position, velocity)
	return u
}

// expected returns what both ends would guess for a tick from an earlier update.
func (c *Coder) expected(base *Update, tick int32) (position, velocity cell) {
	guess := Update{Position: base.After(float64(tick - base.Tick)), Velocity: base.Velocity}
	return c.cells(&guess)
}

// SlotBits returns the width of a slot, when a client has so many.
func SlotBits(slots int) int { return bits.Len(uint(max(slots-1, 0))) }

// These are sizes in bits, beyond that of the slot: of a despawn, and what a spawn adds to a whole update.
const (
	DespawnBits = 3
	SpawnBits   = 1
)

// Bits returns the size of a rounded update without its slot. base is an earlier one that the client
// is known to have, or nil. asChange says that the update is best coded against it.
func (c *Coder) Bits(u, base *Update) (n int, asChange bool) {
	position, velocity := c.cells(u)
	whole := 2 + JumpBits + position.minus(c.middle).bits(c.wholeOrder)
	if c.velocityStep > 0 {
		whole += velocity.bits(velocityOrder)
	}
	if base == nil || base.Jumps != u.Jumps || base.Tick >= u.Tick {
		return whole, false
	}
	guess, oldVelocity := c.expected(base, u.Tick)
	change := 1 + numberBits(uint64(u.Tick-base.Tick-1), ageOrder) + position.minus(guess).bits(changeOrder)
	if c.velocityStep > 0 {
		change += velocity.minus(oldVelocity).bits(velocityChangeOrder)
	}
	return min(whole, change), change < whole
}

// An Entry is a message as it is coded.
type Entry struct {
	Message
	Spawn, Despawn bool
	// Base is as for [Coder.Bits]. Decode leaves it nil.
	Base *Update
}

// A Header is what a packet's own header says of its messages.
type Header struct {
	Tick            int32
	Count, SlotBits int
}

// Encode returns the body of a packet.
func (c *Coder) Encode(h Header, entries []Entry) []byte {
	var w bitWriter
	for i := range entries {
		e := &entries[i]
		w.write(uint64(e.Slot), h.SlotBits)
		position, velocity := c.cells(&e.Update)
		_, asChange := c.Bits(&e.Update, e.Base)
		switch {
		case e.Despawn:
			w.write(0b000, 3)
		case asChange && !e.Spawn:
			guess, oldVelocity := c.expected(e.Base, h.Tick)
			w.write(0b1, 1)
			w.number(uint64(h.Tick-e.Base.Tick-1), ageOrder)
			w.cell(position.minus(guess), changeOrder)
			c.writeVelocity(&w, velocity.minus(oldVelocity), velocityChangeOrder)
		default:
			if e.Spawn {
				w.write(0, SpawnBits)
			}
			w.write(0b01, 2)
			w.write(uint64(e.Jumps), JumpBits)
			w.cell(position.minus(c.middle), c.wholeOrder)
			c.writeVelocity(&w, velocity, velocityOrder)
		}
	}
	return w.bytes
}

// Decode reads the body of a packet. received returns the update that the client got for a slot in a tick, or nil.
func (c *Coder) Decode(h Header, body []byte, received func(slot, tick int32) *Update) ([]Entry, error) {
	r, entries := bitReader{bytes: body}, make([]Entry, h.Count)
	for i := range entries {
		e := &entries[i]
		e.Slot, e.Tick = int32(r.read(h.SlotBits)), h.Tick
		if r.read(1) == 1 {
			base := received(e.Slot, h.Tick-1-int32(r.number(ageOrder)))
			if base == nil {
				return nil, errors.New("a change is from an update that never arrived")
			}
			guess, oldVelocity := c.expected(base, h.Tick)
			e.Jumps = base.Jumps
			c.place(&e.Update, guess.plus(r.cell(changeOrder)), oldVelocity.plus(c.readVelocity(&r, velocityChangeOrder)))
			continue
		}
		if r.read(1) == 0 {
			e.Spawn = r.read(1) == 1
			e.Despawn = !e.Spawn
		}
		if !e.Despawn {
			e.Jumps = uint8(r.read(JumpBits))
			c.place(&e.Update, c.middle.plus(r.cell(c.wholeOrder)), c.readVelocity(&r, velocityOrder))
		}
	}
	if r.overran() {
		return nil, errors.New("a packet is cut short")
	}
	return entries, nil
}

func (w *bitWriter) cell(a cell, order int) {
	w.number(fold(a.x), order)
	w.number(fold(a.y), order)
}

func (r *bitReader) cell(order int) cell {
	return cell{unfold(r.number(order)), unfold(r.number(order))}
}

func (c *Coder) writeVelocity(w *bitWriter, v cell, order int) {
	if c.velocityStep > 0 {
		w.cell(v, order)
	}
}

func (c *Coder) readVelocity(r *bitReader, order int) cell {
	if c.velocityStep > 0 {
		return r.cell(order)
	}
	return cell{}
}
