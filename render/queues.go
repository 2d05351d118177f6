package render

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

// A QueueRow is avatars that wait for their turns, the next at the left.
type QueueRow struct {
	// Name says who waits in it, and Period how often each has a turn, in a long form and a short one.
	Name   string
	Period [2]string
	// Length is that of the row's track, as a share of the longest.
	Length  float64
	Members []QueueMember
}

// A QueueMember is an avatar in a [QueueRow].
type QueueMember struct {
	Avatar int
	// Place is a share of the longest track.
	Place  float64
	Colour canvas.Colour
	// Sent says that it has just had its turn.
	Sent bool
}

// Queues draws rows of avatars as lettered tiles, or for a larger crowd as dots. Those just sent
// are lit. Rows that do not fit are counted in the last.
func (p *Painter) Queues(r canvas.Rect, rows []QueueRow, lettered bool, lit canvas.Colour) {
	const thinnest, tallest, roomy = 14, 48, 380
	r = r.Inset(theme.Tight, 0)
	foot := r.CutBottom(theme.LineHeight(theme.Small))
	shown := min(len(rows), int(r.H/thinnest))
	if shown == 0 {
		return
	}
	height := min(r.H/float64(shown), tallest)
	r.CutTop((r.H - height*float64(shown)) / 2)
	stacked, form := r.W < roomy && height >= 2.4*thinnest, 0 // stacked rows have their words above their tracks
	if r.W < roomy && !stacked {
		form = 1
	}
	var nameWidth, periodWidth float64
	for _, row := range rows[:shown] {
		nameWidth = max(nameWidth, canvas.Measure(row.Name, theme.Note)+theme.Gap)
		periodWidth = max(periodWidth, canvas.Measure(row.Period[form], theme.Note)+theme.Gap)
	}
	var track canvas.Rect
	for _, row := range rows[:shown] {
		track = r.CutTop(height)
		words := track
		if stacked {
			words = track.CutTop(theme.LineHeight(theme.Note))
		} else {
			track.CutLeft(nameWidth)
			track.CutRight(periodWidth)
		}
		p.Canvas.Text(row.Name, r2.Vec{X: words.X, Y: words.Centre().Y}, theme.Note, canvas.Left, p.Theme.Text)
		p.Canvas.Text(row.Period[form], r2.Vec{X: words.Right(), Y: words.Centre().Y}, theme.Note, canvas.Right, p.Theme.Text)
		if lettered {
			p.tiles(track, row, lit)
		} else {
			p.queueDots(track, row, lit)
		}
	}
	left, right := "next in line", "just sent"
	if shown < len(rows) {
		left = human.Count(len(rows)-shown, "more queue")
	}
	y := foot.Centre().Y
	p.Canvas.Text(right, r2.Vec{X: foot.Right(), Y: y}, theme.Small, canvas.Right, p.Theme.Muted)
	foot.CutRight(canvas.Measure(right, theme.Small))
	p.Canvas.Box(Square(foot.CutRight(symbolWidth).Centre(), theme.Tight), theme.LineWidth, lit)
	x := min(track.X, foot.Right()-canvas.Measure(left, theme.Small)-symbolWidth)
	p.Canvas.Fill([][]r2.Vec{{{X: x + 4, Y: y - 4}, {X: x + 8, Y: y + 3}, {X: x, Y: y + 3}}}, p.Theme.Muted)
	p.Canvas.Text(left, r2.Vec{X: x + symbolWidth, Y: y}, theme.Small, canvas.Left, p.Theme.Muted)
}

// tiles puts each tile at its place, or as near as the others allow.
func (p *Painter) tiles(track canvas.Rect, row QueueRow, lit canvas.Colour) {
	const largest = 32
	pitch := min(track.H, largest, track.W/float64(max(len(row.Members), 1)))
	side, y := pitch-min(theme.Tight, pitch/8), track.Centre().Y
	if row.Length > 0 {
		p.Canvas.Box(canvas.Rect{X: track.X, Y: y - theme.Hairline, W: row.Length * track.W, H: theme.LineWidth}, 0, p.Theme.Track)
	}
	free := track.X
	for i, m := range row.Members {
		left := min(max(track.X+m.Place*(track.W-pitch), free), track.Right()-pitch*float64(len(row.Members)-i))
		free = left + pitch
		tile, fill, ink := canvas.Rect{X: left, Y: y - side/2, W: side, H: side}, p.Theme.Track, p.Theme.Text
		if m.Sent {
			fill, ink = lit, p.Theme.OnAccent
		}
		p.Canvas.Box(tile, theme.Tight, fill)
		if side >= theme.Small.Size {
			p.Canvas.Text(Letter(m.Avatar), tile.Centre(), theme.Strong, canvas.Centre, ink)
		}
	}
}

func (p *Painter) queueDots(track canvas.Rect, row QueueRow, lit canvas.Colour) {
	const tallest, radius, golden = 26, 1.8, 0.618034
	track = track.Inset(0, max((track.H-tallest)/2, theme.Hairline))
	p.Canvas.Box(canvas.Rect{X: track.X, Y: track.Y, W: max(row.Length*track.W, theme.Gap), H: track.H}, theme.Tight, p.Theme.Field)
	track = track.Inset(theme.Tight, theme.Tight)
	for _, m := range row.Members {
		_, lane := math.Modf(golden * float64(m.Avatar)) // each keeps its own height, so that the eye can follow it
		dot := canvas.Circle{Centre: r2.Vec{X: track.X + m.Place*track.W, Y: track.Y + lane*track.H}, Radius: radius}
		if m.Sent {
			dot.Radius, m.Colour = 1.4*radius, lit
		}
		p.Canvas.Dots([]canvas.Circle{dot}, m.Colour)
	}
}
