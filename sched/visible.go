package sched

import "fmt"

// The schedulers here are the wheel's fair rivals. They hear of the same changes of view, losses and
// teleports, at the same price, and they too favour an entity that comes into view only if it has
// missed its turn.

const (
	visibleEvents = Entered | Exited | Lost | Teleported
	// urgentLooks in every urgentLooks+1 may go to what is urgent, so that a flood cannot stop the rest.
	urgentLooks = 7
)

// NewRRVisible returns round-robin over the entities in view. It is a [Watcher], and like [NewWheel]
// it must be told of [Entered].
func NewRRVisible() Scheduler { return &rrVisible{queues: newLists[int64](2)} }

const roundQueue, urgentQueue = 0, 1

type rrVisible struct {
	queues lists[int64] // each entity carries the clock of its last look
	clock  int64        // looks so far
}

func (r *rrVisible) Events() Event { return visibleEvents }

func (r *rrVisible) Join(id int) {
	r.queues.reach(id)
	*r.queues.at(id) = r.clock
}

func (r *rrVisible) Leave(id int) { r.queues.remove(id) }

func (r *rrVisible) Notice(id int, what Event) {
	q := &r.queues
	switch {
	case what&Exited != 0:
		q.remove(id)
	case what&Entered != 0 && q.listOf(id) < 0 && r.clock-*q.at(id) <= int64(q.size(roundQueue)):
		q.moveTo(roundQueue, id)
	case what&Entered != 0 && q.listOf(id) < 0:
		q.moveTo(urgentQueue, id)
	}
	if what&(Lost|Teleported) != 0 && q.listOf(id) == roundQueue {
		q.moveTo(urgentQueue, id)
	}
}

func (r *rrVisible) Schedule(t *Turn) {
	q := &r.queues
	for unseen := q.size(roundQueue); unseen+q.size(urgentQueue) > 0 && t.Open(); r.clock++ {
		queue := urgentQueue
		if unseen > 0 && (q.size(urgentQueue) == 0 || r.clock%(urgentLooks+1) == 0) {
			queue = roundQueue
			unseen--
		}
		id := q.front(queue)
		t.client.expect(q.prefetchAfter(id))
		*q.at(id) = r.clock
		if look, _ := t.visit(id); look.Hidden {
			q.remove(id)
		} else {
			q.moveTo(roundQueue, id)
		}
	}
}

func (r *rrVisible) Explain(id int) string {
	switch r.queues.listOf(id) {
	case roundQueue:
		return fmt.Sprintf("number %d of %d in the queue", r.queues.place(id)+1, r.queues.size(roundQueue))
	case urgentQueue:
		return "goes before the queue"
	}
	return "out of the queue until it comes into view"
}

// NewPRRVisible returns Priority Round-Robin over the entities in view, with no bounding volumes. It
// is a [Watcher], and like [NewWheel] it must be told of [Entered].
func NewPRRVisible(s PRRSettings) (Scheduler, error) {
	p, err := newPRR(s)
	if err != nil {
		return nil, err
	}
	v := &prrVisible{prr: p}
	p.newcomerShare, p.examined = urgentLooks/(urgentLooks+1.0), v.examined
	return v, nil
}

// A prrVisible keeps in its PRR only the entities in view. What is urgent joins the newcomers.
type prrVisible struct {
	*prr
	last []lastLook
}

type lastLook struct {
	clock int64
	list  int
}

func (v *prrVisible) Events() Event { return visibleEvents }

func (v *prrVisible) Join(id int) {
	v.members.reach(id)
	v.last = reach(v.last, id)
	v.last[id] = lastLook{list: v.newcomers}
}

func (v *prrVisible) Leave(id int) {
	if v.members.listOf(id) >= 0 {
		v.prr.Leave(id)
	}
}

func (v *prrVisible) Notice(id int, what Event) {
	switch last := v.last[id]; {
	case what&Exited != 0:
		v.Leave(id)
	case what&Entered != 0 && v.members.listOf(id) < 0:
		v.prr.Join(id)
		if last.list != v.newcomers && float64(v.clock-last.clock) < v.levels[last.list].repetitionCount {
			v.enter(last.list, id)
		}
	}
	if list := v.members.listOf(id); what&(Lost|Teleported) != 0 && list >= 0 && list != v.newcomers {
		v.enter(v.newcomers, id)
	}
}

func (v *prrVisible) examined(look *Look) {
	v.last[look.ID] = lastLook{v.clock, v.members.listOf(look.ID)}
	if look.Hidden {
		v.Leave(look.ID)
	}
}

func (v *prrVisible) Explain(id int) string {
	if v.members.listOf(id) < 0 {
		return "in no level until it comes into view"
	}
	return v.prr.Explain(id)
}
