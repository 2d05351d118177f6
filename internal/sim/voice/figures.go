package voice

import (
	"math"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/sim/figures"
)

// Glossary lists the figures below.
var Glossary figures.Glossary

// The question's figures.
var (
	Deviation = Glossary.Declare(figures.Column{Key: "deviation_ms", Label: "Deviation", Unit: "ms",
		Help: "The delay beyond the threshold, summed over links"})
	Uploads = Glossary.Declare(figures.Column{Key: "uploads", Label: "Uploads",
		Help: "The streams that the speakers send"})
	Budget = Glossary.Declare(figures.Column{Key: "upload_budget", Label: "Upload budget",
		Help: "The most uploads that an assignment may need"})
	OverBudget = Glossary.Declare(figures.Column{Key: "over_budget_share", Label: "Ticks over budget", Unit: "share", Breach: "over budget",
		Help: "The ticks in which the uploads exceed the budget of the last reassignment"})
	SitesUsed = Glossary.Declare(figures.Column{Key: "sites_used", Label: "Sites in use",
		Help: "The sites that have a listener"})
	Cost = Glossary.Declare(figures.Column{Key: "cost", Label: "Cost",
		Help: "`site_price` for each site in use, and `stream_price` for each upload"})
	LowerBound = Glossary.Declare(figures.Column{Key: "lower_bound_ms", Label: "Lower bound", Unit: "ms",
		Help: "A deviation that no assignment within the budget can beat"})
	Gap = Glossary.Declare(figures.Column{Key: "gap", Label: "Above bound", Unit: "share",
		Help: "Deviation above the lower bound, at the moments of assignment"})
	LateShare = Glossary.Declare(figures.Column{Key: "late_share", Label: "Late links", Unit: "share",
		Help: "Links that miss their thresholds"})
	Handovers = Glossary.Declare(figures.Column{Key: "handovers", Label: "Handovers",
		Help: "Moves of a listener to another server"})
	HandoverRate = Glossary.Declare(figures.Column{Key: "handovers_per_voice_minute",
		Help: "Handovers for each voice in a minute"})
	StaleDeviation = Glossary.Declare(figures.Column{Key: "stale_deviation_excess", Label: "Stale deviation", Unit: "share",
		Help: "How far the old assignment's deviation exceeds the new one's, at the end of each period"})
	StaleUploads = Glossary.Declare(figures.Column{Key: "stale_uploads_excess", Label: "Stale uploads", Unit: "share",
		Help: "The same for uploads"})
	Voices = Glossary.Declare(figures.Column{Key: "voices", Label: "Voices",
		Help: "The avatars that have a voice"})
	Density = Glossary.Declare(figures.Column{Key: "density", Label: "Density",
		Help: "The mean number of speakers that a listener hears"})
	SeparatedShare = Glossary.Declare(figures.Column{Key: "separated_share", Unit: "share",
		Help: "Pairs who heard each other at the last assignment and no longer do"})
	Reassigned = Glossary.Declare(figures.Column{Key: "reassigned",
		Help: "1 in the tick of an assignment, and otherwise 0 (`--csv` only)"})
	Solves = Glossary.Declare(figures.Column{Key: "solves",
		Help: "The number of assignments made"})
	InfeasibleSolves = Glossary.Declare(figures.Column{Key: "infeasible_solves",
		Help: "Those for which the budget was too small to meet"})
)

// unpricedCost keeps a row of zeros out of the table.
var unpricedCost = Cost.Unlabelled()

// totals are the sums behind the summary, from tick 1 on.
type totals struct {
	voices, density, separated mean // over ticks
	budget, boundMs            mean // over solves
	infeasible                 int
}

type rivalTotals struct {
	ticks                       scores
	late, gap                   mean
	overBudget, sitesUsed, cost mean
	stale, fresh                scores // just before and just after each periodic reassignment
	handovers                   int
	voiceMinutes                float64
	brokeBudget                 bool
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

// measure records the tick's scores.
func (q *Question) measure() {
	voices, separated := float64(q.links.Voices()), q.lastPairs.separatedShare(&q.links)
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
	shared.Add(Voices, voices)
	shared.Add(Density, q.links.Density())
	shared.Add(SeparatedShare, separated)

	for _, r := range q.roster.Rivals {
		s := r.State
		sitesUsed, overBudget := countSites(s.site), 0.0
		if s.score.Uploads > q.last.budget {
			overBudget = 1
		}
		cost := q.settings.cost(sitesUsed, float64(s.score.Uploads))
		late := ratio(float64(s.score.Late), float64(q.links.Len()))
		row := q.report.AddRow(r.Name)
		row.Add(Deviation, s.score.DeviationMs)
		row.Add(Uploads, float64(s.score.Uploads))
		row.Add(LateShare, late)
		row.Add(Handovers, float64(s.handovers))
		row.Add(OverBudget, overBudget)
		row.Add(SitesUsed, float64(sitesUsed))
		row.Add(Cost, cost)

		s.totals.ticks.add(s.score)
		s.totals.late.add(late)
		s.totals.overBudget.add(overBudget)
		s.totals.sitesUsed.add(float64(sitesUsed))
		s.totals.cost.add(cost)
		s.totals.voiceMinutes += voices * q.world.TickSeconds / 60
		s.totals.handovers += s.handovers
		s.handovers = 0
	}
}

func countSites(site []int) (count int) {
	var used [assign.MaxSites]bool
	for _, s := range site {
		if !used[s] {
			used[s] = true
			count++
		}
	}
	return count
}

// Tick returns the latest tick's figures, which the next step overwrites.
func (q *Question) Tick() *figures.Report { return &q.report }

// Summary returns the figures of the measured ticks so far.
func (q *Question) Summary() *figures.Report {
	var report figures.Report
	shared := &report.Shared
	shared.Add(Budget, q.totals.budget.value())
	shared.Add(LowerBound, q.totals.boundMs.value())
	shared.Add(Voices, q.totals.voices.value())
	shared.Add(Density, q.totals.density.value())
	shared.Add(SeparatedShare, q.totals.separated.value())
	shared.Add(Solves, q.totals.budget.count)
	shared.Add(InfeasibleSolves, float64(q.totals.infeasible))
	cost := Cost
	if !q.settings.Priced() {
		cost = unpricedCost
	}
	for _, r := range q.roster.Rivals {
		t, row := &r.State.totals, report.AddRow(r.Name)
		row.Add(Deviation, t.ticks.deviationMs.value())
		row.Add(Uploads, t.ticks.uploads.value())
		row.Add(OverBudget, t.overBudget.value())
		row.Add(SitesUsed, t.sitesUsed.value())
		row.Add(cost, t.cost.value())
		row.Add(LateShare, t.late.value())
		row.Add(Gap, t.gap.value())
		row.Add(Handovers, float64(t.handovers))
		row.Add(HandoverRate, ratio(float64(t.handovers), t.voiceMinutes))
		row.Add(StaleDeviation, excess(t.stale.deviationMs.value(), t.fresh.deviationMs.value()))
		row.Add(StaleUploads, excess(t.stale.uploads.value(), t.fresh.uploads.value()))
	}
	return &report
}
