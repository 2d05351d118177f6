package sched

import "math"

// An outcome is what a look found under dead reckoning.
type outcome uint8

const (
	noTolerance outcome = iota // dead reckoning is not in use
	corrected                  // it was sent
	onCourse                   // it is where the client predicts
	drifting                   // it is not, but is within the tolerance
	outcomeKinds
)

func outcomeOf(look *Look, sent bool) outcome {
	const noticeable = 0.01
	switch {
	case look.Tolerance == 0:
		return noTolerance
	case sent:
		return corrected
	case look.Error < noticeable*look.Tolerance:
		return onCourse
	default:
		return drifting
	}
}

// outcomes learns how soon to come back to an entity that a look left unsent, which depends on how
// the crowd turns. Looks are best spent when each yields the same error × wait, so each outcome's
// period is scaled until the looks that follow it yield what those after an update do.
type outcomes [outcomeKinds]struct{ yield, looks, logFactor, factor float64 }

func (o *outcomes) factor(of outcome) float64 {
	if o[of].factor == 0 {
		return 1
	}
	return o[of].factor
}

func (o *outcomes) record(before outcome, look *Look, waitedTicks uint32) {
	o[before].looks++
	if look.Due {
		o[before].yield += look.Error * float64(waitedTicks)
	}
}

// learn takes a small step for each outcome that has gathered enough looks.
func (o *outcomes) learn() {
	const enough, step, limit = 200, 0.05, 1.0
	usual := &o[corrected]
	if usual.looks < enough || usual.yield == 0 {
		return
	}
	target := usual.yield / usual.looks
	for of := onCourse; of < outcomeKinds; of++ {
		if k := &o[of]; k.looks >= enough {
			mean := k.yield / k.looks
			k.logFactor = min(max(k.logFactor+step*(target-mean)/(target+mean), -limit), limit)
			k.yield, k.looks, k.factor = 0, 0, math.Exp(k.logFactor)
		}
	}
	usual.yield, usual.looks = usual.yield/2, usual.looks/2
}
