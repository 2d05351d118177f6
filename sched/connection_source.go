package sched

import "github.com/throngsim/throng/internal/prefetch"

// A connectionSource is a Connection as its Client sees it.
type connectionSource[S any] Connection[S]

func (c *connectionSource[S]) Observe(id int) (s State) {
	slot, _ := c.client.slot(id)
	c.fill(&s, id, slot)
	return s
}

func (c *connectionSource[S]) fill(s *State, id, slot int) {
	r := &c.replicas[slot]
	found := c.world.Compare(id, &r.state)
	s.set(&found)
	s.Missing = r.missing
	if r.spawning && (r.missing || s.Error > s.Tolerance) { // a World need not size one that is not due
		if s.Bytes <= 0 {
			s.Bytes = c.updateBytes
		}
		s.Bytes += c.SpawnBytes
	}
}

func (c *connectionSource[S]) pack(id, slot int, newPacket bool) {
	if newPacket {
		c.flight.launch(c.now, c.client.now)
	}
	u := c.flight.add()
	if slot == noSlot {
		*u = Update[S]{ID: id, Kind: Despawn}
		return
	}
	r := &c.replicas[slot]
	// Whole structs would be built on the stack and copied, which is several times slower.
	state := c.world.Describe(id)
	u.ID, u.State = id, state
	u.Kind = Change
	if r.spawning {
		u.Kind = Spawn
	}
	r.state, r.latest = state, c.flight.seq
	r.missing, r.lingers = false, false
	r.spawning = r.spawning && !c.NoAcks
}

func (c *connectionSource[S]) Prefetch(id int) {
	r := &c.replicas[id]
	prefetch.Three(&c.client.records[id], r, &r.lingers) // a replica may lie across two lines
	if c.prefetcher != nil {
		c.prefetcher.Prefetch(id)
	}
}
