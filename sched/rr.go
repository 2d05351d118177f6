package sched

import "fmt"

// NewRR returns round-robin, which examines the entities in turn and sends those that are due.
//
// With N entities, and at least k looks and k updates a tick, it examines each at least once in
// ⌈N/k⌉ ticks.
func NewRR() Scheduler { return &rr{order: newLists[struct{}](1)} }

type rr struct{ order lists[struct{}] }

func (r *rr) Join(id int) {
	r.order.reach(id)
	r.order.moveTo(0, id)
}

func (r *rr) Leave(id int) { r.order.remove(id) }

func (r *rr) Schedule(t *Turn) {
	for left := r.order.size(0); left > 0 && t.Open(); left-- {
		id := r.order.front(0)
		if next := r.order.prefetchAfter(id); next != id+1 { // the processor foresees a run by itself
			t.client.expect(next)
		}
		t.visit(id)
		r.order.moveTo(0, id)
	}
}

func (r *rr) Explain(id int) string {
	return fmt.Sprintf("number %d of %d in the queue", r.order.place(id)+1, r.order.size(0))
}
