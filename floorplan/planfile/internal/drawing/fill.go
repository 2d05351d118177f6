package drawing

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// A Fill is rings, and the rule that says what they paint.
type Fill struct {
	Rings   [][]r2.Vec
	EvenOdd bool
}

// Covers reports whether a fill paints a point.
func (f Fill) Covers(w *Work, p r2.Vec) bool {
	turns := 0
	for _, ring := range f.Rings {
		w.Charge(1 + len(ring)/4)
		turns += winding(ring, p)
	}
	return f.paints(turns)
}

func (f Fill) paints(turns int) bool { return turns%2 != 0 || turns != 0 && !f.EvenOdd }

func winding(ring []r2.Vec, p r2.Vec) int {
	turns, a := 0, ring[len(ring)-1]
	for _, b := range ring {
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(b.X-a.X)*(p.Y-a.Y)/(b.Y-a.Y) {
			turns += cmp.Compare(b.Y, a.Y)
		}
		a = b
	}
	return turns
}

// Shapes returns what a fill paints, as shapes of a kind.
func (f Fill) Shapes(w *Work, kind floorplan.Kind) []floorplan.Shape {
	if (f.EvenOdd || len(f.Rings) > 1) && f.crosses(w) {
		f = Divide(w, Outlines(f.Rings)).Where(func(c Cell) bool { return f.Covers(w, c.Inside) })
	}
	var shapes []floorplan.Shape
	for _, filled := range f.nest(w) {
		shape := floorplan.Shape{Kind: kind, Points: filled.points}
		for _, hole := range filled.children {
			shape.Holes = append(shape.Holes, hole.points)
		}
		shapes = append(shapes, shape)
	}
	return shapes
}

// crosses reports whether any two edges cross, away from their ends.
func (f Fill) crosses(w *Work) bool {
	var edges [][2]r2.Vec
	for _, ring := range f.Rings {
		for i, p := range ring {
			edges = append(edges, [2]r2.Vec{p, ring[(i+1)%len(ring)]})
		}
	}
	index := NewIndex(len(edges), func(i int) r2.Box { return Bounds(edges[i][:]) })
	return slices.ContainsFunc(edges, func(e [2]r2.Vec) bool {
		return slices.ContainsFunc(index.Near(w, Bounds(e[:])), func(i int) bool {
			_, one := Crossing(e[0], e[1], edges[i][0], edges[i][1])
			_, other := Crossing(edges[i][0], edges[i][1], e[0], e[1])
			return one && other
		})
	})
}

// A ring is one of a fill's, with those that lie straight inside it.
type ring struct {
	points   []r2.Vec
	bounds   r2.Box
	area     float64
	winding  int // just inside the ring
	children []*ring
}

// nest returns the rings whose insides are painted, outermost first. They must not cross.
func (f Fill) nest(w *Work) []*ring {
	var rings []*ring
	for _, points := range f.Rings {
		rings = append(rings, &ring{points: points, bounds: Bounds(points), area: Area(points)})
	}
	slices.SortStableFunc(rings, func(a, b *ring) int { return cmp.Compare(math.Abs(b.area), math.Abs(a.area)) })
	var top ring
	var filled []*ring
	for _, inner := range rings {
		parent := top.innermostAround(w, inner)
		if w.Spend(0) != nil {
			return nil
		}
		parent.children, inner.winding = append(parent.children, inner), parent.winding+int(math.Copysign(1, inner.area))
		if f.paints(inner.winding) {
			filled = append(filled, inner)
		}
	}
	return filled
}

func (r *ring) innermostAround(w *Work, inner *ring) *ring {
	w.Charge(1 + len(r.children)/4)
	for _, outer := range r.children {
		if outer.bounds.Contains(inner.bounds.Min) && outer.bounds.Contains(inner.bounds.Max) && outer.surrounds(w, inner) {
			return outer.innermostAround(w, inner)
		}
	}
	return r
}

// surrounds takes a vote among a few of inner's vertices, since some may lie on the ring itself.
func (r *ring) surrounds(w *Work, inner *ring) bool {
	const samples, nudge = 5, 1e-6
	w.Charge(len(r.points))
	votes := 0
	for i := range samples {
		if winding(r.points, Between(inner.points[i*len(inner.points)/samples], inner.bounds.Center(), nudge)) != 0 {
			votes++
		}
	}
	return votes > samples/2
}

// Outlines returns rings as paths that end where they begin.
func Outlines(rings [][]r2.Vec) [][]r2.Vec {
	var paths [][]r2.Vec
	for _, ring := range rings {
		paths = append(paths, Line{Points: ring, Closed: true}.Path())
	}
	return paths
}

// A Division is the cells into which paths cut the plane. It has none if the work failed.
type Division struct {
	Cells []Cell
	mesh  *floorplan.Mesh
}

