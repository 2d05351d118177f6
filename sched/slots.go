package sched

import "fmt"

// MaxID is the largest id that a [Scheduler] is given, and so bounds the number of entities. The
// ids that a [Client] is given may be larger.
const MaxID = 1<<26 - 1

// An id below denseIDs, or below denseFactor times the number of entities, is its own slot.
const denseIDs, denseFactor = 1024, 4

// slots gives each entity a small number by which its state is indexed, so that memory follows the
// number of entities and not their ids. Most ids are their own slots, and cost nothing here.
type slots struct {
	reserved int
	slotOf   map[int]int32 // of the displaced entities, which are those that are not in their own slot
	idOf     []int         // by slot; meaningful where the record is displaced
	free     []int32       // slots that displaced entities have left, some of them since taken
}

// Reserve makes every id below n reach the scheduler unchanged, at a cost in memory for each. It is
// for servers whose ids are dense but do not join in ascending order.
func (c *Client) Reserve(n int) { c.slots.reserved = min(n, MaxID+1) }

// slot returns the slot of an entity, and whether it is present.
func (c *Client) slot(id int) (slot int, ok bool) {
	if c.has(id) && !c.records[id].displaced {
		return id, true
	}
	displaced, ok := c.slots.slotOf[id]
	return int(displaced), ok
}

// id returns the entity in a slot that has one.
func (c *Client) id(slot int) int {
	if c.records[slot].displaced {
		return c.slots.idOf[slot]
	}
	return slot
}

func (c *Client) has(slot int) bool {
	return uint(slot) < uint(len(c.records)) && c.records[slot].present
}

// takeSlot finds a slot for an entity that is not present.
func (c *Client) takeSlot(id int) (slot int, err error) {
	s := &c.slots
	if id < 0 {
		return 0, fmt.Errorf("sched: entity id %d is negative", id)
	}
	if id < max(s.reserved, denseIDs, denseFactor*c.count) && id <= MaxID && !c.has(id) {
		return id, nil
	}
	for slot = len(c.records); len(s.free) > 0 && slot == len(c.records); s.free = s.free[:len(s.free)-1] {
		if last := int(s.free[len(s.free)-1]); !c.has(last) {
			slot = last
		}
	}
	if slot > MaxID {
		return 0, fmt.Errorf("sched: there is no room for entity %d; the limit is %d entities", id, MaxID+1)
	}
	if slot != id {
		if s.slotOf == nil {
			s.slotOf = map[int]int32{}
		}
		s.idOf = reach(s.idOf, slot)
		s.slotOf[id], s.idOf[slot] = int32(slot), id
	}
	return slot, nil
}

func (c *Client) releaseSlot(slot int) {
	if s := &c.slots; c.records[slot].displaced {
		delete(s.slotOf, s.idOf[slot])
		s.free = append(s.free, int32(slot))
	}
}
