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
	DrawnError = Glossary.Declare(figures.Column{Key: "drawn_error", Label: "Drawn error", Unit: "length",
		Help: "The mean distance, over visible avatars and frames, from where one is drawn to where it was at the moment shown"})
	DrawnP99Error = Glossary.Declare(figures.Column{Key: "drawn_p99_error", Label: "Drawn p99", Unit: "length",
		Help: "The 99th percentile of those distances"})
	DrawnMaxError = Glossary.Declare(figures.Column{Key: "drawn_max_error", Label: "Drawn worst", Unit: "length",
		Help: "The largest of those distances"})
	MissShare = Glossary.Declare(figures.Column{Key: "miss_share", Label: "Shots that would miss", Unit: "share",
		Help: "The share of them beyond `body_radius`, or of an avatar that has yet to arrive"})
	FrozenShare = Glossary.Declare(figures.Column{Key: "frozen_share", Label: "Frozen frames", Unit: "share",
		Help: "The share of a moving avatar's frames in which it is drawn still"})
	Snaps = Glossary.Declare(figures.Column{Key: "snaps_per_minute", Label: "Snaps a minute",
		Help: "Drawn steps that exceed the true step by more than `body_radius`, for each visible avatar"})
	PopIn = Glossary.Declare(figures.Column{Key: "pop_in_ms", Label: "Pop-in", Unit: "ms",
		Help: "The mean time from coming into sight to first being drawn within `body_radius`, or else to leaving sight"})
	Lag = Glossary.Declare(figures.Column{Key: "lag_ms", Label: "Lag", Unit: "ms",
		Help: "How far in the past the client draws: the latency and the delay together"})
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
	TotalBandwidth = Glossary.Declare(figures.Column{Key: "total_kbit_per_second", Label: "To all clients", Unit: "kbit/s",
		Help: "The bandwidth to all the clients together, which is what the servers send"})
	Spawns = Glossary.Declare(figures.Column{Key: "spawns_per_tick",
		Help: "Updates in a tick that carry a spawn, repeats included"})
	AckBandwidth = Glossary.Declare(figures.Column{Key: "ack_kbit_per_second", Unit: "kbit/s",
		Help: "The bandwidth of its acknowledgements; an ideal link needs none"})
	Visible = Glossary.Declare(figures.Column{Key: "visible", Label: "Visible", Unit: "avatars",
		Help: "Avatars in view, which are the same for every rival"})
	LowerBound = Glossary.Declare(figures.Column{Key: "lower_bound", Unit: "length",
		Help: "(Σ√v)²/2k − Σv/2, for k updates a tick and speeds v in units a tick"})
)

// errorColumns are those whose unit is the metric's.
type errorColumns struct {
	drawn, drawnP99, drawnMax, overall, mean, p99, max, worst, worstP99 *figures.Column
	// These take the place of others in the table: with one client, and when the drawn errors head it.
	onlyClient, quietMean, quietP99 *figures.Column
}

func errorsIn(unit string) errorColumns {
	return errorColumns{
		drawn: DrawnError.In(unit), drawnP99: DrawnP99Error.In(unit), drawnMax: DrawnMaxError.In(unit),
		overall: OverallError.In(unit), mean: MeanError.In(unit), p99: P99Error.In(unit), max: MaxError.In(unit),
		worst: WorstClientError.In(unit), worstP99: WorstClientP99Error.In(unit),
		onlyClient: WorstClientError.In(unit).Unlabelled(), quietMean: MeanError.In(unit).Unlabelled(), quietP99: P99Error.In(unit).Unlabelled(),
	}
}

var (
	distanceErrors, angularErrors = errorsIn("length"), errorsIn("°")
	oneClientsTotal               = TotalBandwidth.Unlabelled()
)

func (r *rules) errorColumns() *errorColumns {
	if r.interest.Angular {
		return &angularErrors
	}
	return &distanceErrors
}

// shared sums the figures that are the same for every rival.
type shared struct{ ticks, visible, boundTicks, bound float64 }

func (q *Question) tallyShared() {
	s := shared{ticks: 1, visible: float64(q.census.scored) / float64(max(q.census.clients, 1))}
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
		q.rules.fill(q.tick.AddRow(v.Name), &v.State.tick.Tally, v.State.tick.worst, 1)
	}
	return &q.tick
}

// Summary returns the figures over the measured ticks. The report is reused.
func (q *Question) Summary() *figures.Report {
	q.sharedTotal.fill(&q.summary)
	for _, v := range q.roster.Rivals {
		q.rules.fill(q.summary.AddRow(v.Name), &v.State.total, v.State.worstOverall(), v.State.ticks)
	}
	return &q.summary
}

func (s shared) fill(r *figures.Report) {
	r.Reset()
	r.Shared.Add(Visible, mean(s.visible, s.ticks))
	r.Shared.Add(LowerBound, mean(s.bound, s.boundTicks))
}

// fill writes a rival's row from a tally of so many ticks: means over clients, and the worst.
func (r *rules) fill(row *figures.Row, t *meter.Tally, worst worst, ticks float64) {
	errors := *r.errorColumns()
	total := TotalBandwidth
	if r.Clients == 1 {
		errors.worst, total = errors.onlyClient, oneClientsTotal
	}
	if r.displayed() {
		r.fillDrawn(row, t)
		errors.mean, errors.p99 = errors.quietMean, errors.quietP99
	}
	row.Add(errors.overall, mean(t.Errors.Sum, t.ClientTicks))
	row.Add(errors.worst, worst.sum)
	row.Add(errors.mean, mean(t.Errors.Sum, t.Errors.Count))
	row.Add(errors.p99, t.Errors.P99())
	row.Add(errors.worstP99, worst.p99)
	row.Add(errors.max, t.Errors.Max)
	row.Add(MaxWait, t.MaxWait)
	row.Add(EntryWait, mean(t.EntryTicks, t.Entries))
	row.Add(EntriesMissed, mean(t.EntriesMissed, t.Entries+t.EntriesMissed))
	row.Add(Missing, mean(t.Missing, t.ClientTicks))
	row.Add(Sent, mean(t.Sent, t.ClientTicks))
	row.Add(Examined, mean(t.Looks, t.ClientTicks))
	row.Add(Lost, mean(t.Lost, t.ClientTicks))
	row.Add(Bandwidth, KbitPerSecond(mean(t.Bytes, t.ClientTicks), r.tickSeconds))
	row.Add(total, KbitPerSecond(mean(t.Bytes, ticks), r.tickSeconds))
	row.Add(Spawns, mean(t.Spawns, t.ClientTicks))
	row.Add(AckBandwidth, KbitPerSecond(mean(t.AckBytes, t.ClientTicks), r.tickSeconds))
}

func (r *rules) fillDrawn(row *figures.Row, t *meter.Tally) {
	errors := r.errorColumns()
	largest := t.Drawn.Max
	if t.Drawn.Count == 0 {
		largest = figures.None()
	}
	row.Add(errors.drawn, mean(t.Drawn.Sum, t.Drawn.Count))
	row.Add(errors.drawnP99, t.Drawn.P99())
	row.Add(errors.drawnMax, largest)
	row.Add(MissShare, mean(t.Misses, t.Drawn.Count))
	row.Add(FrozenShare, mean(t.Frozen, t.MovingSteps))
	row.Add(Snaps, mean(t.Snaps, t.Steps*r.meter.FrameTicks*r.tickSeconds/60))
	row.Add(PopIn, r.ms(mean(t.PopInTicks, t.PopIns)))
	row.Add(Lag, r.LagMs(r.tickSeconds))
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
