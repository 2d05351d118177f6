package canvas

import "gonum.org/v1/gonum/spatial/r2"

// maxDashes bounds the dashes of one segment. A longer one, which must run far off any canvas, is left whole.
const maxDashes = 10000

// A Dasher strokes dashed paths. Its zero value is ready; keep one to reuse its memory.
type Dasher struct {
	dash     []r2.Vec
	straight []Segment
}

// Polyline is [Canvas.Polyline] with a pattern of lengths, drawn and skipped in turn.
// Round ends lengthen each dash by the width. An empty pattern is a solid line.
func (d *Dasher) Polyline(c Canvas, points []r2.Vec, pattern []float64, width float64, colour Colour) {
	period := 0.0
	for _, length := range pattern {
		period += length
	}
	d.straight = d.straight[:0]
	stroke := func(dash []r2.Vec) {
		if len(points) == 2 { // as separate segments, which back ends keep sharp
			d.straight = append(d.straight, Segment{dash[0], dash[len(dash)-1]})
		} else {
			c.Polyline(dash, width, colour)
		}
	}
	if period > 0 && len(points) >= 2 {
		d.cut(points, pattern, period, stroke)
	} else {
		stroke(points)
	}
	c.Lines(d.straight, width, colour)
}

func (d *Dasher) cut(points []r2.Vec, pattern []float64, period float64, stroke func([]r2.Vec)) {
	step, left := 0, pattern[0]
	d.dash = append(d.dash[:0], points[0])
	for i, to := range points[1:] {
		along := r2.Sub(to, points[i])
		length, done := r2.Norm(along), 0.0
		if length < maxDashes*period {
			for length-done > left {
				done += left
				end := r2.Add(points[i], r2.Scale(done/length, along))
				d.dash = append(d.dash, end)
				if step%2 == 0 {
					stroke(d.dash)
				}
				step++
				d.dash, left = append(d.dash[:0], end), pattern[step%len(pattern)]
			}
			left -= length - done
		}
		d.dash = append(d.dash, to)
	}
	if step%2 == 0 {
		stroke(d.dash)
	}
}
