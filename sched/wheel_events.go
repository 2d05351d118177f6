package sched

import "math"

// These were tuned with the constants in growth.go.
const (
	// turnFactor raises the prediction for an entity that has just left the course that the client
	// predicts. Its error gathers speed, so an update saves more than it would under even growth.
	turnFactor = 1.4
	// stopFactor shortens the wait of an entity that has stopped, since one update then keeps it right
	// for as long as it rests.
	stopFactor = 0.6
	// stoppedPeriods is the longest that one waits if it was moving when it was last sent.
	stoppedPeriods = 1.5
)

func (w *wheel) Events() Event {
	return Entered | Exited | Lost | Teleported | SpeedChanged | Turned | Stopped
}

func (w *wheel) Notice(id int, what Event) {
	s := w.dial.at(id)
	if what&(SpeedChanged|Turned|Stopped) != 0 {
		s.turnedIn = uint16(w.dial.now + 1)
	}
	switch {
	case what&Exited != 0:
		w.Leave(id)
	case what&Entered != 0 && w.dial.listOf(id) < 0:
		w.enter(id, s)
	}
	switch {
	case w.dial.listOf(id) < 0:
	case what&(Lost|Teleported) != 0:
		s.situation = unknown
		w.dial.bringForward(id, s, 0)
	case s.situation.withoutTolerance() && what&(SpeedChanged|Stopped) != 0 && s.resting != (what&Stopped != 0):
		w.startOrStop(id, s)
	case what&(SpeedChanged|Turned|Stopped) != 0 && !s.resting && s.situation < changed:
		w.changeCourse(id, s)
	}
}

// enter gives an entity the turn that it would have had if it had stayed in view. So one that has
// long been hidden goes first, and one that hovers at the edge of view gains nothing by it.
func (w *wheel) enter(id int, s *spoke) {
	ahead := w.dial.ahead(s)
	if ahead < 0 || ahead > w.longest {
		ahead, s.situation = 0, unknown
	}
	w.count++
	s.latest = w.dial.open(w.longest)
	w.dial.book(id, s, ahead)
}

// changeCourse brings an entity forward if those that turned or changed speed as it did have been
// found to need that.
func (w *wheel) changeCourse(id int, s *spoke) {
	const worthwhile = 1.5 // times its weight; less is noise, and would only make periods irregular
	growth, wasOnCourse := w.model.predict(s.situation+changed, s.epu, s.own), s.situation == onCourse || s.situation == corrected
	if wasOnCourse {
		growth *= turnFactor
	} else if growth < worthwhile*worthwhile*float64(s.weight)*float64(s.weight) {
		return
	}
	if weight := math.Sqrt(growth); w.dial.bringForward(id, s, w.period(weight)) {
		s.situation += changed
		w.weigh(s, float32(weight))
		if wasOnCourse {
			s.since = w.dial.now
		}
	}
}

// startOrStop books an entity again by how long it has been moving since its last look. One that
// twitches and rests may be put off, though never past the longest wait.
func (w *wheel) startOrStop(id int, s *spoke) {
	s.resting = !s.resting
	s.otherTicks = uint16(min(w.dial.now-s.since-uint32(s.otherTicks), math.MaxUint16))
	if s.situation == still {
		s.situation += changed
		w.weigh(s, float32(math.Sqrt(w.model.predict(s.situation, s.epu, s.own))))
	}
	period := float64(w.period(float64(s.weight)))
	moved := float64(s.movingTicks(w.dial.now)) * w.roundSlots / max(w.roundTicks(), 1)
	ahead := period - moved
	if s.resting { // one that keeps moving is sent when error × time reaches period²
		ahead = stopFactor*period*period/max(moved, 1/huge) - moved
	}
	if s.resting && s.epu > 0 { // the client may be carrying it on at its old velocity
		ahead = min(ahead, stoppedPeriods*period)
	}
	w.dial.rebook(id, s, int(min(ahead, dialSlots)))
}
