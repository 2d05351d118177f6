package servers

import (
	"slices"

	"github.com/throngsim/throng/balance"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/catalog"
)

// The ends of the ranges of servers.count and servers.starting_load.
const (
	MaxServers        = 1000
	LeastStartingLoad = 1e-12
	MostStartingLoad  = 1e12
)

// FewestPlayers is the least that a server holds when its size follows from starting_load.
const FewestPlayers = 5

// Settings is the [servers] section of a scenario.
type Settings struct {
	catalog.Choice

	Count            int       `key:"count" label:"Servers" unit:"servers" range:"1..1000" slider:"1..24" group:"Servers" help:"How many servers there are, numbered from 0; raising it during a run adds empty ones."`
	PlayersPerServer *float64  `key:"players_per_server" label:"Each holds" unit:"players" range:"0.001..1e9" slider:"10..10000 log" group:"Servers" auto:"from capacity or starting_load" help:"How many avatars fill a server, at the mean load that the crowd starts with."`
	Capacity         *float64  `key:"capacity" label:"Capacity" range:"1e-6..1e18" slider:"1000..1000000 log" group:"Servers" auto:"from players_per_server or starting_load" help:"The load at which a server's processor is full, in place of players_per_server."`
	StartingLoad     float64   `key:"starting_load" unit:"share" range:"1e-12..1e12" help:"With neither of those, the share of the cluster as written that the crowd as written takes up at first, or a trace at its fullest."`
	Sizes            []float64 `key:"sizes" range:"0.001..1000" help:"Each server's capacity as a multiple of the usual one; servers past the end of the list have 1."`
	Lost             []int     `key:"lost" range:"0..999" help:"The numbers of the servers that are out of service."`
	Trigger          float64   `key:"trigger" label:"Trigger at" unit:"share" range:"0.01..1" slider:"0.5..1" group:"Servers" help:"The processor load at which a server starts to shed avatars; lean has its own ceiling."`
	Target           float64   `key:"target" label:"Shed down to" unit:"share" range:"0.01..1" slider:"0.5..1" group:"Servers" help:"The processor load at which it stops."`

	PeriodSeconds float64 `key:"period_seconds" label:"Balance every" unit:"s" range:">0..1e6" slider:"0.1..10 log" group:"Servers" help:"The time between iterations of measuring and balancing, rounded to whole ticks."`

	AreaOfInterest *float64 `key:"area_of_interest" label:"Area of interest" unit:"length" range:"1e-9..1e12" slider:"0.5..100 log" group:"Workload" auto:"from the crowd's starting density" help:"The radius within which avatars hear of each other's moves."`
	BaseLoad       float64  `key:"base_load" range:"0..1e6" help:"The load of an avatar with no neighbours; each neighbour adds 1."`
	MigrationCost  float64  `key:"migration_cost" label:"Migration cost" range:"0..1e6" slider:"0..50" group:"Workload" help:"The load that moving one avatar adds to each of its two servers in that iteration."`
	MirrorCost     float64  `key:"mirror_cost" label:"Mirror cost" range:"0..1e6" slider:"0..2" group:"Workload" help:"The load that two neighbours on different servers add to each of those servers."`
	BaseResponseMs float64  `key:"base_response_ms" unit:"ms" range:"0..1e6" help:"The response time of a server that is not full."`

	Noise       float64 `key:"noise" label:"Noise" unit:"share" range:"0..1" slider:"0..0.2" group:"Readings" help:"The standard deviation of the error in each server's load reading."`
	LatePeriods int     `key:"late_periods" label:"Late by" unit:"periods" range:"0..100" slider:"0..10" group:"Readings" help:"How many iterations old the loads are when the balancers see them."`
}

// Defaults returns the settings of a [servers] section that has no keys.
func Defaults(c catalog.List[balance.Balancer]) Settings {
	return Settings{
		Choice: c.Choose("fgalb", "alb", "arps", "heaviest", "lean"),
		Count:  9, StartingLoad: 0.5, Trigger: 0.95, Target: 0.90, PeriodSeconds: 2,
		BaseLoad: 5, MigrationCost: 3, BaseResponseMs: 100,
	}
}

// Validate checks the rules that span keys.
func (s Settings) Validate() error {
	if s.Capacity != nil && s.PlayersPerServer != nil {
		return param.Errorf("players_per_server", "this and capacity both give a server's size; keep one")
	}
	if s.Target > s.Trigger {
		return param.Errorf("target", "servers cannot shed down to %s when they start at %s; lower the target or raise the trigger",
			human.Percent(s.Target), human.Percent(s.Trigger))
	}
	if len(s.Sizes) > MaxServers || len(s.Lost) > MaxServers {
		return param.Errorf("sizes", "sizes and lost may list at most %d servers", MaxServers)
	}
	for _, server := range s.Lost {
		if server >= s.Count {
			return param.Errorf("lost", "there is no server %d; they are numbered from 0 to %d", server, s.Count-1)
		}
	}
	for server := range s.Count {
		if s.live(server) {
			return nil
		}
	}
	return param.Errorf("lost", "at least one server must stay in service")
}

func (s Settings) live(server int) bool { return server < s.Count && !slices.Contains(s.Lost, server) }

func (s Settings) size(server int) float64 {
	if server < len(s.Sizes) {
		return s.Sizes[server]
	}
	return 1
}

// TotalSize is the sum of the servers' sizes, the lost ones included.
func (s Settings) TotalSize() (total float64) {
	for server := range s.Count {
		total += s.size(server)
	}
	return total
}
