package world

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

const noHotPoint = math.MaxUint8

// placeHotPoints moves each hot point of the settings, or the usual three, onto the home floor.
func (c *crowd) placeHotPoints() {
	wanted := c.settings.HotPoints
	if len(wanted) == 0 {
		b := c.regions[c.Home].bounds
		wanted = []r2.Vec{within(b, 0.4, 0.4), within(b, 0.2, 0.8), within(b, 0.8, 0.5)}
	}
	c.hotPoints = make([]r2.Vec, len(wanted)) // snapshots share the old slice
	for i, p := range wanted {
		c.hotPoints[i] = nearestSpot(c.Mesh, p, c.Home).At
	}
}

// followHotPoints sends an avatar to the nearest hot point if that draws it, and reports whether
// its goal changed. It keeps its goal if the nearest hot point is the one that drew it, unmoved.
func (c *crowd) followHotPoints(i int, former []r2.Vec) bool {
	k, g := c.walker(i)
	if c.regionOf(i) != c.Home {
		k.hotPoint = noHotPoint // the list may change before it is back
		return false
	}
	nearest := 0
	away := func(h int) float64 { return r2.Norm2(r2.Sub(c.hotPoints[h], c.Position[i])) }
	for h := range c.hotPoints {
		if away(h) < away(nearest) {
			nearest = h
		}
	}
	switch {
	case k.hotPoint == noHotPoint:
		if g.Pattern == PatternHPN && away(nearest) > g.hotReach*g.hotReach {
			return false
		}
	case former[k.hotPoint] == c.hotPoints[nearest]:
		k.hotPoint = uint8(nearest)
		return false
	}
	k.task, k.hotPoint = gathering, uint8(nearest)
	k.aim(c.goalNear(k, g))
	return true
}

// goalNear draws a spot of the home floor within the group's radius of a walker's hot point.
func (c *crowd) goalNear(k *walker, g *group) floorplan.Spot {
	const tries = 32
	centre, square := c.hotPoints[k.hotPoint], &g.hotGoals[k.hotPoint]
	for try := 0; try < tries && square.area() > 0; try++ {
		if goal := square.draw(&k.random); length(r2.Sub(goal.At, centre)) <= g.hotRadius {
			return goal
		}
	}
	return nearestSpot(c.Mesh, centre, c.Home)
}
