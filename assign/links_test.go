package assign_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/assign/network"
)

// slowScore follows the definitions, pair by pair.
func slowScore(scene assign.Scene, site []int) (score assign.Score, links int) {
	uploads := map[[2]int]bool{}
	for j, listener := range scene.Voices {
		for i, speaker := range scene.Voices {
			apart := r2.Sub(speaker.Position, listener.Position)
			if i == j || r2.Norm2(apart) > 30*30 || scene.Blocked != nil && scene.Blocked(i, j) {
				continue
			}
			links++
			uploads[[2]int{i, site[j]}] = true
			if late := speaker.UpMs[site[j]] + listener.DownMs[site[j]] - (70 + 30*r2.Norm(apart)/30); late > 0 {
				score.DeviationMs += late
				score.Late++
			}
		}
	}
	score.Uploads = len(uploads)
	return score, links
}

func TestLinksAgreeWithEveryPair(t *testing.T) {
	net := network.TransitStub(1)
	var links assign.Links
	for seed := range uint64(120) {
		scene := waypointScene(seed, int(seed), 20+3*float64(seed), net, 5)
		site := make([]int, len(scene.Voices))
		for j := range site {
			v := &scene.Voices[j]
			site[j], v.DownMs = (j*j+int(seed))%5, scene.Voices[0].UpMs
			if seed%2 == 0 { // a lattice: many coincide, or are exactly in range
				v.Position = r2.Vec{X: 15 * math.Round(v.Position.X/15), Y: -15 * math.Round(v.Position.Y/15)}
			}
		}
		if seed%3 == 0 {
			scene.Blocked = func(a, b int) bool { return (a+b)%4 == 0 }
		}
		if err := links.Find(scene); err != nil {
			t.Fatal(err)
		}
		got := links.Score(site)
		want, count := slowScore(scene, site)
		p, summedMs := assign.NewProblem(&links), 0.0
		for j, s := range site {
			summedMs += p.DeviationsMs(j)[s]
		}
		if links.Len() != count || got.Uploads != want.Uploads || got.Late != want.Late ||
			!near(got.DeviationMs, want.DeviationMs) || !near(summedMs, want.DeviationMs) {
			t.Fatalf("seed %d: %d links scoring %+v (%g by listener), want %d scoring %+v", seed, links.Len(), got, summedMs, count, want)
		}
	}
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-6*max(1, math.Abs(b)) }

func TestFindingLinksAgainAllocatesNothing(t *testing.T) {
	scene, site := waypointScene(1, 200, 222, network.TransitStub(1), 20), make([]int, 200)
	var links assign.Links
	allocations := testing.AllocsPerRun(5, func() {
		if err := links.Find(scene); err != nil {
			t.Fatal(err)
		}
		links.Score(site)
	})
	if allocations > 0 {
		t.Errorf("%g allocations", allocations)
	}
}

func TestBadScenesAreRefused(t *testing.T) {
	net := network.TransitStub(1)
	for want, spoil := range map[string]func(*assign.Scene){
		"1 to 128 sites":   func(s *assign.Scene) { s.Sites = 0 },
		"hearing range":    func(s *assign.Scene) { s.Hearing.Range = math.NaN() },
		"thresholds":       func(s *assign.Scene) { s.Hearing.FarMs = -1 },
		"voice 2: its pos": func(s *assign.Scene) { s.Voices[2].Position.Y = math.Inf(1) },
		"1 delays up":      func(s *assign.Scene) { s.Voices[1].UpMs = []float64{1} },
		"site 1 must be":   func(s *assign.Scene) { s.Voices[1].DownMs = []float64{1, math.NaN()} },
		"limit of 100000":  func(s *assign.Scene) { s.Voices = make([]assign.Voice, assign.MaxVoices+1) },
		"16000000 links":   func(s *assign.Scene) { s.Voices = slices.Repeat(s.Voices[:1], 4100) },
	} {
		scene := waypointScene(1, 5, 50, net, 2)
		spoil(&scene)
		if err := new(assign.Links).Find(scene); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
