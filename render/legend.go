package render

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

// LegendHeight is that of the strip under a map, which holds its scale bar and its keys.
const LegendHeight = 20

// A Key is one entry of a legend.
type Key struct {
	Text   string
	Colour canvas.Colour
	Symbol Symbol
}

// A Symbol is the shape beside a legend's text.
type Symbol uint8

// The symbols.
const (
	DotSymbol Symbol = iota
	BigDotSymbol
	RingSymbol
	LineSymbol
	StarSymbol
	DiamondSymbol
	SquareSymbol
	NoSymbol
)

const symbolWidth = 14

func (k Key) width() float64 { return symbolWidth + canvas.Measure(k.Text, theme.Small) + theme.Gap }

// remark adds a caveat about the picture to the legend, ahead of the keys so that it is the last to be left out.
func (m *Map) remark(text string) { m.remarks = append(m.remarks, Key{Text: text, Symbol: NoSymbol}) }

// Legend fills the strip under the map with as many of the keys as fit, so give the most important
// first, and with the scale bar.
func (m *Map) Legend(keys ...Key) {
	strip := canvas.Rect{X: m.Rect.X, Y: m.Rect.Bottom(), W: m.Rect.W, H: LegendHeight}
	m.Canvas.Box(strip, 0, m.Theme.Surface)
	strip.CutTop(theme.Tight)
	m.scaleBar(&strip)
	for _, k := range slices.Concat(m.remarks, keys) {
		if k.width() > strip.W {
			continue
		}
		cell := strip.CutLeft(k.width())
		m.symbol(k, cell.CutLeft(symbolWidth).Centre())
		m.Canvas.Text(k.Text, r2.Vec{X: cell.X, Y: cell.Centre().Y}, theme.Small, canvas.Left, m.Theme.Muted)
	}
}

func (m *Map) symbol(k Key, at r2.Vec) {
	switch k.Symbol {
	case DotSymbol:
		m.Canvas.Dots([]canvas.Circle{{Centre: at, Radius: 2.5}}, k.Colour)
	case BigDotSymbol:
		m.Canvas.Dots([]canvas.Circle{{Centre: at, Radius: 3.5}}, k.Colour)
	case RingSymbol:
		m.Canvas.Rings([]canvas.Circle{{Centre: at, Radius: 4}}, theme.Hairline, k.Colour)
	case LineSymbol:
		half := r2.Vec{X: 4}
		m.Canvas.Lines([]canvas.Segment{{From: r2.Sub(at, half), To: r2.Add(at, half)}}, theme.LineWidth, k.Colour)
	case StarSymbol:
		m.Canvas.Fill(star(at, 5), k.Colour)
	case DiamondSymbol:
		m.Canvas.Fill(diamond(at, 4.5), k.Colour)
	case SquareSymbol:
		m.Canvas.Box(Square(at, 4), theme.LineWidth, k.Colour)
	}
}

// scaleBar cuts its room off the right of a strip.
func (m *Map) scaleBar(strip *canvas.Rect) {
	longest := min(70, strip.W/8)
	length := math.Pow(10, math.Floor(math.Log10(longest/m.Scale)))
	for _, factor := range []float64{5, 2} {
		if factor*length*m.Scale <= longest {
			length *= factor
			break
		}
	}
	text, y := human.WithUnit(human.Number(length), m.Now.Unit), strip.Centre().Y
	label := strip.CutRight(canvas.Measure(text, theme.Small) + theme.Gap)
	m.Canvas.Text(text, r2.Vec{X: label.Right() - theme.LineWidth, Y: y}, theme.Small, canvas.Right, m.Theme.Muted)
	bar := strip.CutRight(length * m.Scale)
	m.Canvas.Lines([]canvas.Segment{{From: r2.Vec{X: bar.X, Y: y}, To: r2.Vec{X: bar.Right(), Y: y}}}, theme.LineWidth, m.Theme.Text)
}

// Square returns the square that reaches so far from a centre.
func Square(centre r2.Vec, reach float64) canvas.Rect {
	return canvas.Rect{X: centre.X - reach, Y: centre.Y - reach, W: 2 * reach, H: 2 * reach}
}
