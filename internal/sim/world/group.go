package world

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/rng"
)

// A group is a Group as it runs on the present ground.
type group struct {
	Group
	// members holds every avatar that the group has ever had. The first Count are present.
	members []int32
	random  rng.Stream
	team    int // the first group that names the same one, or -1
	lengths
	starts   starts
	hotGoals []patch // the floor around each hot point
}

// lengths holds a group's lengths, with those left out worked out from the plan.
type lengths struct {
	detour, cornerGap, hotRadius, hotReach, jitter, circleRadius float64
}

func (g Group) lengthsOn(bounds r2.Box, floorArea float64) lengths {
	size := math.Sqrt(bounds.Size().X * bounds.Size().Y)
	or := func(given *float64, otherwise float64) float64 {
		if given != nil {
			return *given
		}
		return otherwise
	}
	return lengths{
		detour:       or(g.Detour, 0.025*size),
		cornerGap:    or(g.CornerGap, 0.008*math.Sqrt(floorArea)),
		hotRadius:    or(g.HotRadius, 0.06*size),
		hotReach:     or(g.HotReach, 0.185*size),
		jitter:       or(g.Jitter, 0.002*size),
		circleRadius: or(g.CircleRadius, 0.05*size),
	}
}

// SeeksHotPoints reports whether hot points draw the group.
func (g Group) SeeksHotPoints() bool { return g.Pattern == PatternHPA || g.Pattern == PatternHPN }

func (g Group) wholeSpeeds() (lo, hi float64) { return math.Ceil(g.Speed[0]), math.Floor(g.Speed[1]) }

// speedAt returns the speed of an avatar whose pace, from 0 up to 1, places it in the group's range.
func (g *group) speedAt(pace float32) float64 {
	if g.WholeSpeeds {
		lo, hi := g.wholeSpeeds()
		return min(lo+math.Floor(float64(pace)*(hi-lo+1)), hi)
	}
	return g.Speed[0] + float64(pace)*(g.Speed[1]-g.Speed[0])
}
