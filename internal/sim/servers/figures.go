package servers

import (
	"github.com/throngsim/throng/internal/sim/figures"
)

// Glossary lists the figures below.
var Glossary figures.Glossary

// The question's figures.
var (
	LimitTick = Glossary.Declare(figures.Column{Key: "limit_tick", Label: "physical limit at tick",
		Help: "The physical limit: the first iteration whose total load fills the whole cluster"})
	SaturatedTick = Glossary.Declare(figures.Column{Key: "saturated_tick", Label: "saturated at",
		Help: "The first iteration that ends with a saturated server"})
	SaturatedShare = Glossary.Declare(figures.Column{Key: "saturated_share", Label: "time saturated", Unit: "share",
		Help: "The ticks that have a saturated server"})
	FirstTick = Glossary.Declare(figures.Column{Key: "first_tick",
		Help: "The tick of the balancer's first iteration"})
	MovedTotal = Glossary.Declare(figures.Column{Key: "moved_total", Label: "moved", Unit: "avatars",
		Help: "Every transfer of an avatar in the whole run"})
	Moved = Glossary.Declare(figures.Column{Key: "moved", Label: "moved before the limit", Unit: "avatars",
		Help: "The transfers before `limit_tick`; in `--csv`, those of the tick"})
	MovedNet = Glossary.Declare(figures.Column{Key: "moved_net", Label: "net of those", Unit: "avatars",
		Help: "The avatars that end an iteration with another owner"})
	PeriodMoved = Glossary.Declare(figures.Column{Key: "period_moved", Unit: "avatars",
		Help: "The latest iteration's `moved`, held until the next (`--csv` only)"})
	PeriodMovedNet = Glossary.Declare(figures.Column{Key: "period_moved_net", Unit: "avatars",
		Help: "The latest iteration's `moved_net`, held until the next (`--csv` only)"})
	MovedBound = Glossary.Declare(figures.Column{Key: "moved_lower_bound", Label: "fewest moves possible", Unit: "avatars",
		Help: "For each server, the most of its first avatars that any iteration forced out, heaviest first. No balancer avoids saturation with fewer moves."})
	CascadeDepth = Glossary.Declare(figures.Column{Key: "cascade_depth", Label: "cascade",
		Help: "The longest chain in which a server took load and then shed some"})
	CrossShare = Glossary.Declare(figures.Column{Key: "cross_share", Label: "pairs split", Unit: "share",
		Help: "The neighbour pairs that are on different servers"})
	MaxCPU = Glossary.Declare(figures.Column{Key: "max_cpu", Label: "peak load", Unit: "share",
		Help: "The highest load of any server after balancing, at any tick"})
	PeakCPU = Glossary.Declare(figures.Column{Key: "peak_cpu", Label: "busiest server, mean", Unit: "share",
		Help: "The load of the busiest server after balancing, which a summary averages over the ticks"})
	PeakCPUBefore = Glossary.Declare(figures.Column{Key: "peak_cpu_before", Label: "that before balancing", Unit: "share",
		Help: "The load of the busiest server before balancing"})
	CPU = Glossary.Declare(figures.Column{Key: "cpu_N", Unit: "share",
		Help: "The load of server N after balancing (`--csv` only)"})
	CPUBefore = Glossary.Declare(figures.Column{Key: "cpu_N_before", Unit: "share",
		Help: "The load of server N before balancing (`--csv` only)"})
	MeanCPU = Glossary.Declare(figures.Column{Key: "mean_cpu", Unit: "share",
		Help: "The load of the whole cluster (`--csv` only)"})
	SigmaDelta = Glossary.Declare(figures.Column{Key: "sigma_delta",
		Help: "The paper's Σδ, taken as 4 × Σ |load − mean load| in percentage points"})
	ResponseMs = Glossary.Declare(figures.Column{Key: "response_ms", Label: "response", Unit: "ms",
		Help: "The mean over avatars of `base_response_ms` + period × max(0, their server's load − 1), which is flat until saturation and then rises"})
	Capacity = Glossary.Declare(figures.Column{Key: "capacity", Label: "capacity",
		Help: "The capacity in force, whether given or derived"})
	PlayersPerServer = Glossary.Declare(figures.Column{Key: "players_per_server", Label: "players a server",
		Help: "That capacity as a number of avatars, each with the mean load that the crowd starts with"})
	AreaOfInterest = Glossary.Declare(figures.Column{Key: "area_of_interest", Label: "area of interest", Unit: "length",
		Help: "The radius in force, whether given or derived"})
	MeanPresence = Glossary.Declare(figures.Column{Key: "mean_presence", Unit: "avatars",
		Help: "The mean number of neighbours that an avatar has (`--csv` only)"})
)

type serverColumns struct{ before, after *figures.Column }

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
		q.columns = append(q.columns, serverColumns{CPUBefore.Numbered(s), CPU.Numbered(s)})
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
	if q.work.playerLoad == 0 && (q.iterations == 0 || q.settings.Capacity == nil) {
		capacity, radius = figures.None(), figures.None()
	}
	r.Shared.Add(LimitTick, tickOrNone(q.limitTick))
	r.Shared.Add(MovedBound, float64(q.bound.moves()))
	r.Shared.Add(Capacity, capacity)
	r.Shared.Add(PlayersPerServer, ratio(capacity, q.work.playerLoad))
	r.Shared.Add(AreaOfInterest, radius)
	for _, rival := range q.roster.Rivals {
		t, row := &rival.State.totals, r.AddRow(rival.Name)
		ticks := float64(t.ticks)
		row.Add(MovedTotal, float64(t.movedTotal))
		row.Add(Moved, float64(t.moved))
		row.Add(MovedNet, float64(t.movedNet))
		row.Add(CascadeDepth, float64(t.cascadeDepth))
		row.Add(CrossShare, ratio(t.crossPairs, t.pairs))
		row.Add(SaturatedTick, tickOrNone(t.saturatedTick))
		row.Add(SaturatedShare, ratio(float64(t.saturatedTicks), ticks))
		row.Add(MaxCPU, t.maxCPU)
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
