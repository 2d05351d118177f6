package assign_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/assign/network"
)

// inARow stands voices at the given places, with the given delays to each site and a threshold of nothing.
func inARow(tb testing.TB, xs []float64, delaysMs [][]float64) *assign.Problem {
	tb.Helper()
	scene := assign.Scene{Sites: len(delaysMs[0]), Hearing: assign.Hearing{Range: 1.5}}
	for i, ms := range delaysMs {
		scene.Voices = append(scene.Voices, assign.Voice{Position: r2.Vec{X: xs[i]}, UpMs: ms, DownMs: ms})
	}
	return pose(tb, scene)
}

func TestAListenerWhoHearsNobodyWaitsOnItsNearestSite(t *testing.T) {
	p := inARow(t, []float64{0, 1, 50}, [][]float64{{10, 90, 90}, {10, 90, 90}, {90, 50, 20}})
	papers, err := assign.NewOptimised(assign.OptimisedSettings{Mode: "full", Steps: 100})
	if err != nil {
		t.Fatal(err)
	}
	for _, a := range []assign.Assigner{assign.NewUnconstrained(), papers} {
		if result, _ := solve(t, a, p); !slices.Equal(result.Site, []int{0, 0, 2}) {
			t.Errorf("%T: sites %v", a, result.Site)
		}
	}
}

func TestToKeepTheBudgetAnIdleListenerWaitsOnASiteInUse(t *testing.T) {
	p := inARow(t, []float64{0, 1, 20, 21, 50}, [][]float64{{10, 90, 90}, {10, 90, 90}, {90, 10, 90}, {90, 10, 90}, {90, 50, 20}})
	for _, a := range []assign.Assigner{optimised(t, "full"), assign.NewBestSites(assign.DefaultBestSites())} {
		if result, _ := solve(t, a, p); !slices.Equal(result.Site, []int{0, 0, 1, 1, 1}) {
			t.Errorf("%T: sites %v", a, result.Site)
		}
	}
}

func TestUnconstrainedLeavesNoTieThatWouldSaveAnUpload(t *testing.T) {
	for seed := range uint64(10) {
		scene := waypointScene(seed, 150, 200, network.TransitStub(1), 12)
		scene.Hearing.NearMs, scene.Hearing.FarMs = 150, 200 // so that many sites tie at no deviation
		p := pose(t, scene)
		result, score := solve(t, assign.NewUnconstrained(), p)
		for j, from := range result.Site {
			for s, ms := range p.DeviationsMs(j) {
				result.Site[j] = s
				if ms == p.DeviationsMs(j)[from] && p.Score(result.Site).Uploads < score.Uploads {
					t.Fatalf("seed %d: listener %d would save an upload on site %d", seed, j, s)
				}
			}
			result.Site[j] = from
		}
	}
}

// Three voices each hear the other two, and would each save 2 × 20 ms on site 1.
func TestTheHandoverCostIsForEachSpeakerHeard(t *testing.T) {
	p := inARow(t, []float64{0, 0.5, 1}, slices.Repeat([][]float64{{30, 20}}, 3))
	p.Previous = []int{0, 0, 0}
	for handoverMs, want := range map[float64][]int{19: {1, 1, 1}, 21: {0, 0, 0}} {
		p.HandoverMs = handoverMs
		if result, _ := solve(t, optimised(t, "full"), p); !slices.Equal(result.Site, want) {
			t.Errorf("at %g ms: sites %v, want %v", handoverMs, result.Site, want)
		}
	}
}

func TestFastModeDoesNoWorseThanTheAssignmentInUse(t *testing.T) {
	for seed := range uint64(4) {
		p := paperProblem(t, seed+1, 5, 0.5)
		best, bestScore := solve(t, optimised(t, "full"), p)
		p.Previous = best.Site
		if _, score := solve(t, optimised(t, "fast"), p); score.DeviationMs > bestScore.DeviationMs+1e-6 {
			t.Errorf("seed %d: %g ms after starting from %g ms", seed+1, score.DeviationMs, bestScore.DeviationMs)
		}
	}
}

func TestAutoProvesNoBoundForALargeCrowd(t *testing.T) {
	for voices, bounded := range map[int]bool{2000: true, 2001: false} {
		p := pose(t, waypointScene(1, voices, 3000, network.TransitStub(1), 2))
		if result, _ := solve(t, optimised(t, "auto"), p); result.Bounded != bounded {
			t.Errorf("%d voices: %s", voices, result.Note)
		}
	}
}

func TestACutIsNotRoundedPastAWholeNumber(t *testing.T) {
	p := inARow(t, make([]float64, 10), slices.Repeat([][]float64{{10}}, 10))
	if budget := p.BudgetAfterCut(0.8); budget != 2 {
		t.Errorf("a cut of 0.8 leaves %d of 10 uploads", budget)
	}
}
