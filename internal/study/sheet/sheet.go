// Package sheet is the style sheet that the studies' HTML pages share.
package sheet

import (
	_ "embed"
	"fmt"
	"html/template"
	"strings"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

//go:embed sheet.css
var styleText string

// Style puts the light theme's colours, which the figures have, before the style sheet.
func Style() template.CSS {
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
