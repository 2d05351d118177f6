package paper

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/human"
)

// An Explanation is what the search over readings says of one claim.
type Explanation struct {
	// Share is that of the readings tried under which the claim holds.
	Share float64
	// HangsOn is the choice that best accounts for whether it holds or, if it never does, for how
	// near it comes. It is empty if no one choice stands out.
	HangsOn string
	// Option is that choice's most favourable.
	Option string
	// Nearest is the mean that came closest to the paper's figure.
	Nearest float64
}

// leastAccounted is the share of the variance between readings that a choice must account for to be
// named. Among 40 readings, chance alone gives a choice of three options about a twentieth.
const leastAccounted = 0.15

// explain gives every claim its explanation, from the survey.
func (p *Paper) explain() {
	for i, c := range p.Claims {
		means := each(p.Survey, func(t Tried) float64 { return t.means[i] })
		holds := each(means, func(mean float64) float64 { return percentIf(c.holdsAt(mean)) / 100 })
		misses := each(means, c.missBy)
		c.Explanation = Explanation{Share: holds.mean().Mean, Nearest: means[slices.Index(misses, slices.Min(misses))]}
		merit := holds
		if c.Explanation.Share == 0 {
			merit = ranks(misses).negated()
		}
		most := leastAccounted
		for k, choice := range p.Choices {
			if accounted, best := p.Survey.accountedFor(merit, k, len(choice.Options)); accounted > most && p.Survey.moves(means, k) {
				most = accounted
				c.Explanation.HangsOn, c.Explanation.Option = choice.ID, choice.Options[best].Name
			}
		}
	}
}

// missBy is how far a mean lies outside the paper's figure, range or bound.
func (c *Claim) missBy(mean float64) float64 {
	if math.IsNaN(mean) {
		return math.Inf(1)
	}
	return max(c.Paper[0]-mean, mean-c.Paper[1], 0)
}

// ranks replaces each value by how many are smaller, so that one wild reading decides nothing.
func ranks(values samples) samples {
	sorted := slices.Sorted(slices.Values(values))
	return each(values, func(v float64) float64 { return float64(slices.Index(sorted, v)) })
}

// moves reports whether a choice has any effect on a claim: whether some two readings that differ in
// it alone have different means. That keeps chance from naming a choice that cannot matter.
func (s Survey) moves(means samples, choice int) bool {
	for i, a := range s {
		for j, b := range s[:i] {
			sameOtherwise := slices.Equal(a.picked[:choice], b.picked[:choice]) && slices.Equal(a.picked[choice+1:], b.picked[choice+1:])
			if sameOtherwise && cmp.Compare(means[i], means[j]) != 0 {
				return true
			}
		}
	}
	return false
}

// accountedFor returns the share of the variance in a merit that lies between the options of a choice,
// and the option with the most merit. The share is NaN if the merit never varies.
func (s Survey) accountedFor(merit samples, choice, options int) (share float64, best int) {
	sums, counts := make(samples, options), make(samples, options)
	overall, total, between := merit.mean().Mean, 0.0, 0.0
	for i, t := range s {
		sums[t.picked[choice]] += merit[i]
		counts[t.picked[choice]]++
		total += (merit[i] - overall) * (merit[i] - overall)
	}
	means := sums.with(counts, func(sum, count float64) float64 { return sum / count })
	for option, mean := range means {
		between += counts[option] * (mean - overall) * (mean - overall)
	}
	return between / total, slices.Index(means, greatest(means))
}

// ShareText is the share of the readings under which the claim holds.
func (c *Claim) ShareText() string { return human.Fixed(100*c.Explanation.Share, 0) + " %" }

// NeedsText says in a few words what it takes for the claim to hold.
func (c *Claim) NeedsText() string {
	e := c.Explanation
	option := e.HangsOn + "=" + e.Option
	switch {
	case e.Share == 1 && c.Verdict() == NotReproduced:
		return "the seeds"
	case e.Share == 1:
		return "holds however it is read"
	case e.Share == 0 && e.HangsOn == "":
		return "at best " + c.meanText(e.Nearest)
	case e.Share == 0:
		return "at best " + c.meanText(e.Nearest) + ", helped by " + option
	case e.HangsOn == "":
		return "no one choice"
	}
	return option
}

func (c *Claim) meanText(mean float64) string { return c.estimateText(samples{mean}.mean()) }

// HalvesText says how the claims that chose the presets' reading fare, and how the others do.
func (p *Paper) HalvesText() string {
	choosing, judging := p.halves(each(p.Claims, func(c *Claim) float64 { return c.Ours.Mean }))
	return fmt.Sprintf("Of the %g claims that chose the presets' reading, %g hold. Of the other %g, %g hold.",
		choosing.whole, choosing.part, judging.whole, judging.part)
}

// halves counts the claims that hold, given each one's mean.
func (p *Paper) halves(means []float64) (choosing, judging fraction) {
	for i, c := range p.Claims {
		holds := plain(percentIf(c.holdsAt(means[i])) / 100)
		if c.Chooses {
			choosing = choosing.plus(holds)
		} else {
			judging = judging.plus(holds)
		}
	}
	return choosing, judging
}

// rankingTable sets the presets' reading beside those that do best on the choosing claims.
func (p *Paper) rankingTable() Table {
	const mostRows = 8
	chosen := func(t Tried) float64 {
		choosing, _ := p.halves(t.means)
		return choosing.part
	}
	ranked := slices.Clone(p.Survey)
	slices.SortStableFunc(ranked[1:], func(a, b Tried) int { return cmp.Compare(chosen(b), chosen(a)) })
	choosing, judging := p.halves(ranked[0].means)
	table := Table{
		Name: "ranking", Title: "The best readings",
		Columns: []string{"Reading", fmt.Sprintf("Choosing, of %g", choosing.whole), fmt.Sprintf("Others, of %g", judging.whole)},
		Caption: "Claims that hold in the search's brief runs. The presets' reading comes first, and then the best others by the choosing claims alone.",
	}
	for _, t := range ranked[:min(len(ranked), mostRows)] {
		choosing, judging := p.halves(t.means)
		table.Rows = append(table.Rows, Row{Label: p.describe(t.picked), Values: []float64{choosing.part, judging.part}})
	}
	return table
}

// describe names the options in which a reading differs from the presets'.
func (p *Paper) describe(picked []int) string {
	var parts []string
	for i, c := range p.Choices {
		if picked[i] > 0 {
			parts = append(parts, c.ID+"="+c.Options[picked[i]].Name)
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "the presets'")
}
