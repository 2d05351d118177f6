package studio

import (
	"encoding/json"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/export"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
)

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

// FigureTheme is the theme of a panel that is saved by itself, unless the user asks for another.
const FigureTheme = "light"

// Picture returns a function that draws a desk as it now is, over the whole of any canvas and with no
// pointer, toast or menu. Given a panel's id it draws just that, as a figure in the named theme.
func Picture(d *desk.Desk, panel, themeName string) (func(canvas.Canvas), error) {
	twin := d.Twin()
	if panel == "" {
		attach(twin)
		return func(c canvas.Canvas) {
			twin.Draw(recorder.New(c.Size().X, c.Size().Y)) // the sidebar tells of things that the panels work out
			twin.Draw(c)
		}, nil
	}
	twin.Stage.Bare = true
	twin.Stage.Printing = true
	twin.Stage.ThemeName = themeName
	p, err := twin.Panel(panel)
	return func(c canvas.Canvas) {
		twin.Kit.Begin(desk.NoInput, c, twin.Theme())
		twin.Stage.Canvas, twin.Stage.Theme = c, twin.Theme()
		p.Rect = canvas.Bounds(c)
		c.Box(p.Rect, 0, twin.Theme().Surface)
		twin.Stage.DrawPanel(p)
		twin.Kit.End()
	}, err
}

// Payload returns what makes the text that a PNG of a desk as it now is should carry, given the
// folder that it goes in. Any goroutine may call it.
func Payload(d *desk.Desk) func(dir string) (string, error) {
	now, record, state := d.Player().Status().Now, d.Player().Record(), d.Stage.Clone()
	return func(dir string) (string, error) {
		look, err := json.Marshal(state)
		if err != nil {
			return "", err
		}
		return record.Payload(dir, scenario.Moment{Tick: now.Tick, Early: now.Early, Look: look})
	}
}
