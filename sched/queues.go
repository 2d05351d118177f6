package sched

import "slices"

// A Queuer is a Scheduler that can show how its entities wait for their looks.
type Queuer interface {
	// Queues returns a copy of the queues, the most urgent first. It takes time for each entity.
	Queues() []Queue
}

// A Queue is entities in the order in which they will be examined.
type Queue struct {
	// Level has no MeanEPU or PeriodTicks if the scheduler does not know them.
	Level
	IDs []int
	// Bookings is parallel to IDs if each entity has a time of its own, as on a wheel. Otherwise it is nil.
	Bookings []Booking
}

// A Booking says when an entity will next be examined, and how often it is.
type Booking struct{ DueTicks, PeriodTicks float64 }

// appendTo appends the ids of a list, from its front.
func (ls *lists[T]) appendTo(ids []int, list int) []int {
	id := ls.ends[list].head
	for range ls.size(list) {
		ids = append(ids, int(id))
		id = ls.nodes[id].next
	}
	return ids
}

func (r *rr) Queues() []Queue {
	return []Queue{{Level: Level{Size: r.order.size(0), Rate: 1}, IDs: r.order.appendTo(nil, 0)}}
}

func (p *prr) Queues() (queues []Queue) {
	for _, i := range p.ranked() {
		queues = append(queues, Queue{Level: p.describe(i), IDs: p.members.appendTo(nil, i)})
	}
	if waiting := p.members.size(p.newcomers); waiting > 0 {
		queues = append(queues, Queue{Level: Level{Size: waiting}, IDs: p.members.appendTo(nil, p.newcomers)})
	}
	return queues
}

func (r *rrVisible) Queues() []Queue {
	ids := r.queues.appendTo(r.queues.appendTo(nil, urgentQueue), roundQueue)
	return []Queue{{Level: Level{Size: len(ids), Rate: 1}, IDs: ids}}
}

func (w *wheel) Queues() []Queue {
	q := Queue{Level: Level{Size: w.count, Rate: 1}, Bookings: make([]Booking, 0, w.count)}
	for id := range w.dial.nodes {
		if w.dial.listOf(id) >= 0 {
			q.IDs = append(q.IDs, id)
		}
	}
	slices.SortFunc(q.IDs, func(a, b int) int { return w.dial.ahead(w.dial.at(a)) - w.dial.ahead(w.dial.at(b)) })
	for _, id := range q.IDs {
		s := w.dial.at(id)
		q.Bookings = append(q.Bookings, Booking{w.ticks(w.dial.ahead(s)), w.ticks(w.period(float64(s.weight)))})
	}
	return []Queue{q}
}
