package paper

import (
	"io"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/export"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/tidy"
	"github.com/throngsim/throng/render/chart"
	"github.com/throngsim/throng/render/theme"
)

// A drawing is a figure as a picture, in the format of an extension, and as numbers.
type drawing interface {
	Encode(w io.Writer, extension string) error
	WriteCSV(w io.Writer) error
}

func drawingOf(f Figure, note string) drawing {
	if f.Crowds != nil {
		return crowds{f, note}
	}
	return chartOf(f, note)
}

// mostPoints is the longest series whose samples are marked.
const mostPoints = 20

func chartOf(f Figure, note string) *chart.Chart {
	axis := func(a Axis) chart.Axis { return chart.Axis{Title: a.Title, Unit: a.Unit, Log: a.Log} }
	ch := &chart.Chart{Title: f.Title, Note: note, X: axis(f.X), Y: axis(f.Y), Groups: f.Groups}
	for i, s := range f.Series {
		line := chart.Series{Name: s.Name, X: s.X, Colour: colourOf(s, i), Dash: chart.Dash(i), Points: len(s.Y) <= mostPoints}
		for _, y := range s.Y {
			line.Y = append(line.Y, y.Mean)
			line.Low, line.High = append(line.Low, y.Low), append(line.High, y.High)
		}
		ch.Series = append(ch.Series, line)
	}
	for _, level := range f.Levels {
		ch.Levels = append(ch.Levels, chart.Level{Label: level.Label, Y: level.Y})
	}
	return ch
}

// colourOf gives an algorithm the colour that it has in the window, and any other series that of its place.
func colourOf(s Series, place int) canvas.Colour {
	if s.Published {
		return theme.Light().Disabled
	}
	c := scenario.Builtin()
	for _, info := range slices.Concat(c.Schedulers.Infos(), c.Balancers.Infos(), c.Assigners.Infos()) {
		if info.Name == s.Name {
			place = info.Colour
		}
	}
	return theme.Light().Algorithm(place)
}

// crowds is a row of square maps with a dot for each avatar.
type crowds struct {
	Figure
	note string
}

var crowdsPage = export.Page{Width: 1200, Height: 480}

const dotRadius = 1

func (d crowds) Encode(w io.Writer, extension string) error {
	return export.Encode(w, extension, crowdsPage, d.draw)
}

func (d crowds) draw(c canvas.Canvas) {
	th := theme.Light()
	c.Box(canvas.Bounds(c), 0, th.Surface)
	r := canvas.Bounds(c).Inset(theme.Pad, theme.Pad)
	c.Text(d.Title, r.CutTop(theme.LineHeight(theme.Title)).Centre(), theme.Title, canvas.Centre, th.Text)
	c.Text(d.note, r2.Vec{X: r.X, Y: r.CutBottom(theme.LineHeight(theme.Small)).Centre().Y}, theme.Small, canvas.Left, th.Muted)
	width := r.W / float64(len(d.Crowds))
	for _, crowd := range d.Crowds {
		pane := r.CutLeft(width).Inset(theme.Gap, theme.Gap)
		c.Text(strings.ToUpper(crowd.Name), pane.CutBottom(theme.LineHeight(theme.Body)+theme.Gap).Centre(), theme.Body, canvas.Centre, th.Text)
		side := min(pane.W, pane.H)
		drawCrowd(c, pane.Inset((pane.W-side)/2, (pane.H-side)/2), crowd, th)
	}
}

func drawCrowd(c canvas.Canvas, square canvas.Rect, crowd Crowd, th *theme.Theme) {
	size := crowd.Bounds.Size()
	scale := square.W / max(size.X, size.Y)
	dots := make([]canvas.Circle, len(crowd.Positions))
	for i, p := range crowd.Positions {
		dots[i] = canvas.Circle{Centre: r2.Add(r2.Vec{X: square.X, Y: square.Y}, r2.Scale(scale, r2.Sub(p, crowd.Bounds.Min))), Radius: dotRadius}
	}
	c.Box(square, 0, th.Map.Floor)
	c.Dots(dots, th.Map.Medium)
	c.Border(square, 0, theme.Hairline, th.Outline)
}

func (d crowds) WriteCSV(w io.Writer) error {
	table := tidy.NewWriter(w, "pattern", "x", "y")
	for _, crowd := range d.Crowds {
		for _, p := range crowd.Positions {
			table.Row(tidy.Text(crowd.Name), tidy.Number(p.X), tidy.Number(p.Y))
		}
	}
	return table.Flush()
}
