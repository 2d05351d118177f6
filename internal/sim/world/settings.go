package world

import (
	"cmp"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/world/trace"
)

// Limits on a crowd.
const (
	MaxAvatars   = 10_000_000
	MaxGroups    = 250
	MaxHotPoints = 250
)

// Settings is the part of a scenario that says who moves, and how.
type Settings struct {
	Crowd     []Group  `key:"crowd" help:"The groups of avatars, one table each."`
	HotPoints []r2.Vec `key:"hot_points" unit:"length" help:"The places that draw groups whose pattern is hpa or hpn. With none listed there are three, spread over the plan."`
	Trace     *Trace   `key:"trace" auto:"the crowd is simulated" help:"Recorded movement, which takes the place of the crowd."`
}

// Trace names a file of recorded movement and says how to read it.
type Trace = trace.Settings

// DefaultTrace returns the settings of a trace that has only its source to be filled in.
func DefaultTrace() Trace { return trace.DefaultSettings() }

// The patterns of movement. Those with initials are those of Morillo, Orduña, Fernández and Duato.
const (
	PatternRandom = "random" // to one random destination after another
	PatternPlayer = "player" // as in a shooter: stopping, sprinting, strafing and respawning
	PatternCCP    = "ccp"    // changing circular pattern
	PatternHPA    = "hpa"    // hot points, all
	PatternHPN    = "hpn"    // hot points, near
)

// The ways in which a group is spread out at the start.
const (
	StartUniform   = "uniform"
	StartGrid      = "grid"
	StartSkewed    = "skewed"
	StartClustered = "clustered"
)

// A Group is avatars that move alike. A plan's size is the side of a square as large as its bounds.
type Group struct {
	Name    string     `key:"name" help:"What the window calls the group; its number if left out."`
	Count   int        `key:"count" label:"Avatars" unit:"avatars" range:"0..1e7" slider:"1..100000 log" group:"Crowd" help:"How many avatars the group has."`
	Speed   [2]float64 `key:"speed" label:"Speed" unit:"length/s" range:"0..1e9" slider:"0.01..100 log" group:"Crowd" help:"The least and greatest speed; each avatar draws its own between them. A player sprints at it, and at 5.6 to 6.4 if it is left out."`
	Pattern string     `key:"pattern" label:"Movement" choices:"random|player|ccp|hpa|hpn" group:"Crowd" help:"Random destinations, a shooter's players, circles (ccp), everyone to the nearest hot point (hpa), or only those near one (hpn)."`
	Start   string     `key:"start" label:"Start" choices:"uniform|grid|skewed|clustered" group:"Crowd" help:"How the group is spread at first: at random, on a jittered grid, towards one corner, or in nine clusters."`
	Area    []r2.Vec   `key:"area" unit:"length" help:"Two opposite corners of the rectangle in which the group starts; the whole home region if left out."`
	Rate    float64    `key:"rate" range:"0..1e6" help:"The movement rate, which multiplies the load that each avatar puts on its server."`

	Team        string  `key:"team" help:"Groups that give the same name are one team."`
	Priority    float64 `key:"priority" range:">0..1e6" help:"The weight of the group's errors in updates."`
	UpdateBytes int     `key:"update_bytes" unit:"bytes" range:"0..65535" help:"The size of one of its avatars' updates; 0 takes the link's."`

	LifeSeconds    float64 `key:"life_seconds" unit:"s" range:"0..1e9" help:"How long a player lives on average; 0 for ever."`
	RespawnSeconds float64 `key:"respawn_seconds" unit:"s" range:"0..1e9" help:"How long a dead player is absent before it starts again; with 0 it teleports at once."`

	WholeSpeeds bool     `key:"whole_speeds" help:"Draw only whole numbers as speeds."`
	RedrawSpeed bool     `key:"redraw_speed" help:"Draw a new speed for each random destination, as the random waypoint model does."`
	RepathTicks int      `key:"repath_ticks" unit:"ticks" range:"0..1e9" help:"Give each avatar a new random destination this often, a share of the group in each tick; 0 waits until it arrives."`
	Detour      *float64 `key:"detour" unit:"length" range:"0..1e12" auto:"2.5% of the plan's size" help:"A route cut short by repath_ticks gives way to one that first visits a random point within this distance."`
	CornerGap   *float64 `key:"corner_gap" unit:"length" range:"0..1e12" auto:"0.8% of the side of a square as large as the floor" help:"The widest berth that an avatar gives a corner; each draws its own."`

	HotRadius     *float64 `key:"hot_radius" unit:"length" range:">0..1e12" auto:"6% of the plan's size" help:"Each avatar drawn to a hot point walks to its own goal within this distance of it."`
	HotReach      *float64 `key:"hot_reach" unit:"length" range:"0..1e12" auto:"18.5% of the plan's size" help:"Under hpn, a hot point draws only the avatars within this distance."`
	Jitter        *float64 `key:"jitter" unit:"length" range:"0..1e12" auto:"0.2% of the plan's size" help:"How far an avatar strays while it waits under hpa or hpn."`
	CircleRadius  *float64 `key:"circle_radius" unit:"length" range:">0..1e12" auto:"5% of the plan's size" help:"The radius of each avatar's circle under ccp."`
	CircleSeconds float64  `key:"circle_seconds" unit:"s" range:"0.001..1e9" help:"How long one circle takes under ccp, which sets the speed."`
}

