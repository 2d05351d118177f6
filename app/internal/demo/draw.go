package demo

import (
	"strings"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// shownInput is what is shown of the script's input.
type shownInput struct {
	screen r2.Vec

	pressed   time.Duration
	pressedAt r2.Vec
	keyed     time.Duration
	key       ui.Key
}

var arrow = []r2.Vec{{}, {Y: 21}, {X: 5, Y: 16.5}, {X: 8.5, Y: 24.5}, {X: 12, Y: 23}, {X: 8.5, Y: 15}, {X: 15, Y: 15}, {}}

// Draw adds the last key and the pointer to a finished frame.
func (d *Director) Draw(c canvas.Canvas, t *theme.Theme) {
	d.shown.screen = c.Size()
	if h := d.shown; h.key != "" && d.now-h.keyed < 2*keyTime {
		area := canvas.Bounds(c)
		area.CutBottom(d.desk.Footer + theme.BarHeight + 3*theme.Wide)
		drawKey(c, t, area.CutBottom(theme.BarHeight), strings.ToUpper(string(h.key)))
	}
	d.drawPointer(c, t)
}

func drawKey(c canvas.Canvas, t *theme.Theme, row canvas.Rect, name string) {
	r := row.Inset((row.W-canvas.Measure(name, theme.Caption))/2-theme.Wide, 0)
	c.Box(r, theme.PanelRadius, t.Raised)
	c.Border(r, theme.PanelRadius, theme.LineWidth, t.Accent)
	c.Text(name, r.Centre(), theme.Caption, canvas.Centre, t.Text)
}

func (d *Director) drawPointer(c canvas.Canvas, t *theme.Theme) {
	const rippleTime, rippleRadius = 400 * time.Millisecond, 26
	if d.input.Pointer == desk.NoInput.Pointer {
		return
	}
	if share := float64(d.now-d.shown.pressed) / float64(rippleTime); share < 1 && d.shown.pressed > 0 {
		ripple := canvas.Circle{Centre: d.shown.pressedAt, Radius: rippleRadius * (0.4 + 0.6*share)}
		c.Rings([]canvas.Circle{ripple}, theme.LineWidth, canvas.Fade(t.Accent, 1-share))
	}
	outline := make([]r2.Vec, len(arrow))
	for i, p := range arrow {
		outline[i] = r2.Add(p, d.input.Pointer)
	}
	c.Fill([][]r2.Vec{outline}, t.Text)
	c.Polyline(outline, theme.WallWidth, t.Background)
}
