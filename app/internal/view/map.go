package view

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/render"
)

// A MapView says what a map panel shows, and what can be done in it. Every field may be left out.
type MapView struct {
	Ground render.Ground
	// CloseUp, unless it is zero, is shown in place of the whole plan until the user pans or zooms.
	CloseUp render.Camera
	// Draw paints over the plan, and returns the keys for the legend.
	Draw    func(*render.Map) []render.Key
	Handles []Handle
	// Pickable says which avatars a click may select.
	Pickable func(avatar int) bool
	// Click gets a click before the avatars do, and reports whether it used it.
	Click func(m *render.Map, g ui.Gesture) bool
}

// A Handle is a point of the world that can be dragged.
type Handle struct {
	// ID names it in demo scripts, after the panel's id and a slash.
	ID  string
	At  r2.Vec
	Tip string
	// Move is nil for one that stays put.
	Move func(to r2.Vec)
	// Draw paints it at a point of the canvas, which follows the pointer during a drag.
	Draw func(m *render.Map, at r2.Vec, hot bool)
	// Remove, if set, is called on a double click.
	Remove func()
}

// Map fills the body with a map that pans, zooms and selects avatars, with the overlays that every view has.
func (p *Pane) Map(v MapView) {
	newMap := func() *render.Map { return p.Painter.Map(p.ID, p.Moment(), cmp.Or(p.Camera, v.CloseUp), p.Body) }
	m := newMap()
	g := p.UI.Area(p.ID+"/map", m.Rect)
	p.Navigate(&m.Projection, g, true)
	if g.Clicked && (v.Click == nil || !v.Click(m, g)) {
		p.Avatar = m.Pick(g.Pointer, v.Pickable)
	}
	m = newMap()
	p.Projected(m.Projection)
	var keys []render.Key
	p.UI.Clipped(m.Rect, func() {
		v.Ground.Mesh = p.On(meshOverlay)
		v.Ground.Regions = p.On(regionsOverlay)
		v.Ground.Labels = p.On(namesOverlay)
		m.Ground(v.Ground)
		m.Routes()
		if v.Draw != nil {
			keys = v.Draw(m)
		}
		m.Selection()
		for _, h := range v.Handles {
			p.handle(m, h)
		}
	})
	m.Legend(keys...)
}

// NewMap returns the map of the body under the shared camera.
func (p *Pane) NewMap() *render.Map { return p.Painter.Map(p.ID, p.Moment(), p.Camera, p.Body) }

// Projected notes how the panel's map was drawn, for [Stage.Locate].
func (p *Pane) Projected(projection render.Projection) {
	if p.projections == nil {
		p.projections = map[string]render.Projection{}
	}
	p.projections[p.ID] = projection
}

// Locate returns where a panel's map last drew a point of the world.
func (s *Stage) Locate(panel string, at r2.Vec) r2.Vec {
	projection := s.projections[panel]
	return projection.Screen(at)
}

// Navigate zooms the camera with the wheel and pans it with a drag, which needs the middle or
// secondary button unless anyButton is set.
func (s *Stage) Navigate(view *render.Projection, g ui.Gesture, anyButton bool) {
	const zoomPerNotch = 1.2
	switch {
	case g.Wheel.Y != 0:
		s.Camera = view.Zoomed(g.Pointer, math.Pow(zoomPerNotch, g.Wheel.Y))
	case g.Dragging && (anyButton || g.Button != ui.Primary):
		s.Camera = view.Panned(g.Drag)
		s.UI.SetCursor(ui.Move)
	}
}

func (p *Pane) handle(m *render.Map, h Handle) {
	const reach = 12
	id, at := p.ID+"/"+h.ID, m.Screen(h.At)
	box := render.Square(at, reach)
	p.UI.Tip(id+"/tip", box, h.Tip)
	g := p.UI.Area(id, box)
	switch {
	case g.Wheel.Y != 0:
		p.Navigate(&m.Projection, g, false)
	case g.Dragging && h.Move != nil:
		at = g.Pointer
		if g.Drag != (r2.Vec{}) {
			h.Move(m.World(at))
		}
	case g.DoubleClicked && h.Remove != nil:
		h.Remove()
	}
	if h.Move != nil && (g.Hovered || g.Held) {
		p.UI.SetCursor(ui.Move)
	}
	h.Draw(m, at, g.Hovered || g.Held)
}

// OnFloor returns a point of the floor at or near p, rounded so that it reads well in a saved file.
func (s *Stage) OnFloor(p r2.Vec) r2.Vec {
	mesh := s.Now.World.Mesh
	size := mesh.Bounds().Size()
	perUnit := math.Pow(10, math.Ceil(4-math.Log10(max(size.X, size.Y))))
	p = r2.Vec{X: math.Round(p.X*perUnit) / perUnit, Y: math.Round(p.Y*perUnit) / perUnit}
	if _, ok := mesh.Locate(p); !ok {
		p, _ = mesh.Nearest(p, -1)
	}
	return p
}

// CrowdBySpeed is the plainest [MapView.Draw].
func CrowdBySpeed(m *render.Map) []render.Key { return m.CrowdBySpeed(nil) }
