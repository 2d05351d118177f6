// Package chart describes a graph once and shows it three ways: live in a panel ([Chart.Draw]), as a
// figure for print ([Chart.Print]) and as a table ([Chart.WriteCSV]). [Chart.Save] writes the last two
// to a file. It is the program's own package, and may change between releases.
package chart

import (
	"math"
	"sort"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
)

// A Chart is a graph of lines or of bars. Showing it changes and keeps none of its slices.
type Chart struct {
	// Title heads a printed figure. A panel has its own.
	Title string
	// Note is small print under a printed figure, such as the scenario and seed.
	Note   string
	X, Y   Axis
	Series []Series
	Levels []Level
	Marks  []Mark
	// Groups, if set, makes this a bar chart: each series has a bar of height Y[i] in the ith group.
	Groups []string
	// NamesOnly labels the lines in a panel without their last values.
	NamesOnly bool
}

// An Axis always covers the data. A linear y axis also covers zero, unless it is Tight.
type Axis struct {
	Title, Unit string
	// Min and Max, if Max is the greater, are covered whatever the data.
	Min, Max float64
	Tight    bool
	// Log leaves out values that are not positive.
	Log bool
	// Whole keeps ticks at whole numbers.
	Whole bool
}

// A Series is one line, or one bar in each group. A value that is not finite leaves a gap.
type Series struct {
	Name string
	// X ascends. If it is nil, the samples stand at Start, Start+1 and so on.
	X, Y  []float64
	Start float64
	// Low and High, if set, bound each sample: a band about a line, or error bars on points and bars.
	Low, High []float64

	Colour canvas.Colour
	// Colours, if set, colours each bar. Colour, if set too, is then that of the series' name.
	Colours []canvas.Colour
	Dash    Dash
	// Points marks each sample, with a shape that follows Dash.
	Points bool
}

// A Level is a dashed reference line, such as a budget. With no colour it is muted.
type Level struct {
	Label  string
	Y      float64
	Colour canvas.Colour
}

// A Mark is an event at some x. One with no label is drawn faintly.
type Mark struct {
	Label string
	X     float64
}

// A Dash tells lines apart without colour. Any number is valid, so the ith series can take Dash(i).
type Dash int

// The first few dashes.
const (
	Solid Dash = iota
	Dashed
	Dotted
	DashDot
)

var patterns = [][]float64{nil, {6, 5}, {0.1, 4}, {8, 4.5, 0.1, 4.5}, {14, 5}, {2.5, 4.5}, {8, 4, 0.1, 4, 0.1, 4}}

func (d Dash) index(n int) int { return (int(d)%n + n) % n }

func (d Dash) pattern() []float64 { return patterns[d.index(len(patterns))] }

func (s *Series) count() int {
	if s.X == nil {
		return len(s.Y)
	}
	return min(len(s.X), len(s.Y))
}

func (s *Series) x(i int) float64 {
	if s.X == nil {
		return s.Start + float64(i)
	}
	return s.X[i]
}

// bounds returns the ith sample's Low and High, or NaN.
func (s *Series) bounds(i int) (low, high float64) {
	if i >= len(s.Low) || i >= len(s.High) {
		return math.NaN(), math.NaN()
	}
	return s.Low[i], s.High[i]
}

func (s *Series) barColour(group int) canvas.Colour {
	if group < len(s.Colours) {
		return s.Colours[group]
	}
	return s.Colour
}

// nearest returns the sample closest to x, or -1 if there is none.
func (s *Series) nearest(x float64) int {
	n := s.count()
	i := sort.Search(n, func(i int) bool { return s.x(i) >= x })
	if i == n || i > 0 && x-s.x(i-1) < s.x(i)-x {
		return i - 1
	}
	return i
}

// at returns the value of the sample closest to x, or NaN if the series does not reach so far.
func (s *Series) at(x float64) float64 {
	if n := s.count(); n == 0 || x < s.x(0) || x > s.x(n-1) {
		return math.NaN()
	}
	return s.Y[s.nearest(x)]
}

// heading returns the title with its unit.
func (a *Axis) heading() string {
	if a.Title == "" || a.Unit == "" {
		return a.Title + a.Unit
	}
	return a.Title + " (" + a.Unit + ")"
}

func (a *Axis) value(v float64) string { return human.WithUnit(human.Number(v), a.Unit) }

// shows reports whether v has a place on the axis. The bounds leave room for arithmetic on ranges.
func (a *Axis) shows(v float64) bool {
	const largest = 1e250
	return v <= largest && (v >= 1/largest || !a.Log && v >= -largest)
}
