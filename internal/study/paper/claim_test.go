package paper

import (
	"math"
	"testing"

	"github.com/throngsim/throng/internal/interval"
)

func TestTheRuleGivesEachVerdict(t *testing.T) {
	inf := math.Inf(1)
	for _, c := range []struct {
		name   string
		paper  [2]float64
		fitted string
		ours   samples
		want   string
	}{
		{"just within a tenth", [2]float64{100, 100}, "", samples{109.9, 109.9}, "reproduced"},
		{"just above", [2]float64{100, 100}, "", samples{110.1, 110.1}, "not reproduced"},
		{"just below", [2]float64{100, 100}, "", samples{89.9, 89.9}, "not reproduced"},
		{"a fit that holds", [2]float64{54, 58}, "sites", samples{50, 50}, "fitted"},
		{"a fit that misses", [2]float64{54, 58}, "sites", samples{48, 48}, "not reproduced"},
		{"far under a bound", [2]float64{-inf, 24}, "", samples{-5, -5}, "reproduced"},
		{"over a bound", [2]float64{-inf, 24}, "", samples{27, 27}, "not reproduced"},
		{"the right direction", [2]float64{0, inf}, "", samples{0.01, 0.01}, "reproduced"},
		{"no direction", [2]float64{0, inf}, "", samples{0, 0}, "not reproduced"},
		{"a wide interval about a miss", [2]float64{10, 10}, "", samples{5, 35}, "not reproduced †"},
		{"a wide interval about a hit", [2]float64{10, 10}, "", samples{5, 15}, "reproduced †"},
		{"one seed", [2]float64{10, 10}, "", samples{10}, "reproduced"},
		{"nothing measured", [2]float64{-inf, 15}, "", samples{none}, "not reproduced"},
	} {
		claim := Claim{Paper: c.paper, Fitted: c.fitted, Ours: c.ours.mean()}
		if got := claim.VerdictText(); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestFiguresAreWrittenAsThePaperGivesThem(t *testing.T) {
	inf := math.Inf(1)
	for paper, want := range map[[2]float64]string{{72, 72}: "72 %", {54, 58}: "54 to 58 %", {-inf, 37.55}: "≤ 37.55 %", {40, inf}: "≥ 40 %", {0, inf}: "> 0"} {
		if got := (&Claim{Paper: paper, Unit: "%"}).PaperText(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := (&Claim{Ours: interval.Estimate{Mean: 70.12, Low: 69.3, High: 70.94, N: 3}}).OursText(); got != "70.1 ± 0.8" {
		t.Errorf("got %q", got)
	}
}

func TestARatioIsOfMeans(t *testing.T) {
	got := samples{10, 30, 20, 99, none}.over(samples{0, 20, 10, none, 99}).mean()
	// The residuals a − 2b are 10, −10 and 0, which over the mean divisor have a deviation of 1.
	const student = 4.3027
	if got.N != 3 || math.Abs(got.Mean-2) > 1e-12 || math.Abs(got.Margin()-student/math.Sqrt(3)) > 1e-3 {
		t.Errorf("got %+v", got)
	}
	if got := pool([]fraction{percentAbove(3, 1), {}, percentAbove(9, 9)}).mean(); got.N != 2 || math.Abs(got.Mean-20) > 1e-12 {
		t.Errorf("pooled: got %+v", got)
	}
}

func TestTheWorstCasePassesOverThoseNotMeasured(t *testing.T) {
	cases := []samples{{none}, {3}, {-1}, {2}}
	if high, low := highest(cases), lowest(cases); high != 1 || low != 2 {
		t.Errorf("got %d and %d", high, low)
	}
}
