package paper

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

var (
	//go:embed page.html
	pageText string
	//go:embed page.css
	styleText string
)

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
		"style": style, "verdicts": Verdicts, "fixed": human.Fixed, "join": strings.Join,
		"class": func(v Verdict) string { return strings.ReplaceAll(string(v), " ", "-") },
	}).Parse(pageText)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

// style puts the light theme's colours, which the figures have, before the style sheet.
func style() template.CSS {
	th := theme.Light()
	var b strings.Builder
	for _, c := range []struct {
		name string
		canvas.Colour
	}{
		{"background", th.Background}, {"surface", th.Surface}, {"field", th.Field}, {"border", th.Border}, {"grid", th.Grid},
		{"text", th.Text}, {"muted", th.Muted}, {"accent", th.Accent}, {"good", th.Good}, {"warning", th.Warning}, {"bad", th.Bad},
	} {
		fmt.Fprintf(&b, " --%s: #%02x%02x%02x;", c.name, c.R, c.G, c.B)
	}
	return template.CSS(":root {" + b.String() + " }\n" + styleText)
}
