package dxf

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

const degree = math.Pi / 180

// point returns the one whose x has a code. Its y has that code plus 10.
func point(r record, code int) r2.Vec { return r2.Vec{X: r.number(code, 0), Y: r.number(code+10, 0)} }

// draw gives an entity the lines of a record, and reports whether it is of a kind that has any.
func (e *entity) draw(r record) bool {
	var l drawing.Line
	switch r.kind {
	case "LINE":
		e.plane, l.Points = drawing.Identity, []r2.Vec{point(r, 10), point(r, 11)}
	case "LWPOLYLINE":
		l = bulged(verticesOf(r.tags, 10), r.flag(70, 1))
	case "CIRCLE", "ARC":
		axis := r2.Vec{X: r.number(40, 0)}
		l = arc(point(r, 10), axis, drawing.Left(axis), r.number(50, 0)*degree, r.number(51, 360)*degree)
	case "ELLIPSE":
		across := r2.Scale(math.Copysign(r.number(40, 1), r.number(230, 1)), drawing.Left(point(r, 11)))
		e.plane, l = drawing.Identity, arc(point(r, 10), point(r, 11), across, r.number(41, 0), r.number(42, 2*math.Pi))
	case "SPLINE":
		e.plane, l.Points = drawing.Identity, spline(r.tags, int(r.number(71, 3)), 41)
		l.Closed = r.flag(70, 1)
	case "SOLID", "TRACE":
		e.filled, l.Closed = true, true
		l.Points = []r2.Vec{point(r, 10), point(r, 11), point(r, 12)}
		if _, ok := r.find(13); ok {
			l.Points = slices.Insert(l.Points, 2, point(r, 13))
		}
	case "HATCH":
		e.filled, e.lines = true, hatchOutlines(r.tags)
		return true
	default:
		return false
	}
	e.lines = []drawing.Line{closedIfItMeets(l)}
	return true
}

func closedIfItMeets(l drawing.Line) drawing.Line {
	const rounding = 1e-9
	if last := len(l.Points) - 1; last > 2 && r2.Norm(r2.Sub(l.Points[0], l.Points[last])) <= rounding*drawing.Length(l.Points) {
		l.Points, l.Closed = l.Points[:last], true
	}
	return l
}

// arc runs from one angle onwards to another, and all the way round if they are the same.
func arc(centre, axis, across r2.Vec, from, to float64) drawing.Line {
	const rounding = 1e-6
	sweep := math.Mod(to-from, 2*math.Pi)
	if sweep < rounding {
		sweep += 2 * math.Pi
	}
	if sweep > 2*math.Pi-rounding {
		sweep = 2 * math.Pi
	}
	points := drawing.Ellipse(centre, axis, across, from, sweep)
	return drawing.Line{Points: points, Curves: [][2]int{{0, len(points) - 1}}}
}

// A vertex's bulge is the tangent of a quarter of the turn of the arc that leaves it.
type vertex struct {
	at    r2.Vec
	bulge float64
}

// verticesOf lists the points whose x has a code.
func verticesOf(tags []tag, code int) (all []vertex) {
	for _, t := range tags {
		switch last := len(all) - 1; {
		case t.code == code:
			all = append(all, vertex{at: r2.Vec{X: t.number}})
		case last >= 0 && t.code == code+10:
			all[last].at.Y = t.number
		case last >= 0 && t.code == 42:
			all[last].bulge = t.number
		}
	}
	return all
}

func bulged(vertices []vertex, closed bool) (l drawing.Line) {
	if len(vertices) == 0 {
		return l
	}
	if closed {
		vertices = append(slices.Clip(vertices), vertices[0])
	}
	l.Points = []r2.Vec{vertices[0].at}
	for i := 1; i < len(vertices) && len(l.Points) <= maxPoints; i++ {
		first := len(l.Points) - 1
		l.Points = append(l.Points, drawing.Arc(vertices[i-1].at, vertices[i].at, 4*math.Atan(vertices[i-1].bulge))...)
		if last := len(l.Points) - 1; last > first+1 {
			l.Curves = append(l.Curves, [2]int{first, last})
		}
	}
	return closedIfItMeets(l)
}

func numbersOf(tags []tag, code int) (all []float64) {
	for _, t := range tags {
		if t.code == code {
			all = append(all, t.number)
		}
	}
	return all
}

// stepsInSpan is how many chords stand for each piece of a spline.
const stepsInSpan = 16

