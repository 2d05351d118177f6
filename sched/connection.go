package sched

import (
	"slices"
	"time"

	"github.com/throngsim/throng/internal/prefetch"
)

// A World tells a [Connection] about entities whose state, as it is sent, is an S. It may also have
// the further methods of a [Forecaster] or a [Locator].
type World[S any] interface {
	// Compare says how an entity stands against what the client is assumed to hold. The Connection
	// fills in Missing.
	Compare(id int, assumed *S) State
	// Describe returns an entity's state now, for an update. It is called as each is chosen, and the
	// client is assumed to hold that state from then on.
	Describe(id int) S
}

// A Connection is a server's side of one client over a link that delays, reorders and loses packets.
// It schedules updates, numbers the packets, and works out from the [Receiver]'s acknowledgements
// what the client holds and what must be sent again. It opens no socket and reads no clock: times
// are durations since any start. One goroutine uses it at a time.
type Connection[S any] struct {
	// RoundTrip is the longest that a packet and an acknowledgement can take together. If it is 0,
	// it is estimated from the acknowledgements.
	RoundTrip time.Duration
	// NoAcks takes whatever is sent to have arrived, as suits a reliable stream.
	NoAcks bool
	// SpawnBytes is what a spawn adds to the size of an update. DespawnBytes is the size of a
	// despawn, or 0 for that of an update.
	SpawnBytes, DespawnBytes int
	// EPUWeight is that of [Client].
	EPUWeight float64

	client      *Client
	world       World[S]
	prefetcher  prefetcher
	updateBytes int           // of the latest Send
	now         time.Duration // likewise

	replicas  []replica[S]      // by slot
	confirmed []confirmation[S] // by slot; nil while there are no acknowledgements
	flight    flight[S]
	packets   []Packet[S]
}

// A replica is what the client will hold of an entity if all that is on its way arrives.
type replica[S any] struct {
	state    S
	latest   uint32 // the packet of its latest update, or 0
	missing  bool
	spawning bool // the client is not known to have heard of it
	lingers  bool // the despawn of an earlier entity with this id was lost
}

// A confirmation is what the client is known to hold.
type confirmation[S any] struct {
	state   S
	seq     uint32 // the packet that carried it, or the last before the entity joined
	arrived bool   // in that packet
}

// A Packet is updates that travel together. The server writes it out as it likes, with its Seq.
type Packet[S any] struct {
	Seq     uint32 // counted from 1
	Updates []Update[S]
}

// An Update is a message about one entity.
type Update[S any] struct {
	ID    int
	State S // the zero value in a Despawn
	Kind  Kind
}

// A Kind says what an [Update] does.
type Kind uint8

// The kinds of update. An entity's updates are all Spawns until one is acknowledged, so the client
// is never sent a Change for an entity that it has not heard of.
const (
	Change Kind = iota
	Spawn
	Despawn
)

// Outgoing is one tick's packets. The Connection's next call may reuse its slices.
type Outgoing[S any] struct {
	Packets []Packet[S]
	Bytes   int // their size, headers included
	Looks   int // how many looks were taken
}

// NewConnection returns a Connection with no entities. The scheduler must be new, and serve no other.
func NewConnection[S any](s Scheduler, w World[S]) *Connection[S] {
	c := &Connection[S]{world: w}
	c.client = NewClient(s, (*connectionSource[S])(c))
	c.client.owner = (*connectionSource[S])(c)
	c.client.forecaster, _ = w.(Forecaster)
	c.client.locator, _ = w.(Locator)
	c.prefetcher, _ = w.(prefetcher)
	return c
}

// Assume adds an entity that the client already holds in the given state, as after loading a level.
// Like Join and Spawn, it does nothing if the entity is present.
func (c *Connection[S]) Assume(id int, state S) error { return c.add(id, replica[S]{state: state}) }

// Join adds an entity that the client lacks, which is sent when the scheduler sees fit. Until then
// it is compared with a stand-in.
func (c *Connection[S]) Join(id int, standIn S) error {
	return c.add(id, replica[S]{state: standIn, missing: true})
}

// Spawn is Join for an entity that must be sent: it goes first, and again if that is lost.
func (c *Connection[S]) Spawn(id int, standIn S) error {
	return c.add(id, replica[S]{state: standIn, missing: true, spawning: true})
}

