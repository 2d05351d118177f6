package servers

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/balance"
)

// An outcome is what one iteration did to one rival's cluster.
type outcome struct {
	servers []Server
	flows   []Flow
	changed []int32 // the avatars whose owner is not the one they had before
	regions []int16
	// migrations is the balancer's own slice, which is good until its next iteration.
	migrations []balance.Migration

	moved, cascadeDepth int
	peak, peakBefore    float64
	sigmaDelta          float64
	responseMs          float64
	crossPairs          float64

	depth  []int       // by server: the longest chain of shedding that has reached it
	flowAt map[int]int // by pair of servers: its place in flows
}

// begin measures the servers before balancing.
func (o *outcome) begin(q *Question, owners []int32, b *border) {
	n := len(q.servers)
	*o = outcome{
		servers: zeroed(o.servers, n), depth: zeroed(o.depth, n),
		flows: o.flows[:0], changed: o.changed[:0], regions: o.regions[:0], flowAt: o.flowAt,
	}
	if clear(o.flowAt); o.flowAt == nil {
		o.flowAt = map[int]int{}
	}
	for i, owner := range owners {
		if owner != balance.None {
			o.servers[owner].Before += b.loadOf(&q.work, i)
			if q.servers[owner].Down {
				o.servers[owner].add(q.work.position[i])
			}
		}
	}
	for s, given := range q.servers {
		server := &o.servers[s]
		server.Lost, server.Capacity = given.Down, given.Capacity
		server.Before /= given.Capacity
		if given.Down {
			server.Avatars = 0
		} else {
			o.peakBefore = max(o.peakBefore, server.Before)
		}
	}
}

// count charges a migration to both its servers.
func (o *outcome) count(q *Question, m balance.Migration) {
	o.moved++
	for _, s := range [2]int{m.From, m.To} {
		if !q.servers[s].Down {
			o.servers[s].Migrating += q.settings.MigrationCost
		}
	}
	if m.Cause == balance.Overload {
		o.depth[m.To] = max(o.depth[m.To], o.depth[m.From]+1)
		o.cascadeDepth = max(o.cascadeDepth, o.depth[m.To])
	}
	pair := m.From*len(o.servers) + m.To
	at, known := o.flowAt[pair]
	if !known {
		at, o.flows = len(o.flows), append(o.flows, Flow{From: m.From, To: m.To})
		o.flowAt[pair] = at
	}
	o.flows[at].Avatars++
}

// finish measures the servers after balancing.
func (o *outcome) finish(q *Question, owners []int32, b *border) {
	for i, owner := range owners {
		o.servers[owner].After += b.loadOf(&q.work, i)
		o.servers[owner].add(q.work.position[i])
	}
	o.crossPairs = b.pairs
	var live, mean, waiting float64
	for s := range o.servers {
		if server := &o.servers[s]; !server.Lost {
			server.After = (server.After + server.Migrating) / server.Capacity
			server.Migrating /= server.Capacity
			o.peak = max(o.peak, server.After)
			live, mean = live+1, mean+server.After
			waiting += float64(server.Avatars) * max(server.After-1, 0)
		}
	}
	for _, server := range o.servers {
		if !server.Lost {
			o.sigmaDelta += 4 * 100 * math.Abs(server.After-mean/live)
		}
	}
	// Work past a server's capacity is still queued when the period ends, and its avatars wait for it.
	periodMs := 1000 * float64(q.periodTicks()) * q.world.TickSeconds
	o.responseMs = q.settings.BaseResponseMs + periodMs*waiting/float64(max(len(owners), 1))
}

// add counts an avatar, and draws the centre towards it.
func (s *Server) add(at r2.Vec) {
	s.Avatars++
	s.Centre = r2.Add(s.Centre, r2.Scale(1/float64(s.Avatars), r2.Sub(at, s.Centre)))
}

// mapRegions samples a regional balancer's ground, for the overlay.
func (o *outcome) mapRegions(b balance.Balancer, bounds r2.Box) {
	regional, ok := b.(balance.Regional)
	for cell := 0; ok && cell < RegionSide*RegionSide; cell++ {
		x, y := (float64(cell%RegionSide)+0.5)/RegionSide, (float64(cell/RegionSide)+0.5)/RegionSide
		at := r2.Add(bounds.Min, r2.Vec{X: x * bounds.Size().X, Y: y * bounds.Size().Y})
		o.regions = append(o.regions, int16(regional.ServerAt(at)))
	}
}

// totals are a rival's figures over the run.
type totals struct {
	firstTick, saturatedTick int // 0 until they come
	// These stop at the physical limit.
	moved, movedNet, cascadeDepth int
	crossPairs, pairs             float64
	// These cover every tick.
	ticks, saturatedTicks, movedTotal        int
	maxCPU                                   float64
	peak, peakBefore, sigmaDelta, responseMs float64
}

func (t *totals) addIteration(q *Question, o *outcome) {
	if t.firstTick == 0 {
		t.firstTick = q.world.Tick
	}
	if t.saturatedTick == 0 && o.peak >= 1 {
		t.saturatedTick = q.world.Tick
	}
	t.movedTotal += o.moved
	t.maxCPU = max(t.maxCPU, o.peak)
	if q.limitTick == 0 {
		t.moved += o.moved
		t.movedNet += len(o.changed)
		t.cascadeDepth = max(t.cascadeDepth, o.cascadeDepth)
		t.crossPairs += o.crossPairs
		t.pairs += q.work.pairs
	}
}

func (t *totals) addTick(o *outcome) {
	t.ticks++
	if o.peak >= 1 {
		t.saturatedTicks++
	}
	t.peak += o.peak
	t.peakBefore += o.peakBefore
	t.sigmaDelta += o.sigmaDelta
	t.responseMs += o.responseMs
}
