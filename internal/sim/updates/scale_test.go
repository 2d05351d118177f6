package updates_test

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// A launch is a preset run from its file to its first measured tick.
type launch struct {
	run       *sim.Run
	firstTick time.Duration
	peakBytes float64 // the most that the process took from the system, over what it held before
}

func launchPreset(b *testing.B, name string, changes ...scenario.Change) launch {
	debug.FreeOSMemory()
	before, start := heldBytes(), time.Now()
	r, err := sim.New(b.Context(), preset(b, name, changes...))
	if err != nil {
		b.Fatal(err)
	}
	peak := heldBytes()
	if err := r.RunTo(b.Context(), 1, func() error { peak = max(peak, heldBytes()); return nil }); err != nil {
		b.Fatal(err)
	}
	return launch{r, time.Since(start), peak - before}
}

func heldBytes() float64 {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return float64(m.Sys - m.HeapReleased)
}

// seconds times some ticks on a number of cores.
func (l launch) seconds(b *testing.B, ticks, cores int) float64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	start := time.Now()
	if err := l.run.RunTo(b.Context(), l.run.Tick()+ticks, nil); err != nil {
		b.Fatal(err)
	}
	return time.Since(start).Seconds()
}

// BenchmarkScale sets crowd-1m against crowd-100k, against itself on one core, and against the bare
// loop. They take turns, so that a busy moment falls on all alike.
func BenchmarkScale(b *testing.B) {
	const ticksPerTurn = 10
	small, large, bare := launchPreset(b, "crowd-100k"), launchPreset(b, "crowd-1m"), newBareLoop()
	var smallSeconds, largeSeconds, oneCoreSeconds, bareSeconds float64
	for b.Loop() {
		smallSeconds += small.seconds(b, ticksPerTurn, 2)
		largeSeconds += large.seconds(b, ticksPerTurn, 2)
		oneCoreSeconds += large.seconds(b, ticksPerTurn, 1)
		start := time.Now()
		for range ticksPerTurn {
			bare.step(b)
		}
		bareSeconds += time.Since(start).Seconds()
	}
	ticks := float64(b.N * ticksPerTurn)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ticks/smallSeconds, "100k-ticks/s")
	b.ReportMetric(ticks/largeSeconds, "1m-ticks/s")
	b.ReportMetric(large.firstTick.Seconds(), "1m-first-tick-s")
	b.ReportMetric(large.peakBytes/1e6, "1m-peak-MB")
	b.ReportMetric(largeSeconds/bareSeconds, "1m/bare-loop")
	b.ReportMetric(largeSeconds/smallSeconds, "1m/100k-time")
	b.ReportMetric(large.peakBytes/small.peakBytes, "1m/100k-memory")
	b.ReportMetric(oneCoreSeconds/largeSeconds, "two-core-speedup")
}

// A bareLoop is the yardstick for crowd-1m: on one core, it moves a million points and sums two errors.
type bareLoop struct{ at, velocity, first, second []r2.Vec }

func newBareLoop() bareLoop {
	const n = 1_000_000
	l := bareLoop{make([]r2.Vec, n), make([]r2.Vec, n), make([]r2.Vec, n), make([]r2.Vec, n)}
	for i := range n {
		l.at[i], l.velocity[i] = r2.Vec{X: 1, Y: 1}, r2.Vec{X: 1, Y: float64(i % 7)}
		l.first[i], l.second[i] = r2.Vec{X: 1}, r2.Vec{Y: 1}
	}
	return l
}

func (l bareLoop) step(b *testing.B) {
	at, velocity, first, second, sum := l.at, l.velocity, l.first, l.second, 0.0
	for i := range at {
		at[i] = r2.Add(at[i], velocity[i])
		sum += math.Sqrt(r2.Norm2(r2.Sub(at[i], first[i]))) + math.Sqrt(r2.Norm2(r2.Sub(at[i], second[i])))
	}
	if !(sum > 0) {
		b.Fatal("nothing was summed")
	}
}

func BenchmarkBareLoop(b *testing.B) {
	l := newBareLoop()
	for b.Loop() {
		l.step(b)
	}
}
