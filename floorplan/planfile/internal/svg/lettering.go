package svg

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// A glyph is a small outline that could be a letter.
type glyph struct {
	mark       int
	box        r2.Box
	area       float64
	corners    int
	isLetterly bool // it has a hole or a dent, as pillars and most furniture do not
}

// findLettering marks the dark fills that are words turned to outlines: runs of small, close and
// unlike shapes, painted one after another.
func (r *reader) findLettering() {
	const largestShare = 0.15 // of the page's shorter side
	largest := largestShare * min(r.page.Size().X, r.page.Size().Y)
	var run []glyph
	flush := func() {
		if isWord(run) {
			for _, g := range run {
				r.marks[g.mark].isText = true
			}
		}
		run = nil
	}
	for i, m := range r.marks {
		if m.width > 0 {
			continue
		}
		glyphs := glyphsOf(i, m, largest)
		if len(glyphs) == 0 || !r.isDark(m) || len(run) > 0 && !follows(run[len(run)-1], glyphs[0]) {
			flush()
		}
		if r.isDark(m) {
			run = append(run, glyphs...)
		}
	}
	flush()
}

// glyphsOf returns nothing for a mark with any outline too large for a letter.
func glyphsOf(index int, m mark, largest float64) (glyphs []glyph) {
	for _, ring := range drawing.Rings(m.lines) {
		g := glyph{index, drawing.Bounds(ring), math.Abs(drawing.Area(ring)), len(ring), hasDent(ring)}
		if max(g.box.Size().X, g.box.Size().Y) > largest {
			return nil
		}
		last := len(glyphs) - 1
		switch {
		case last >= 0 && glyphs[last].box.Contains(g.box.Min) && glyphs[last].box.Contains(g.box.Max):
			glyphs[last].isLetterly = true
		case last >= 0 && g.box.Contains(glyphs[last].box.Min) && g.box.Contains(glyphs[last].box.Max):
			g.isLetterly = true
			glyphs[last] = g
		default:
			glyphs = append(glyphs, g)
		}
	}
	return glyphs
}

func hasDent(ring []r2.Vec) bool {
	var left, right bool
	for i, p := range ring {
		in, out := r2.Sub(p, ring[(i+len(ring)-1)%len(ring)]), r2.Sub(ring[(i+1)%len(ring)], p)
		const straight = 0.02
		turn := r2.Cross(in, out) / (r2.Norm(in) * r2.Norm(out))
		left, right = left || turn > straight, right || turn < -straight
	}
	return left && right
}

// follows reports whether two outlines are as close as the letters of a word, and do not touch as
// the pieces of a wall do.
func follows(a, b glyph) bool {
	size := max(a.box.Size().X, a.box.Size().Y, b.box.Size().X, b.box.Size().Y)
	apart := max(b.box.Min.X-a.box.Max.X, a.box.Min.X-b.box.Max.X, b.box.Min.Y-a.box.Max.Y, a.box.Min.Y-b.box.Max.Y)
	return apart != 0 && apart > -0.3*size && apart < 0.7*size
}

func isWord(run []glyph) bool {
	letterly, near := 0, 0
	unlike := false
	for i, g := range run {
		if g.isLetterly {
			letterly++
		}
		if i > 0 && follows(run[i-1], g) {
			near++
		}
		unlike = unlike || math.Abs(g.area/run[0].area-1) > 0.02 || g.corners != run[0].corners
	}
	return unlike && letterly >= 2 && 2*letterly >= len(run) && 3*near >= 2*(len(run)-1)
}

// namesText reports whether an id is one that programs give to outlined text and its letters.
func namesText(id string) bool {
	return slices.ContainsFunc([]string{"text", "glyph", "flowRoot"}, func(prefix string) bool {
		rest, ok := strings.CutPrefix(id, prefix)
		return ok && rest != "" && strings.Trim(rest, "0123456789-_") == ""
	})
}
