package voicemap

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// DrawStreams draws a bar for the delay of each stream that the listener hears,
// the latest first, with a tick at its threshold.
func (p *Picture) DrawStreams(c canvas.Canvas, r canvas.Rect) {
	const tallestRow, thinnestRow = 24.0, 2.0
	line := theme.LineHeight(theme.Small)
	caption, title, axis := r.CutTop(line+theme.Tight), r.CutBottom(line), r.CutBottom(line)
	c.Text("speaker", r2.Vec{X: caption.X, Y: caption.Centre().Y}, theme.Small, canvas.Left, p.theme.Muted)
	p.thresholdKey(c, caption)

	streams := p.Streams[:min(len(p.Streams), int(r.H/thinnestRow))]
	rowHeight := min(tallestRow, r.H/float64(len(streams)))
	named := rowHeight >= theme.Small.Size+1
	names := canvas.Rect{}
	if named {
		widest := p.nameOf(len(p.Snapshot.Voices) - 1)
		names = r.CutLeft(canvas.Measure(widest, theme.Small) + theme.Gap)
	} else {
		r.CutLeft(theme.Tight)
	}
	r.CutRight(theme.Pad)
	x := p.delayAxis(c, r, axis)
	c.Text("delay (ms)", r2.Vec{X: r.Centre().X, Y: title.Centre().Y}, theme.Small, canvas.Centre, p.theme.Muted)

	var ticks []canvas.Segment
	for k, s := range streams {
		row := canvas.Rect{X: r.X, Y: r.Y + float64(k)*rowHeight, W: r.W, H: rowHeight}
		bar := row.Inset(0, rowHeight/4)
		bar.W = x(s.DelayMs) - r.X
		c.Box(bar.CutLeft(x(s.ThresholdMs)-r.X), 0, p.theme.Map.Wall)
		c.Box(bar, 0, p.theme.Bad)
		ticks = append(ticks, canvas.Segment{From: r2.Vec{X: x(s.ThresholdMs), Y: row.Y + 1}, To: r2.Vec{X: x(s.ThresholdMs), Y: row.Bottom() - 1}})
		if named {
			name := p.nameOf(int(s.Speaker))
			c.Text(name, r2.Vec{X: names.Right() - theme.Tight, Y: row.Centre().Y}, theme.Small, canvas.Right, p.theme.Muted)
		}
	}
	c.Lines(ticks, theme.LineWidth, p.theme.Text)
}

func (p *Picture) thresholdKey(c canvas.Canvas, r canvas.Rect) {
	const label = "threshold"
	c.Text(label, r2.Vec{X: r.Right(), Y: r.Centre().Y}, theme.Small, canvas.Right, p.theme.Muted)
	x := r.Right() - canvas.Measure(label, theme.Small) - theme.Gap
	tick := canvas.Segment{From: r2.Vec{X: x, Y: r.Y + theme.Tight}, To: r2.Vec{X: x, Y: r.Bottom() - theme.Tight}}
	c.Lines([]canvas.Segment{tick}, theme.LineWidth, p.theme.Text)
}

// delayAxis draws two or three round steps that cover every stream, and returns
// where a delay falls.
func (p *Picture) delayAxis(c canvas.Canvas, plot, labels canvas.Rect) func(ms float64) float64 {
	longestMs := 1.0
	for _, s := range p.Streams {
		longestMs = max(longestMs, s.DelayMs, s.ThresholdMs)
	}
	stepMs := math.Pow(10, math.Floor(math.Log10(longestMs/3)))
	for _, factor := range []float64{2, 2.5, 2} {
		if longestMs > 3*stepMs {
			stepMs *= factor
		}
	}
	steps := math.Ceil(longestMs / stepMs)
	x := func(ms float64) float64 { return plot.X + plot.W*ms/(steps*stepMs) }
	for step := range int(steps) + 1 {
		ms := float64(step) * stepMs
		c.Lines([]canvas.Segment{{From: r2.Vec{X: x(ms), Y: plot.Y}, To: r2.Vec{X: x(ms), Y: plot.Bottom()}}}, theme.Hairline, p.theme.Grid)
		c.Text(human.Short(ms), r2.Vec{X: x(ms), Y: labels.Centre().Y}, theme.Small, canvas.Centre, p.theme.Muted)
	}
	return x
}

func (p *Picture) nameOf(voice int) string {
	avatar := int(p.Snapshot.Voices[voice].Avatar)
	if p.Lettered {
		return render.Letter(avatar)
	}
	return strconv.Itoa(avatar)
}
