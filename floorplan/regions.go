package floorplan

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/trimesh"
)

const (
	// marginShare is how much of the outline of the bounds a region must follow,
	// with no wall drawn, to be taken for the margin of a picture.
	marginShare = 0.5
	// marginSpan is how much of the bounds a margin's own bounding box covers at least. Without
	// this rule the larger side of open ground cut by one wall would pass for a margin.
	marginSpan = 0.9
	// buildingShare is how large an enclosed region must be, against the margin,
	// to be taken for the picture's subject and not for a hut in a field.
	buildingShare = 0.1
)

// A Region is a part of the floor in which one can walk from anywhere to anywhere.
// Parts that touch only at a point are different regions.
type Region struct {
	Area float64
	// Enclosed is false for a region such as the white margin of a picture, which
	// spans the mesh's bounds and meets no wall along most of their outline.
	Enclosed bool
}

// Regions returns every region, in a new slice.
func (m *Mesh) Regions() []Region { return slices.Clone(m.regions) }

// RegionOf returns the region that triangle t is in.
func (m *Mesh) RegionOf(t int) int { return int(m.tri.Region[t]) }

// MainRegion returns the largest enclosed region, unless one that is not enclosed
// is over ten times its size.
func (m *Mesh) MainRegion() int {
	main, greatest := 0, 0.0
	for i, r := range m.regions {
		weight := r.Area
		if !r.Enclosed {
			weight *= buildingShare
		}
		if weight > greatest {
			main, greatest = i, weight
		}
	}
	return main
}

func measureRegions(tri *trimesh.Mesh) []Region {
	regions := make([]Region, tri.Regions)
	for t, r := range tri.Region {
		regions[r].Area += tri.Area(int32(t))
	}
	alongBounds := make([]float64, tri.Regions)
	spans := slices.Repeat([]r2.Box{{Min: tri.Bounds.Max, Max: tri.Bounds.Min}}, len(regions))
	for e, border := range tri.Border {
		from, to := tri.Edge(int32(e))
		r := tri.Region[e/3]
		if border == trimesh.Brink && followsOutline(from, to, tri.Bounds) {
			alongBounds[r] += r2.Norm(r2.Sub(to, from))
		}
		span := &spans[r]
		span.Min = r2.Vec{X: min(span.Min.X, from.X), Y: min(span.Min.Y, from.Y)}
		span.Max = r2.Vec{X: max(span.Max.X, from.X), Y: max(span.Max.Y, from.Y)}
	}
	size := tri.Bounds.Size()
	for r, length := range alongBounds {
		span := spans[r].Size()
		regions[r].Enclosed = length <= marginShare*2*(size.X+size.Y) || span.X*span.Y < marginSpan*size.X*size.Y
	}
	return regions
}

func followsOutline(a, b r2.Vec, box r2.Box) bool {
	return a.X == b.X && (a.X == box.Min.X || a.X == box.Max.X) || a.Y == b.Y && (a.Y == box.Min.Y || a.Y == box.Max.Y)
}