// A Cell is a part of the plane that no path crosses.
type Cell struct {
	// Inside is a point well within it.
	Inside          r2.Vec
	Area, Perimeter float64
	// Outside marks the cell around everything.
	Outside bool
}

// Divide cuts the plane along paths, by meshing them as walls on a floor.
func Divide(w *Work, paths [][]r2.Vec) Division {
	const costOfMesh, costOfPoint = 1000, 100
	bounds := Bounds(paths...)
	bounds = Grown(bounds, r2.Norm(bounds.Size())/100)
	plan := floorplan.Plan{Shapes: []floorplan.Shape{{Kind: floorplan.Floor, Points: bounds.Vertices()}}}
	for _, path := range paths {
		w.Charge(costOfPoint * len(path))
		plan.Shapes = append(plan.Shapes, floorplan.Shape{Kind: floorplan.Wall, Points: path})
	}
	if w.Spend(costOfMesh) != nil || len(paths) == 0 {
		return Division{}
	}
	m, err := floorplan.NewMeshContext(w.Ctx, plan)
	if err != nil {
		if !errors.Is(err, floorplan.ErrNoFloor) { // the paths are a point
			w.Fail(err)
		}
		return Division{}
	}
	w.Charge(costOfPoint / 4 * m.Triangles())
	d := Division{make([]Cell, len(m.Regions())), m}
	largest := make([]float64, len(d.Cells))
	for t := range m.Triangles() {
		corners, region := m.Triangle(t), m.RegionOf(t)
		c, area := &d.Cells[region], Area(corners[:])
		c.Area += area
		c.Outside = c.Outside || slices.Contains(corners[:], m.Bounds().Min)
		if area > largest[region] {
			largest[region], c.Inside = area, Between(corners[0], Between(corners[1], corners[2], 0.5), 2.0/3)
		}
	}
	walls := map[[2]r2.Vec]bool{}
	for _, wall := range m.Walls() {
		walls[wall], walls[[2]r2.Vec{wall[1], wall[0]}] = true, true
	}
	d.eachEdge(func(region int, edge [2]r2.Vec) {
		if walls[edge] {
			d.Cells[region].Perimeter += Length(edge[:])
		}
	})
	return d
}

func (d Division) eachEdge(visit func(cell int, edge [2]r2.Vec)) {
	for t := 0; d.mesh != nil && t < d.mesh.Triangles(); t++ {
		corners := d.mesh.Triangle(t)
		for i, p := range corners {
			visit(d.mesh.RegionOf(t), [2]r2.Vec{p, corners[(i+1)%3]})
		}
	}
}

// IsOutside reports whether a point is in the cell around everything.
func (d Division) IsOutside(p r2.Vec) bool {
	if d.mesh == nil {
		return true
	}
	t, ok := d.mesh.Locate(p)
	return !ok || d.Cells[d.mesh.RegionOf(t)].Outside
}

// Where returns the union of the cells that pass a test, in rings that do not cross.
func (d Division) Where(test func(Cell) bool) Fill {
	kept := make([]bool, len(d.Cells))
	for i, c := range d.Cells {
		kept[i] = !c.Outside && test(c)
	}
	inner := map[[2]r2.Vec]bool{}
	d.eachEdge(func(cell int, edge [2]r2.Vec) {
		if kept[cell] {
			inner[edge] = true
		}
	})
	var starts []r2.Vec
	onward := map[r2.Vec][]r2.Vec{}
	d.eachEdge(func(cell int, edge [2]r2.Vec) {
		if kept[cell] && !inner[[2]r2.Vec{edge[1], edge[0]}] {
			starts, onward[edge[0]] = append(starts, edge[0]), append(onward[edge[0]], edge[1])
		}
	})
	var f Fill
	for _, start := range starts {
		if ring := follow(onward, start); len(ring) >= 3 {
			f.Rings = append(f.Rings, ring)
		}
	}
	return f
}

// follow takes one ring out of the edges. Where rings touch it turns left, and so keeps to its own.
func follow(onward map[r2.Vec][]r2.Vec, start r2.Vec) (ring []r2.Vec) {
	var heading r2.Vec
	for at := start; len(onward[at]) > 0 && (at != start || ring == nil); {
		turn := func(to r2.Vec) float64 {
			return math.Atan2(r2.Cross(heading, r2.Sub(to, at)), r2.Dot(heading, r2.Sub(to, at)))
		}
		next := slices.MaxFunc(onward[at], func(a, b r2.Vec) int { return cmp.Compare(turn(a), turn(b)) })
		onward[at] = slices.DeleteFunc(onward[at], func(to r2.Vec) bool { return to == next })
		ring = append(ring, at)
		heading, at = r2.Sub(next, at), next
	}
	return ring
}
