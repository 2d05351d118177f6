package svg

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// A pen turns drawing commands in user units into lines.
type pen struct {
	transform drawing.Transform
	tolerance float64 // in user units
	at, start r2.Vec
	down      bool
	lines     []drawing.Line
	points    int
	// failed is the error of what feeds the pen, if anything does. After one, it draws no more.
	failed *error
}

// stretch is the root mean square of what a transform multiplies lengths by.
func stretch(t drawing.Transform) float64 {
	return math.Hypot(math.Hypot(t.A, t.B), math.Hypot(t.C, t.D)) / math.Sqrt2
}

func (p *pen) moveTo(to r2.Vec) { p.at, p.start, p.down = to, to, false }

func (p *pen) lineTo(to r2.Vec) {
	if to == p.at || p.failed != nil && *p.failed != nil {
		return
	}
	if !p.down {
		p.lines, p.down = append(p.lines, drawing.Line{Points: []r2.Vec{p.transform.Apply(p.at)}}), true
		p.points++
	}
	last := &p.lines[len(p.lines)-1]
	last.Points, p.at = append(last.Points, p.transform.Apply(to)), to
	p.points++
}

func (p *pen) close() {
	if p.down {
		last := &p.lines[len(p.lines)-1]
		last.Closed = true
		if p.at == p.start {
			last.Points = last.Points[:len(last.Points)-1]
		}
	}
	p.moveTo(p.start)
}

// curveTo ends a curve that began when the present line had so many points, and notes its stretch.
// Curves that follow each other smoothly are one.
func (p *pen) curveTo(to r2.Vec, began int) {
	p.lineTo(to)
	if !p.down {
		return
	}
	l := &p.lines[len(p.lines)-1]
	first, last := max(began-1, 0), len(l.Points)-1
	const smooth = 0.9
	switch n := len(l.Curves); {
	case first == last:
	case n > 0 && l.Curves[n-1][1] == first && r2.Cos(r2.Sub(l.Points[first], l.Points[first-1]), r2.Sub(l.Points[first+1], l.Points[first])) > smooth:
		l.Curves[n-1][1] = last
	default:
		l.Curves = append(l.Curves, [2]int{first, last})
	}
}

// drawn returns how many points the present line has.
func (p *pen) drawn() int {
	if !p.down {
		return 0
	}
	return len(p.lines[len(p.lines)-1].Points)
}

// steps returns how many chords follow a curve closely enough, given the greatest size of its
// second derivative. A chord strays by an eighth of that, over the square of the steps.
func (p *pen) steps(bend float64, least int) int {
	const most = 128
	if n := math.Ceil(math.Sqrt(bend / (8 * p.tolerance))); n > float64(least) {
		return int(min(n, most))
	}
	return least
}

func (p *pen) cubicTo(b, c, to r2.Vec) {
	a, began := p.at, p.drawn()
	bend := func(u, v, w r2.Vec) float64 { return 6 * r2.Norm(r2.Sub(r2.Add(u, w), r2.Scale(2, v))) }
	n := p.steps(max(bend(a, b, c), bend(b, c, to)), 1)
	for i := 1; i < n; i++ {
		p.lineTo(drawing.Cubic(a, b, c, to, float64(i)/float64(n)))
	}
	p.curveTo(to, began)
}

func (p *pen) quadraticTo(control, to r2.Vec) {
	p.cubicTo(drawing.Between(p.at, control, 2.0/3), drawing.Between(to, control, 2.0/3), to)
}

// arcTo draws part of an ellipse, by solving for the centre where the ellipse is a unit circle.
func (p *pen) arcTo(radii r2.Vec, tiltDegrees float64, large, clockwise bool, to r2.Vec) {
	rx := math.Abs(radii.X)
	ry := math.Abs(radii.Y)
	tilt := tiltDegrees * math.Pi / 180
	half := drawing.Scaling(1/rx, 1/ry).After(drawing.Rotation(-tilt)).Apply(r2.Scale(0.5, r2.Sub(to, p.at)))
	reach := r2.Norm(half)
	if rx == 0 || ry == 0 || reach == 0 {
		p.lineTo(to)
		return
	}
	if reach > 1 { // radii that are too small grow until they span the chord
		rx *= reach
		ry *= reach
		half = r2.Unit(half)
		reach = 1
	}
	aside, sweep := math.Sqrt(1-reach*reach)/reach, 2*math.Asin(reach)
	if large == clockwise {
		aside = -aside
	}
	if large {
		sweep = 2*math.Pi - sweep
	}
	if !clockwise {
		sweep = -sweep
	}
	first := r2.Vec{X: -half.X + aside*half.Y, Y: -half.Y - aside*half.X} // the start, from the centre
	place := drawing.Translation(p.at.X, p.at.Y).After(drawing.Rotation(tilt)).After(drawing.Scaling(rx, ry))
	began := p.drawn()
	n := p.steps(max(rx, ry)*sweep*sweep, 1+int(math.Abs(sweep)))
	for i := 1; i < n; i++ {
		p.lineTo(place.Apply(r2.Sub(drawing.Rotation(sweep*float64(i)/float64(n)).Apply(first), first)))
	}
	p.curveTo(to, began)
}
