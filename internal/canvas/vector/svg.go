package vector

import (
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

// SVG writes a drawing as an SVG document. Text names its font and states its length, so it keeps
// its place where the viewer substitutes another.
func SVG(w io.Writer, width, height int, draw func(canvas.Canvas)) error {
	s := &svg{clips: map[string]bool{}}
	s.write(fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"`+
		` width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="Roboto, Helvetica, Arial, sans-serif"`+
		` stroke-linecap="round" stroke-linejoin="round" xml:space="preserve">`+"\n<g>\n", width, height))
	drawPage(s, width, height, draw)
	s.write("</g>\n</svg>\n")
	if s.tooLarge() {
		return ErrTooLarge
	}
	_, err := w.Write(s.bytes)
	return err
}

type svg struct {
	script
	clips  map[string]bool // those already defined
	inPath bool
}

// clip names a clip path by its rectangle, so that several figures can share one HTML page.
func (s *svg) clip(r canvas.Rect) {
	var id script
	id.fill("clip_#_#_#_#", r.X, r.Y, r.W, r.H)
	s.write("</g>\n")
	if name := string(id.bytes); !s.clips[name] {
		s.clips[name] = true
		s.write(`<clipPath id="` + name + `">`)
		s.box(r, 0)
		s.write("</clipPath>\n")
	}
	s.write(`<g clip-path="url(#` + string(id.bytes) + ")\">\n")
}

func (s *svg) colour(property string, c canvas.Colour) {
	s.write(fmt.Sprintf(` %s="#%02x%02x%02x"`, property, c.R, c.G, c.B))
	if c.A < 0xff {
		s.fill(" "+property+`-opacity="#"`, share(c.A))
	}
}

func (s *svg) begin(colour canvas.Colour, width float64) {
	s.write("<g")
	if width == 0 {
		s.colour("fill", colour)
	} else {
		s.colour("stroke", colour)
		s.fill(` stroke-width="#" fill="none"`, width)
	}
	s.write(">")
}

func (s *svg) end() { s.write("</g>\n") }

func (s *svg) box(r canvas.Rect, radius float64) {
	s.fill(`<rect x="#" y="#" width="#" height="#" rx="#" stroke-linejoin="miter"/>`, r.X, r.Y, r.W, r.H, radius)
}

func (s *svg) circle(c canvas.Circle) {
	s.fill(`<circle cx="#" cy="#" r="#"/>`+"\n", c.Centre.X, c.Centre.Y, c.Radius)
}

func (s *svg) subpath(points []r2.Vec) {
	if len(points) < 2 {
		return
	}
	if !s.inPath {
		s.write(`<path d="`)
		s.inPath = true
	}
	s.fill("M# #", points[0].X, points[0].Y)
	for _, p := range points[1:] {
		s.fill(" # #", p.X, p.Y)
	}
}

func (s *svg) paint() {
	if s.inPath {
		s.write("\"/>\n")
		s.inPath = false
	}
}

func (s *svg) text(text string, at r2.Vec, f canvas.Font, align canvas.Align, colour canvas.Colour) {
	anchor := canvas.Baseline(text, at, f, canvas.Left)
	s.fill(`<text x="#" y="#" font-size="#" textLength="#" lengthAdjust="spacingAndGlyphs"`, anchor.X, anchor.Y, f.Size, canvas.Measure(text, f))
	switch align {
	case canvas.Centre:
		s.write(` text-anchor="middle"`)
	case canvas.Right:
		s.write(` text-anchor="end"`)
	}
	if f.Bold {
		s.write(` font-weight="600"`)
	}
	if f.Turned {
		s.fill(` transform="rotate(-90 # #)"`, anchor.X, anchor.Y)
	}
	s.colour("fill", colour)
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder cannot fail
	s.write(">" + escaped.String() + "</text>\n")
}

func (s *svg) picture(png []byte, r canvas.Rect, opacity float64) {
	s.fill(`<image x="#" y="#" width="#" height="#" opacity="#" preserveAspectRatio="none"`, r.X, r.Y, r.W, r.H, opacity)
	s.write(` xlink:href="data:image/png;base64,` + base64.StdEncoding.EncodeToString(png) + "\"/>\n")
}
