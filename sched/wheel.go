package sched

import (
	"fmt"
	"math"
)

// NewWheel returns a timing wheel. Each visible entity comes round with a period in proportion to
// 1/√EPU, which minimises the summed error, and the wheel turns as fast as the budget allows.
// Hidden entities leave the wheel and cost nothing until they have [Entered] again, so the caller
// must report that with [Client.Notify]. It also acts on [Lost], [Teleported] and [SpeedChanged].
func NewWheel() Scheduler { return &wheel{slots: newLists[spoke](wheelSlots + 1)} }

const (
	wheelSlots = 2048
	// meanPeriod is the period, in slots, of an entity of mean weight. No period exceeds a whole
	// turn, so none is more than 16 times this.
	meanPeriod = 128
	// deferred is the list of those that came round a second time in one tick.
	deferred = wheelSlots

	// urgent events come before the wheel, but for one look in wheelTurn, so that a flood of them
	// cannot stop it.
	urgent    = Entered | Lost | Teleported
	wheelTurn = 8

	// Most changes of speed are too small to be worth a look, and which are cannot be known without
	// one. So they get speedShare of the looks, and speedReward more for each that mattered.
	speedShare  = 0.005
	speedReward = 4
)

type wheel struct {
	slots lists[spoke]
	hand  int // the slot being served
	now   uint32
	looks int

	count     int     // entities in the wheel
	sum, peak float64 // of their weights: now, and the most since it was last counted afresh

	slotsPerTick float64 // a moving average
	moved        int     // slots passed in this tick
	unseen       int     // entities in the wheel that this tick has not examined
	speedCredit  float64
	outcomes     outcomes
}

type spoke struct {
	weight   float32 // √EPU
	lookedAt uint32
	outcome  outcome
}

func (w *wheel) Events() Event { return urgent | SpeedChanged }

// Join only makes room. The entity is examined through its Entered event.
func (w *wheel) Join(id int) { w.slots.reach(id) }

func (w *wheel) Leave(id int) {
	if w.slots.listOf(id) >= 0 {
		w.slots.remove(id)
		w.count--
		w.sum -= float64(w.slots.at(id).weight)
	}
	w.slots.at(id).weight = 0
}

func (w *wheel) Schedule(t *Turn) {
	w.now++
	w.moved, w.unseen = 0, w.count
	w.speedCredit = carry(w.speedCredit) + speedShare*float64(min(t.LooksLeft(), t.SendsLeft()))
	if w.sum < w.peak*1e-6 {
		w.recount()
	}
	for t.Open() {
		look := w.next(t)
		if look == nil {
			break
		}
		w.looks++
		w.place(look, t.Send(look.ID))
	}
	w.outcomes.learn()
	w.slotsPerTick += 0.2 * (float64(w.moved) - w.slotsPerTick)
}

// next spends a look on whatever is most pressing, or returns nil.
func (w *wheel) next(t *Turn) *Look {
	if w.looks%wheelTurn != 0 || w.unseen == 0 {
		if look := t.next(urgent); look != nil {
			return look
		}
		if w.speedCredit >= 1 {
			if look := t.next(SpeedChanged); look != nil {
				w.speedCredit--
				if math.Sqrt(look.EPU) > 2*float64(w.slots.at(look.ID).weight) {
					w.speedCredit += speedReward
				}
				return look
			}
		}
	}
	if w.unseen == 0 {
		return nil
	}
	id := w.due()
	t.client.expect(w.slots.prefetchAfter(id))
	return t.look(id)
}

// due turns the wheel to the next entity that this tick has not examined. There must be one.
func (w *wheel) due() int {
	if w.slots.size(deferred) > 0 {
		if id := w.slots.front(deferred); w.slots.at(id).lookedAt != w.now {
			return id
		}
	}
	for {
		for w.slots.size(w.hand) == 0 {
			w.hand = (w.hand + 1) % wheelSlots
			w.moved++
		}
		id := w.slots.front(w.hand)
		if w.slots.at(id).lookedAt != w.now {
			return id
		}
		w.slots.moveTo(deferred, id)
	}
}

// place puts an entity where the hand will next reach it, or drops it if it is hidden.
func (w *wheel) place(look *Look, sent bool) {
	id, s := look.ID, w.slots.at(look.ID)
	if w.slots.listOf(id) >= 0 && s.lookedAt != w.now {
		w.unseen--
		w.outcomes.record(s.outcome, look, w.now-s.lookedAt)
	}
	w.Leave(id)
	s.lookedAt = w.now
	if look.Hidden {
		return
	}
	s.weight = float32(math.Sqrt(max(look.EPU, 1/huge)))
	w.count++
	w.sum += float64(s.weight)
	w.peak = max(w.peak, w.sum)

	period := w.period(s.weight)
	if s.outcome = outcomeOf(look, sent); s.outcome != noTolerance {
		period *= w.outcomes.factor(s.outcome)
	}
	w.slots.moveTo((w.hand+int(min(max(period+0.5, 1), wheelSlots-1)))%wheelSlots, id)
}

func (w *wheel) period(weight float32) float64 {
	return meanPeriod * w.sum / float64(w.count) / float64(weight)
}

// recount sums the weights afresh, after a fall so large that rounding may be all that is left.
func (w *wheel) recount() {
	w.sum = 0
	for _, n := range w.slots.nodes {
		w.sum += float64(n.value.weight)
	}
	w.peak = w.sum
}

func (w *wheel) Explain(id int) string {
	slot := w.slots.listOf(id)
	if slot < 0 {
		return "off the wheel until it comes into view"
	}
	ahead := (slot - w.hand + wheelSlots) % wheelSlots
	if slot == deferred {
		ahead = 0
	}
	ticks := func(slots float64) float64 { return max(min(slots, wheelSlots)/max(w.slotsPerTick, 1e-3), 1) }
	return fmt.Sprintf("comes round every %.1f ticks, next in about %.0f",
		ticks(w.period(w.slots.at(id).weight)), ticks(float64(ahead)))
}
