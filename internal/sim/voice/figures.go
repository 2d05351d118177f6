package voice

import (
	"math"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/sim/figures"
)

// The figures that graphs draw.
var (
	Deviation  = &figures.Column{Key: "deviation_ms", Label: "Deviation", Unit: "ms"}
	Uploads    = &figures.Column{Key: "uploads", Label: "Uploads"}
	Budget     = &figures.Column{Key: "upload_budget", Label: "Upload budget"}
	LowerBound = &figures.Column{Key: "lower_bound_ms", Label: "Lower bound", Unit: "ms"}
	// Reassigned is 1 at the tick of a reassignment, and otherwise 0.
	Reassigned = &figures.Column{Key: "reassigned"}
)

var (
	voicesColumn     = &figures.Column{Key: "voices", Label: "Voices"}
	densityColumn    = &figures.Column{Key: "density", Label: "Density"}
	separatedColumn  = &figures.Column{Key: "separated_share", Unit: "share"}
	solvesColumn     = &figures.Column{Key: "solves"}
	infeasibleColumn = &figures.Column{Key: "infeasible_solves"}

	lateColumn           = &figures.Column{Key: "late_share", Label: "Late links", Unit: "share"}
	gapColumn            = &figures.Column{Key: "gap", Label: "Above bound", Unit: "share"}
	handoversColumn      = &figures.Column{Key: "handovers", Label: "Handovers"}
	handoverRateColumn   = &figures.Column{Key: "handovers_per_voice_minute"}
	staleDeviationColumn = &figures.Column{Key: "stale_deviation_excess", Label: "Stale deviation", Unit: "share"}
	staleUploadsColumn   = &figures.Column{Key: "stale_uploads_excess", Label: "Stale uploads", Unit: "share"}
)

type totals struct {
	voices, density, separated mean // over ticks
	budget, boundMs            mean // over solves
	infeasible                 int
}

type rivalTotals struct {
	ticks        scores
	late, gap    mean
	stale, fresh scores // just before and just after each periodic reassignment
	handovers    int
	voiceMinutes float64
	brokeBudget  bool
}

type scores struct{ deviationMs, uploads mean }

func (s *scores) add(score assign.Score) {
	s.deviationMs.add(score.DeviationMs)
	s.uploads.add(float64(score.Uploads))
}

// mean passes over figures that have no value.
type mean struct{ sum, count float64 }

func (m *mean) add(value float64) {
	if !math.IsNaN(value) {
		m.sum += value
		m.count++
	}
}

func (m *mean) value() float64 { return ratio(m.sum, m.count) }

// measure scores every assignment against this tick's links.
func (q *Question) measure() {
	voices, separated := float64(q.links.Voices()), q.company.separatedShare(&q.links)
	q.totals.voices.add(voices)
	q.totals.density.add(q.links.Density())
	q.totals.separated.add(separated)

	// A bound holds only for the instant at which it was proved.
	reassigned, boundMs := 0.0, figures.None()
	if q.last.tick == q.world.Tick {
		reassigned, boundMs = 1, q.last.boundMs
	}
	q.report.Reset()
	shared := &q.report.Shared
	shared.Add(Budget, float64(q.last.budget))
	shared.Add(LowerBound, boundMs)
	shared.Add(Reassigned, reassigned)
	shared.Add(voicesColumn, voices)
	shared.Add(densityColumn, q.links.Density())
	shared.Add(separatedColumn, separated)

	for _, r := range q.roster.Rivals {
		s := r.State
		s.score = q.links.Score(s.site)
		late := ratio(float64(s.score.Late), float64(q.links.Len()))
		row := q.report.AddRow(r.Name)
		row.Add(Deviation, s.score.DeviationMs)
		row.Add(Uploads, float64(s.score.Uploads))
		row.Add(lateColumn, late)
		row.Add(handoversColumn, float64(s.handovers))

		s.totals.ticks.add(s.score)
		s.totals.late.add(late)
		s.totals.voiceMinutes += voices * q.world.TickSeconds / 60
		s.totals.handovers += s.handovers
		s.handovers = 0
	}
}

// Tick returns the latest tick's figures, which the next step overwrites.
func (q *Question) Tick() *figures.Report { return &q.report }

// Summary returns the figures of the measured ticks so far.
func (q *Question) Summary() *figures.Report {
	var report figures.Report
	shared := &report.Shared
	shared.Add(Budget, q.totals.budget.value())
	shared.Add(LowerBound, q.totals.boundMs.value())
	shared.Add(voicesColumn, q.totals.voices.value())
	shared.Add(densityColumn, q.totals.density.value())
	shared.Add(separatedColumn, q.totals.separated.value())
	shared.Add(solvesColumn, q.totals.budget.count)
	shared.Add(infeasibleColumn, float64(q.totals.infeasible))
	for _, r := range q.roster.Rivals {
		t, row := &r.State.totals, report.AddRow(r.Name)
		row.Add(Deviation, t.ticks.deviationMs.value())
		row.Add(Uploads, t.ticks.uploads.value())
		row.Add(lateColumn, t.late.value())
		row.Add(gapColumn, t.gap.value())
		row.Add(handoversColumn, float64(t.handovers))
		row.Add(handoverRateColumn, ratio(float64(t.handovers), t.voiceMinutes))
		row.Add(staleDeviationColumn, excess(t.stale.deviationMs.value(), t.fresh.deviationMs.value()))
		row.Add(staleUploadsColumn, excess(t.stale.uploads.value(), t.fresh.uploads.value()))
	}
	return &report
}
