package world

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/rng"
)

// A patch is a part of the floor from which spots can be drawn uniformly.
type patch struct {
	pieces []piece
	upTo   []float64 // the area of the pieces up to and including each one
	bounds r2.Box
}

// A piece is all or part of a mesh triangle.
type piece struct {
	corner   [3]r2.Vec
	triangle int
}

// regionPatches returns a patch for each region of a mesh.
func regionPatches(m *floorplan.Mesh) []patch {
	regions := make([]patch, len(m.Regions()))
	for t := range m.Triangles() {
		regions[m.RegionOf(t)].add(piece{m.Triangle(t), t})
	}
	return regions
}

func (p *patch) area() float64 {
	if len(p.upTo) == 0 {
		return 0
	}
	return p.upTo[len(p.upTo)-1]
}

func (p *patch) add(next piece) {
	c := next.corner
	if len(p.pieces) == 0 {
		p.bounds = r2.Box{Min: c[0], Max: c[0]}
	}
	p.bounds = including(including(including(p.bounds, c[0]), c[1]), c[2])
	p.upTo = append(p.upTo, p.area()+max(r2.Cross(r2.Sub(c[1], c[0]), r2.Sub(c[2], c[0]))/2, 0))
	p.pieces = append(p.pieces, next)
}

// draw returns a random spot of a patch that is not empty.
func (p *patch) draw(random *rng.Stream) floorplan.Spot {
	i, _ := slices.BinarySearch(p.upTo, random.Float64()*p.area())
	chosen := &p.pieces[i]
	u, v := random.Float64(), random.Float64()
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	c := &chosen.corner
	at := r2.Add(between(c[0], c[1], u), r2.Scale(v, r2.Sub(c[2], c[0])))
	return floorplan.Spot{At: at, Triangle: chosen.triangle}
}

// inside returns the part of the patch that lies in a box.
func (p *patch) inside(b r2.Box) patch {
	var part patch
	var one, other [8]r2.Vec // each of the four cuts adds at most one corner
	for _, whole := range p.pieces {
		outline := cut(one[:0], whole.corner[:], r2.Vec{X: 1}, b.Max.X)
		outline = cut(other[:0], outline, r2.Vec{X: -1}, -b.Min.X)
		outline = cut(one[:0], outline, r2.Vec{Y: 1}, b.Max.Y)
		outline = cut(other[:0], outline, r2.Vec{Y: -1}, -b.Min.Y)
		for i := 2; i < len(outline); i++ {
			part.add(piece{[3]r2.Vec{outline[0], outline[i-1], outline[i]}, whole.triangle})
		}
	}
	return part
}

// cut appends the part of a convex outline that reaches no further than limit along an axis.
func cut(kept, outline []r2.Vec, axis r2.Vec, limit float64) []r2.Vec {
	for i, b := range outline {
		a := outline[(i+len(outline)-1)%len(outline)]
		overA, overB := r2.Dot(a, axis)-limit, r2.Dot(b, axis)-limit
		if (overA < 0) != (overB < 0) {
			kept = append(kept, between(a, b, overA/(overA-overB)))
		}
		if overB < 0 {
			kept = append(kept, b)
		}
	}
	return kept
}

// inDisc returns a random point within a radius of the origin.
func inDisc(random *rng.Stream, radius float64) r2.Vec {
	for {
		if p := (r2.Vec{X: random.Between(-1, 1), Y: random.Between(-1, 1)}); r2.Norm2(p) <= 1 {
			return r2.Scale(radius, p)
		}
	}
}
