package sched

import (
	"fmt"
	"slices"
	"time"
)

// patienceTicks is how long a packet waits when no acknowledgement comes at all, if two round trips
// are not longer.
const patienceTicks = 32

// Acknowledge takes in a message from [Receiver.AppendAck]. A packet that it lacks, and that was sent
// a round trip ago, is lost: each entity whose latest update was in it is missing again. A message
// that cannot be from this client's Receiver is an error, and changes nothing.
func (c *Connection[S]) Acknowledge(message []byte, now time.Duration) error {
	a, err := readAck(message)
	if err != nil {
		return err
	}
	if a.newest != 0 && after(a.newest, c.flight.seq) {
		return fmt.Errorf("sched: packet %d is acknowledged, but the last one sent was %d", a.newest, c.flight.seq)
	}
	c.flight.timer.measure(a, now)
	lostBefore := now - c.roundTrip()
	c.settle(func(p *sentPacket) (arrived, known bool) {
		arrived = a.has(p.seq)
		return arrived, arrived || p.at <= lostBefore
	})
	return nil
}

// giveUp counts as lost the packets of which nothing has been heard for too long.
func (c *Connection[S]) giveUp(now time.Duration) {
	lostBefore := now - 2*c.roundTrip()
	isLost := func(p *sentPacket) (arrived, known bool) {
		return false, c.client.now-p.tick >= patienceTicks && p.at <= lostBefore
	}
	if packets := c.flight.packets; len(packets) > 0 {
		if _, known := isLost(&packets[0]); known {
			c.settle(isLost)
		}
	}
}

func (c *Connection[S]) roundTrip() time.Duration {
	if c.RoundTrip > 0 {
		return c.RoundTrip
	}
	return c.flight.timer.longest()
}

// settle acts on each packet whose fate is now known, oldest first.
func (c *Connection[S]) settle(fate func(*sentPacket) (arrived, known bool)) {
	f := &c.flight
	updates := f.updates[f.dropped:]
	for i := range f.packets {
		p := &f.packets[i]
		if arrived, known := fate(p); known && !p.settled {
			p.settled = true
			for j := range updates[:p.size] {
				c.settleUpdate(&updates[j], p.seq, arrived)
			}
		}
		updates = updates[p.size:]
	}
	f.dropSettled()
}

func (c *Connection[S]) settleUpdate(u *Update[S], seq uint32, arrived bool) {
	slot, present := c.client.slot(u.ID)
	if u.Kind == Despawn && !arrived {
		if present {
			c.replicas[slot].lingers = true
		} else {
			c.client.Dismiss(u.ID, c.DespawnBytes)
		}
	}
	if u.Kind == Despawn || !present || !after(seq, c.confirmed[slot].seq) {
		return
	}
	r := &c.replicas[slot]
	switch {
	case arrived:
		c.confirmed[slot] = confirmation[S]{state: u.State, seq: seq, arrived: true}
		r.spawning = false
	case seq == r.latest: // otherwise a later update has already taken its place
		r.state, r.missing = c.confirmed[slot].state, true
		if r.spawning {
			c.client.SendFirst(u.ID)
		} else if !c.client.records[slot].exited {
			c.client.Notify(u.ID, Lost)
		}
	}
}

// Revise calls change on every state that the Connection remembers, for when their meaning changes.
func (c *Connection[S]) Revise(change func(*S)) {
	for i := range c.replicas {
		change(&c.replicas[i].state)
	}
	for i := range c.confirmed {
		change(&c.confirmed[i].state)
	}
	for i := range c.flight.updates {
		change(&c.flight.updates[i].State)
	}
}

// flight keeps packets from when they are sent until they and all before them are settled.
type flight[S any] struct {
	seq     uint32 // of the latest packet
	packets []sentPacket
	updates []Update[S] // those of the packets, in order, after the first dropped
	dropped int
	timer   roundTripTimer
}

type sentPacket struct {
	seq, tick uint32
	at        time.Duration
	size      int
	settled   bool
}

// launch begins and numbers a packet. 0 means none, so it is passed over when the numbers wrap.
func (f *flight[S]) launch(now time.Duration, tick uint32) {
	f.seq = max(f.seq+1, 1)
	f.packets = append(f.packets, sentPacket{seq: f.seq, tick: tick, at: now})
	if f.timer.seq == 0 {
		f.timer.seq, f.timer.sentAt = f.seq, now
	}
}

// add returns room for one more update in the latest packet.
func (f *flight[S]) add() *Update[S] {
	f.packets[len(f.packets)-1].size++
	n := len(f.updates)
	if n == cap(f.updates) {
		f.updates = slices.Grow(f.updates, n+1) // smaller steps would leave more garbage
	}
	f.updates = f.updates[:n+1]
	return &f.updates[n]
}

func (f *flight[S]) dropSettled() {
	n := 0
	for ; n < len(f.packets) && f.packets[n].settled; n++ {
		f.dropped += f.packets[n].size
	}
	f.packets = slices.Delete(f.packets, 0, n)
	if f.dropped > len(f.updates)/2 {
		f.updates, f.dropped = slices.Delete(f.updates, 0, f.dropped), 0
	}
}

func (f *flight[S]) clear() {
	f.packets, f.updates = f.packets[:0], f.updates[:0]
	f.dropped = 0
}

// A roundTripTimer estimates the round trip as TCP does (RFC 6298), by timing one packet at a time.
// It waits even for one that was given up for lost, or an estimate that was too short could never grow.
type roundTripTimer struct {
	seq             uint32 // the packet being timed, or 0
	sentAt          time.Duration
	started         bool
	mean, deviation time.Duration
}

func (t *roundTripTimer) measure(a ack, now time.Duration) {
	if t.seq == 0 || a.newest == 0 || after(t.seq, a.newest) {
		return
	}
	if sample := now - t.sentAt; a.has(t.seq) {
		if !t.started {
			t.mean, t.deviation = sample, sample/2
			t.started = true
		}
		t.deviation += ((sample - t.mean).Abs() - t.deviation) / 4
		t.mean += (sample - t.mean) / 8
	}
	t.seq = 0
}

func (t *roundTripTimer) longest() time.Duration {
	if !t.started {
		return time.Second
	}
	return t.mean + max(4*t.deviation, t.mean/8)
}
