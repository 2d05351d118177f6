package servers

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/sim/catalog"
)

// RegionSide is the number of samples along each side of [Rival.Regions].
const RegionSide = 100

// A Snapshot is what the Servers view draws. Nothing changes it, and the ticks of one period share
// one unless avatars join or leave.
type Snapshot struct {
	// Tick is that of the latest iteration, and PeriodTicks the ticks from one to the next.
	Tick, PeriodTicks int
	Trigger, Target   float64
	// Radius and Capacity are the area of interest and the usual capacity, given or derived.
	Radius, Capacity float64
	MeanCPU          float64
	// Load is indexed by avatar. It may be short, and is negative for one not yet measured.
	Load   []float32
	Rivals []Rival

	sharedBy int
}

// A Rival is one balancer's cluster after the latest iteration.
type Rival struct {
	catalog.Info
	// Owner is indexed by avatar. It may be short, and holds balance.None for one that is absent.
	Owner   []int16
	Servers []Server
	Flows   []Flow
	// Changed lists the avatars whose owner the iteration changed. Moved counts every transfer.
	Changed             []int32
	Moved, CascadeDepth int
	// Hops has the first of the HopCount steps in which the iteration made its moves.
	Hops     []Hop
	HopCount int
	// Regions holds the owners of the mesh's bounds, row by row, if the balancer divides the ground.
	Regions []int16
}

// A Server is one server's state. Its loads are shares of its capacity.
type Server struct {
	Lost     bool
	Capacity float64
	// After includes Migrating, the cost of the iteration's migrations.
	Before, After, Migrating float64
	Avatars                  int
	Centre                   r2.Vec // of mass; that of a server just lost is where its avatars were
}

// A Flow is the migrations of one iteration from one server to another.
type Flow struct{ From, To, Avatars int }

// Snapshot returns a picture of the clusters, or nil before the first iteration. It changes no result.
func (q *Question) Snapshot() *Snapshot {
	if q.iterations == 0 || q.picture != nil {
		return q.picture
	}
	s := &Snapshot{
		Tick: q.lastTick, PeriodTicks: q.periodTicks(), Trigger: q.settings.Trigger, Target: q.settings.Target,
		Radius: q.work.radius, Capacity: q.work.capacity, MeanCPU: q.meanCPU, Load: slices.Clone(q.work.past[0]),
		sharedBy: 1,
	}
	if q.lastTick == q.world.Tick && len(q.world.Joined)+len(q.world.Left) == 0 {
		s.sharedBy = s.PeriodTicks
	}
	for _, rival := range q.roster.Rivals {
		s.Rivals = append(s.Rivals, rival.State.picture(q, rival.Info))
	}
	q.picture = s
	return s
}

func (c *cluster) picture(q *Question, info catalog.Info) Rival {
	o := &c.now
	r := Rival{
		Info: info, Owner: make([]int16, len(c.records)), Servers: slices.Clone(o.servers),
		Flows: slices.Clone(o.flows), Changed: slices.Clone(o.changed), Regions: slices.Clone(o.regions),
		Moved: o.moved, CascadeDepth: o.cascadeDepth,
	}
	r.Hops, r.HopCount = hopsOf(q, o.servers, o.migrations)
	for len(r.Servers) > q.settings.Count && r.Servers[len(r.Servers)-1].Lost {
		r.Servers = r.Servers[:len(r.Servers)-1]
	}
	for avatar := range c.records {
		r.Owner[avatar] = c.records[avatar].owner
	}
	return r
}

// Rival returns the named balancer's cluster, or nil. The snapshot may be nil.
func (s *Snapshot) Rival(name string) *Rival {
	for i := 0; s != nil && i < len(s.Rivals); i++ {
		if s.Rivals[i].Name == name {
			return &s.Rivals[i]
		}
	}
	return nil
}

// Bytes returns one tick's share of the memory that the snapshot holds. The snapshot may be nil.
func (s *Snapshot) Bytes() int {
	if s == nil {
		return 0
	}
	const perRival, perServer, perFlow = 256, 64, 24
	total := 4 * len(s.Load)
	for _, r := range s.Rivals {
		total += perRival + 2*len(r.Owner) + perServer*len(r.Servers) + perFlow*len(r.Flows) + 4*len(r.Changed) + 2*len(r.Regions)
		for _, hop := range r.Hops {
			total += perFlow*len(hop.Flows) + 8*(len(hop.Moves)+len(hop.Loads))
		}
	}
	return total / s.sharedBy
}
