package world

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/rng"
)

// A player is the state of an avatar whose pattern is player. It lives in bouts, each of one gait,
// and a bout is made of legs of a fraction of a second.
type player struct {
	gait        gait
	boutSeconds float64 // what will remain of the bout after the present leg
	speedShare  float64 // of its sprint
	yaw         float64
	veer        float64 // the angle between its legs and its route; its sign is the side that it strafes to
	deadSeconds float64 // until it respawns, while it is absent
}

type gait uint8

const (
	standing gait = iota
	strafing      // to and fro across the way that it faces, as when peeking round a corner
	creeping
	walking
	sprinting
	gaits
)

// bouts is fitted to a professional round of Counter-Strike 2, sampled 8 times a second: its share
// of motionless samples, its speeds and its rates of turning. A bout's length is log-normal.
var bouts = [gaits]struct {
	chance, medianSeconds, spread float64
	speedShare                    [2]float64
}{
	standing:  {0.33, 0.54, 1.5, [2]float64{}},
	strafing:  {0.21, 0.95, 0.7, [2]float64{0.05, 0.5}},
	creeping:  {0.12, 0.6, 0.7, [2]float64{0.05, 0.4}},
	walking:   {0.21, 1.15, 0.8, [2]float64{0.4, 0.62}},
	sprinting: {0.13, 1.1, 0.9, [2]float64{0.85, 1}},
}

// These are fitted with the bouts.
const (
	longestBoutSeconds = 20
	legSeconds         = 0.125
	veerRadians        = 0.3 // the most that the veer changes from one leg to the next
	veerMemory         = 0.8
	reversalChance     = 0.6 // for each leg of a strafe
	glanceRadians      = 1.0
)

// sprintSpeed is that of the same round, in metres a second.
var sprintSpeed = [2]float64{5.6, 6.4}

// withUsualSpeed gives players whose speed was left out a sprint in place of the default stroll.
func (g Group) withUsualSpeed() Group {
	if g.Pattern == PatternPlayer && g.Speed == strollSpeed && !g.WholeSpeeds {
		g.Speed = sprintSpeed
	}
	return g
}

func newPlayer(random *rng.Stream) player { return player{yaw: random.Between(-math.Pi, math.Pi)} }

func (p *player) beginBout(random *rng.Stream) {
	draw := random.Float64()
	for p.gait = standing; p.gait < sprinting && draw >= bouts[p.gait].chance; p.gait++ {
		draw -= bouts[p.gait].chance
	}
	b := bouts[p.gait]
	normal := math.Sqrt(-2*math.Log(1-random.Float64())) * math.Cos(2*math.Pi*random.Float64())
	p.boutSeconds = min(max(b.medianSeconds*math.Exp(b.spread*normal), legSeconds), longestBoutSeconds)
	p.speedShare = random.Between(b.speedShare[0], b.speedShare[1])
	if p.gait == standing {
		p.yaw += random.Between(-glanceRadians, glanceRadians)
	}
}

// play starts a player's next leg.
func (c *crowd) play(i int) {
	k, g := c.walker(i)
	p := &c.players[i]
	if p.boutSeconds <= 0 {
		p.beginBout(&k.random)
	}
	speed := p.speedShare * g.speedAt(k.pace)
	c.setSpeed(i, speed)
	if speed == 0 {
		c.stand(i, p.boutSeconds)
		p.boutSeconds = 0
		return
	}
	seconds := legSeconds * k.random.Between(0.5, 1.5)
	p.boutSeconds -= seconds
	if p.gait == strafing {
		if k.random.Float64() < reversalChance {
			p.veer = -p.veer
		}
		to, _ := c.router.Towards(c.spot(i), c.ahead(i, p.yaw+math.Copysign(math.Pi/2, p.veer), speed*seconds))
		c.startLeg(i, to, seconds)
		return
	}
	c.startLeg(i, c.weave(i, speed*seconds), 0)
}

// weave returns the end of a leg that follows a player's route loosely, and exactly near a corner.
func (c *crowd) weave(i int, distance float64) floorplan.Spot {
	k, g := c.walker(i)
	p := &c.players[i]
	if c.Position[i] == k.goal {
		c.wander(i)
	}
	corner, _ := c.router.Next(c.spot(i), k.goalSpot(), k.gap(g)) // goals are always in the avatar's region
	way := r2.Sub(corner.At, c.Position[i])
	p.veer = veerMemory*p.veer + k.random.Between(-veerRadians, veerRadians)
	p.yaw = heading(way) + p.veer
	if length(way) <= distance {
		return corner
	}
	if to, reached := c.router.Towards(c.spot(i), c.ahead(i, p.yaw, distance)); reached {
		return to
	}
	if to, reached := c.router.Towards(c.spot(i), c.ahead(i, heading(way), distance)); reached {
		return to
	}
	return corner
}

func (c *crowd) ahead(i int, radians, distance float64) r2.Vec {
	sin, cos := math.Sincos(radians)
	return r2.Add(c.Position[i], r2.Vec{X: distance * cos, Y: distance * sin})
}

// stand keeps an avatar where it is for a time.
func (c *crowd) stand(i int, seconds float64) {
	k := &c.walkers[i]
	k.waypoint, k.waypointTriangle = c.Position[i], c.Triangle[i]
	k.beyond = atWaypoint
	c.setVelocity(i, r2.Vec{})
	c.undisturbed[i] = seconds
}

// dieAndRespawn gives each living player of a group the same chance of dying in a tick.
func (c *crowd) dieAndRespawn(g *group) {
	chance := -math.Expm1(-c.TickSeconds / g.LifeSeconds)
	for ordinal, member := range g.members[:g.Count] {
		i := int(member)
		p := &c.players[i]
		switch {
		case c.marks[i]&joined != 0: // it cannot also leave in this tick
		case !c.Present[i]:
			p.deadSeconds -= c.TickSeconds
			if p.deadSeconds <= 0 {
				c.setPresent(i, true)
				c.jump(i, c.startOf(g, ordinal))
			}
		case g.LifeSeconds == 0 || c.walkers[i].random.Float64() >= chance:
		case g.RespawnSeconds == 0:
			c.jump(i, c.startOf(g, ordinal))
		default:
			p.deadSeconds = g.RespawnSeconds
			c.setPresent(i, false)
			c.halt(i)
		}
	}
}
