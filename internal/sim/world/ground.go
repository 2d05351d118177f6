package world

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// Ground is a plan and its mesh.
type Ground struct {
	Plan floorplan.Plan
	Mesh *floorplan.Mesh
	// Home is a point in the region where avatars start. If nil, they start in the main region.
	Home *r2.Vec
}

// Open returns a square of open ground with one corner at the origin.
// It is empty, so that [New] refuses it, if no square has such a side.
func Open(side float64) Ground {
	g, _ := openGround(r2.Box{Max: r2.Vec{X: side, Y: side}})
	return g
}

func openGround(b r2.Box) (Ground, error) {
	plan := floorplan.Plan{Shapes: []floorplan.Shape{{Kind: floorplan.Floor, Points: b.Vertices()}}}
	mesh, err := floorplan.NewMesh(plan)
	if err != nil {
		return Ground{}, err
	}
	return Ground{Plan: plan, Mesh: mesh}, nil
}

func (g Ground) check() error {
	if g.Mesh == nil || g.Mesh.Triangles() == 0 {
		return errors.New("the plan has no floor to walk on")
	}
	if g.Home != nil {
		return checkPoints("home", []r2.Vec{*g.Home})
	}
	return nil
}

// SetGround puts the avatars on an edited plan, at once. Each finds a new route, and any left
// without floor steps to the nearest. If Home has changed, those outside the new home move into it.
// The next step lists these jumps. On error nothing has changed.
func (w *World) SetGround(ctx context.Context, g Ground) error {
	if err := g.check(); err != nil {
		return err
	}
	return w.source.setGround(ctx, g, func() bool { return w.adopt(g) })
}

// adopt takes the ground as the world's own and reports whether it names another home.
func (w *World) adopt(g Ground) (homeMoved bool) {
	before := w.homeAt
	w.Plan = g.Plan
	w.Mesh = g.Mesh
	w.Home = g.Mesh.MainRegion()
	w.homeAt = nil
	if g.Home == nil {
		return before != nil
	}
	w.homeAt = new(*g.Home)
	w.Home = g.Mesh.RegionOf(nearestSpot(g.Mesh, *g.Home, anyRegion).Triangle)
	return before == nil || *before != *g.Home
}

const anyRegion = -1

// nearestSpot returns p if it is on the floor of a region, or else a spot just inside the nearest edge.
func nearestSpot(m *floorplan.Mesh, p r2.Vec, region int) floorplan.Spot {
	if t, ok := m.Locate(p); ok && (region == anyRegion || m.RegionOf(t) == region) {
		return floorplan.Spot{At: p, Triangle: t}
	}
	at, t := m.Nearest(p, region)
	return offEdges(m, floorplan.Spot{At: at, Triangle: t})
}

// offEdges moves a spot a little towards the middle of its triangle.
func offEdges(m *floorplan.Mesh, s floorplan.Spot) floorplan.Spot {
	c := m.Triangle(s.Triangle)
	s.At = between(s.At, r2.Scale(1.0/3, r2.Add(c[0], r2.Add(c[1], c[2]))), 1e-3)
	return s
}

// between returns the point that is a share of the way from a to b.
func between(a, b r2.Vec, share float64) r2.Vec { return r2.Add(a, r2.Scale(share, r2.Sub(b, a))) }

// within returns the point that is the given shares of the way across a box.
func within(b r2.Box, x, y float64) r2.Vec {
	size := b.Size()
	return r2.Vec{X: b.Min.X + x*size.X, Y: b.Min.Y + y*size.Y}
}

// including returns the smallest box that holds b and p.
func including(b r2.Box, p r2.Vec) r2.Box {
	return r2.Box{
		Min: r2.Vec{X: min(b.Min.X, p.X), Y: min(b.Min.Y, p.Y)},
		Max: r2.Vec{X: max(b.Max.X, p.X), Y: max(b.Max.Y, p.Y)},
	}
}
