package updates

import (
	"math"

	"github.com/throngsim/throng/internal/sim/figures"
)

// errorColumns are those whose unit is the metric's.
type errorColumns struct{ overall, mean, p99, max, worst, worstP99 figures.Column }

func errorsIn(unit string) errorColumns {
	return errorColumns{
		overall:  figures.Column{Key: "overall_error", Label: "Overall error", Unit: unit},
		mean:     figures.Column{Key: "mean_error", Label: "Mean", Unit: unit},
		p99:      figures.Column{Key: "p99_error", Label: "p99", Unit: unit},
		max:      figures.Column{Key: "max_error", Unit: unit},
		worst:    figures.Column{Key: "worst_client_error", Unit: unit},
		worstP99: figures.Column{Key: "worst_client_p99_error", Unit: unit},
	}
}

var (
	distanceErrors, angularErrors = errorsIn("length"), errorsIn("°")
	// With several clients the worst of them joins the table.
	worstDistance = figures.Column{Key: "worst_client_error", Label: "Worst client", Unit: "length"}
	worstAngle    = figures.Column{Key: "worst_client_error", Label: "Worst client", Unit: "°"}

	maxWaitColumn       = figures.Column{Key: "max_wait_ticks", Label: "Longest wait", Unit: "ticks"}
	sentColumn          = figures.Column{Key: "sent_per_tick", Label: "Sent"}
	examinedColumn      = figures.Column{Key: "examined_per_tick", Label: "Examined"}
	bandwidthColumn     = figures.Column{Key: "kbit_per_second", Label: "Bandwidth", Unit: "kbit/s"}
	ackBandwidthColumn  = figures.Column{Key: "ack_kbit_per_second", Unit: "kbit/s"}
	lostColumn          = figures.Column{Key: "lost_per_tick"}
	entryWaitColumn     = figures.Column{Key: "entry_wait_ticks", Unit: "ticks"}
	entriesMissedColumn = figures.Column{Key: "entries_missed", Unit: "share"}
	missingColumn       = figures.Column{Key: "missing", Unit: "avatars"}

	visibleColumn = figures.Column{Key: "visible", Label: "Visible", Unit: "avatars"}
	boundColumn   = figures.Column{Key: "lower_bound", Unit: "length"}
)

// shared sums the figures that are the same for every rival.
type shared struct{ ticks, visible, boundTicks, bound float64 }

func (q *Question) tallyShared() {
	s := shared{ticks: 1}
	for _, c := range q.clients {
		for _, b := range c.blocks {
			s.visible += float64(len(b.seen))
		}
	}
	s.visible /= float64(len(q.clients))
	if bound := q.bound.value(q.world, &q.rules); bound >= 0 {
		s.boundTicks, s.bound = 1, bound
	}
	q.shared = s
	if t := &q.sharedTotal; q.world.Tick > 0 {
		*t = shared{t.ticks + 1, t.visible + s.visible, t.boundTicks + s.boundTicks, t.bound + s.bound}
	}
}

// Tick returns the figures of the last step. The report is reused.
func (q *Question) Tick() *figures.Report {
	q.shared.fill(&q.tick)
	for _, v := range q.roster.Rivals {
		q.pool.reset()
		q.fill(q.tick.AddRow(v.Name), v.State, func(l *lane) *tally { return &l.tick })
	}
	return &q.tick
}

// Summary returns the figures over the measured ticks. The report is reused.
func (q *Question) Summary() *figures.Report {
	q.sharedTotal.fill(&q.summary)
	for _, v := range q.roster.Rivals {
		q.pool.reset()
		q.pool.add(&v.State.retired)
		q.fill(q.summary.AddRow(v.Name), v.State, func(l *lane) *tally { return &l.total })
	}
	return &q.summary
}

func (s shared) fill(r *figures.Report) {
	r.Reset()
	r.Shared.Add(&visibleColumn, mean(s.visible, s.ticks))
	r.Shared.Add(&boundColumn, mean(s.bound, s.boundTicks))
}

// fill adds a rival's tallies to the pool, and writes its row: means over clients, and the worst.
func (q *Question) fill(row *figures.Row, v *rival, of func(*lane) *tally) {
	t := &q.pool
	worst, worstP99 := figures.None(), figures.None()
	for _, l := range v.lanes {
		u := of(l)
		t.add(u)
		worst, worstP99 = greater(worst, mean(u.errorSum, u.clientTicks)), greater(worstP99, u.p99())
	}
	errors, worstColumn := &distanceErrors, &worstDistance
	if q.rules.angular {
		errors, worstColumn = &angularErrors, &worstAngle
	}
	if len(v.lanes) == 1 {
		worstColumn = &errors.worst
	}
	row.Add(&errors.overall, mean(t.errorSum, t.clientTicks))
	row.Add(worstColumn, worst)
	row.Add(&errors.mean, mean(t.errorSum, t.visible))
	row.Add(&errors.p99, t.p99())
	row.Add(&errors.worstP99, worstP99)
	row.Add(&errors.max, t.maxError)
	row.Add(&maxWaitColumn, t.maxWait)
	row.Add(&entryWaitColumn, mean(t.entryTicks, t.entries))
	row.Add(&entriesMissedColumn, mean(t.entriesMissed, t.entries+t.entriesMissed))
	row.Add(&missingColumn, mean(t.missing, t.clientTicks))
	row.Add(&sentColumn, mean(t.sent, t.clientTicks))
	row.Add(&examinedColumn, mean(t.looks, t.clientTicks))
	row.Add(&lostColumn, mean(t.lost, t.clientTicks))
	row.Add(&bandwidthColumn, KbitPerSecond(mean(t.bytes, t.clientTicks), q.rules.tickSeconds))
	row.Add(&ackBandwidthColumn, KbitPerSecond(mean(t.ackBytes, t.clientTicks), q.rules.tickSeconds))
}

func mean(sum, count float64) float64 {
	if count == 0 {
		return figures.None()
	}
	return sum / count
}

// greater is max, but passes over a figure that was not measured.
func greater(a, b float64) float64 {
	if b > a || math.IsNaN(a) {
		return b
	}
	return a
}
