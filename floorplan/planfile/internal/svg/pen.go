package svg

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// A line is one subpath in plan units, with its curves flattened.
type line struct {
	points []r2.Vec
	closed bool
}

// A pen turns drawing commands in user units into lines.
type pen struct {
	transform drawing.Transform
	tolerance float64 // in user units
	at, start r2.Vec
	down      bool
	lines     []line
	points    int
}

// stretch is the root mean square of what a transform multiplies lengths by.
func stretch(t drawing.Transform) float64 {
	return math.Hypot(math.Hypot(t.A, t.B), math.Hypot(t.C, t.D)) / math.Sqrt2
}

func (p *pen) moveTo(to r2.Vec) { p.at, p.start, p.down = to, to, false }

func (p *pen) lineTo(to r2.Vec) {
	if to == p.at {
		return
	}
	if !p.down {
		p.lines, p.down = append(p.lines, line{points: []r2.Vec{p.transform.Apply(p.at)}}), true
		p.points++
	}
	last := &p.lines[len(p.lines)-1]
	last.points, p.at = append(last.points, p.transform.Apply(to)), to
	p.points++
}

func (p *pen) close() {
	if p.down {
		last := &p.lines[len(p.lines)-1]
		last.closed = true
		if p.at == p.start {
			last.points = last.points[:len(last.points)-1]
		}
	}
	p.moveTo(p.start)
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
	a := p.at
	bend := func(u, v, w r2.Vec) float64 { return 6 * r2.Norm(r2.Sub(r2.Add(u, w), r2.Scale(2, v))) }
	n := p.steps(max(bend(a, b, c), bend(b, c, to)), 1)
	for i := 1; i < n; i++ {
		t := float64(i) / float64(n)
		middle := between(b, c, t)
		p.lineTo(between(between(between(a, b, t), middle, t), between(middle, between(c, to, t), t), t))
	}
	p.lineTo(to)
}

func (p *pen) quadraticTo(control, to r2.Vec) {
	p.cubicTo(between(p.at, control, 2.0/3), between(to, control, 2.0/3), to)
}

func between(a, b r2.Vec, t float64) r2.Vec { return r2.Add(a, r2.Scale(t, r2.Sub(b, a))) }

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
		rx = rx * reach
		ry = ry * reach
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
	n := p.steps(max(rx, ry)*sweep*sweep, 1+int(math.Abs(sweep)))
	for i := 1; i < n; i++ {
		p.lineTo(place.Apply(r2.Sub(drawing.Rotation(sweep*float64(i)/float64(n)).Apply(first), first)))
	}
	p.lineTo(to)
}
