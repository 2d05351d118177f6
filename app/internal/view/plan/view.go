// Package plan is the window's Plan view: the editor over a map on which the crowd keeps
// walking. Each finished edit becomes a change to the running scenario. Start at [View].
package plan

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// A View edits one scenario's plan and crowd. The desk owns it, on the drawing goroutine.
type View struct {
	editor   *editor.Editor // nil until first drawn
	link     link
	tracing  tracing
	offers   offers
	unit     string
	showMesh bool
	showKeys bool
	naming   *typedName        // nil unless a group's name is being typed
	whole    render.Camera     // stands in for the zero camera, which would move as the plan grows
	lens     render.Projection // as last drawn
	space    spaceBar
}

// New returns the view.
func New() view.View { return new(View) }

// Unfinished says why the plan on show cannot be played or saved, or is "".
func (v *View) Unfinished() string {
	if v.editor != nil && !hasFloor(v.editor.Document().Plan) {
		return "the plan has no floor. Draw a room first."
	}
	return ""
}

// Busy reports whether a picture is being read.
func (v *View) Busy() bool { return v.tracing.loading.Busy() }

// Applies implements [view.View].
func (*View) Applies(*sim.Snapshot) bool { return true }

// Overlays implements [view.View].
func (*View) Overlays() []view.Overlay { return nil }

// Inspector implements [view.View].
func (*View) Inspector(*view.Stage) func(canvas.Rect) { return nil }

// Close implements [view.View].
func (v *View) Close() { v.tracing.loading.Cancel() }

// Twin returns a copy that can be drawn at another size without disturbing an edit in progress.
func (v *View) Twin() view.View {
	twin := *v
	twin.naming = nil
	twin.tracing = tracing{loaded: v.tracing.loaded, synchronous: true}
	if v.editor != nil {
		twin.editor = new(*v.editor)
	}
	return &twin
}

// Name implements [view.View].
func (v *View) Name() string { return "Plan" }

// Panels implements [view.View].
func (v *View) Panels(_ *view.Stage, area canvas.Rect) []view.Panel {
	return []view.Panel{{ID: "plan", Rect: area, Draw: v.panel}}
}

// panel draws the toolbar, the map and the hint line, and takes the editor's keys.
func (v *View) panel(p *view.Pane) {
	s := p.Stage
	u := p.UI
	r := p.Body
	v.receive(s)
	v.editor.Group = s.Group
	v.editor.Keys(u)
	v.showKeys = v.showKeys || u.Shortcut("?")
	if v.tracing.poll(u, v.editor, s.Now.World.Mesh.Bounds()) || u.Shortcut("f") {
		v.fit(s)
	}
	v.toolbar(u, p.Strip.Inset(-theme.Tight, (theme.TitleHeight-theme.ControlHeight)/2))
	r.H += theme.Gap
	hint := r.CutBottom(theme.ControlHeight).Inset(theme.Tight, 0)
	u.Clipped(r, func() { v.sheet(u, r, s) })
	p.Projected(v.lens)
	u.Label(hint, v.editor.Hint(), theme.Body, canvas.Left, u.Theme.Text)
	hint.CutLeft(canvas.Measure(v.editor.Hint(), theme.Body) + 2*theme.Wide)
	if moving := "Space-drag pans · ? lists the keys"; canvas.Measure(moving, theme.Note) <= hint.W {
		u.Label(hint, moving, theme.Note, canvas.Right, u.Theme.Muted)
	}
	v.send(s)
}

