package vector

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"time"
	"unicode/utf16"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/typeface"
)

// PDF writes a drawing as a one-page PDF document, with the glyphs that it uses embedded. It fails
// if the drawing has a character that no font has.
func PDF(w io.Writer, width, height int, draw func(canvas.Canvas)) error {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: float64(width), Ht: float64(height)}})
	doc.SetCatalogSort(true) // with a fixed date, the same drawing gives the same bytes
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetAutoPageBreak(false, 0)
	doc.AddPage()
	p := &pdf{doc: doc, height: float64(height), embedded: map[*typeface.Face]bool{}}
	p.write("1 J 1 j q\n")
	drawPage(p, width, height, draw)
	p.write("Q")
	p.flush()
	switch {
	case p.total > MaxBytes:
		return ErrTooLarge
	case p.missing != 0:
		return fmt.Errorf("no installed font has %#U, so a PDF cannot show it; install one that does, such as Noto, or write an SVG", p.missing)
	}
	return doc.Output(w)
}

// A pdf writes shapes as page operators, and leaves fonts, images and the file's structure to fpdf.
type pdf struct {
	script
	doc      *fpdf.Fpdf
	height   float64
	total    int
	stroking bool
	inPath   bool
	embedded map[*typeface.Face]bool
	missing  rune // a character that could not be shown, or 0
}

func (p *pdf) flush() {
	p.total += len(p.bytes)
	if p.total <= MaxBytes {
		p.doc.RawWriteStr(string(p.bytes))
	}
	p.bytes = p.bytes[:0]
}

func (p *pdf) setOpacity(opacity float64) {
	p.flush()
	p.doc.SetAlpha(opacity, "Normal")
}

func (p *pdf) clip(r canvas.Rect) {
	p.fill("Q q # # # # re W n\n", r.X, p.height-r.Bottom(), r.W, r.H)
}

func (p *pdf) begin(c canvas.Colour, width float64) {
	p.setOpacity(share(c.A))
	p.stroking = width > 0
	if p.stroking {
		p.fill("# # # RG # w\n", share(c.R), share(c.G), share(c.B), width)
	} else {
		p.fill("# # # rg\n", share(c.R), share(c.G), share(c.B))
	}
}

func (p *pdf) end() {}

func (p *pdf) box(r canvas.Rect, radius float64) {
	p.write("0 j ")
	p.rounded(r, radius)
	p.write("1 j\n")
}

func (p *pdf) circle(c canvas.Circle) {
	p.rounded(canvas.Rect{X: c.Centre.X - c.Radius, Y: c.Centre.Y - c.Radius, W: 2 * c.Radius, H: 2 * c.Radius}, c.Radius)
}

func (p *pdf) rounded(r canvas.Rect, radius float64) {
	const handle = 0.447715 // how far from the corner a quarter circle's control points lie
	left := r.X
	right := r.Right()
	low := p.height - r.Bottom()
	high := p.height - r.Y
	corners := [4]r2.Vec{{X: right, Y: low}, {X: right, Y: high}, {X: left, Y: high}, {X: left, Y: low}}
	headings := [5]r2.Vec{{X: radius}, {Y: radius}, {X: -radius}, {Y: -radius}, {X: radius}}
	for i, corner := range corners {
		in, out := headings[i], headings[i+1]
		if from := r2.Sub(corner, in); i == 0 {
			p.fill("# # m ", from.X, from.Y)
		} else if max(r.W, r.H) > 2*radius {
			p.fill("# # l ", from.X, from.Y)
		}
		if radius > 0 {
			p.fill("# # # # # # c ", corner.X-handle*in.X, corner.Y-handle*in.Y,
				corner.X+handle*out.X, corner.Y+handle*out.Y, corner.X+out.X, corner.Y+out.Y)
		}
	}
	p.write("h ")
	p.inPath = true
	p.paint()
}

func (p *pdf) subpath(points []r2.Vec) {
	if len(points) < 2 {
		return
	}
	p.inPath = true
	p.fill("# # m ", points[0].X, p.height-points[0].Y)
	for _, point := range points[1:] {
		p.fill("# # l ", point.X, p.height-point.Y)
	}
}

func (p *pdf) paint() {
	switch {
	case p.inPath && p.stroking:
		p.write("S\n")
	case p.inPath:
		p.write("f\n")
	}
	p.inPath = false
}

// text writes a run for each face. Kerning is shared out among a run's letters, which keeps it one
// piece of text of the measured width.
func (p *pdf) text(text string, at r2.Vec, f canvas.Font, align canvas.Align, colour canvas.Colour) {
	p.begin(colour, 0)
	start := canvas.Baseline(text, at, f, align)
	cos, sin := 1.0, 0.0
	if f.Turned {
		cos, sin = 0, 1
	}
	p.fill("q # # # # # # cm\n", cos, sin, -sin, cos, start.X, p.height-start.Y)
	var run []typeface.Placed
	for g := range typeface.Layout(text, f.Bold) {
		if len(run) > 0 && g.Face != run[0].Face {
			p.showRun(run, f.Size)
			run = run[:0]
		}
		if g.Missing {
			p.missing = g.Rune
			continue
		}
		run = append(run, g)
	}
	p.showRun(run, f.Size)
	p.write("Q\n")
}

func (p *pdf) showRun(run []typeface.Placed, size float64) {
	if len(run) == 0 {
		return
	}
	face, last := run[0].Face, run[len(run)-1]
	if face == nil {
		p.showOutlines(run, size)
		return
	}
	if !p.embedded[face] {
		p.embedded[face] = true
		p.doc.AddUTF8FontFromBytes(face.Name, "", bytes.Clone(face.TTF)) // fpdf writes into the bytes
	}
	kerning, runes := last.X+last.Advance-run[0].X, make([]rune, len(run))
	for i, g := range run {
		kerning, runes[i] = kerning-g.Advance, g.Rune
	}
	p.fill("# Tc", size*kerning/float64(max(len(run)-1, 1)))
	p.flush()
	p.doc.SetFont(face.Name, "", size)
	p.doc.Text(run[0].X*size, p.height, string(runes))
}

// showOutlines fills the glyphs of the system's fonts, which fpdf cannot embed. An invisible
// stand-in beneath each one carries its character, so that the text can be searched and copied.
func (p *pdf) showOutlines(run []typeface.Placed, size float64) {
	const curveSteps = 8
	for _, g := range run {
		for _, contour := range g.Outline(curveSteps) {
			for i, point := range contour {
				contour[i] = r2.Vec{X: (g.X + point.X) * size, Y: p.height + point.Y*size}
			}
			p.subpath(contour)
		}
		p.paint()
		for standIn := range typeface.Layout("W", false) {
			standIn.X = g.X
			p.write(fmt.Sprintf("/Span <</ActualText <FEFF%04X>>> BDC 3 Tr\n", utf16Bytes(g.Rune)))
			p.showRun([]typeface.Placed{standIn}, size)
			p.write("0 Tr EMC\n")
		}
	}
}

func utf16Bytes(r rune) (bytes []byte) {
	for _, unit := range utf16.AppendRune(nil, r) {
		bytes = binary.BigEndian.AppendUint16(bytes, unit)
	}
	return bytes
}

func (p *pdf) picture(png []byte, r canvas.Rect, opacity float64) {
	p.total += len(png)
	p.setOpacity(opacity)
	name, options := fmt.Sprintf("%x", sha256.Sum256(png)), fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	p.doc.RegisterImageOptionsReader(name, options, bytes.NewReader(png))
	p.doc.ImageOptions(name, r.X, r.Y, r.W, r.H, false, options, 0, "")
}
