package budget

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/study/sheet"
	"github.com/throngsim/throng/render/theme"
)

//go:embed page.html
var pageText string

// WritePage writes one HTML page that needs no other file. run is as for [Command]. document, unless it is
// empty, is the text of the scenario file that run names, for a reader who has no copy.
func (r *Result) WritePage(w io.Writer, run []string, document string) error {
	var svg strings.Builder
	if slices.ContainsFunc(r.Needs, func(n Need) bool { return len(n.Curve) > 0 }) {
		if err := r.Chart(theme.Light()).WriteSVG(&svg); err != nil {
			return err
		}
	}
	t, err := template.New("budget").Funcs(template.FuncMap{
		"style":   sheet.Style,
		"command": func(set []string) string { return Command(run, set) },
	}).Parse(pageText)
	if err != nil {
		return err
	}
	return t.Execute(w, struct {
		*Result
		Curves   template.HTML // in which the canvas has escaped all text
		Document string
	}{r, template.HTML(svg.String()), document})
}