func (v *View) sheet(u *ui.Kit, r canvas.Rect, s *view.Stage) {
	g := u.Area("plan/map", r)
	v.space.watch(s, g)
	m := v.steer(g, r, s)
	v.lens = m.Projection
	if v.space.panning {
		g = ui.Gesture{Pointer: g.Pointer, Mods: g.Mods} // the editor must not see the drag
	}
	a, b := m.World(r2.Vec{X: m.Rect.X, Y: m.Rect.Y}), m.World(r2.Vec{X: m.Rect.Right(), Y: m.Rect.Bottom()})
	v.editor.InSight = r2.NewBox(a.X, a.Y, b.X, b.Y)
	v.editor.Point(g, &v.lens)
	v.contextMenu(u, g)
	if g.Hovered && !v.space.held || g.Held {
		u.SetCursor(v.editor.Cursor())
	}

	sheet := editor.Sheet{Canvas: u.Canvas, Theme: u.Theme, Lens: &v.lens, Rect: r, Unit: v.unit}
	playable := v.Unfinished() == ""
	if playable {
		m.Ground(render.Ground{Unreachable: true, Mesh: v.showMesh})
	} else {
		u.Canvas.Box(r, 0, u.Theme.Map.Void)
		u.Label(r, "There is no floor. Press R and drag out a room.", theme.Title, canvas.Centre, u.Theme.Muted)
	}
	v.drawUnderlay(sheet)
	var keys []render.Key
	var names []canvas.Rect
	if playable {
		keys = v.drawCrowd(m)
		v.drawDefaults(m)
		names = m.Names(v.marks(m))
	}
	if knob, shown := v.editor.Draw(sheet); shown {
		u.Mark("plan/handle/turn", knob)
	}
	if slices.ContainsFunc(v.editor.Document().Plan.Shapes, func(s floorplan.Shape) bool { return s.SeeThrough }) {
		keys = append(keys, render.Key{Text: "glass", Colour: u.Theme.Map.Glass, Symbol: render.LineSymbol})
	}
	m.Legend(append(keys,
		render.Key{Text: "door", Colour: u.Theme.Good, Symbol: render.LineSymbol},
		render.Key{Text: "cut off", Colour: canvas.Fade(u.Theme.Bad, 0.6), Symbol: render.BigDotSymbol})...)
	if playable && v.editor.Tool() == editor.Select && v.editor.SelectedCount() == 0 && !g.Held {
		v.offerHomes(u, m, names)
	}
}

// steer zooms and pans, and returns the map as it then is. The primary button is the editor's, unless Space is held.
func (v *View) steer(g ui.Gesture, r canvas.Rect, s *view.Stage) *render.Map {
	if v.whole == (render.Camera{}) {
		v.whole = v.fitted(s)
	}
	project := func() *render.Map { return s.Map("plan", s.Moment(), cmp.Or(s.Camera, v.whole), r) }
	s.Navigate(&project().Projection, g, v.space.panning)
	return project()
}

func (v *View) fit(s *view.Stage) {
	s.Camera = render.Camera{}
	v.whole = render.Camera{}
}

// fitted leaves room to draw around the plan, and plenty around a lone room.
func (v *View) fitted(s *view.Stage) render.Camera {
	d := v.editor.Document()
	box := s.Now.World.Mesh.Bounds()
	margin := 0.06
	if shapes, ok := d.Bounds(); ok {
		box = box.Union(shapes)
	}
	if picture, ok := v.tracing.box(d); ok {
		box = box.Union(picture)
	} else if len(d.Plan.Shapes) == 1 && len(d.Plan.Shapes[0].Points) == 4 && len(d.Plan.Shapes[0].Holes) == 0 {
		margin = 0.8
	}
	pad := r2.Scale(margin, box.Size())
	return render.Camera{Box: r2.Box{Min: r2.Sub(box.Min, pad), Max: r2.Add(box.Max, pad)}}
}

var layerSeed = maphash.MakeSeed()

// drawUnderlay draws what changes only with the document or the camera.
func (v *View) drawUnderlay(s editor.Sheet) {
	d := v.editor.Document()
	key := struct {
		lens   render.Projection
		editor *editor.Editor
		shapes [2]int
		image  *canvas.Picture
		theme  string
		snap   bool
	}{v.lens, v.editor, v.editor.ShapesKey(), v.tracing.image, s.Theme.Name, v.editor.Snap}
	s.Canvas.Layer(maphash.Comparable(layerSeed, key), s.Rect, func(c canvas.Canvas) {
		s.Canvas = c
		if box, ok := v.tracing.box(d); ok {
			a, b := s.Lens.Screen(box.Min), s.Lens.Screen(box.Max)
			c.Picture(v.tracing.image, canvas.Rect{X: a.X, Y: min(a.Y, b.Y), W: b.X - a.X, H: math.Abs(b.Y - a.Y)}, d.Picture.Opacity)
		}
		if v.editor.Snap {
			v.editor.DrawGrid(s)
		}
		v.editor.DrawShapes(s)
	})
}
