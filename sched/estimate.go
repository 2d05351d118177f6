package sched

import "math"

// An estimate is a moving average of how fast one entity's error changes. See [Client].EPUWeight.
type estimate struct {
	epu, lastError float32
	at             uint32
	started        bool
}

func (e *estimate) update(l *Look, now uint32, weight float64) float64 {
	switch {
	case !e.started:
		*e = estimate{epu: float32(l.EPU), lastError: float32(l.Error), at: now, started: true}
	case e.at != now:
		change := math.Abs(l.Error-float64(e.lastError)) / float64(now-e.at)
		e.epu += float32(weight * (change - float64(e.epu)))
		e.lastError, e.at = float32(l.Error), now
	}
	return float64(e.epu)
}
