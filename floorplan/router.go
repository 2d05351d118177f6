package floorplan

import (
	"context"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/route"
)

// A Router gives routes to whole crowds. They are a few percent longer than the shortest paths,
// cost far less to find, and take no memory each. Goroutines may share a Router.
type Router struct{ routes *route.Router }

// A Spot is a point on the floor and the triangle that holds it, as [Mesh.Locate] gives.
type Spot struct {
	At       r2.Vec
	Triangle int
}

// NewRouter prepares the routes of the mesh. It fails only when ctx is cancelled.
func (m *Mesh) NewRouter(ctx context.Context) (*Router, error) {
	routes, err := route.New(ctx, m.tri)
	if err != nil {
		return nil, err
	}
	return &Router{routes}, nil
}

// Next returns where to walk straight to on the way between two spots. Asking again from there
// gives the next bend, and in the end the destination. Next reports false when there is no way.
//
// The route passes corners at up to gap, and closer where there is little room.
// Giving each walker its own gap spreads a crowd out.
func (r *Router) Next(from, to Spot, gap float64) (Spot, bool) {
	next, ok := r.routes.Next(route.Spot(from), route.Spot(to), gap)
	return Spot(next), ok
}

// Towards returns the spot at a point if a straight walk reaches it. Otherwise it returns a spot
// on the way, short of the first wall, and false.
func (r *Router) Towards(from Spot, to r2.Vec) (Spot, bool) {
	spot, reached := r.routes.Towards(route.Spot(from), to)
	return Spot(spot), reached
}

// Exit returns how long a walker keeping a velocity stays in its triangle, and the triangle that it
// enters then, or -1 for a wall. Until that time the walker needs no attention.
func (r *Router) Exit(from Spot, velocity r2.Vec) (after float64, beyond int) {
	return r.routes.Exit(route.Spot(from), velocity)
}
