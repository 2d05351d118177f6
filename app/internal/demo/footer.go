package demo

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
)

// LessonHeight is that of a lesson's footer.
const LessonHeight = 88

// captionFont is smaller under chosen panels, where all is magnified.
func captionFont(d *desk.Desk) canvas.Font {
	if len(d.Stage.Panels) > 0 {
		return theme.Score
	}
	return theme.Caption
}

// CaptionHeight is that of the band that a caption needs under a desk.
func CaptionHeight(d *desk.Desk) float64 { return 2*theme.LineHeight(captionFont(d)) + theme.Gap }

// Footer is the height that a desk must leave free at its foot for the script's words.
func (d *Director) Footer(on *desk.Desk) float64 {
	switch {
	case d.Pages() > 0:
		return LessonHeight
	case d.captioned:
		return CaptionHeight(on)
	}
	return 0
}

// DrawFooter fills a desk's footer, but leaves so much at its right for the caller's buttons.
func (d *Director) DrawFooter(on *desk.Desk, r canvas.Rect, reserved float64) {
	if d.Pages() == 0 {
		DrawCaption(on, r, reserved, d.caption)
		return
	}
	const controlWidth = 200
	u := &on.Kit
	u.Canvas.Box(r, 0, u.Theme.Background)
	r.CutBottom(theme.Gap)
	r = r.Inset(theme.Gap, 0)
	u.Panel(r)
	r = r.Inset(theme.Wide, theme.Tight)
	r.CutRight(reserved)
	if d.control != nil && on.Stage.Now != nil {
		d.control.draw(on, r.CutRight(controlWidth))
		r.CutRight(theme.Wide)
	}
	d.drawProgress(u, r.CutTop(theme.Wide))
	font := fitted(d.caption, theme.Lesson, r)
	r.CutTop((r.H - ui.TextSize(d.caption, font, r.W).Y) / 2)
	u.Paragraph(&r, d.caption, font, u.Theme.Text)
}

// drawProgress has a dot for each step, lit up to this one, and then the lesson's title.
func (d *Director) drawProgress(u *ui.Kit, r canvas.Rect) {
	const radius = 3
	for n := range d.Pages() {
		colour := u.Theme.Track
		if n <= d.page {
			colour = u.Theme.Accent
		}
		u.Canvas.Dots([]canvas.Circle{{Centre: r2.Vec{X: r.X + radius + float64(n)*theme.Pad, Y: r.Centre().Y + radius}, Radius: radius}}, colour)
	}
	r.CutLeft(float64(d.Pages())*theme.Pad + theme.Tight)
	r.Y += radius
	u.Label(r, d.title, theme.Note, canvas.Left, u.Theme.Muted)
}

func (c *control) draw(on *desk.Desk, r canvas.Rect) {
	s := &on.Stage
	if f, ok := s.Field(c.name); ok {
		f.Declaration = new(*f.Declaration) // every scenario shares the original
		if c.slider != (param.Interval{}) {
			f.Slider = c.slider
			f.Log = false
		}
		f.Optional = false // a lesson has no use for the button that leaves it out
		r.CutTop((r.H - theme.SliderHeight) / 2)
		s.DrawControl(view.Control{Field: f, ID: "try", Length: s.Now.Unit, OnRelease: scenario.Change{Key: f.Key}.NeedsRestart()}, &r)
	} else if p, err := on.Panel(c.name); err == nil {
		p.Rect = r
		s.DrawPanel(p)
	}
}

// fitted returns the largest font, up to a given one, in which a text fits.
func fitted(text string, font canvas.Font, r canvas.Rect) canvas.Font {
	for font.Size > theme.Small.Size && ui.TextSize(text, font, r.W).Y > r.H {
		font.Size--
	}
	return font
}

// DrawCaption writes text in the middle of a desk's footer, clear of so much at either side.
func DrawCaption(on *desk.Desk, band canvas.Rect, reserved float64, text string) {
	c, t := on.Kit.Canvas, on.Kit.Theme
	c.Box(band, 0, t.Background)
	if len(on.Stage.Panels) == 0 {
		c.Box(band.CutTop(theme.Hairline), 0, t.Border)
	} else {
		band.CutBottom(theme.Tight) // the panels' margin lies above it
	}
	band = band.Inset(max(reserved, theme.Wide)+theme.Wide, 0)
	font := fitted(text, captionFont(on), band)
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
