package world

import (
	"fmt"
	"testing"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile"
	"github.com/throngsim/throng/internal/fixture"
)

// rooms returns n by n square rooms with a doorway in each inner wall.
func rooms(tb testing.TB, n int, side float64) Ground {
	shapes := []floorplan.Shape{rectangle(floorplan.Floor, 0, 0, float64(n)*side, float64(n)*side)}
	for i := 1; i < n; i++ {
		for j := range n {
			across, along := float64(i)*side, float64(j)*side
			for _, part := range [][2]float64{{along, along + 0.4*side}, {along + 0.6*side, along + side}} {
				shapes = append(shapes, wall(across, part[0], across, part[1]), wall(part[0], across, part[1], across))
			}
		}
	}
	return groundOf(tb, shapes...)
}

// mixedCrowd is mostly slow with a few fast avatars, as in the scheduling paper's first example.
func mixedCrowd(n int) []Group {
	return []Group{groupOf(n/20, 9, 10), groupOf(n*3/20, 3, 4), groupOf(n*16/20, 0.1, 0.5)}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	w := start(t, rooms(t, 4, 20), 1, everyPattern(2000, 3)...)
	if n := testing.AllocsPerRun(20, func() { _ = w.Step() }); n > 0 {
		t.Errorf("a step allocates %g times", n)
	}
}

func benchmarkStep(b *testing.B, w *World) {
	run(b, w, 20)
	b.ReportAllocs()
	for b.Loop() {
		_ = w.Step()
	}
}

func BenchmarkStep(b *testing.B) {
	for _, n := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint("open/", n), func(b *testing.B) { benchmarkStep(b, start(b, Open(2000), 1, mixedCrowd(n)...)) })
		b.Run(fmt.Sprint("rooms/", n), func(b *testing.B) { benchmarkStep(b, start(b, rooms(b, 8, 250), 1, mixedCrowd(n)...)) })
	}
}

func BenchmarkStepWith1000NewRoutes(b *testing.B) {
	g := groupOf(10_000, 1, 10)
	g.RepathTicks = 10
	benchmarkStep(b, start(b, rooms(b, 8, 250), 1, g))
}

func BenchmarkStep600000OnHotPoints(b *testing.B) {
	g := groupOf(600_000, 2, 6)
	g.Pattern = PatternHPN
	benchmarkStep(b, start(b, Open(1000), 2, g))
}

func BenchmarkNewMillion(b *testing.B) {
	ground := rooms(b, 8, 250)
	b.ReportAllocs()
	for b.Loop() {
		start(b, ground, 1, mixedCrowd(1_000_000)...)
	}
}

func capeGround(b *testing.B) Ground {
	file, err := planfile.Read(fixture.Path(b, "movingai/AcrosstheCape.map"), planfile.Options{})
	must(b, err)
	return groundOf(b, file.Plan.Shapes...)
}

func BenchmarkNewAcrosstheCape(b *testing.B) {
	ground := capeGround(b)
	for b.Loop() {
		run(b, start(b, ground, 1, mixedCrowd(10_000)...), 1)
	}
}

func BenchmarkStepAcrosstheCape(b *testing.B) {
	benchmarkStep(b, start(b, capeGround(b), 0.1, groupOf(10_000, 1, 10)))
}

func BenchmarkEditOf2000Walls(b *testing.B) {
	grounds := []Ground{rooms(b, 23, 10), rooms(b, 23, 10)}
	w := start(b, grounds[0], 0.1, groupOf(10_000, 1, 2))
	for i := 1; b.Loop(); i++ {
		must(b, w.SetGround(b.Context(), grounds[i%2]))
	}
}

func BenchmarkHashMillion(b *testing.B) {
	w := start(b, Open(2000), 1, mixedCrowd(1_000_000)...)
	for b.Loop() {
		w.Hash()
	}
}

func BenchmarkSnapshotMillion(b *testing.B) {
	w := start(b, Open(2000), 1, mixedCrowd(1_000_000)...)
	for b.Loop() {
		w.Snapshot(Focus{Selected: -1})
	}
}