func (c *Connection[S]) add(id int, r replica[S]) error {
	if _, present := c.client.slot(id); present {
		return nil
	}
	if err := c.client.Join(id); err != nil {
		return err
	}
	slot, _ := c.client.slot(id)
	c.replicas = reach(c.replicas, slot)
	c.replicas[slot] = r
	if c.confirmed != nil {
		c.confirmed = reach(c.confirmed, slot)
		c.confirmed[slot] = confirmation[S]{state: r.state, seq: c.flight.seq}
	}
	if r.spawning {
		c.client.SendFirst(id)
	}
	return nil
}

// Leave removes an entity without telling the client.
func (c *Connection[S]) Leave(id int) { c.client.Leave(id) }

// Despawn removes a present entity and tells the client, before anything else and again if that is
// lost. Nothing is sent if its spawn never was.
func (c *Connection[S]) Despawn(id int) {
	slot, present := c.client.slot(id)
	if !present {
		return
	}
	if r := &c.replicas[slot]; r.spawning && r.latest == 0 && !r.lingers {
		c.client.Leave(id)
	} else {
		c.client.Dismiss(id, c.DespawnBytes)
	}
}

// Notify is [Client.Notify]. The Connection reports [Lost] itself.
func (c *Connection[S]) Notify(id int, what Event) { c.client.Notify(id, what) }

// Reserve is [Client.Reserve].
func (c *Connection[S]) Reserve(n int) {
	c.client.Reserve(n)
	c.replicas = slices.Grow(c.replicas, max(c.client.slots.reserved-len(c.replicas), 0))
}

// Prefetch starts loading the Connection's memory into the processor's cache, and changes nothing. Among
// thousands of clients none is there when its turn comes, so call it on the next while serving one.
func (c *Connection[S]) Prefetch() {
	prefetch.Whole(c)
	prefetch.Whole(c.client)
	prefetch.Small(c.replicas)
	prefetch.Small(c.confirmed)
	prefetch.Small(c.flight.packets)
	prefetch.Small(c.flight.updates[c.flight.dropped:])
	prefetch.Spare(c.flight.updates)
	prefetch.Small(c.packets)
	c.client.prefetch()
}

// Explain is [Client.Explain].
func (c *Connection[S]) Explain(id int) string { return c.client.Explain(id) }

// Assumed returns what the client will hold of an entity if all that is on its way arrives, or nil if
// it is absent. missing says that it has never been sent, or that its latest update was lost.
func (c *Connection[S]) Assumed(id int) (state *S, missing bool) {
	slot, present := c.client.slot(id)
	if !present {
		return nil, false
	}
	return &c.replicas[slot].state, c.replicas[slot].missing
}

// Acked returns the latest update of an entity that the client is known to have, against which the
// next can be delta-coded, and its packet. It returns nil if there is none.
func (c *Connection[S]) Acked(id int) (state *S, seq uint32) {
	slot, present := c.client.slot(id)
	switch {
	case present && c.confirmed != nil && c.confirmed[slot].arrived:
		return &c.confirmed[slot].state, c.confirmed[slot].seq
	case present && c.confirmed == nil && c.replicas[slot].latest != 0:
		return &c.replicas[slot].state, c.replicas[slot].latest
	}
	return nil, 0
}

// Send runs the scheduler for one tick, and returns the packets to send now.
func (c *Connection[S]) Send(b Budget, now time.Duration) (Outgoing[S], error) {
	c.followAckSetting()
	c.giveUp(now)
	c.client.EPUWeight, c.updateBytes, c.now = c.EPUWeight, b.Packing.UpdateBytes, now
	packetsBefore, start := len(c.flight.packets), len(c.flight.updates)
	batch, err := c.client.Tick(b)
	if err != nil {
		return Outgoing[S]{}, err
	}
	c.packets = c.packets[:0]
	for _, p := range c.flight.packets[packetsBefore:] {
		end := start + p.size
		c.packets = append(c.packets, Packet[S]{p.seq, c.flight.updates[start:end:end]})
		start = end
	}
	if c.NoAcks {
		c.flight.clear()
	}
	return Outgoing[S]{c.packets, batch.Bytes, batch.Looks}, nil
}

// followAckSetting starts or stops waiting for acknowledgements. Either way, all that has been sent
// is taken to have arrived.
func (c *Connection[S]) followAckSetting() {
	if c.NoAcks {
		c.confirmed = nil
		c.flight.clear()
	} else if c.confirmed == nil {
		c.confirmed = make([]confirmation[S], len(c.replicas))
		for slot, r := range c.replicas {
			c.confirmed[slot] = confirmation[S]{state: r.state, seq: c.flight.seq}
		}
	}
}
