package world

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// A task is what an avatar is doing for its group's pattern.
type task uint8

const (
	wandering task = iota // to a random goal in its region
	circling              // to the next point of its circle
	gathering             // to its goal near a hot point
	waiting               // jittering about its goal
	playing               // as its entry in players says
)

const (
	// jitterSeconds is how long a waiting avatar takes over each shuffle.
	jitterSeconds = 2
	circleSteps   = 100
)

// begin starts an avatar's pattern from where it stands, choosing its task and goal.
func (c *crowd) begin(i int) {
	k, g := c.walker(i)
	k.hotPoint = noHotPoint
	k.aim(c.spot(i))
	switch {
	case g.Pattern == PatternPlayer:
		k.task = playing
		c.players[i] = newPlayer(&k.random)
	case g.Pattern == PatternCCP:
		k.task, k.phase = circling, uint8(k.random.IntN(circleSteps))
	case g.SeeksHotPoints() && c.regionOf(i) == c.Home:
		k.task = waiting
		c.followHotPoints(i, nil)
	default:
		k.task = wandering
	}
}

// nextLeg starts an avatar's next straight leg, after choosing a new goal if it stands on the old one.
func (c *crowd) nextLeg(i int) {
	k, g := c.walker(i)
	if k.task == playing {
		c.play(i)
		return
	}
	if c.Position[i] == k.goal {
		switch k.task {
		case wandering:
			c.wander(i)
		case circling:
			c.circle(i)
		default:
			k.task = waiting
		}
	}
	c.setSpeed(i, k.speed(g))
	if k.task == waiting {
		to, _ := c.router.Towards(c.spot(i), r2.Add(k.goal, inDisc(&k.random, g.jitter)))
		c.startLeg(i, to, jitterSeconds)
		return
	}
	to, _ := c.router.Next(c.spot(i), k.goalSpot(), k.gap(g)) // goals are always in the avatar's region
	c.startLeg(i, to, 0)
}

func (k *walker) speed(g *group) float64 {
	switch k.task {
	case circling:
		return g.circleRadius * length(r2.Sub(unitCircle[1], unitCircle[0])) * circleSteps / g.CircleSeconds
	case waiting:
		return min(g.speedAt(k.pace), 2*g.jitter/jitterSeconds)
	}
	return g.speedAt(k.pace)
}

func (c *crowd) wander(i int) {
	k, g := c.walker(i)
	k.aim(c.regions[c.regionOf(i)].draw(&k.random))
	if g.RedrawSpeed {
		k.pace = float32(k.random.Float64())
	}
}

// repath sends an avatar to a new goal by way of a random point nearby.
func (c *crowd) repath(i int) {
	k, g := c.walker(i)
	c.wander(i)
	c.setSpeed(i, k.speed(g))
	detour, _ := c.router.Towards(c.spot(i), r2.Add(c.Position[i], inDisc(&k.random, g.detour)))
	c.startLeg(i, detour, 0)
}

var unitCircle = func() (points [circleSteps]r2.Vec) {
	for i := range points {
		points[i].Y, points[i].X = math.Sincos(2 * math.Pi * float64(i) / circleSteps)
	}
	return points
}()

// circle aims an avatar at the next point of its circle that it can reach. With none, it wanders.
func (c *crowd) circle(i int) {
	k, g := c.walker(i)
	centre := r2.Sub(k.goal, r2.Scale(g.circleRadius, unitCircle[k.phase]))
	for range circleSteps - 1 {
		k.phase = (k.phase + 1) % circleSteps
		p := r2.Add(centre, r2.Scale(g.circleRadius, unitCircle[k.phase]))
		if t, ok := c.Mesh.LocateFrom(p, int(c.Triangle[i])); ok && c.Mesh.RegionOf(t) == c.regionOf(i) {
			k.aim(floorplan.Spot{At: p, Triangle: t})
			return
		}
	}
	k.task = wandering
	c.wander(i)
}
