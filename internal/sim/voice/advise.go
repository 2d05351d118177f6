package voice

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/world"
)

// candidatePeriodsSeconds are tried in turn, up to the paper's longest.
var candidatePeriodsSeconds = [...]float64{1, 2, 3, 5, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000}

// MostTrials is how many periods the adviser may try.
const MostTrials = len(candidatePeriodsSeconds)

// Advice is the best sites to rent, and the longest period that keeps an assigner's deviation and uploads
// within the tolerance of a fresh assignment's.
type Advice struct {
	Algorithm string  `json:"algorithm"`
	Tolerance float64 `json:"tolerance"`
	// PeriodSeconds is one tick if no longer period will do.
	PeriodSeconds float64 `json:"period_seconds"`
	// Limit is what rules out the next period: "deviation", "uploads", or
	// "none" if every period tried will do.
	Limit  string  `json:"limit"`
	Trials []Trial `json:"trials"`
	// Sites holds the best sites to rent for each count of them, from 1 up.
	Sites []SiteChoice `json:"best_sites"`
	// Caveats are sentences about those.
	Caveats []string `json:"caveats,omitempty"`
	// Warnings are those of the first world.
	Warnings []string `json:"-"`
}

// Trial is the cost of waiting for one period, pooled over the worlds.
type Trial struct {
	PeriodSeconds  float64 `json:"period_seconds"`
	SeparatedShare float64 `json:"separated_share"`
	// The excesses are shares of what a fresh assignment has.
	DeviationExcess float64 `json:"deviation_excess"`
	UploadsExcess   float64 `json:"uploads_excess"`
}

// Advise studies the last of the chosen assigners in each of some new worlds,
// which should differ only in their seeds. It tries ever longer periods and
// stops at the first that breaks the tolerance, telling tried of each.
func Advise(ctx context.Context, s Settings, c catalog.List[assign.Assigner], worlds []*world.World, tried func(Trial)) (Advice, error) {
	if len(s.Algorithms) == 0 {
		return Advice{}, param.Errorf("algorithms", "choose an assigner to advise on")
	}
	s.Algorithms = s.Algorithms[len(s.Algorithms)-1:]
	studies, errs := make([]*Study, len(worlds)), make([]error, len(worlds))
	par.Each(len(worlds), func(i int) { studies[i], errs[i] = NewStudy(ctx, s, c, worlds[i]) })
	if err := cmp.Or(errs...); err != nil {
		return Advice{}, err
	}
	if err := checkHearing(&s, studies); err != nil {
		return Advice{}, err
	}

	advice := Advice{Algorithm: s.Algorithms[0], Tolerance: s.Tolerance, PeriodSeconds: worlds[0].TickSeconds, Limit: "none", Trials: []Trial{}}
	topology := studies[0].question.topology
	choices, err := adviseSites(ctx, s, topology, worlds)
	if err != nil {
		return Advice{}, err
	}
	advice.Sites, advice.Caveats = choices, siteCaveats(topology, choices)
	for _, periodSeconds := range periodsFor(worlds[0]) {
		found := make([]Comparison, len(studies))
		par.Each(len(studies), func(i int) { found[i], errs[i] = studies[i].At(ctx, periodSeconds) })
		if err := cmp.Or(errs...); err != nil {
			return Advice{}, err
		}
		trial := Pool(found, 0)
		advice.Trials = append(advice.Trials, trial)
		tried(trial)
		advice.Limit = trial.limit(s.Tolerance)
		if advice.Limit != "none" {
			break
		}
		advice.PeriodSeconds = trial.PeriodSeconds
	}
	advice.Warnings = worlds[0].Warnings()
	return advice, nil
}

// checkHearing refuses crowds in which the first assignment has nothing to decide.
func checkHearing(s *Settings, studies []*Study) error {
	voices, links := 0, 0
	for _, study := range studies {
		voices = max(voices, study.question.links.Voices())
		links += study.question.links.Len()
	}
	switch {
	case links > 0:
		return nil
	case s.Voices < 2:
		return param.Errorf("voices", "with %s nobody hears anybody, so there is nothing to advise on", human.Count(s.Voices, "voice"))
	case voices < 2:
		return param.Errorf("voices", "the crowd has %s at tick 1, so nobody hears anybody and there is nothing to advise on; add avatars, or raise warmup_ticks if they join later",
			human.Count(voices, "avatar"))
	}
	return param.Errorf("range", "none of the %d voices hears another within %s at tick 1, so there is nothing to advise on", voices, human.Number(s.Range))
}

// periodsFor leaves out periods that round to the same tick as a shorter one,
// or outlast a recording.
func periodsFor(w *world.World) (periodsSeconds []float64) {
	recorded, isTrace := w.TraceTicks()
	lastTicks := 0.0
	for _, seconds := range candidatePeriodsSeconds {
		if ticks := math.Round(seconds / w.TickSeconds); ticks > lastTicks && (!isTrace || ticks < float64(recorded)) {
			periodsSeconds, lastTicks = append(periodsSeconds, seconds), ticks
		}
	}
	return periodsSeconds
}

// Pool sums one rival's scores over comparisons made at the same age.
func Pool(comparisons []Comparison, rival int) Trial {
	var stale, fresh scores
	var separated mean
	for _, c := range comparisons {
		stale.add(c.Rivals[rival].Stale)
		fresh.add(c.Rivals[rival].Fresh)
		separated.add(c.SeparatedShare)
	}
	// Against a fresh total of nothing, count from one millisecond or one upload.
	over := func(stale, fresh mean) float64 { return (stale.sum - fresh.sum) / max(1, fresh.sum) }
	return Trial{
		comparisons[0].AgeSeconds, separated.sum / max(1, separated.count),
		over(stale.deviationMs, fresh.deviationMs), over(stale.uploads, fresh.uploads),
	}
}

func (t Trial) limit(tolerance float64) string {
	switch {
	case max(t.DeviationExcess, t.UploadsExcess) <= tolerance:
		return "none"
	case t.DeviationExcess >= t.UploadsExcess:
		return "deviation"
	}
	return "uploads"
}

// String gives the advice in a sentence or two.
func (a Advice) String() string {
	text := fmt.Sprintf("Reassign every %s s to keep %s within %s of a fresh assignment.",
		human.Number(a.PeriodSeconds), a.Algorithm, human.Percent(a.Tolerance))
	if a.Limit == "none" {
		return text + " No longer period was tried."
	}
	last := a.Trials[len(a.Trials)-1]
	return fmt.Sprintf("%s After %s s it has %s more %s.",
		text, human.Number(last.PeriodSeconds), human.Percent(max(last.DeviationExcess, last.UploadsExcess)), a.Limit)
}
