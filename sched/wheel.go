package sched

import (
	"cmp"
	"fmt"
	"math"

	"github.com/throngsim/throng/internal/prefetch"
)

// WheelSettings tunes the timing wheel. The zero value is the default.
type WheelSettings struct {
	MaxWaitTicks *int `key:"max_wait_ticks" label:"Longest wait" unit:"ticks" range:"1..1e9" slider:"1..1000 log" group:"Timing wheel" auto:"five rounds of round-robin" help:"The longest that a visible avatar waits for a look. It cannot be less than one round of round-robin, and below about two the wheel is no better than round-robin."`
}

// NewWheel returns a timing wheel that learns. From each entity's EPU, its past and the events that
// it hears of, it predicts how fast the error will grow, and corrects its predictions by what later
// looks find. Each entity comes round with a period in proportion to 1/√growth, which minimises the
// summed error, and the wheel turns as fast as the budget allows. A look takes constant time.
//
// It is a [Watcher]. Hidden entities leave the wheel until they have [Entered] again, so the caller
// must report that with [Client.Notify]. It does best when told of [SpeedChanged], [Turned] and [Stopped] too.
//
// With N entities in view, and k looks and updates a tick, it examines each at least once in
// 5 × ⌈N/k⌉ ticks.
func NewWheel() Scheduler {
	return &wheel{dial: newDial(), model: newGrowthModel(), roundSlots: meanPeriod, longest: meanPeriod}
}

// NewWheelWith is [NewWheel] with settings.
func NewWheelWith(s WheelSettings) (Scheduler, error) {
	w := NewWheel().(*wheel)
	if s.MaxWaitTicks != nil {
		if *s.MaxWaitTicks < 1 {
			return nil, fmt.Errorf("sched: the wheel's longest wait is %d ticks; it must be at least 1", *s.MaxWaitTicks)
		}
		w.maxWaitTicks = float64(*s.MaxWaitTicks)
	}
	return w, nil
}

// These were tuned with the constants in growth.go. A round is the time that round-robin would take
// over the entities in view.
const (
	// meanPeriod is the period, in slots, of an entity of mean weight.
	meanPeriod = 48
	// usualWaitRounds is the longest wait, unless one is given.
	usualWaitRounds = 5
	// pace is the share of the wait that periods may use, so that the dial seldom has to enforce it.
	pace = 0.85
	// joinRounds is the most that a newcomer waits, since the client may not show it at all.
	joinRounds = 1.4
	// sameTicks is the difference from the mean period that is ignored. Periods are whole ticks, and
	// a smaller one would only make them irregular.
	sameTicks = 0.45
	// lessons is about the most looks in a tick that the model learns from, which saves time.
	lessons = 64
)

// A wheel keeps each entity that is in view on its dial, and no other.
type wheel struct {
	dial         dial
	model        growthModel
	maxWaitTicks float64 // 0 for the usual

	count     int     // entities on the dial
	weighed   int     // those of them that have a weight
	sum, peak float64 // of the weights: now, and the most since it was last counted afresh

	// Moving averages.
	looksPerTick float64
	roundSlots   float64 // how far the hand moves in a round

	// These are set at the start of a tick.
	longest      int     // period, in slots
	same         float64 // sameTicks, in slots
	lessonStride int
	untilLesson  int
}

// A spoke is what the wheel keeps of an entity.
type spoke struct {
	weight   float32 // √(predicted growth), or 0 until it is examined in view
	epu, own float32 // at the last look: its EPU, and its average growth
	since    uint32  // the tick from which its error is taken to have grown
	due      uint16  // the low bits of its place on the dial, kept while it is hidden
	latest   uint16  // likewise, the last place to which its turn may be put off
	// otherTicks is how long, since then, it rested if it is now moving, or moved if it is now resting.
	otherTicks        uint16
	turnedIn          uint16 // the low bits of the last tick in which it was heard to change course
	situation         situation
	examined, resting bool
}

func (s *spoke) movingTicks(now uint32) uint32 {
	if s.resting {
		return uint32(s.otherTicks)
	}
	return now - s.since - uint32(s.otherTicks)
}

// Join only chooses a place. The entity takes it through its Entered event.
func (w *wheel) Join(id int) {
	w.dial.reach(id)
	ahead := min(w.period(math.Sqrt(w.model.predict(joined, 0, 0))), int(joinRounds*w.roundSlots))
	*w.dial.at(id) = spoke{situation: joined, since: w.dial.now, due: uint16(w.dial.hand + ahead)}
}

func (w *wheel) Leave(id int) {
	if w.dial.listOf(id) >= 0 {
		w.dial.remove(id)
		w.count--
		w.weigh(w.dial.at(id), 0)
	}
}

func (w *wheel) prefetch() {
	prefetch.Whole(w)
	w.dial.prefetch()
}

func (w *wheel) Schedule(t *Turn) {
	w.beginTick(t)
	start, looks := w.dial.hand, 0
	for unseen := w.count; unseen > 0 && t.Open(); unseen-- {
		id := w.dial.next()
		t.client.expect(w.dial.prefetchAfter(id))
		w.place(t.visit(id))
		looks++
	}
	w.looksPerTick += 0.1 * (float64(looks) - w.looksPerTick)
	rounds := min(float64(looks)/float64(max(w.count, 1)), 1)
	w.roundSlots += 0.2 * (float64(w.dial.hand-start) - rounds*w.roundSlots)
}

