// Package vector is the back end for figures: [SVG] and [PDF] files with true shapes and real text.
// A logical pixel is one SVG unit or one PDF point. Marks outside the clip are not written.
package vector

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/device"
)

// Scale is that of every vector canvas. It decides only the detail of pictures drawn for it.
const Scale = 2

// MaxBytes bounds a drawing before compression. Viewers give up well below it.
const MaxBytes = 200 << 20

// ErrTooLarge reports a drawing past [MaxBytes].
var ErrTooLarge = fmt.Errorf("the drawing takes more than %d MB as vectors; save it as PNG", MaxBytes>>20)

// A format writes marks that have already been checked and clipped.
type format interface {
	clip(r canvas.Rect)
	// begin and end enclose shapes that are stroked so wide, or filled if the width is zero.
	begin(colour canvas.Colour, width float64)
	end()
	box(r canvas.Rect, radius float64)
	circle(c canvas.Circle)
	// subpath adds to a path, which paint then draws as one shape.
	subpath(points []r2.Vec)
	paint()
	text(text string, at r2.Vec, f canvas.Font, align canvas.Align, colour canvas.Colour)
	picture(png []byte, r canvas.Rect, opacity float64)
}

// A page is the Canvas of both formats. It lasts for one call of [SVG] or [PDF], on the caller's goroutine.
type page struct {
	device.View
	format  format
	limit   canvas.Rect // of the layer being drawn
	written canvas.Rect // the clip that the format has
	clip    canvas.Rect
	clipper device.Clipper
	run     []r2.Vec
}

func drawPage(f format, width, height int, draw func(canvas.Canvas)) {
	p := &page{View: device.NewView(image.Pt(width, height), 1), format: f}
	p.limit = canvas.Bounds(p)
	p.clip = p.limit
	draw(p)
}

// Scale asks for pictures, such as density maps, that are fine enough to print.
func (p *page) Scale() float64 { return Scale }

func (p *page) Clip(r canvas.Rect) canvas.Rect {
	p.clip = r.Intersect(p.limit)
	return p.View.Clip(r)
}

func (p *page) Layer(_ uint64, r canvas.Rect, draw func(canvas.Canvas)) {
	area := p.Snap(r).Intersect(p.Visible)
	if area.Empty() {
		return
	}
	view := p.View
	limit := p.limit
	clip := p.clip
	p.View = view.Within(r, area)
	p.limit = r.Intersect(clip)
	p.clip = r.Intersect(clip)
	draw(p)
	p.View = view
	p.limit = limit
	p.clip = clip
}

// ready writes the clip if it has changed, and reports whether anything can show.
func (p *page) ready() bool {
	if p.Visible.Empty() {
		return false
	}
	if p.clip != p.written {
		p.format.clip(p.clip)
		p.written = p.clip
	}
	return true
}

func (p *page) begin(colour canvas.Colour, width float64) bool {
	if colour.A == 0 || !(width < device.Far) || !p.ready() {
		return false
	}
	p.format.begin(colour, width)
	return true
}

func (p *page) Box(r canvas.Rect, radius float64, colour canvas.Colour) {
	p.Border(r, radius, math.Inf(1), colour)
}

func (p *page) Border(r canvas.Rect, radius, width float64, colour canvas.Colour) {
	b, shows := p.View.Box(r, radius, width)
	if !shows {
		return
	}
	if b.Filled() {
		width = 0
	}
	margin := 2 * float64(b.Rim()+1)
	r = r.Intersect(p.clip.Inset(-margin, -margin)).Inset(width/2, width/2)
	if p.begin(colour, width) {
		p.format.box(r, max(min(radius-width/2, r.W/2, r.H/2), 0))
		p.format.end()
	}
}

func (p *page) Dots(dots []canvas.Circle, colour canvas.Colour) { p.circles(dots, 0, colour) }

func (p *page) Rings(rings []canvas.Circle, width float64, colour canvas.Colour) {
	if width > 0 {
		p.circles(rings, width, colour)
	}
}

func (p *page) circles(circles []canvas.Circle, width float64, colour canvas.Colour) {
	if len(circles) == 0 || !p.begin(colour, width) {
		return
	}
	for _, c := range circles {
		if _, _, _, shows := p.Disc(c, width); shows {
			p.format.circle(c)
		}
	}
	p.format.end()
}

func (p *page) Lines(lines []canvas.Segment, width float64, colour canvas.Colour) {
	pen, draws := p.Pen(width)
	if len(lines) == 0 || !draws || !p.begin(colour, width) {
		return
	}
	for _, line := range lines {
		if s, shows := pen.Place(line, false); shows {
			p.run = append(p.run[:0], s.From, s.To)
			p.format.subpath(p.run)
			p.format.paint()
		}
	}
	p.format.end()
}

func (p *page) Polyline(points []r2.Vec, width float64, colour canvas.Colour) {
	pen, draws := p.Pen(width)
	if !draws || !p.begin(colour, width) {
		return
	}
	p.run = p.run[:0]
	for s := range pen.Path(points, canvas.Colour{A: 0xff}) { // viewers join translucent segments themselves
		if len(p.run) == 0 || p.run[len(p.run)-1] != s.From {
			p.format.subpath(p.run)
			p.run = append(p.run[:0], s.From)
		}
		p.run = append(p.run, s.To)
	}
	p.format.subpath(p.run)
	p.format.paint()
	p.format.end()
}

func (p *page) Fill(polygons [][]r2.Vec, colour canvas.Colour) {
	if !p.begin(colour, 0) {
		return
	}
	for _, polygon := range polygons {
		p.format.subpath(p.clipper.Polygon(polygon, 1, p.Around(1)))
	}
	p.format.paint()
	p.format.end()
}

func (p *page) Text(text string, at r2.Vec, f canvas.Font, align canvas.Align, colour canvas.Colour) {
	if f.Size <= device.MaxTextPixels && p.Snap(canvas.TextBounds(text, at, f, align)).Overlaps(p.Visible) && p.ready() {
		p.format.text(text, at, f, align, colour)
	}
}

func (p *page) Picture(picture *canvas.Picture, r canvas.Rect, opacity float64) {
	if picture == nil || picture.Image == nil || !(opacity > 0) || max(r.W, r.H) > device.Far || !p.Snap(r).Overlaps(p.Visible) {
		return
	}
	var encoded bytes.Buffer
	if png.Encode(&encoded, picture.Image) == nil && p.ready() { // only an empty image fails
		p.format.picture(encoded.Bytes(), r, min(opacity, 1))
	}
}

// A script is the text of a drawing. It stops growing once it is past [MaxBytes].
type script struct{ bytes []byte }

func (s *script) tooLarge() bool { return len(s.bytes) > MaxBytes }

func (s *script) write(text string) {
	if !s.tooLarge() {
		s.bytes = append(s.bytes, text...)
	}
}

// fill writes a template with each # replaced by the next number, to three decimals at most.
func (s *script) fill(template string, numbers ...float64) {
	if s.tooLarge() {
		return
	}
	for _, b := range []byte(template) {
		if b != '#' {
			s.bytes = append(s.bytes, b)
			continue
		}
		s.bytes = strconv.AppendFloat(s.bytes, math.Round(numbers[0]*1000)/1000, 'f', -1, 64)
		numbers = numbers[1:]
	}
}

func share(channel uint8) float64 { return float64(channel) / 0xff }
