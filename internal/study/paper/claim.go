package paper

import (
	"math"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/interval"
)

// Rule is how every verdict is reached. [Claim.Verdict] is the same in code.
const Rule = "A claim holds if our mean over the seeds is within a tenth of the paper's figure, range or bound. " +
	"One that holds is “fitted” if any parameter was chosen with it in view, and otherwise “reproduced”. " +
	"Any other is “not reproduced”. A wide interval never helps a claim; † marks a verdict that would change somewhere within it."

// allowance is the rule's tenth. Against a bound of zero, which states a direction, it is nothing.
const allowance = 0.1

// A Verdict says how a claim fared.
type Verdict string

// The verdicts.
const (
	Reproduced    Verdict = "reproduced"
	Fitted        Verdict = "fitted"
	NotReproduced Verdict = "not reproduced"
)

// Verdicts lists them from best to worst.
func Verdicts() []Verdict { return []Verdict{Reproduced, Fitted, NotReproduced} }

// A Claim is something that a paper says, as a number, with our measurement of it.
type Claim struct {
	ID    string `toml:"id"`
	Where string `toml:"where"`
	Text  string `toml:"text"`
	Unit  string `toml:"unit"`
	// Paper holds the least and the greatest value that the paper allows. They are equal for a
	// plain figure, and one is infinite for a bound.
	Paper [2]float64 `toml:"paper"`
	// Fitted names the parameters that were chosen with this claim in view.
	Fitted string `toml:"fitted"`
	// Chooses marks the half of the claims by which the presets' reading was chosen. They are all fitted.
	Chooses bool `toml:"chooses"`
	// Cause says why it misses under the presets' reading, if it does.
	Cause string `toml:"cause"`

	Ours interval.Estimate `toml:"-"`
	// Own is the same measurement with Throng's algorithm in the place of the paper's, or nil.
	Own         *interval.Estimate `toml:"-"`
	Explanation Explanation        `toml:"-"`
}

// Verdict applies the [Rule]. A claim that could not be measured is not reproduced.
func (c *Claim) Verdict() Verdict {
	switch low, high := c.accepted(); {
	case c.Ours.N == 0 || !(low < c.Ours.Mean && c.Ours.Mean < high):
		return NotReproduced
	case c.Fitted != "":
		return Fitted
	}
	return Reproduced
}

// CauseOfMiss is empty for a claim that holds.
func (c *Claim) CauseOfMiss() string {
	if c.Verdict() != NotReproduced {
		return ""
	}
	return c.Cause
}

// Unsettled reports whether the verdict would change somewhere within our interval.
func (c *Claim) Unsettled() bool {
	low, high := c.accepted()
	within := func(edge float64) bool { return c.Ours.Low < edge && edge < c.Ours.High }
	return within(low) || within(high)
}

func (c *Claim) accepted() (low, high float64) {
	return c.Paper[0] - allowance*math.Abs(c.Paper[0]), c.Paper[1] + allowance*math.Abs(c.Paper[1])
}

// VerdictText is the verdict, with the rule's dagger if it is unsettled.
func (c *Claim) VerdictText() string {
	if c.Unsettled() {
		return string(c.Verdict()) + " †"
	}
	return string(c.Verdict())
}

// PaperText writes the paper's figure: 72 %, 54 to 58 %, ≤ 24 %, > 0.
func (c *Claim) PaperText() string {
	const digits = 4
	low, high := human.Significant(c.Paper[0], digits), human.Significant(c.Paper[1], digits)
	switch {
	case c.Paper == [2]float64{0, math.Inf(1)}:
		return "> 0"
	case math.IsInf(c.Paper[1], 1):
		return c.withUnit("≥ " + low)
	case math.IsInf(c.Paper[0], -1):
		return c.withUnit("≤ " + high)
	case low == high:
		return c.withUnit(low)
	}
	return c.withUnit(low + " to " + high)
}

// OursText writes our mean and half the width of its interval: 70.1 ± 0.8 %.
func (c *Claim) OursText() string { return c.estimateText(c.Ours) }

// OwnText is OursText for Throng's own algorithm, or empty.
func (c *Claim) OwnText() string {
	if c.Own == nil {
		return ""
	}
	return c.estimateText(*c.Own)
}

func (c *Claim) estimateText(e interval.Estimate) string {
	decimals := 1
	if size := math.Abs(e.Mean); size >= 100 {
		decimals = 0
	} else if size < 1 && size > 0 {
		decimals = 2
	}
	switch e.N {
	case 0:
		return human.Missing
	case 1:
		return c.withUnit(human.Fixed(e.Mean, decimals))
	}
	return c.withUnit(human.Fixed(e.Mean, decimals) + " ± " + human.Fixed(e.Margin(), decimals))
}

func (c *Claim) withUnit(number string) string { return human.WithUnit(number, c.Unit) }
