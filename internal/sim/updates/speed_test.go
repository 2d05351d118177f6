package updates_test

import (
	"runtime"
	"testing"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// benchmarkTicks times whole ticks after the warm-up: movement, scheduling, measuring and the digest.
func benchmarkTicks(b *testing.B, name string, changes ...scenario.Change) {
	r, err := sim.New(b.Context(), preset(b, name, changes...))
	if err == nil {
		err = r.RunTo(b.Context(), 0, nil)
	}
	b.ReportAllocs()
	for err == nil && b.Loop() {
		err = r.Step(b.Context())
	}
	if err != nil {
		b.Fatal(err)
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	runtime.KeepAlive(r)
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "ticks/s")
	b.ReportMetric(float64(memory.HeapAlloc)/1e6, "live-MB")
}

func BenchmarkPreset(b *testing.B) {
	for _, name := range []string{"prr-1", "prr-4", "prr-5", "crowd-100k", "crowd-1m", "default", "match", "mmo-10k"} {
		b.Run(name, func(b *testing.B) { benchmarkTicks(b, name) })
	}
}

// BenchmarkCulledWheel includes finding who came into view, on which the wheel relies.
func BenchmarkCulledWheel(b *testing.B) { benchmarkTicks(b, "prr-4", rivals("wheel")) }

func Benchmark100Clients(b *testing.B) {
	for _, scheduler := range []string{"prr", "wheel"} {
		changes := []scenario.Change{rivals(scheduler), scenario.Set("updates.clients", 100), scenario.Set("warmup_ticks", 30)}
		b.Run(scheduler+"/seeing-all", func(b *testing.B) { benchmarkTicks(b, "prr-1", changes...) })
		b.Run(scheduler+"/culled", func(b *testing.B) { benchmarkTicks(b, "prr-4", changes...) })
		b.Run(scheduler+"/following", func(b *testing.B) {
			benchmarkTicks(b, "prr-4", append(changes, scenario.Set("updates.follow", true))...)
		})
	}
}
