package world

import (
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/prefetch"
	"github.com/throngsim/throng/internal/rng"
)

const (
	// A chunk is what one goroutine takes at a time. Routing costs far more than a step does.
	avatarsPerChunk = 4096
	routesPerChunk  = 256
	// maxLegsPerTick bounds the work of a tick at any speed.
	maxLegsPerTick = 256
)

// A walker is the private state of an avatar. Its route is not stored: it knows its goal and the
// waypoint that ends its present straight leg, and asks the router for the next on arrival.
type walker struct {
	goal, waypoint                 r2.Vec
	legSeconds                     float64 // what remains of the leg once the undisturbed time is up
	random                         rng.Stream
	goalTriangle, waypointTriangle int32
	beyond                         int32   // the triangle entered when the undisturbed time is up, or atWaypoint
	pace, lane                     float32 // its place in the group's ranges of speed and of gap at corners
	group                          uint8
	task                           task
	hotPoint                       uint8 // the one that drew it, or noHotPoint
	phase                          uint8 // how many steps round its circle the goal is
}

const atWaypoint = -1

func newWalker(group int, random rng.Stream) walker {
	pace, lane := random.Float64(), random.Between(0.1, 1)
	return walker{group: uint8(group), pace: float32(pace), lane: float32(lane), random: random}
}

func (k *walker) goalSpot() floorplan.Spot {
	return floorplan.Spot{At: k.goal, Triangle: int(k.goalTriangle)}
}

func (k *walker) aim(goal floorplan.Spot) { k.goal, k.goalTriangle = goal.At, int32(goal.Triangle) }

func (k *walker) gap(g *group) float64 { return float64(k.lane) * g.cornerGap }

// stepping is what the parallel loops of a step share, kept so that a step allocates nothing.
type stepping struct {
	loop                   par.Loop
	walkChunk, repathChunk func(chunk, lo, hi int)
	repathing              *group
	cutShort               atomic.Bool
}

func (c *crowd) step() {
	if c.pending != nil {
		c.apply(*c.pending)
		c.pending = nil
	}
	for i := range c.groups {
		switch g := &c.groups[i]; {
		case g.Pattern == PatternPlayer:
			c.dieAndRespawn(g)
		case g.RepathTicks > 0 && g.Pattern == PatternRandom:
			c.repathing = g
			c.loop.Run(par.Chunks(g.Count, g.RepathTicks), routesPerChunk, c.repathChunk)
		}
	}
	c.loop.Run(len(c.walkers), avatarsPerChunk, c.walkChunk)
	if c.cutShort.Swap(false) {
		c.Warn("some avatars are too fast for this plan and stop short in each tick; lower the speed or tick_seconds")
	}
}

// repathDue gives a new route to one member in each run of RepathTicks members.
func (c *crowd) repathDue(_, lo, hi int) {
	g := c.repathing
	turn := (c.Tick%g.RepathTicks + g.RepathTicks) % g.RepathTicks
	for run := lo; run < hi; run++ {
		if ordinal := run*g.RepathTicks + turn; ordinal < g.Count {
			c.repath(int(g.members[ordinal]))
		}
	}
}

// walkAll first moves those who meet nothing, which gives the state of the others time to load.
func (c *crowd) walkAll(_, lo, hi int) {
	const batch = 256
	seconds := c.TickSeconds
	for ; lo < hi; lo += batch {
		end := min(lo+batch, hi)
		position, velocity := c.Position[lo:end], c.Velocity[lo:end]
		undisturbed := c.undisturbed[lo:end]
		disturbed := make([]int, 0, batch)
		for i, free := range undisturbed {
			if free < seconds {
				prefetch.Whole(&c.walkers[lo+i])
				prefetch.Three(&c.Speed[lo+i], &c.Triangle[lo+i], &c.marks[lo+i])
				disturbed = append(disturbed, lo+i)
				continue
			}
			undisturbed[i] = free - seconds
			position[i] = r2.Add(position[i], r2.Scale(seconds, velocity[i]))
		}
		for _, i := range disturbed {
			c.walk(i, seconds)
		}
	}
}

// walk moves an avatar through each edge and waypoint that it meets in the given time.
func (c *crowd) walk(i int, seconds float64) {
	k := &c.walkers[i]
	for legs := 0; c.undisturbed[i] < seconds; {
		seconds -= c.undisturbed[i]
		if k.beyond != atWaypoint {
			c.glide(i, c.undisturbed[i])
			c.Triangle[i] = k.beyond
			c.lookAhead(i)
			continue
		}
		c.Position[i], c.Triangle[i] = k.waypoint, k.waypointTriangle
		c.nextLeg(i)
		legs++
		if legs == maxLegsPerTick {
			c.cutShort.Store(true)
			return
		}
	}
	c.glide(i, seconds)
}

func (c *crowd) glide(i int, seconds float64) {
	c.Position[i] = r2.Add(c.Position[i], r2.Scale(seconds, c.Velocity[i]))
	c.undisturbed[i] -= seconds
}

// startLeg sends an avatar straight to a waypoint, taking at least the given time.
func (c *crowd) startLeg(i int, to floorplan.Spot, leastSeconds float64) {
	k, line := &c.walkers[i], r2.Sub(to.At, c.Position[i])
	k.waypoint, k.waypointTriangle = to.At, int32(to.Triangle)
	k.legSeconds = max(length(line)/c.Speed[i], leastSeconds)
	if !(k.legSeconds < math.MaxFloat64) { // it has no speed
		c.halt(i)
		return
	}
	if k.legSeconds > 0 {
		c.setVelocity(i, r2.Vec{X: line.X / k.legSeconds, Y: line.Y / k.legSeconds})
	}
	c.lookAhead(i)
}

// lookAhead finds what an avatar meets next: the edge of its triangle, or its waypoint.
func (c *crowd) lookAhead(i int) {
	k := &c.walkers[i]
	c.undisturbed[i], k.beyond = k.legSeconds, atWaypoint
	if c.Triangle[i] == k.waypointTriangle {
		return
	}
	after, beyond := c.router.Exit(c.spot(i), c.Velocity[i])
	switch {
	case after >= k.legSeconds:
	case beyond >= 0:
		c.undisturbed[i], k.beyond = after, int32(beyond)
		k.legSeconds -= after
	default: // a leg that grazes a wall can meet it by rounding; step clear and route again
		c.startLeg(i, offEdges(c.Mesh, c.spot(i)), 0)
	}
}

// halt stops an avatar until it is given a new leg.
func (c *crowd) halt(i int) {
	c.setVelocity(i, r2.Vec{})
	c.undisturbed[i] = math.Inf(1)
}

func (c *crowd) walker(i int) (*walker, *group) {
	k := &c.walkers[i]
	return k, &c.groups[k.group]
}

func (c *crowd) spot(i int) floorplan.Spot {
	return floorplan.Spot{At: c.Position[i], Triangle: int(c.Triangle[i])}
}

func (c *crowd) place(i int, s floorplan.Spot) {
	c.Position[i], c.Triangle[i] = s.At, int32(s.Triangle)
}

func (c *crowd) regionOf(i int) int { return c.Mesh.RegionOf(int(c.Triangle[i])) }
