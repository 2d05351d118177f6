package sim

import (
	"testing"

	"github.com/throngsim/throng/internal/fixture"
)

// BenchmarkDefaultScenario runs the whole of it, with all three questions, its rush and its voice solves.
func BenchmarkDefaultScenario(b *testing.B) {
	s, ticks := open(b, "default"), 0
	for b.Loop() {
		ticks += complete(b, s).Tick() + s.WarmupTicks
	}
	b.ReportMetric(float64(ticks)/b.Elapsed().Seconds(), "ticks/s")
}

// BenchmarkOpenAcrosstheCape goes from the file to the first measured tick of 10,000 avatars, warm-up included.
func BenchmarkOpenAcrosstheCape(b *testing.B) {
	path := fixture.Path(b, "movingai/AcrosstheCape.map")
	for b.Loop() {
		if r := complete(b, open(b, path, "ticks=1")); r.World.Count() != 10_000 {
			b.Fatalf("%d avatars", r.World.Count())
		}
	}
}
