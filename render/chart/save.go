package chart

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/export"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/tidy"
	"github.com/throngsim/throng/render/theme"
)

// figure is the page of a saved chart. As a PNG it has 300 pixels an inch across a page's text.
var figure = export.Page{Width: 1920, Height: 1140, Scale: 3}

// Save writes the chart as a table (.csv) or as a figure on white (.png, .svg or .pdf).
// Give a figure the light theme's colours.
func (ch *Chart) Save(path string) error {
	if strings.EqualFold(filepath.Ext(path), ".csv") {
		return safefile.Write(path, ch.WriteCSV)
	}
	return export.Write(path, figure, ch.printPage)
}

// WriteSVG writes the figure as an svg element, which can stand inside an HTML page.
func (ch *Chart) WriteSVG(w io.Writer) error { return ch.Encode(w, ".svg") }

// Encode writes the figure in the format that an extension names.
func (ch *Chart) Encode(w io.Writer, extension string) error {
	return export.Encode(w, extension, figure, ch.printPage)
}

func (ch *Chart) printPage(c canvas.Canvas) {
	th := theme.Light()
	c.Box(canvas.Bounds(c), 0, th.Surface)
	ch.Print(c, canvas.Bounds(c).Inset(theme.Pad, theme.Pad), th)
}

// WriteCSV writes a row for every sample of every series: its name, x and y, and low and high if any has them.
func (ch *Chart) WriteCSV(w io.Writer) error {
	columns := []string{"series", cmp.Or(ch.X.heading(), "x"), cmp.Or(ch.Y.heading(), "y")}
	if slices.ContainsFunc(ch.Series, func(s Series) bool { return s.Low != nil }) {
		columns = append(columns, "low", "high")
	}
	table := tidy.NewWriter(w, columns...)
	for _, s := range ch.Series {
		name := tidy.Text(s.Name)
		for i := range s.count() {
			low, high := s.bounds(i)
			cells := [...]tidy.Cell{name, tidy.Number(s.x(i)), tidy.Number(s.Y[i]), tidy.Number(low), tidy.Number(high)}
			if i < len(ch.Groups) {
				cells[1] = tidy.Text(ch.Groups[i])
			}
			table.Row(cells[:len(columns)]...)
		}
	}
	return table.Flush()
}
