package updates

import (
	"math"

	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/updates/meter"
)

// Glossary lists the figures below.
var Glossary figures.Glossary

// The question's figures.
var (
	OverallError = Glossary.Declare(figures.Column{Key: "overall_error", Label: "Overall error", Unit: "length",
		Help: "The sum of the errors just after a tick's updates, as the paper measures it"})
	MeanError = Glossary.Declare(figures.Column{Key: "mean_error", Label: "Mean", Unit: "length",
		Help: "The mean error of one avatar just after a tick's updates"})
	P99Error = Glossary.Declare(figures.Column{Key: "p99_error", Label: "p99", Unit: "length",
		Help: "The 99th percentile of those errors, good to 1%"})
	MaxError = Glossary.Declare(figures.Column{Key: "max_error", Unit: "length",
		Help: "The largest of those errors"})
	WorstClientError = Glossary.Declare(figures.Column{Key: "worst_client_error", Label: "Worst client", Unit: "length",
		Help: "The highest `overall_error` of any client"})
	WorstClientP99Error = Glossary.Declare(figures.Column{Key: "worst_client_p99_error", Unit: "length",
		Help: "The highest `p99_error` of any client"})
	MaxWait = Glossary.Declare(figures.Column{Key: "max_wait_ticks", Label: "Longest wait", Unit: "ticks",
		Help: "The longest that an avatar stayed visible and out of date with no update arriving"})
	EntryWait = Glossary.Declare(figures.Column{Key: "entry_wait_ticks", Unit: "ticks",
		Help: "The mean time from joining, or coming into view out of date, to the first update"})
	EntriesMissed = Glossary.Declare(figures.Column{Key: "entries_missed", Unit: "share",
		Help: "Such entries that left view again with no update"})
	Missing = Glossary.Declare(figures.Column{Key: "missing", Unit: "avatars",
		Help: "Visible avatars that the client has never received"})
	Sent = Glossary.Declare(figures.Column{Key: "sent_per_tick", Label: "Sent",
		Help: "Updates sent to a client in a tick"})
	Examined = Glossary.Declare(figures.Column{Key: "examined_per_tick", Label: "Examined",
		Help: "Looks taken for a client in a tick"})
	Lost = Glossary.Declare(figures.Column{Key: "lost_per_tick",
		Help: "Updates lost on the way to a client in a tick"})
	Bandwidth = Glossary.Declare(figures.Column{Key: "kbit_per_second", Label: "Bandwidth", Unit: "kbit/s",
		Help: "The bandwidth to a client, headers included"})
	AckBandwidth = Glossary.Declare(figures.Column{Key: "ack_kbit_per_second", Unit: "kbit/s",
		Help: "The bandwidth of its acknowledgements; an ideal link needs none"})
	Visible = Glossary.Declare(figures.Column{Key: "visible", Label: "Visible", Unit: "avatars",
		Help: "Avatars in view, which are the same for every rival"})
	LowerBound = Glossary.Declare(figures.Column{Key: "lower_bound", Unit: "length",
		Help: "(Σ√v)²/2k − Σv/2, for k updates a tick and speeds v in units a tick"})
)

// errorColumns are those whose unit is the metric's. The worst client is in the table only when there are several.
type errorColumns struct{ overall, mean, p99, max, worst, onlyClient, worstP99 *figures.Column }

func errorsIn(unit string) errorColumns {
	return errorColumns{
		OverallError.In(unit), MeanError.In(unit), P99Error.In(unit), MaxError.In(unit),
		WorstClientError.In(unit), WorstClientError.In(unit).Unlabelled(), WorstClientP99Error.In(unit),
	}
}

var distanceErrors, angularErrors = errorsIn("length"), errorsIn("°")

// shared sums the figures that are the same for every rival.
type shared struct{ ticks, visible, boundTicks, bound float64 }

func (q *Question) tallyShared() {
	s := shared{ticks: 1}
	for _, c := range q.clients {
		s.visible += float64(c.set.Count())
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
		q.pool.Reset()
		q.fill(q.tick.AddRow(v.Name), v.State, func(l *lane) *meter.Tally { return &l.meter.Tick })
	}
	return &q.tick
}

// Summary returns the figures over the measured ticks. The report is reused.
func (q *Question) Summary() *figures.Report {
	q.sharedTotal.fill(&q.summary)
	for _, v := range q.roster.Rivals {
		q.pool.Reset()
		q.pool.Add(&v.State.retired)
		q.fill(q.summary.AddRow(v.Name), v.State, func(l *lane) *meter.Tally { return &l.meter.Total })
	}
	return &q.summary
}

func (s shared) fill(r *figures.Report) {
	r.Reset()
	r.Shared.Add(Visible, mean(s.visible, s.ticks))
	r.Shared.Add(LowerBound, mean(s.bound, s.boundTicks))
}

// fill adds a rival's tallies to the pool, and writes its row: means over clients, and the worst.
func (q *Question) fill(row *figures.Row, v *rival, of func(*lane) *meter.Tally) {
	t := &q.pool
	worst, worstP99 := figures.None(), figures.None()
	for _, l := range v.lanes {
		u := of(l)
		t.Add(u)
		worst, worstP99 = greater(worst, mean(u.Errors.Sum, u.ClientTicks)), greater(worstP99, u.Errors.P99())
	}
	errors := &distanceErrors
	if q.rules.interest.Angular {
		errors = &angularErrors
	}
	worstColumn := errors.worst
	if len(v.lanes) == 1 {
		worstColumn = errors.onlyClient
	}
	row.Add(errors.overall, mean(t.Errors.Sum, t.ClientTicks))
	row.Add(worstColumn, worst)
	row.Add(errors.mean, mean(t.Errors.Sum, t.Errors.Count))
	row.Add(errors.p99, t.Errors.P99())
	row.Add(errors.worstP99, worstP99)
	row.Add(errors.max, t.Errors.Max)
	row.Add(MaxWait, t.MaxWait)
	row.Add(EntryWait, mean(t.EntryTicks, t.Entries))
	row.Add(EntriesMissed, mean(t.EntriesMissed, t.Entries+t.EntriesMissed))
	row.Add(Missing, mean(t.Missing, t.ClientTicks))
	row.Add(Sent, mean(t.Sent, t.ClientTicks))
	row.Add(Examined, mean(t.Looks, t.ClientTicks))
	row.Add(Lost, mean(t.Lost, t.ClientTicks))
	row.Add(Bandwidth, KbitPerSecond(mean(t.Bytes, t.ClientTicks), q.rules.tickSeconds))
	row.Add(AckBandwidth, KbitPerSecond(mean(t.AckBytes, t.ClientTicks), q.rules.tickSeconds))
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
