package neighbours

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
)

func slowCount(points []r2.Vec, i int, radius float64, counted func(j int) bool) int {
	n := 0
	for j, q := range points {
		if dx, dy := q.X-points[i].X, q.Y-points[i].Y; dx*dx+dy*dy <= radius*radius && j != i && counted(j) {
			n++
		}
	}
	return n
}

func everyone(int) bool { return true }

// onHotPoints puts a share of the crowd within 60 of three points, and the rest all over 1000 × 1000.
func onHotPoints(r *rand.Rand, n int, share float64) []r2.Vec {
	hot := []r2.Vec{{X: 400, Y: 400}, {X: 200, Y: 800}, {X: 800, Y: 500}}
	points := make([]r2.Vec, n)
	for i := range points {
		points[i] = r2.Vec{X: 1000 * r.Float64(), Y: 1000 * r.Float64()}
		if r.Float64() < share {
			sin, cos := math.Sincos(2 * math.Pi * r.Float64())
			points[i] = r2.Add(hot[r.IntN(3)], r2.Scale(60*math.Sqrt(r.Float64()), r2.Vec{X: cos, Y: sin}))
		}
	}
	return points
}

func TestSmallCrowdsAreCountedExactly(t *testing.T) {
	shapes := map[string]func(i int, p r2.Vec) r2.Vec{
		"as they are":  func(_ int, p r2.Vec) r2.Vec { return p },
		"on a lattice": func(_ int, p r2.Vec) r2.Vec { return r2.Vec{X: 4 * math.Round(p.X/4), Y: 4 * math.Round(p.Y/4)} },
		"on a line":    func(_ int, p r2.Vec) r2.Vec { return r2.Vec{X: p.X} },
		"on one spot":  func(int, r2.Vec) r2.Vec { return r2.Vec{X: 3, Y: -3} },
		"far away":     func(_ int, p r2.Vec) r2.Vec { return r2.Add(p, r2.Vec{X: 1e15, Y: -1e17}) },
		"with strays": func(i int, p r2.Vec) r2.Vec {
			if i < 4 {
				return r2.Scale(math.Pow(-1e30, float64(i)), p)
			}
			return p
		},
	}
	var c Counter
	for name, shape := range shapes {
		for seed := range uint64(20) {
			r := rand.New(rand.NewPCG(seed, 0))
			points := onHotPoints(r, []int{0, 1, 40, 700, 1500}[seed%5], r.Float64())
			group := make([]int32, len(points))
			for i := range points {
				points[i], group[i] = shape(i, points[i]), 2*r.Int32N(2)
			}
			radius := []float64{1e-3, 4, 20, 300}[seed%4]
			counts := make([]int32, len(points))
			c.Count(counts, points, radius)
			within := 0
			for i := range points {
				if want := slowCount(points, i, radius, everyone); int(counts[i]) != want {
					t.Fatalf("%s, seed %d: point %d has %d neighbours, want %d", name, seed, i, counts[i], want)
				}
				within += slowCount(points[:i+1], i, radius, func(j int) bool { return group[j] == group[i] })
			}
			if got := c.PairsWithin(points, radius, group, 4); got != int64(within) {
				t.Fatalf("%s, seed %d: %d pairs within groups, want %d", name, seed, got, within)
			}
		}
	}
}

func TestLargeCrowdsAreWithinTwoPerCent(t *testing.T) {
	for _, n := range []int{ExactPoints + 1, 600_000} {
		points := onHotPoints(rand.New(rand.NewPCG(1, 0)), n, 0.8)
		var c, exact Counter
		counts, want := make([]int32, n), make([]int32, n)
		c.Count(counts, points, 20)
		exact.begin(want, 0, 20) // a crowd of no size is never estimated
		for i, p := range points {
			exact.stack = append(exact.stack, site{p, int32(i)})
		}
		exact.countPatch(0)
		worst, pairs := 0.0, 0.0
		for i := range counts {
			if want[i] < ExactCount && counts[i] != want[i] {
				t.Fatalf("%d points: point %d has %d neighbours, want exactly %d", n, i, counts[i], want[i])
			}
			worst = max(worst, math.Abs(float64(counts[i]-want[i]))/float64(max(want[i], 1)))
			pairs += float64(want[i]) / 2
		}
		t.Logf("%d points: the worst count is off by %.2f%%", n, 100*worst)
		if worst > 0.02 {
			t.Error("want at most 2%")
		}
		if got := float64(c.PairsWithin(points, 20, make([]int32, n), 1)); math.Abs(got/pairs-1) > 0.002 {
			t.Errorf("%d points: %g pairs, want %g", n, got, pairs)
		}
	}
}

func TestCountingAgainAllocatesNothing(t *testing.T) {
	points := onHotPoints(rand.New(rand.NewPCG(1, 0)), 3000, 0.5)
	counts, group := make([]int32, len(points)), make([]int32, len(points))
	var c Counter
	if n := testing.AllocsPerRun(2, func() { c.Count(counts, points, 2); c.PairsWithin(points, 20, group, 1) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkCount(b *testing.B) {
	for _, crowd := range []struct{ n, hotPercent int }{{6000, 0}, {60_000, 100}, {600_000, 100}, {600_000, 80}} {
		b.Run(fmt.Sprintf("points=%d/hot=%d", crowd.n, crowd.hotPercent), func(b *testing.B) {
			points := onHotPoints(rand.New(rand.NewPCG(1, 0)), crowd.n, float64(crowd.hotPercent)/100)
			counts := make([]int32, crowd.n)
			var c Counter
			for b.Loop() {
				c.Count(counts, points, 20)
			}
		})
	}
}
