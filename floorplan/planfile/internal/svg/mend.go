package svg

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/internal/gaps"
)

// A stroke becomes a wall of no thickness, but a viewer sees its whole width. This file adds the
// walls that make the two agree.

// covers is the light paint of a drawing.
type covers struct {
	marks []int
	fills []drawing.Fill
	index *drawing.Index
}

func (r *reader) covers() (c covers) {
	for i, m := range r.marks {
		if m.role == eraser {
			c.marks, c.fills = append(c.marks, i), append(c.fills, m.paintedArea())
		}
	}
	c.index = drawing.NewIndex(len(c.fills), func(i int) r2.Box { return drawing.Bounds(c.fills[i].Rings...) })
	return c
}

// over returns the light paint near a box that comes after a mark, as a stencil that shows where it hides.
func (r *reader) over(c covers, mark int, box r2.Box) (s stencil) {
	for _, i := range c.index.Near(&r.Work, box) {
		if c.marks[i] > mark {
			s.fills, s.shows = append(s.fills, c.fills[i]), append(s.shows, true)
		}
	}
	return s
}

// restoreShowing puts back the walls whose middles are painted over, but of which a side still shows.
func (r *reader) restoreShowing(c covers) {
	for i, m := range r.marks {
		if m.role != wall || m.width == 0 {
			continue
		}
		hiding := r.over(c, i, m.bounds())
		if len(hiding.fills) == 0 {
			continue
		}
		// A white stroke is a door, even where it is finer than its wall.
		m.lines = r.partsWhere(m, hiding.rings(), func(middle, aside r2.Vec) bool {
			hides := func(p r2.Vec) bool { return hiding.showsAt(&r.Work, p) }
			return hides(middle) && hides(r2.Add(middle, aside)) != hides(r2.Sub(middle, aside))
		})
		r.addWalls(m)
	}
}

// joinStrokes adds a wall wherever the paint of a stroke meets another wall, or the edge of the page.
func (r *reader) joinStrokes(c covers) {
	var walls []gaps.Wall
	var marks []int
	// outward holds the ends that are cut square, and so reach only sideways.
	outward := map[r2.Vec]r2.Vec{}
	add := func(mark int, path []r2.Vec, reach float64) {
		for i := 1; i < len(path); i++ {
			walls, marks = append(walls, gaps.Wall{From: path[i-1], To: path[i], Reach: reach}), append(marks, mark)
		}
	}
	for i, m := range r.marks {
		for _, l := range m.lines {
			if m.role != wall {
				break
			}
			l.Closed = l.Closed || m.width == 0
			add(i, l.Path(), m.width/2)
			if n := len(l.Points); !l.Closed && !m.capped {
				outward[l.Points[0]], outward[l.Points[n-1]] = r2.Sub(l.Points[0], l.Points[1]), r2.Sub(l.Points[n-1], l.Points[n-2])
			}
		}
	}
	if !slices.ContainsFunc(walls, func(w gaps.Wall) bool { return w.Reach > 0 }) {
		return
	}
	add(-1, drawing.Line{Points: r.page.Vertices(), Closed: true}.Path(), 0)
	found, err := gaps.Find(r.Ctx, walls)
	if err != nil {
		r.Warn("the strokes are too crowded to be joined where only their paint meets")
	}
	reach := func(wall int, from, to r2.Vec) float64 {
		if out, isEnd := outward[from]; isEnd {
			return walls[wall].Reach * math.Abs(r2.Cross(r2.Unit(out), r2.Unit(r2.Sub(to, from))))
		}
		return walls[wall].Reach
	}
	for _, g := range found {
		meets := g.Width() <= reach(g.Walls[0], g.From, g.To)+reach(g.Walls[1], g.To, g.From)+r.tolerance/10
		later := max(marks[g.Walls[0]], marks[g.Walls[1]])
		if meets && !r.over(c, later, r2.Box{Min: g.Middle(), Max: g.Middle()}).showsAt(&r.Work, g.Middle()) {
			r.Add(floorplan.Wall, []r2.Vec{g.From, g.To})
		}
	}
}
