package world

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// Focus asks a snapshot for what is too costly to include always.
type Focus struct {
	// Routes asks for the routes of a few hundred avatars, taken evenly from the crowd.
	Routes bool
	// Selected is an avatar whose route is wanted, or -1.
	Selected int
}

const shownRoutes = 300

// A Point is a position relative to a snapshot's origin.
type Point struct{ X, Y float32 }

// A Snapshot is a compact picture of the world at one tick. Nothing changes it.
type Snapshot struct {
	Tick  int
	Count int
	Plan  floorplan.Plan
	Mesh  *floorplan.Mesh
	Home  int

	// Origin is zero unless the plan lies so far from zero that a float32 would blur positions.
	Origin r2.Vec
	// These are indexed by avatar. Life is 0 for one that is absent, and changes when it jumps.
	Position []Point
	Speed    []float32
	Life     []uint8
	// Group is each avatar's group in a simulated crowd, and empty for a trace.
	Group []uint8

	// SpeedRange is the least and greatest speed to expect, for a steady colour scale.
	SpeedRange [2]float64
	// HotPoints are in the order of the settings. HotPointsInUse says whether any group heeds them.
	HotPoints      []r2.Vec
	HotPointsInUse bool
	// Routes and SelectedRoute each run from an avatar to its goal.
	Routes        [][]r2.Vec
	SelectedRoute []r2.Vec
	// SelectedID is what a trace calls the selected avatar, and empty in a simulated crowd.
	SelectedID string
}

// Snapshot returns a picture of the world. It changes nothing.
func (w *World) Snapshot(f Focus) *Snapshot {
	n := len(w.Present)
	s := &Snapshot{
		Tick: w.Tick, Count: w.count, Plan: w.Plan, Mesh: w.Mesh, Home: w.Home,
		Position: make([]Point, n), Speed: make([]float32, n), Life: make([]uint8, n),
	}
	if b := w.Mesh.Bounds(); length(b.Min) > 100*length(b.Size()) {
		s.Origin = b.Min
	}
	for i, p := range w.Position {
		if w.Present[i] {
			s.Position[i] = Point{float32(p.X - s.Origin.X), float32(p.Y - s.Origin.Y)}
			s.Speed[i], s.Life[i] = float32(w.Speed[i]), w.life[i]
		}
	}
	w.source.describe(s, f)
	return s
}

// Present reports whether there is such an avatar in the snapshot.
func (s *Snapshot) Present(i int) bool { return i >= 0 && i < len(s.Life) && s.Life[i] != 0 }

// At returns an avatar's position.
func (s *Snapshot) At(i int) r2.Vec {
	return r2.Vec{X: s.Origin.X + float64(s.Position[i].X), Y: s.Origin.Y + float64(s.Position[i].Y)}
}

// Since returns a present avatar's position a share of the way from an earlier snapshot, which may
// be nil, to this one. An avatar that joined or jumped between the two is already where it ends.
func (s *Snapshot) Since(earlier *Snapshot, i int, share float64) r2.Vec {
	if earlier == nil || i >= len(earlier.Life) || earlier.Life[i] != s.Life[i] {
		return s.At(i)
	}
	return between(earlier.At(i), s.At(i), share)
}

// Bytes returns the memory that the snapshot holds, apart from the plan and mesh that it shares.
func (s *Snapshot) Bytes() int {
	const perSnapshot, perAvatar, perRoute, perPoint = 256, 13, 24, 16
	total := perSnapshot + perAvatar*len(s.Life) + perPoint*cap(s.SelectedRoute)
	for _, route := range s.Routes {
		total += perRoute + perPoint*cap(route)
	}
	return total
}

func (s *Snapshot) addRoutes(f Focus, route func(avatar int) []r2.Vec) {
	if s.Present(f.Selected) {
		s.SelectedRoute = route(f.Selected)
	}
	for i := 0; f.Routes && i < len(s.Life); i += len(s.Life)/shownRoutes + 1 {
		if s.Present(i) {
			s.Routes = append(s.Routes, route(i))
		}
	}
}

func (c *crowd) describe(s *Snapshot, f Focus) {
	s.HotPoints, s.HotPointsInUse = c.hotPoints, slices.ContainsFunc(c.settings.Crowd, Group.SeeksHotPoints)
	s.Group = c.groupOf
	var speeds []float64
	for i := range c.groups {
		if g := &c.groups[i]; g.Count > 0 && g.Pattern == PatternCCP {
			speeds = append(speeds, (&walker{task: circling}).speed(g))
		} else if g.Count > 0 && g.Pattern == PatternPlayer {
			speeds = append(speeds, 0, g.Speed[1])
		} else if g.Count > 0 {
			speeds = append(speeds, g.Speed[:]...)
		}
	}
	if len(speeds) > 0 {
		s.SpeedRange = [2]float64{slices.Min(speeds), slices.Max(speeds)}
	}
	s.addRoutes(f, c.route)
}

// route returns the points that an avatar will pass on the way to its goal.
func (c *crowd) route(i int) []r2.Vec {
	k, g := c.walker(i)
	at := floorplan.Spot{At: k.waypoint, Triangle: int(k.waypointTriangle)}
	points := []r2.Vec{c.Position[i], at.At}
	for ok := k.task != waiting; ok && at.At != k.goal; {
		at, ok = c.router.Next(at, k.goalSpot(), k.gap(g))
		points = append(points, at.At)
	}
	return points
}
