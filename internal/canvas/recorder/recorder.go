// Package recorder is the back end for tests. It paints nothing, but notes each text with its place
// and clip, and counts the other marks.
package recorder

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

// A Canvas records one frame. Layers are always drawn. One goroutine uses it at a time.
type Canvas struct {
	// Texts holds every text that is not empty, in the order drawn.
	Texts []Text
	// Marks counts everything else.
	Marks Marks

	size        r2.Vec
	clip, limit canvas.Rect
}

var _ canvas.Canvas = (*Canvas)(nil)

// Marks counts what was drawn, whether or not it showed. A polyline adds its segments to Lines.
type Marks struct{ Boxes, Dots, Rings, Lines, Polygons, Pictures int }

// New returns an empty recording of the given logical size, at a scale of 1.
func New(width, height float64) *Canvas {
	c := &Canvas{size: r2.Vec{X: width, Y: height}}
	c.Reset()
	return c
}

// Reset starts a frame, reusing the memory of the last.
func (c *Canvas) Reset() {
	all := canvas.Bounds(c)
	*c = Canvas{Texts: c.Texts[:0], size: c.size, clip: all, limit: all}
}

// Size implements [canvas.Canvas].
func (c *Canvas) Size() r2.Vec { return c.size }

// Scale implements [canvas.Canvas].
func (c *Canvas) Scale() float64 { return 1 }

// Clip implements [canvas.Canvas].
func (c *Canvas) Clip(r canvas.Rect) canvas.Rect {
	old := c.clip
	c.clip = r
	return old
}

// Box implements [canvas.Canvas].
func (c *Canvas) Box(canvas.Rect, float64, canvas.Colour) { c.Marks.Boxes++ }

// Border implements [canvas.Canvas].
func (c *Canvas) Border(canvas.Rect, float64, float64, canvas.Colour) { c.Marks.Boxes++ }

// Dots implements [canvas.Canvas].
func (c *Canvas) Dots(dots []canvas.Circle, _ canvas.Colour) { c.Marks.Dots += len(dots) }

// Rings implements [canvas.Canvas].
func (c *Canvas) Rings(rings []canvas.Circle, _ float64, _ canvas.Colour) {
	c.Marks.Rings += len(rings)
}

// Lines implements [canvas.Canvas].
func (c *Canvas) Lines(lines []canvas.Segment, _ float64, _ canvas.Colour) {
	c.Marks.Lines += len(lines)
}

// Polyline implements [canvas.Canvas].
func (c *Canvas) Polyline(points []r2.Vec, _ float64, _ canvas.Colour) {
	c.Marks.Lines += max(len(points)-1, 0)
}

// Fill implements [canvas.Canvas].
func (c *Canvas) Fill(polygons [][]r2.Vec, _ canvas.Colour) { c.Marks.Polygons += len(polygons) }

// Picture implements [canvas.Canvas].
func (c *Canvas) Picture(*canvas.Picture, canvas.Rect, float64) { c.Marks.Pictures++ }

// Text implements [canvas.Canvas].
func (c *Canvas) Text(text string, at r2.Vec, f canvas.Font, align canvas.Align, colour canvas.Colour) {
	if text != "" {
		c.Texts = append(c.Texts, Text{text, at, f, align, colour, c.clip.Intersect(c.limit)})
	}
}

// Layer implements [canvas.Canvas].
func (c *Canvas) Layer(_ uint64, r canvas.Rect, draw func(canvas.Canvas)) {
	clip, limit := c.clip, c.limit
	c.clip, c.limit = r, r.Intersect(clip).Intersect(limit)
	draw(c)
	c.clip, c.limit = clip, limit
}

// A Text is one call of [Canvas.Text].
type Text struct {
	Text   string
	At     r2.Vec
	Font   canvas.Font
	Align  canvas.Align
	Colour canvas.Colour
	Clip   canvas.Rect
}

// slack is how far, in logical pixels, texts may stray before it counts.
const slack = 0.5

// Bounds returns the box that the text would fill if nothing clipped it.
func (t Text) Bounds() canvas.Rect { return canvas.TextBounds(t.Text, t.At, t.Font, t.Align) }

// Shown returns the part of the text's box inside its clip.
func (t Text) Shown() canvas.Rect { return t.Bounds().Intersect(t.Clip) }

// Whole reports whether all of the text is inside its clip.
func (t Text) Whole() bool {
	all, shown := t.Bounds(), t.Shown()
	return math.Abs(all.W-shown.W) <= slack && math.Abs(all.H-shown.H) <= slack
}

// Find returns the topmost text that shows and equals want, or failing that, contains it.
func (c *Canvas) Find(want string) (found Text, ok bool) {
	for _, t := range c.Texts {
		if strings.Contains(t.Text, want) && (t.Text == want || found.Text != want) && !t.Shown().Empty() {
			found, ok = t, true
		}
	}
	return found, ok
}

// CutOff returns the texts that are partly or wholly outside their clips.
func (c *Canvas) CutOff() []Text {
	var cut []Text
	for _, t := range c.Texts {
		if !t.Whole() {
			cut = append(cut, t)
		}
	}
	return cut
}

// Overlaps returns the pairs of texts whose visible parts collide. It knows nothing of boxes painted
// between them, so an open menu collides with what it hides.
func (c *Canvas) Overlaps() [][2]Text {
	var pairs [][2]Text
	shown := make([]canvas.Rect, len(c.Texts))
	for i, t := range c.Texts {
		shown[i] = t.Shown()
		for j := range i {
			if both := shown[i].Intersect(shown[j]); both.W > slack && both.H > slack {
				pairs = append(pairs, [2]Text{c.Texts[j], t})
			}
		}
	}
	return pairs
}
