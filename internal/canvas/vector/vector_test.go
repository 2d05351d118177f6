package vector

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/png"
	"io"
	"math"
	"os/exec"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/sample"
	"github.com/throngsim/throng/internal/canvas/raster"
	"github.com/throngsim/throng/internal/fixture"
)

type writer func(io.Writer, int, int, func(canvas.Canvas)) error

var viewers = map[string]struct {
	write   writer
	command []string // turns the file into a PNG at twice the size
}{
	"svg": {SVG, []string{"rsvg-convert", "--zoom", "2"}},
	"pdf": {PDF, []string{"pdftoppm", "-png", "-r", "144", "-"}},
}

func written(t *testing.T, write writer, draw func(canvas.Canvas)) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := write(&file, sample.Width, sample.Height, draw); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func pipe(t *testing.T, file []byte, command ...string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.Command(fixture.Program(t, command[0]), command[1:]...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(file), &complaints
	out, err := cmd.Output()
	if err != nil || strings.Contains(complaints.String(), "Syntax") {
		t.Fatalf("%s: %v: %s", command[0], err, &complaints)
	}
	return out
}

// Viewers differ in fonts and anti-aliasing, so the pictures are compared in blocks.
func TestViewersShowWhatRasterDraws(t *testing.T) {
	const block, tolerance = 20, 30
	want := raster.New(2*sample.Width, 2*sample.Height, 2)
	sample.Everything(want)
	for name, viewer := range viewers {
		t.Run(name, func(t *testing.T) {
			got, err := png.Decode(bytes.NewReader(pipe(t, written(t, viewer.write, sample.Everything), viewer.command...)))
			if err != nil || got.Bounds() != want.Image().Rect {
				t.Fatalf("not a picture of the right size: %v", err)
			}
			for top := 2 * 70; top < 2*sample.Height; top += block { // below the lines of text
				for left := 2 * 20; left < 2*sample.Width; left += block {
					difference := 0.0
					for i := range block * block {
						_, green, _, _ := got.At(left+i%block, top+i/block).RGBA()
						difference += float64(green>>8) - float64(want.Image().RGBAAt(left+i%block, top+i/block).G)
					}
					if difference /= block * block; math.Abs(difference) > tolerance {
						t.Errorf("the block at %d,%d differs by %.0f", left, top, difference)
					}
				}
			}
		})
	}
}

func TestSVGKeepsText(t *testing.T) {
	var document struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(written(t, SVG, sample.Everything), &document); err != nil || document.Texts[0] != sample.Caption {
		t.Errorf("texts %q, error %v", document.Texts, err)
	}
}

func TestPDFKeepsTextAndEmbedsItsFonts(t *testing.T) {
	file := written(t, PDF, sample.Everything)
	text := string(pipe(t, file, "pdftotext", "-", "-"))
	for _, want := range []string{sample.Caption, "Priority round-robin", "error (m)"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %q", want, text)
		}
	}
	if n := bytes.Count(file, []byte("/FontFile2")); n != 3 {
		t.Errorf("%d fonts are embedded, want two weights and the fallback", n)
	}
}

func TestNonsenseGivesValidRepeatableFiles(t *testing.T) {
	for name, viewer := range viewers {
		t.Run(name, func(t *testing.T) {
			if !bytes.Equal(written(t, viewer.write, sample.Everything), written(t, viewer.write, sample.Everything)) {
				t.Error("two files of one drawing differ")
			}
			file := written(t, viewer.write, sample.Nonsense)
			if name == "pdf" {
				pipe(t, file, "pdftotext", "-", "-")
			} else if err := xml.Unmarshal(file, &struct{}{}); err != nil || bytes.Contains(file, []byte(`NaN"`)) || bytes.Contains(file, []byte("+Inf")) {
				t.Errorf("the file is malformed: %v", err)
			}
		})
	}
}

func TestOversizedDrawingIsRefused(t *testing.T) {
	err := PDF(io.Discard, 10, 10, func(c canvas.Canvas) {
		c.(*page).format.(*pdf).total = MaxBytes - 100
		c.Dots([]canvas.Circle{{Centre: r2.Vec{X: 5, Y: 5}, Radius: 2}}, canvas.Colour{A: 255})
	})
	if !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestJapaneseComesFromTheSystemsFonts(t *testing.T) {
	const name = "一の大広間" // the first character is one level stroke
	if fonts := pipe(t, nil, "fc-list", ":lang=ja"); len(fonts) == 0 {
		fixture.Skip(t, "no Japanese font is installed")
	}
	draw := func(c canvas.Canvas) {
		c.Box(canvas.Bounds(c), 0, canvas.Colour{R: 255, G: 255, B: 255, A: 255})
		c.Text(name, r2.Vec{Y: 50}, canvas.Font{Size: 40}, canvas.Left, canvas.Colour{A: 255})
	}
	file := written(t, PDF, draw)
	if text := string(pipe(t, file, "pdftotext", "-", "-")); !strings.Contains(text, name) {
		t.Errorf("the PDF's text is %q", text)
	}
	page, err := png.Decode(bytes.NewReader(pipe(t, file, "pdftoppm", "-png", "-r", "72", "-")))
	if err != nil {
		t.Fatal(err)
	}
	drawn := raster.New(sample.Width, sample.Height, 1)
	draw(drawn)
	for kind, picture := range map[string]image.Image{"PDF": page, "raster": drawn.Image()} {
		var inked image.Rectangle
		for i := range 40 * 100 {
			if red, _, _, _ := picture.At(i%40, i/40).RGBA(); red < 0x8000 {
				inked = inked.Union(image.Rect(i%40, i/40, i%40+1, i/40+1))
			}
		}
		if inked.Dx() < 30 || inked.Dy() > 8 || !inked.In(image.Rect(0, 40, 40, 60)) {
			t.Errorf("%s: the stroke covers %v", kind, inked)
		}
	}
}

func TestAPDFRefusesACharacterThatNoFontHas(t *testing.T) {
	err := PDF(io.Discard, 100, 100, func(c canvas.Canvas) {
		c.Text("a\U0010FFFD", r2.Vec{Y: 50}, canvas.Font{Size: 12}, canvas.Left, canvas.Colour{A: 255})
	})
	if err == nil || !strings.Contains(err.Error(), "U+10FFFD") {
		t.Errorf("got %v", err)
	}
}
