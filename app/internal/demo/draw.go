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

// CaptionHeight is that of the band under the window.
func CaptionHeight() float64 { return 2*theme.LineHeight(theme.Caption) + theme.Pad }

// Footer is the height that the window must leave free at its foot for the captions.
func (d *Director) Footer() float64 {
	if !d.captioned {
		return 0
	}
	return CaptionHeight()
}

// Draw adds the caption, the last key and the pointer to a finished frame.
func (d *Director) Draw(c canvas.Canvas, t *theme.Theme) {
	d.shown.screen = c.Size()
	area := canvas.Bounds(c)
	area.CutBottom(d.Footer())
	if d.captioned {
		DrawCaption(c, t, d.caption)
	}
	if h := d.shown; h.key != "" && d.now-h.keyed < 2*keyTime {
		area.CutBottom(theme.BarHeight + 3*theme.Wide)
		drawKey(c, t, area.CutBottom(theme.BarHeight), strings.ToUpper(string(h.key)))
	}
	d.drawPointer(c, t)
}

// DrawCaption writes text in a band at the foot of a finished frame.
func DrawCaption(c canvas.Canvas, t *theme.Theme, text string) {
	area := canvas.Bounds(c)
	band := area.CutBottom(CaptionHeight())
	c.Box(band, 0, t.Background)
	c.Box(band.CutTop(theme.Hairline), 0, t.Border)
	band = band.Inset(2*theme.Wide, theme.Tight)
	font := theme.Caption
	for font.Size > theme.Small.Size && ui.TextSize(text, font, band.W).Y > band.H {
		font.Size--
	}
	size := ui.TextSize(text, font, band.W)
	for ui.TextSize(text, font, size.X-theme.Wide).Y == size.Y && size.X > band.W/2 { // even out the lines
		size.X -= theme.Wide
	}
	at := r2.Vec{X: band.Centre().X, Y: band.Centre().Y - size.Y/2 + theme.LineHeight(font)/2}
	for _, line := range canvas.Wrap(text, font, size.X) {
		c.Text(line, at, font, canvas.Centre, t.Text)
		at.Y += theme.LineHeight(font)
	}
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
