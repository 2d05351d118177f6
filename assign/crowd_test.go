package assign_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/assign/network"
	"github.com/throngsim/throng/internal/rng"
)

// sideAtDensity is the side of the square in which 200 avatars moving by random
// waypoint hear so many others.
var sideAtDensity = map[int]float64{5: 393, 15: 222, 25: 170}

// waypointScene draws avatars from the long-run distribution of random waypoint
// movement, in which the time spent on a leg is in proportion to its length.
func waypointScene(seed uint64, voices int, side float64, net *network.Network, siteCount int) assign.Scene {
	random := rng.New(seed, "test crowd")
	point := func() r2.Vec { return r2.Vec{X: random.Between(0, side), Y: random.Between(0, side)} }
	sites := net.RandomSites(siteCount, seed)
	hosts := make([]assign.Voice, len(net.Hosts))
	for h, node := range net.Hosts {
		hosts[h].UpMs, hosts[h].DownMs = net.Access(node, sites)
	}
	scene := assign.Scene{Sites: len(sites), Hearing: assign.DefaultHearing()}
	for len(scene.Voices) < voices {
		from := point()
		if leg := r2.Sub(point(), from); random.Between(0, side*math.Sqrt2) < r2.Norm(leg) {
			voice := hosts[random.IntN(len(hosts))]
			voice.Position = r2.Add(from, r2.Scale(random.Float64(), leg))
			scene.Voices = append(scene.Voices, voice)
		}
	}
	return scene
}

func pose(tb testing.TB, scene assign.Scene) *assign.Problem {
	tb.Helper()
	var links assign.Links
	if err := links.Find(scene); err != nil {
		tb.Fatal(err)
	}
	return assign.NewProblem(&links)
}

// paperProblem has the paper's 200 avatars on its network.
func paperProblem(tb testing.TB, seed uint64, density int, cut float64) *assign.Problem {
	tb.Helper()
	p := pose(tb, waypointScene(seed, 200, sideAtDensity[density], network.TransitStub(seed), 20))
	p.Budget, p.Seed = p.BudgetAfterCut(cut), seed
	return p
}

func solve(tb testing.TB, a assign.Assigner, p *assign.Problem) (assign.Result, assign.Score) {
	tb.Helper()
	result, err := a.Assign(tb.Context(), p)
	if err != nil {
		tb.Fatal(err)
	}
	return result, p.Score(result.Site)
}

func optimised(tb testing.TB, mode string) assign.Assigner {
	tb.Helper()
	settings := assign.DefaultOptimised()
	settings.Mode = mode
	a, err := assign.NewOptimised(settings)
	if err != nil {
		tb.Fatal(err)
	}
	return a
}