func (w *wheel) beginTick(t *Turn) {
	if w.sum < w.peak*1e-6 {
		w.recount()
	}
	if w.looksPerTick == 0 {
		w.looksPerTick = float64(min(t.LooksLeft(), t.SendsLeft()))
	}
	roundTicks, waitTicks := max(math.Ceil(w.roundTicks()-1e-6), 1), w.maxWaitTicks
	if waitTicks == 0 {
		waitTicks = usualWaitRounds * roundTicks
	}
	// The last round of the wait is for the others that may be overdue at the same time.
	w.dial.beginTick(waitTicks - roundTicks)
	w.longest = 1 // which is round-robin, for a wait that leaves no room to favour anyone
	if rounds := pace * (waitTicks/roundTicks - 1); rounds > 1 {
		w.longest = int(min(rounds*max(w.roundSlots, meanPeriod/4), dialSlots-1))
	}
	w.same = sameTicks * meanPeriod / max(roundTicks, 2)
	w.lessonStride = int(w.looksPerTick / lessons)
	if w.dial.now == 1 {
		w.dial.spread(min(meanPeriod, w.longest))
	}
}

func (w *wheel) roundTicks() float64 { return float64(w.count) / max(w.looksPerTick, 1e-6) }

// place books an entity's next turn after a look, or drops it if it is hidden.
func (w *wheel) place(look *Look, sent bool) {
	s := w.dial.at(look.ID)
	if look.Hidden {
		w.Leave(look.ID)
		return
	}
	w.learn(s, look)
	s.examined, s.since = true, w.dial.now
	s.epu, s.situation = float32(look.EPU), situationOf(look, sent || look.AgeTicks == 0)
	s.resting, s.otherTicks = s.situation == still, 0
	if s.situation == drifting { // the nearer the tolerance, the sooner a look will be of use
		s.epu /= float32(max(1-look.Error/look.Tolerance, 0.2))
	}
	if s.turnedIn == uint16(w.dial.now) && (s.situation == onCourse || s.situation == drifting) {
		s.situation += changed // the look came too soon after the turn to find its error
	}
	weight := math.Sqrt(w.model.predict(s.situation, s.epu, s.own))
	w.weigh(s, float32(weight))
	s.latest = w.dial.open(w.longest)
	w.dial.book(look.ID, s, w.period(weight))
}

// learn compares what a look found with what was predicted.
func (w *wheel) learn(s *spoke, look *Look) {
	ticks := s.movingTicks(w.dial.now)
	if ticks == 0 { // it was not heard to move, though it may have
		ticks = w.dial.now - s.since
	}
	growth := float32(look.Error) / float32(ticks)
	sentFirst := look.AgeTicks == 0 // its error may already be measured from that update
	switch {
	case !s.examined:
		w.model.include(look.EPU)
		s.own = float32(cmp.Or(look.EPU, w.model.usual))
		if look.Tolerance > 0 {
			s.own *= reckonedShare
		}
		if s.situation == joined && !sentFirst {
			w.model.learn(joined, 0, 0, float64(growth))
		}
	case s.situation != unknown && !look.Missing && !sentFirst:
		w.untilLesson--
		if w.untilLesson < 0 {
			w.untilLesson = w.lessonStride
			w.model.learn(s.situation, s.epu, s.own, float64(growth))
		}
		if growth > 0 || s.situation != still {
			s.own += ownWeight * (growth - s.own)
		}
	}
}

func (w *wheel) weigh(s *spoke, weight float32) {
	if s.weight > 0 {
		w.weighed--
	}
	if weight > 0 {
		w.weighed++
	}
	w.sum += float64(weight) - float64(s.weight)
	s.weight = weight
	if w.sum > w.peak {
		w.peak = w.sum
	}
}

// period is in slots.
func (w *wheel) period(weight float64) int {
	period := meanPeriod * w.sum / (float64(max(w.weighed, 1)) * weight)
	switch {
	case math.Abs(period-meanPeriod) < w.same:
		return min(meanPeriod, w.longest)
	case period < float64(w.longest):
		return max(int(period+0.5), 1)
	}
	return w.longest
}

// recount sums the weights afresh, after a fall so large that rounding may be all that is left.
func (w *wheel) recount() {
	w.sum = 0
	for _, n := range w.dial.nodes {
		w.sum += float64(n.value.weight)
	}
	w.peak = w.sum
}

// ticks converts a distance on the dial to a time.
func (w *wheel) ticks(slots int) float64 {
	return max(float64(slots)/max(w.roundSlots, 1)*w.roundTicks(), 1)
}

func (w *wheel) Explain(id int) string {
	s := w.dial.at(id)
	switch {
	case w.dial.listOf(id) < 0:
		return "off the wheel until it comes into view"
	case s.weight == 0:
		return fmt.Sprintf("new to the wheel; its turn is in about %.0f ticks", w.ticks(w.dial.ahead(s)))
	}
	return fmt.Sprintf("error expected to grow by %.3g a tick, so it comes round every %.1f ticks, next in about %.0f",
		s.weight*s.weight, w.ticks(w.period(float64(s.weight))), w.ticks(w.dial.ahead(s)))
}
