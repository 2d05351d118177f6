package floorplan

import (
	"errors"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/polyanya"
)

// ErrNoPath means that two points are in different regions.
var ErrNoPath = errors.New("no path: the points are in parts of the floor that do not join")

// A Path is a way across the floor.
type Path struct {
	// Points are the start, each corner on the way, and the goal.
	Points []r2.Vec
	Length float64
}

// A PathFinder finds true shortest paths. It keeps its working memory between
// searches, so each goroutine needs its own.
type PathFinder struct {
	mesh   *Mesh
	search *polyanya.Search
}

// NewPathFinder returns a finder for the mesh.
func (m *Mesh) NewPathFinder() *PathFinder { return &PathFinder{m, polyanya.NewSearch(m.ground())} }

// Shortest returns a shortest path for a walker of no width. It may graze walls,
// but does not pass between two that touch. An end that is on a wall or on such a
// corner is on the side that Locate gives. The error wraps ErrOffFloor or ErrNoPath.
func (f *PathFinder) Shortest(from, to r2.Vec) (Path, error) {
	start, err := f.mesh.site("start", from)
	if err != nil {
		return Path{}, err
	}
	goal, err := f.mesh.site("goal", to)
	if err != nil {
		return Path{}, err
	}
	corners, ok := f.search.Corners(start, goal)
	if !ok {
		return Path{}, ErrNoPath
	}
	path := Path{Points: append(make([]r2.Vec, 0, len(corners)+2), from)}
	for _, corner := range corners {
		path.extend(f.mesh.tri.Grid.Place(corner))
	}
	path.extend(to)
	return path, nil
}

func (p *Path) extend(to r2.Vec) {
	p.Length += r2.Norm(r2.Sub(to, p.Points[len(p.Points)-1]))
	p.Points = append(p.Points, to)
}
