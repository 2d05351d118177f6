package updates_test

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/servers"
	"github.com/throngsim/throng/internal/sim/updates"
)

// zone returns the changes that shrink mmo-10k to a share of its players, at the same density.
func zone(share float64, more ...scenario.Change) []scenario.Change {
	return append([]scenario.Change{
		scenario.Set("plan.scale", math.Sqrt(share)), scenario.Set("crowd.0.count", int(6000*share)),
		scenario.Set("crowd.1.count", int(3000*share)), scenario.Set("crowd.2.count", int(1000*share)),
	}, more...)
}

func runZone(t *testing.T, changes ...scenario.Change) *sim.Run {
	t.Helper()
	brief := []scenario.Change{scenario.Set("ticks", 50), scenario.Set("warmup_ticks", 10), scenario.Set("servers.period_seconds", 0.5)}
	brief = append(brief, scenario.Set("servers.starting_load", 0.95))
	r, err := sim.Complete(t.Context(), preset(t, "mmo-10k", zone(0.02, append(brief, changes...)...)...))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTheZonesDigestIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := runZone(t).Digest()
	runtime.GOMAXPROCS(5)
	if five := runZone(t).Digest(); one != five {
		t.Errorf("%s on one core, and %s on five", one, five)
	}
}

func TestABalancersMovesShowAsErrorAndItsServersShareTheBill(t *testing.T) {
	balancers := scenario.Set("servers.algorithms", "static,rcb")
	alone := runZone(t, scenario.Set("servers", "none")).Summary()[sim.Updates].Rows[0]
	for _, handoverMs := range []float64{0, 2000} {
		summary := runZone(t, balancers, scenario.Set("updates.handover_ms", handoverMs)).Summary()
		if got := summary[sim.Updates].Rows[0].Get(updates.DrawnError); got != alone.Get(updates.DrawnError) {
			t.Errorf("servers changed the scheduler's own error to %v", got)
		}
		for _, row := range summary[sim.Servers].Rows {
			ratio := row.Get(updates.HostedError) / alone.Get(updates.DrawnError)
			if suffers := handoverMs > 0 && row.Get(servers.MovedNet) > 0; suffers && !(ratio > 1.1) || !suffers && math.Abs(ratio-1) > 1e-9 {
				t.Errorf("%s moved %v with handovers of %v ms, and has %v times the error", row.Algorithm, row.Get(servers.MovedNet), handoverMs, ratio)
			}
			sum, most := 0.0, 0.0
			for server := range 8 {
				kbit := row.Get(updates.ServerBandwidth.Numbered(server))
				sum, most = sum+kbit, max(most, kbit)
			}
			if !(math.Abs(sum/alone.Get(updates.TotalBandwidth)-1) < 1e-9) || most != row.Get(updates.BusiestBandwidth) {
				t.Errorf("%s: the servers send %v kbit/s, and the clients get %v", row.Algorithm, sum, alone.Get(updates.TotalBandwidth))
			}
		}
		if moved := summary[sim.Servers].Row("rcb").Get(servers.MovedNet); !(moved > 0) {
			t.Fatal("nobody was moved")
		}
	}
}

// BenchmarkZone sets mmo-10k against itself on one core, and against a tenth of its players at the same
// density. They take turns, so that a busy moment falls on all alike.
func BenchmarkZone(b *testing.B) {
	const ticksPerTurn = 10
	// Shrinking the town would bring its walls nearer, so density is compared on open ground. The
	// balancers are left out, since their sample of clients would be a larger share of the small zone.
	open := func(share float64) []scenario.Change {
		return zone(share, scenario.Set("servers", "none"), scenario.Set("plan.source", "open"), scenario.Set("plan.scale", 0.25*math.Sqrt(share)))
	}
	small, large := launchPreset(b, "mmo-10k", open(0.1)...), launchPreset(b, "mmo-10k", open(1)...)
	var smallSeconds, largeSeconds, twoCoreSeconds, oneCoreSeconds float64
	for range b.N {
		smallSeconds += small.seconds(b, ticksPerTurn, 2)
		largeSeconds += large.seconds(b, ticksPerTurn, 2)
	}
	b.ReportMetric(largeSeconds/smallSeconds, "10k/1k-time")
	b.ReportMetric(large.peakBytes/small.peakBytes, "10k/1k-memory")
	small.run, large.run = nil, nil
	debug.FreeOSMemory()

	town := launchPreset(b, "mmo-10k")
	for range b.N {
		twoCoreSeconds += town.seconds(b, ticksPerTurn, 2)
		oneCoreSeconds += town.seconds(b, ticksPerTurn, 1)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N*ticksPerTurn)/twoCoreSeconds, "ticks/s")
	b.ReportMetric(oneCoreSeconds/twoCoreSeconds, "two-core-speedup")
	b.ReportMetric(max(town.peakBytes, heldBytes())/1e6, "peak-MB")
	b.ReportMetric(town.run.Updates.Summary().Shared.Get(updates.Visible), "in-view")
}
