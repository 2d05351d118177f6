package interest

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/sim/world"
)

// An Index is what the sets of all clients share in one tick. The question refreshes it from one
// goroutine, and the sets then use it from many.
type Index struct {
	world    *world.World
	rules    *Rules
	weighted bool
	grid     grid
	teams    [][]int32 // the avatars of each
	surveys  sync.Pool
}

// NewIndex returns an index that has yet to be refreshed.
func NewIndex(w *world.World, r *Rules) *Index { return &Index{world: w, rules: r} }

// Refresh takes in the world's latest tick, and the rules as they are now.
func (x *Index) Refresh() {
	w, r := x.world, x.rules
	x.weighted = r.Angular || slices.ContainsFunc(w.Classes(), func(c world.Class) bool { return c.Priority != 1 })
	if !r.Selective {
		return
	}
	x.grid.fill(w, r.reach())
	for i := range x.teams {
		x.teams[i] = x.teams[i][:0]
	}
	for avatar, present := range w.Present {
		if team := w.Team(avatar); r.Teams && present && team >= 0 {
			x.teams = flat.Lengthen(x.teams, team+1)
			x.teams[team] = append(x.teams[team], int32(avatar))
		}
	}
}

// AppendByPlace appends every avatar's number: those present in the grid's order, and then the rest.
// The rules must be selective.
func (x *Index) AppendByPlace(avatars []int32) []int32 {
	for _, site := range x.grid.sites[:x.grid.start[len(x.grid.start)-1]] {
		avatars = append(avatars, site.avatar)
	}
	for avatar, present := range x.world.Present {
		if !present {
			avatars = append(avatars, int32(avatar))
		}
	}
	return avatars
}

func (x *Index) borrowSurvey() *survey {
	v, ok := x.surveys.Get().(*survey)
	if !ok {
		v = new(survey)
	}
	v.findings = flat.Lengthen(v.findings, len(x.world.Present))
	return v
}

// A grid keeps the present avatars in row order, so that a run of cells along a row is one slice.
// Those beyond the plan are in its outermost cells.
type grid struct {
	origin        r2.Vec
	perSide       float64
	columns, rows int
	start         []int32 // of each cell in sites, and then the end
	sites         []site
}

type site struct {
	at               r2.Vec
	avatar, triangle int32
}

// cellsPerReach trades avatars tested in vain against rows visited. It was tuned on mmo-10k.
const cellsPerReach = 3

func (g *grid) fill(w *world.World, reach float64) {
	bounds := w.Mesh.Bounds()
	size := bounds.Size()
	side := max(size.X, size.Y)
	if reach > 0 { // and no more cells than about the avatars
		side = max(reach/cellsPerReach, side/math.Sqrt(float64(w.Count()+1)))
	}
	g.origin, g.perSide = bounds.Min, 1/side
	g.columns, g.rows = int(size.X/side)+1, int(size.Y/side)+1
	g.start = flat.Lengthen(g.start[:0], g.columns*g.rows+1)
	for avatar, p := range w.Position {
		if w.Present[avatar] {
			g.start[g.cell(p)]++
		}
	}
	for cell := 1; cell < len(g.start); cell++ {
		g.start[cell] += g.start[cell-1]
	}
	g.sites = flat.Lengthen(g.sites, int(g.start[len(g.start)-1]))
	for avatar, p := range w.Position {
		if w.Present[avatar] {
			start := &g.start[g.cell(p)]
			*start--
			g.sites[*start] = site{p, int32(avatar), w.Triangle[avatar]}
		}
	}
}

func (g *grid) cell(p r2.Vec) int    { return g.row(p.Y)*g.columns + g.column(p.X) }
func (g *grid) column(x float64) int { return clamp((x-g.origin.X)*g.perSide, g.columns) }
func (g *grid) row(y float64) int    { return clamp((y-g.origin.Y)*g.perSide, g.rows) }

func clamp(at float64, cells int) int { return int(min(max(at, 0), float64(cells-1))) }

// run returns the range of the sites in the cells of a row that span from one x to another.
func (g *grid) run(row int, left, right float64) (lo, hi int32) {
	start := g.start[row*g.columns:]
	return start[g.column(left)], start[g.column(right)+1]
}
