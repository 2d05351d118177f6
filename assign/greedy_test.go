package assign

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
)

// workedExample has five avatars in a row, each hearing only those beside it,
// with a threshold of 50 ms. A listener's deviation on a site is the sum, over
// its neighbours, of its own delay plus theirs less 50.
//
//	avatar   delay to site 0, 1, 2    deviation on site 0, 1, 2
//	0        10  60  40                0  60  40
//	1        30  50  50               60  80  70
//	2        80  20  30              160  20  30
//	3        70  20  10              150   0   0
//	4        30  20  10               50   0   0
//	                          total  420 160 140, so the ranking is 2, 1, 0
func workedExample(t *testing.T) *Problem {
	t.Helper()
	scene := Scene{Sites: 3, Hearing: Hearing{Range: 1.5, NearMs: 50, FarMs: 50}}
	for i, ms := range [][]float64{{10, 60, 40}, {30, 50, 50}, {80, 20, 30}, {70, 20, 10}, {30, 20, 10}} {
		scene.Voices = append(scene.Voices, Voice{Position: r2.Vec{X: float64(i)}, UpMs: ms, DownMs: ms})
	}
	var links Links
	if err := links.Find(scene); err != nil {
		t.Fatal(err)
	}
	p := NewProblem(&links)
	want := []float64{0, 60, 40, 60, 80, 70, 160, 20, 30, 150, 0, 0, 50, 0, 0}
	if !slices.Equal(p.deviationMs, want) || !slices.Equal(p.Ranking(), []int{2, 1, 0}) {
		t.Fatalf("deviations %v, ranking %v", p.deviationMs, p.Ranking())
	}
	return p
}

func TestAppendixAStepByStep(t *testing.T) {
	p := workedExample(t)
	for sMax, steps := range map[int][]struct {
		site int
		why  string
	}{
		1: {{0, "its best, which fills the list"}, {0, "forced"}, {0, "forced"}, {0, "forced"}, {0, "forced"}},
		2: {
			{0, "its best"}, {0, "its best, already used"}, {1, "its best, which fills the list"},
			{1, "site 2 ties and ranks higher, but is not in the list"}, {1, "the same"},
		},
		3: {
			{0, "its best"}, {0, "its best"}, {1, "its best"},
			{2, "a tie goes to the higher rank, though site 1 is in use"}, {2, "and so it does within the full list"},
		},
	} {
		site, used := appendixA(p, p.ranking, sMax)
		for j, step := range steps {
			if site[j] != step.site {
				t.Errorf("S_max %d: avatar %d is on site %d, want %d: %s", sMax, j, site[j], step.site, step.why)
			}
		}
		if len(used) != sMax {
			t.Errorf("S_max %d: used %v", sMax, used)
		}
	}
}

// S_max of 1, 2 and 3 need 5, 7 and 8 uploads, for 420, 80 and 80 ms.
func TestGreedyKeepsTheBestServerCountThatFits(t *testing.T) {
	p := workedExample(t)
	for budget, want := range map[int]Score{5: {420, 5, 6}, 6: {420, 5, 6}, 7: {80, 7, 2}, 8: {80, 7, 2}} {
		p.Budget = budget
		result, err := NewGreedy().Assign(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		if got := p.Score(result.Site); got != want {
			t.Errorf("budget %d: got %+v, want %+v", budget, got, want)
		}
	}
}

// Avatars 3 and 4 tie between sites 1 and 2, and speaker 3 already uploads to site 1.
func TestUnconstrainedBreaksTiesToSaveUploads(t *testing.T) {
	p := workedExample(t)
	if got := p.Score(unconstrainedSites(p, p.ranking)); got.DeviationMs != 80 || got.Uploads != 7 {
		t.Errorf("got %+v, want 80 ms and 7 uploads", got)
	}
}

func TestEachReadingOfGreedy(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*GreedySettings)
		budget int
		want   []int
	}{
		"one server uses the budget":   {func(s *GreedySettings) { s.SMax = "reach-budget" }, 5, []int{0, 0, 0, 0, 0}},
		"the second passes it":         {func(s *GreedySettings) { s.SMax = "reach-budget" }, 6, []int{0, 0, 1, 1, 1}},
		"the third reaches it":         {func(s *GreedySettings) { s.SMax = "reach-budget" }, 8, []int{0, 0, 1, 2, 2}},
		"an overrun allows the second": {func(s *GreedySettings) { s.Overrun = 0.4 }, 5, []int{0, 0, 1, 1, 1}},
		"optimised has one site":       {func(s *GreedySettings) { s.SMax = "as-optimised" }, 5, []int{0, 0, 0, 0, 0}},
		"optimised has more":           {func(s *GreedySettings) { s.SMax = "as-optimised" }, 8, []int{0, 0, 1, 2, 2}},
		"one server is closest":        {func(s *GreedySettings) { s.SMax, s.Sites = "closest", "cover" }, 5, []int{2, 2, 2, 2, 2}},
		"two are closest, though over": {func(s *GreedySettings) { s.SMax = "closest" }, 5, []int{0, 0, 1, 1, 1}},
		"the widest cover":             {func(s *GreedySettings) { s.Sites = "cover" }, 5, []int{2, 2, 2, 2, 2}},
		"and then the most new links":  {func(s *GreedySettings) { s.Sites = "cover" }, 7, []int{0, 0, 2, 2, 2}},
	} {
		p, s := workedExample(t), DefaultGreedy()
		p.Budget = c.budget
		c.change(&s)
		a, err := NewGreedyWith(s)
		if err != nil {
			t.Fatal(err)
		}
		result, err := a.Assign(t.Context(), p)
		if err != nil || !slices.Equal(result.Site, c.want) || IgnoresBudget(a) == (s.SMax == "within-budget" && s.Overrun == 0) {
			t.Errorf("%s: got %v, %v", name, result.Site, err)
		}
	}
}
