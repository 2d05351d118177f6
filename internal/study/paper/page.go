package paper

import (
	_ "embed"
	"html/template"
	"io"
	"strings"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/study/sheet"
)

//go:embed page.html
var pageText string

// A page is what the template is given.
type page struct {
	*Report
	Rule     string
	Sections []section
}

type section struct {
	*Paper
	Pictures []picture
}

// A picture is a figure within the page. File names its files, but for their extensions.
type picture struct {
	Figure
	File string
	SVG  template.HTML
}

// newPicture trusts svg, in which the canvas has escaped all text.
func newPicture(f Figure, file string, svg []byte) picture {
	return picture{f, file, template.HTML(svg)}
}

func (p page) write(w io.Writer) error {
	t, err := template.New(Index).Funcs(template.FuncMap{
		"style": sheet.Style, "verdicts": Verdicts, "fixed": human.Fixed, "join": strings.Join,
		"class": func(v Verdict) string { return strings.ReplaceAll(string(v), " ", "-") },
	}).Parse(pageText)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}
