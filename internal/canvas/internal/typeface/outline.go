package typeface

import (
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/gonum/spatial/r2"
)

// Outline returns the glyph's contours about the start of its baseline, with y pointing down and
// each curve cut into so many straight steps.
func (g *Glyph) Outline(steps int) [][]r2.Vec {
	segments := g.segments
	if g.Face != nil {
		segments, _ = g.Face.font.LoadGlyph(nil, g.index, em, nil) // the index is valid
	}
	var contours [][]r2.Vec
	for _, s := range segments {
		if s.Op == sfnt.SegmentOpMoveTo {
			contours = append(contours, nil)
		}
		contour := &contours[len(contours)-1]
		if s.Op < sfnt.SegmentOpQuadTo {
			*contour = append(*contour, inEms(s.Args[0]))
			continue
		}
		from := (*contour)[len(*contour)-1]
		for i := 1; i <= steps; i++ {
			t := float64(i) / float64(steps)
			p := quadratic(from, inEms(s.Args[0]), inEms(s.Args[1]), t)
			if s.Op == sfnt.SegmentOpCubeTo {
				p = between(p, quadratic(inEms(s.Args[0]), inEms(s.Args[1]), inEms(s.Args[2]), t), t)
			}
			*contour = append(*contour, p)
		}
	}
	return contours
}

func inEms(p fixed.Point26_6) r2.Vec {
	return r2.Vec{X: float64(p.X) / float64(em), Y: float64(p.Y) / float64(em)}
}

func between(a, b r2.Vec, t float64) r2.Vec { return r2.Add(a, r2.Scale(t, r2.Sub(b, a))) }

func quadratic(a, b, c r2.Vec, t float64) r2.Vec {
	return between(between(a, b, t), between(b, c, t), t)
}
