package chart

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/plotting"
	"github.com/throngsim/throng/render/theme"
)

const (
	sampleWidth = 34 // of a line in the legend
	// printRoom is the least width and height of a figure.
	printRoom = 160
)

// Print paints the chart as a figure for a paper. gonum/plot lays out and draws the title, axes
// and legend; what lies between the axes is drawn as it is in a panel.
func (ch *Chart) Print(c canvas.Canvas, r canvas.Rect, th *theme.Theme) {
	if !(r.W >= printRoom && r.H >= printRoom) {
		ch.Draw(c, r, th, Focus{})
		return
	}
	p := &painter{Plot: Plot{chart: ch}, scratch: new(scratch), c: c, theme: th, frame: r}
	p.x, p.y = ch.scales()
	if ch.Note != "" {
		y := r.CutBottom(theme.LineHeight(theme.Small)+theme.Tight).Bottom() - theme.Small.Size/2
		p.text(canvas.Fit(ch.Note, theme.Small, r.W), r.X, y, theme.Small, canvas.Left, th.Muted)
	}
	var yTitle canvas.Rect // drawn here, as gonum/plot makes room for it in the wrong place on a log axis
	if p.y.heading() != "" {
		yTitle = r.CutLeft(theme.LineHeight(theme.Body) + theme.Tight)
	}
	surface := plotting.New(c, r)
	legend, legendWidth := p.legend(surface, r)
	figure := p.figure(surface, r.W-legendWidth, r.H)
	figure.Draw(draw.Crop(surface.Whole(), 0, -vg.Length(legendWidth), 0, 0))
	legend.Draw(draw.Crop(surface.Whole(), vg.Length(r.W-legendWidth+theme.Pad), 0, 0, vg.Length(r.Y-p.Area.Y)))
	turned := theme.Body
	turned.Turned = true
	p.text(canvas.Fit(p.y.heading(), turned, p.Area.H), yTitle.X+turned.Size/2, p.Area.Centre().Y, turned, canvas.Centre, th.Text)
}

func (p *painter) figure(surface *plotting.Surface, width, height float64) *plot.Plot {
	figure := plot.New()
	figure.BackgroundColor = nil
	figure.Title.Text, figure.Title.Padding = canvas.Fit(p.chart.Title, theme.Title, width), theme.Tight
	plotting.Restyle(&figure.Title.TextStyle, theme.Title, p.theme.Text)
	const margins = 60 // about what titles, padding and overhanging labels take from an axis
	yTicks := p.y.ticks(min((height-margins)/yStepRoom, 8), true)
	width -= widest(yTicks) + margins
	p.styleAxis(&figure.Y, &p.y, yTicks, " ")
	p.styleAxis(&figure.X, &p.x, p.xTicks(width), "")
	figure.X.Label.Text = canvas.Fit(p.x.heading(), theme.Body, width)
	figure.Add(dataPlotter{p, surface, yTicks})
	return figure
}

func (p *painter) styleAxis(axis *plot.Axis, s *scale, ticks []tick, spacer string) {
	axis.Min, axis.Max, axis.Padding = s.low, s.high, theme.Gap
	if s.Log {
		axis.Scale = plot.LogScale{}
	}
	marks := make(plot.ConstantTicks, len(ticks))
	for i, t := range ticks {
		marks[i] = plot.Tick{Value: t.value, Label: t.label + spacer}
	}
	axis.LineStyle = draw.LineStyle{Color: p.theme.Muted, Width: theme.Hairline}
	axis.Tick.Marker, axis.Tick.LineStyle, axis.Tick.Length = marks, axis.LineStyle, theme.Tight
	plotting.Restyle(&axis.Label.TextStyle, theme.Body, p.theme.Text)
	plotting.Restyle(&axis.Tick.Label, theme.Small, p.theme.Text)
}

// A dataPlotter draws the grid and series in the area that gonum/plot leaves between the axes.
type dataPlotter struct {
	*painter
	surface *plotting.Surface
	grid    []tick
}

func (d dataPlotter) Plot(area draw.Canvas, _ *plot.Plot) {
	d.setArea(d.surface.Rect(area.Rectangle))
	d.markRow = canvas.Rect{X: d.Area.X, Y: d.Area.Y, W: d.Area.W, H: theme.LineHeight(theme.Small)}
	d.drawGrid(d.grid)
	d.drawData()
}

// legend returns the key to the series and levels, and the width that it needs beside the plot.
func (p *painter) legend(surface *plotting.Surface, r canvas.Rect) (plot.Legend, float64) {
	legend := plot.NewLegend()
	legend.Top, legend.Left, legend.ThumbnailWidth = true, true, sampleWidth
	plotting.Restyle(&legend.TextStyle, theme.Note, p.theme.Text)
	const margins = sampleWidth + theme.Pad + theme.Gap
	width, rows := 0.0, math.Floor((r.H-2*theme.LineHeight(theme.Title))/(theme.Note.Size*plotting.LineHeight))
	add := func(name string, paint func(canvas.Rect)) {
		if name = canvas.Fit(name, theme.Note, r.W*gutterShare-margins); name != "" && rows > 0 {
			legend.Add(" "+name, thumbnail{surface, paint})
			width, rows = max(width, canvas.Measure(name, theme.Note)+margins), rows-1
		}
	}
	for i := range p.chart.Series {
		if s := &p.chart.Series[i]; s.Colours == nil {
			add(s.Name, func(r canvas.Rect) { p.drawSample(s, r) })
		}
	}
	for _, level := range p.chart.Levels {
		add(level.Label, func(r canvas.Rect) {
			p.rule(r.X, r.Centre().Y, r.Right(), r.Centre().Y, referenceDashes, p.levelColour(level))
		})
	}
	return legend, width
}

type thumbnail struct {
	surface *plotting.Surface
	paint   func(canvas.Rect)
}

func (t thumbnail) Thumbnail(c *draw.Canvas) { t.paint(t.surface.Rect(c.Rectangle)) }

// drawSample shows how a series looks, within r.
func (p *painter) drawSample(s *Series, r canvas.Rect) {
	if len(p.chart.Groups) > 0 {
		p.c.Box(r.CutRight(r.H).Inset(barRadius, barRadius), barRadius, s.Colour)
		return
	}
	y := r.Centre().Y
	p.dasher.Polyline(p.c, []r2.Vec{{X: r.X, Y: y}, r.Centre(), {X: r.Right(), Y: y}}, s.Dash.pattern(), theme.LineWidth, s.Colour)
	if s.marked() {
		p.c.Fill([][]r2.Vec{s.Dash.shape(r.Centre())}, s.Colour)
	}
}
