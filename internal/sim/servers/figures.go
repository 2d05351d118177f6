package servers

import (
	"fmt"

	"github.com/throngsim/throng/internal/sim/figures"
)

// The figures that graphs and experiments ask for by name. The docs define them all.
var (
	PeakCPU       = &figures.Column{Key: "peak_cpu", Label: "peak load", Unit: "share"}
	PeakCPUBefore = &figures.Column{Key: "peak_cpu_before", Label: "before balancing", Unit: "share"}
	MeanCPU       = &figures.Column{Key: "mean_cpu", Unit: "share"}
	SigmaDelta    = &figures.Column{Key: "sigma_delta"}
	ResponseMs    = &figures.Column{Key: "response_ms", Label: "response", Unit: "ms"}
	CrossShare    = &figures.Column{Key: "cross_share", Label: "pairs split", Unit: "share"}
	CascadeDepth  = &figures.Column{Key: "cascade_depth", Label: "cascade"}

	Moved    = &figures.Column{Key: "moved", Label: "moved", Unit: "avatars"}
	MovedNet = &figures.Column{Key: "moved_net", Label: "net", Unit: "avatars"}
	// PeriodMoved and PeriodMovedNet hold the latest iteration's moves until the next.
	PeriodMoved    = &figures.Column{Key: "period_moved", Unit: "avatars"}
	PeriodMovedNet = &figures.Column{Key: "period_moved_net", Unit: "avatars"}
	MovedBound     = &figures.Column{Key: "moved_lower_bound", Label: "fewest moves possible", Unit: "avatars"}

	LimitTick      = &figures.Column{Key: "limit_tick", Label: "physical limit at tick"}
	SaturatedTick  = &figures.Column{Key: "saturated_tick", Label: "saturated at"}
	SaturatedShare = &figures.Column{Key: "saturated_share", Label: "time saturated", Unit: "share"}
	FirstTick      = &figures.Column{Key: "first_tick"}

	Capacity       = &figures.Column{Key: "capacity", Label: "capacity"}
	AreaOfInterest = &figures.Column{Key: "area_of_interest", Label: "area of interest", Unit: "length"}
	MeanPresence   = &figures.Column{Key: "mean_presence", Unit: "avatars"}
)

type serverColumns struct{ before, after *figures.Column }

// CPUKey is the key of a server's load after balancing; with "_before" on the end, before it.
func CPUKey(server int) string { return fmt.Sprintf("cpu_%d", server) }

// Tick returns the figures of the latest tick. Between iterations nothing moves, and the loads are
// those last measured. The report is overwritten by the next call.
func (q *Question) Tick() *figures.Report {
	r := &q.report
	r.Reset()
	if q.iterations == 0 {
		return r
	}
	r.Shared.Add(MeanCPU, q.meanCPU)
	r.Shared.Add(MeanPresence, ratio(2*q.work.pairs, float64(len(q.work.avatars))))
	r.Shared.Add(MovedBound, float64(q.bound.moves()))
	fresh := 0.0
	if q.lastTick == q.world.Tick {
		fresh = 1
	}
	for _, rival := range q.roster.Rivals {
		o, row := &rival.State.now, r.AddRow(rival.Name)
		row.Add(PeakCPU, o.peak)
		row.Add(PeakCPUBefore, o.peakBefore)
		row.Add(SigmaDelta, o.sigmaDelta)
		row.Add(ResponseMs, o.responseMs)
		row.Add(Moved, fresh*float64(o.moved))
		row.Add(MovedNet, fresh*float64(len(o.changed)))
		row.Add(PeriodMoved, float64(o.moved))
		row.Add(PeriodMovedNet, float64(len(o.changed)))
		row.Add(CascadeDepth, float64(o.cascadeDepth))
		row.Add(CrossShare, ratio(o.crossPairs, q.work.pairs))
		q.addServers(row, o.servers)
	}
	return r
}

func (q *Question) addServers(row *figures.Row, servers []Server) {
	for s := len(q.columns); s < len(servers); s++ {
		q.columns = append(q.columns, serverColumns{
			&figures.Column{Key: CPUKey(s) + "_before", Unit: "share"}, &figures.Column{Key: CPUKey(s), Unit: "share"},
		})
	}
	for s, server := range servers {
		if server.Lost {
			server.Before, server.After = figures.None(), figures.None()
		}
		row.Add(q.columns[s].before, server.Before)
		row.Add(q.columns[s].after, server.After)
	}
}

// Summary returns the figures of the run so far.
func (q *Question) Summary() *figures.Report {
	r := new(figures.Report)
	capacity, radius := q.work.capacity, q.work.radius
	if q.iterations == 0 || q.work.autoCapacity == 0 && q.settings.Capacity == nil {
		capacity, radius = figures.None(), figures.None()
	}
	r.Shared.Add(LimitTick, tickOrNone(q.limitTick))
	r.Shared.Add(MovedBound, float64(q.bound.moves()))
	r.Shared.Add(Capacity, capacity)
	r.Shared.Add(AreaOfInterest, radius)
	for _, rival := range q.roster.Rivals {
		t, row := &rival.State.totals, r.AddRow(rival.Name)
		ticks := float64(t.ticks)
		row.Add(Moved, float64(t.moved))
		row.Add(MovedNet, float64(t.movedNet))
		row.Add(CascadeDepth, float64(t.cascadeDepth))
		row.Add(CrossShare, ratio(t.crossPairs, t.pairs))
		row.Add(SaturatedTick, tickOrNone(t.saturatedTick))
		row.Add(SaturatedShare, ratio(float64(t.saturatedTicks), ticks))
		row.Add(PeakCPU, ratio(t.peak, ticks))
		row.Add(PeakCPUBefore, ratio(t.peakBefore, ticks))
		row.Add(SigmaDelta, ratio(t.sigmaDelta, ticks))
		row.Add(ResponseMs, ratio(t.responseMs, ticks))
		row.Add(FirstTick, tickOrNone(t.firstTick))
	}
	return r
}

func ratio(part, whole float64) float64 {
	if whole == 0 {
		return figures.None()
	}
	return part / whole
}

func tickOrNone(tick int) float64 {
	if tick == 0 {
		return figures.None()
	}
	return float64(tick)
}
