package plan

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// offers are the largest regions of a mesh, each with a point well inside it.
type offers struct {
	mesh    *floorplan.Mesh
	regions []offer
}

type offer struct {
	region int
	area   float64
	at     r2.Vec
}

func (o *offers) of(mesh *floorplan.Mesh) []offer {
	const most = 6
	if o.mesh != mesh {
		o.mesh, o.regions = mesh, nil
		for i, region := range mesh.Regions() {
			o.regions = append(o.regions, offer{region: i, area: region.Area})
		}
		slices.SortStableFunc(o.regions, func(a, b offer) int { return cmp.Compare(b.area, a.area) })
		o.regions = o.regions[:min(len(o.regions), most)]
		for i := range o.regions {
			o.regions[i].at = middleOf(mesh, o.regions[i].region)
		}
	}
	return o.regions
}

// middleOf returns a region's centre of area or, if that is outside it, the centre of its largest triangle.
func middleOf(mesh *floorplan.Mesh, region int) r2.Vec {
	var sum, fallback r2.Vec
	var total, largest float64
	for t := range mesh.Triangles() {
		if mesh.RegionOf(t) != region {
			continue
		}
		triangle := r2.Triangle(mesh.Triangle(t))
		centre, area := triangle.Centroid(), r2.Cross(r2.Sub(triangle[1], triangle[0]), r2.Sub(triangle[2], triangle[0]))
		sum, total = r2.Add(sum, r2.Scale(area, centre)), total+area
		if area > largest {
			fallback, largest = centre, area
		}
	}
	centre := r2.Scale(1/total, sum)
	if t, ok := mesh.Locate(centre); ok && mesh.RegionOf(t) == region {
		return centre
	}
	return fallback
}

// offerHomes puts a button in each large region that is cut off from the crowd.
func (v *View) offerHomes(u *ui.Kit, m *render.Map, names []canvas.Rect) {
	var taken []canvas.Rect
	for i, o := range v.offers.of(m.Now.World.Mesh) {
		b := ui.Button{Text: "Move the crowd here", Icon: ui.IconHome, Bare: true, Tip: "This region is cut off. A door would join it to the crowd's."}
		pixels := o.area * m.Scale * m.Scale
		if pixels < b.Width()*b.Width() {
			b.Text, b.Tip = "", "Move the crowd here. "+b.Tip
		}
		at := m.Screen(o.at)
		r := canvas.Rect{X: at.X, Y: at.Y}.Inset(-b.Width()/2, -theme.ControlHeight/2)
		for _, name := range names {
			if !name.Intersect(r).Empty() {
				r.Y = name.Bottom() + theme.Tight
			}
		}
		overlaps := slices.ContainsFunc(taken, func(other canvas.Rect) bool { return !other.Intersect(r).Empty() })
		if o.region == m.Now.World.Home || pixels < 6*r.H*r.H || overlaps || r.Intersect(m.Rect).W < r.W-1 {
			continue
		}
		taken = append(taken, r)
		u.Canvas.Box(r, theme.Radius, u.Theme.Map.Plate)
		if u.Button(fmt.Sprint("plan/home/", i), r, b) {
			v.editor.Change("", func(d *editor.Document) { d.Home = &o.at })
		}
	}
}
