package chart

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

const (
	pointRadius = 3.0
	bandOpacity = 0.18
	// maxPoints is the most samples that are marked one by one; more would hide the line.
	maxPoints = 200
)

func (s *Series) marked() bool { return s.Points && s.count() <= maxPoints }

// runs yields the stretches from one sample up to another in which x and all the values can be shown.
func (p *Plot) runs(s *Series, values ...[]float64) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		n, from := s.count(), 0
		for _, column := range values {
			n = min(n, len(column))
		}
		for i := 0; i <= n; i++ {
			shows := i < n && p.x.shows(s.x(i))
			for _, column := range values {
				shows = shows && p.y.shows(column[i])
			}
			if shows {
				continue
			}
			if i > from && !yield(from, i) {
				return
			}
			from = i + 1
		}
	}
}

// thinned yields the samples of a run that shape its line: the two ends, and the lowest and
// highest in each column of pixels. No spike is lost.
func (p *Plot) thinned(s *Series, values []float64, from, to int) iter.Seq[int] {
	return func(yield func(int) bool) {
		last := -1
		emit := func(i int) bool {
			fresh := i > last
			last = max(last, i)
			return !fresh || yield(i)
		}
		for i := from; i < to && emit(from); {
			end := p.x.valueAt(math.Floor(p.x.pixel(s.x(i))) + 1)
			low, high := i, i
			for i++; i < to && s.x(i) < end; i++ {
				if values[i] < values[low] {
					low = i
				} else if values[i] > values[high] {
					high = i
				}
			}
			if !emit(min(low, high)) || !emit(max(low, high)) {
				return
			}
		}
		emit(to - 1)
	}
}

func (p *painter) trace(path []r2.Vec, s *Series, values []float64, from, to int) []r2.Vec {
	for i := range p.thinned(s, values, from, to) {
		path = append(path, r2.Vec{X: p.x.pixel(s.x(i)), Y: p.y.pixel(values[i])})
	}
	return path
}

func (p *painter) drawLines() {
	for i := range p.chart.Series {
		if s := &p.chart.Series[i]; !s.marked() {
			p.drawBand(s)
		}
	}
	for i := range p.chart.Series {
		s := &p.chart.Series[i]
		p.drawLine(s)
		if s.marked() {
			p.drawPoints(s)
		}
	}
}

func (p *painter) drawBand(s *Series) {
	var polygons [][]r2.Vec
	p.bounds = p.bounds[:0]
	for from, to := range p.runs(s, s.Low, s.High) {
		start := len(p.bounds)
		p.bounds = p.trace(p.bounds, s, s.Low, from, to)
		slices.Reverse(p.bounds[start:])
		p.bounds = p.trace(p.bounds, s, s.High, from, to)
		polygons = append(polygons, p.bounds[start:])
	}
	if polygons != nil {
		p.c.Fill(polygons, canvas.Fade(s.Colour, bandOpacity))
	}
}

func (p *painter) drawLine(s *Series) {
	var lone []canvas.Circle // samples with a gap on each side
	for from, to := range p.runs(s, s.Y) {
		p.path = p.trace(p.path[:0], s, s.Y, from, to)
		if len(p.path) > 1 {
			p.dasher.Polyline(p.c, p.path, s.Dash.pattern(), theme.LineWidth, s.Colour)
		} else {
			lone = append(lone, canvas.Circle{Centre: p.path[0], Radius: theme.LineWidth})
		}
	}
	p.c.Dots(lone, s.Colour)
}

func (p *painter) drawPoints(s *Series) {
	for from, to := range p.runs(s, s.Y) {
		for i := from; i < to; i++ {
			at := r2.Vec{X: p.x.pixel(s.x(i)), Y: p.y.pixel(s.Y[i])}
			p.drawErrorBar(s, i, at.X, s.Colour)
			p.c.Fill([][]r2.Vec{s.Dash.shape(at)}, s.Colour)
		}
	}
}

// shape returns the outline of a point: a disc, a square, a triangle, a diamond or a triangle upside down.
func (d Dash) shape(centre r2.Vec) []r2.Vec {
	shapes := [...]struct{ sides, turn, size float64 }{{16, 0, 1}, {4, 0.5, 1.3}, {3, 0, 1.5}, {4, 0, 1.35}, {3, 0.5, 1.5}}
	s := shapes[d.index(len(shapes))]
	corners := make([]r2.Vec, int(s.sides))
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + s.turn) / s.sides)
		corners[i] = r2.Add(centre, r2.Scale(pointRadius*s.size, r2.Vec{X: sin, Y: -cos}))
	}
	return corners
}

func (p *painter) drawErrorBar(s *Series, i int, x float64, colour canvas.Colour) {
	low, high := s.bounds(i)
	if p.y.Log && low <= 0 {
		low = p.y.low
	}
	if !p.y.shows(low) || !p.y.shows(high) {
		return
	}
	low, high = p.y.pixel(low), p.y.pixel(high)
	p.rule(x, low, x, high, nil, colour)
	p.rule(x-pointRadius, low, x+pointRadius, low, nil, colour)
	p.rule(x-pointRadius, high, x+pointRadius, high, nil, colour)
}
