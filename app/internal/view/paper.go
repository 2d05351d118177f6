package view

import (
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/study/paper"
	"github.com/throngsim/throng/render/theme"
)

// paperNumbers sets a paper's numbers beside this run's, when the scenario is one of its presets.
func (b *sidebar) paperNumbers() {
	const numberWidth = 58
	claims := paper.Live(b.Now, b.q.Question)
	if len(claims) == 0 {
		return
	}
	b.UI.Heading(b.column, "Against the paper")
	draw := func(row canvas.Rect, text, theirs, ours string, font canvas.Font, ink canvas.Colour) {
		b.UI.Label(row.CutRight(numberWidth-theme.Pad), ours, font, canvas.Right, ink)
		b.UI.Label(row.CutRight(max(numberWidth, canvas.Measure(theirs, font)+theme.Gap)), theirs, font, canvas.Right, ink)
		b.UI.Label(row, text, theme.Note, canvas.Left, ink)
	}
	draw(b.column.CutTop(theme.LineHeight(theme.Small)), "", "paper", "here", theme.Small, b.Theme.Muted)
	for _, c := range claims {
		row := b.column.CutTop(theme.LineHeight(theme.Note) + theme.Tight)
		b.UI.Tip("paper/"+c.Label, row, c.Help+" ("+c.Where+").\nHere it is one seed, so far. 'throng paper' judges each claim on ten.")
		draw(row, c.Label, c.Paper, c.Ours, theme.Note, b.Theme.Text)
	}
}
