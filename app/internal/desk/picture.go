package desk

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/export"
	"github.com/throngsim/throng/internal/canvas/recorder"
)

// nowhere is a place for a pointer that should touch nothing.
var nowhere = ui.Input{Pointer: r2.Vec{X: -1e6, Y: -1e6}}

// Page returns the page for a picture of so many pixels. The layout is that of a window, or a panel,
// of an ordinary size, magnified or reduced to fill them.
func Page(width, height int, panel bool) export.Page {
	least, most := r2.Vec{X: 1024, Y: 640}, r2.Vec{X: 1920, Y: 1200}
	if panel {
		least, most = r2.Vec{X: 360, Y: 240}, r2.Vec{X: 1000, Y: 700}
	}
	w, h := float64(width), float64(height)
	scale := min(max(math.Ceil(min(w/most.X, h/most.Y)), 1), w/least.X, h/least.Y)
	return export.Page{Width: width, Height: height, Scale: scale}
}

// Picture returns a function that draws the window as it now is, or just the panel with that id,
// over the whole of any canvas and with no pointer, toast or menu.
func (d *Desk) Picture(panel string) (func(canvas.Canvas), error) {
	twin := &Desk{catalog: d.catalog, theme: d.theme, files: d.files, views: slices.Clone(d.views), shown: d.shown, presenting: d.presenting}
	twin.views[len(twin.views)-1] = d.Plan().Twin()
	twin.stage = view.Stage{UI: &twin.Kit, Player: d.stage.Player, Look: d.stage.Look}
	twin.stage.Overlays, twin.stage.Picks = maps.Clone(d.stage.Overlays), maps.Clone(d.stage.Picks)
	if panel == "" {
		twin.stage.PanelMenu = twin.panelMenu
	}
	ready := twin.stage.Begin()
	draw := func(canvas.Canvas) { twin.draw(ready) }
	if panel != "" {
		v, err := twin.viewOf(panel)
		if err != nil {
			return nil, err
		}
		draw = func(c canvas.Canvas) { twin.drawPanel(v, panel, c) }
	}
	return func(c canvas.Canvas) {
		if panel == "" {
			c = twin.magnified(c)
		}
		// A rehearsal comes first, because the sidebar tells of things that the panels work out.
		for _, c := range []canvas.Canvas{recorder.New(c.Size().X, c.Size().Y), c} {
			twin.Kit.Begin(nowhere, c, twin.theme)
			twin.stage.Canvas, twin.stage.Theme = c, twin.theme
			draw(c)
			twin.Kit.End()
		}
	}, nil
}

func (d *Desk) drawPanel(v view.View, id string, c canvas.Canvas) {
	c.Box(canvas.Bounds(c), 0, d.theme.Surface)
	for _, p := range v.Panels(&d.stage, canvas.Bounds(c)) {
		if p.ID == id {
			p.Rect = canvas.Bounds(c)
			d.stage.DrawPanel(p)
		}
	}
}

// viewOf finds the view that has a panel.
func (d *Desk) viewOf(panel string) (view.View, error) {
	var ids []string
	for _, v := range d.views {
		for _, p := range v.Panels(&d.stage, canvas.Rect{}) {
			if p.ID == panel {
				return v, nil
			}
			ids = append(ids, p.ID)
		}
	}
	return nil, fmt.Errorf("there is no panel called %q; this scenario has %s", panel, strings.Join(ids, ", "))
}