var strollSpeed = [2]float64{0.8, 1.6}

// DefaultGroup returns a group that walks to random destinations at a stroll, in metres.
func DefaultGroup() Group {
	return Group{
		Count: 1000, Speed: strollSpeed, Pattern: PatternRandom, Start: StartUniform, Rate: 1,
		Priority: 1, LifeSeconds: 60, RespawnSeconds: 3, CircleSeconds: 200,
	}
}

// Title returns what the window calls the group, given its place in the crowd.
func (g Group) Title(index int) string { return cmp.Or(g.Name, "Group "+strconv.Itoa(index)) }

// Validate checks the rules that span a group's keys.
func (g Group) Validate() error {
	if g.Speed[0] > g.Speed[1] {
		return param.Errorf("speed", "the least speed, %g, is above the greatest, %g", g.Speed[0], g.Speed[1])
	}
	if lo, hi := g.wholeSpeeds(); g.WholeSpeeds && lo > hi {
		return param.Errorf("whole_speeds", "no whole number lies between %g and %g", g.Speed[0], g.Speed[1])
	}
	if len(g.Area) != 0 && (len(g.Area) != 2 || g.Area[0].X == g.Area[1].X || g.Area[0].Y == g.Area[1].Y) {
		return param.Errorf("area", "give two opposite corners of a rectangle, such as [[0, 0], [20, 10]]")
	}
	return checkPoints("area", g.Area)
}

// Validate checks the limits on the crowd as a whole.
func (s Settings) Validate() error {
	total := 0
	for _, g := range s.Crowd {
		total += g.Count
	}
	switch {
	case len(s.Crowd) > MaxGroups:
		return param.Errorf("crowd", "%d groups are more than the limit of %d", len(s.Crowd), MaxGroups)
	case total > MaxAvatars:
		return tooManyAvatars(total)
	case len(s.HotPoints) > MaxHotPoints:
		return param.Errorf("hot_points", "%d hot points are more than the limit of %d", len(s.HotPoints), MaxHotPoints)
	}
	return checkPoints("hot_points", s.HotPoints)
}

func tooManyAvatars(n int) error {
	return param.Errorf("crowd", "%s avatars are more than the limit of %s", human.Int(n), human.Int(MaxAvatars))
}

func checkPoints(key string, points []r2.Vec) error {
	for _, p := range points {
		if !(max(p.X, -p.X, p.Y, -p.Y) <= trace.MaxCoordinate) {
			return param.Errorf(key, "(%g, %g) is beyond the limit of ±%g", p.X, p.Y, trace.MaxCoordinate)
		}
	}
	return nil
}

// check applies the rules of every section. Ranges are checked where values are set.
func (s Settings) check() error { return param.Validate(&s) }