// spline follows a rational B-spline by de Boor's method. One that has only points to fit, or whose
// knots do not suit its control points, becomes a smooth curve through those that it has.
func spline(tags []tag, order, weightCode int) (points []r2.Vec) {
	const highestOrder = 11
	control, knots, weights := verticesOf(tags, 10), numbersOf(tags, 40), numbersOf(tags, weightCode)
	if order < 1 || order > highestOrder || len(control) <= order || len(knots) != len(control)+order+1 || !slices.IsSorted(knots) {
		if fit := verticesOf(tags, 11); len(fit) > 1 {
			control = fit
		}
		return through(control)
	}
	d := make([]r3.Vec, order+1)
	for span := order; span < len(control) && len(points) <= maxPoints; span++ {
		for step := min(len(points), 1); step <= stepsInSpan && knots[span] < knots[span+1]; step++ {
			t := knots[span] + (knots[span+1]-knots[span])*float64(step)/stepsInSpan
			for j := range d {
				p, w := control[span-order+j].at, 1.0
				if len(weights) == len(control) {
					w = weights[span-order+j]
				}
				d[j] = r3.Vec{X: w * p.X, Y: w * p.Y, Z: w}
			}
			for level := 1; level <= order; level++ {
				for j := order; j >= level; j-- {
					low, high := knots[span-order+j], knots[span+1+j-level]
					d[j] = r3.Add(d[j-1], r3.Scale((t-low)/(high-low), r3.Sub(d[j], d[j-1])))
				}
			}
			points = append(points, r2.Vec{X: d[order].X / d[order].Z, Y: d[order].Y / d[order].Z})
		}
	}
	return points
}

// through returns the Catmull-Rom curve through some points.
func through(fit []vertex) (points []r2.Vec) {
	at := func(i int) r2.Vec { return fit[max(0, min(i, len(fit)-1))].at }
	for i := 0; i+1 < len(fit) && len(points) <= maxPoints; i++ {
		a, d := at(i), at(i+1)
		b, c := r2.Add(a, r2.Scale(1.0/6, r2.Sub(d, at(i-1)))), r2.Sub(d, r2.Scale(1.0/6, r2.Sub(at(i+2), a)))
		for step := min(i, 1); step <= stepsInSpan; step++ {
			points = append(points, drawing.Cubic(a, b, c, d, float64(step)/stepsInSpan))
		}
	}
	return points
}

// groups splits tags at each of a code, and leaves out those before the first.
func groups(tags []tag, code int) (all []record) {
	for i, t := range slices.Backward(tags) {
		if t.code == code {
			all, tags = append(all, record{tags: tags[i:]}), tags[:i]
		}
	}
	slices.Reverse(all)
	return all
}

// hatchOutlines returns a hatch's boundaries, each a polyline or a chain of edges.
func hatchOutlines(tags []tag) (outlines []drawing.Line) {
	if end := slices.IndexFunc(tags, func(t tag) bool { return t.code == 75 }); end >= 0 {
		tags = tags[:end] // the pattern and the seeds follow
	}
	points := 0
	for _, path := range groups(tags, 92) {
		const isPolyline = 2
		l := drawing.Line{Closed: true}
		if path.flag(92, isPolyline) {
			l = bulged(verticesOf(path.tags, 10), true)
		} else {
			for _, edge := range groups(path.tags, 72) {
				if points+len(l.Points) <= maxPoints {
					l.Points = append(l.Points, hatchEdge(edge)...)
				}
			}
		}
		points += len(l.Points)
		outlines = append(outlines, closedIfItMeets(l))
		if points > maxPoints {
			break
		}
	}
	return outlines
}

func hatchEdge(r record) []r2.Vec {
	const straight, circular, elliptic = 1, 2, 3
	from, to := r.number(50, 0)*degree, r.number(51, 360)*degree
	axis, ratio := r2.Vec{X: r.number(40, 0)}, 1.0
	switch r.number(72, 0) {
	case straight:
		return []r2.Vec{point(r, 10), point(r, 11)}
	case elliptic: // its angles are true ones, not the ellipse's parameter
		axis, ratio = point(r, 11), r.number(40, 1)
		from, to = math.Atan2(math.Sin(from), ratio*math.Cos(from)), math.Atan2(math.Sin(to), ratio*math.Cos(to))
	case circular:
	default:
		return spline(r.tags, int(r.number(94, 3)), 42)
	}
	if r.number(73, 1) == 0 { // the angles run clockwise
		ratio = -ratio
	}
	return arc(point(r, 10), axis, r2.Scale(ratio, drawing.Left(axis)), from, to).Points
}
