package chart

import (
	"cmp"
	"math"
	"slices"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

const (
	gutterShare = 0.36 // of the chart's width that the labels may take
	// gutterGrain rounds the gutter up, so that the plot does not shift as values gain digits.
	gutterGrain = 16
	labelPitch  = 1.2 // in ems
)

// An endLabel names a line or a level, in the gutter beside where it ends.
type endLabel struct {
	name, value string
	y           float64 // in the data's units, until it is placed
	font        canvas.Font
	colour      canvas.Colour
}

// endLabels lists the labels, the most important first.
func (p *painter) endLabels(cursor *float64) []endLabel {
	labels := make([]endLabel, 0, len(p.chart.Series)+len(p.chart.Levels))
	for i := range p.chart.Series {
		if label, ok := p.seriesLabel(&p.chart.Series[i], cursor); ok {
			labels = append(labels, label)
		}
	}
	for _, level := range p.chart.Levels {
		if level.Label != "" && p.y.shows(level.Y) {
			labels = append(labels, endLabel{name: level.Label, y: level.Y, font: theme.Small, colour: p.levelColour(level)})
		}
	}
	return labels
}

func (p *painter) seriesLabel(s *Series, cursor *float64) (endLabel, bool) {
	label := endLabel{name: s.Name, font: theme.Note, colour: s.Colour}
	label.font.Bold = true
	if len(p.chart.Groups) > 0 { // a key to the colours, if they are the series' own
		label.y = p.y.low
		return label, s.Name != "" && (s.Colours == nil || s.Colour.A != 0) && len(p.chart.Series) > 1
	}
	last := s.count() - 1
	for last >= 0 && !p.y.shows(s.Y[last]) {
		last--
	}
	if last < 0 || s.Name == "" {
		return label, false
	}
	if label.y = s.Y[last]; p.chart.NamesOnly {
		return label, true
	}
	value := s.Y[s.count()-1]
	if cursor != nil {
		value = s.at(*cursor)
	}
	label.value = " " + human.Number(value)
	if p.y.Unit == "%" {
		label.value = " " + p.y.value(value)
	}
	return label, true
}

func gutterFor(labels []endLabel, chartWidth float64) float64 {
	width := 0.0
	for _, label := range labels {
		width = max(width, canvas.Measure(label.name+label.value, label.font))
	}
	if width == 0 || chartWidth*gutterShare < 2*gutterGrain {
		return theme.Tight
	}
	return min(gutterGrain*math.Ceil(width/gutterGrain)+theme.Gap, chartWidth*gutterShare)
}

func (p *painter) drawEndLabels(labels []endLabel) {
	x, pitch := p.Area.Right()+theme.Gap, labelPitch*theme.Note.Size
	labels = labels[:min(len(labels), int(p.Area.H/pitch)+1)]
	for i := range labels {
		labels[i].y = p.y.pixel(labels[i].y)
	}
	slices.SortStableFunc(labels, func(a, b endLabel) int { return cmp.Compare(a.y, b.y) })
	spread(labels, pitch, p.Area.Y, p.Area.Bottom())
	for _, label := range labels {
		p.text(label.fit(p.frame.Right()-x), x, label.y, label.font, canvas.Left, label.colour)
	}
}

// fit leaves out the value before it shortens the name.
func (l endLabel) fit(width float64) string {
	if canvas.Measure(l.name+l.value, l.font) <= width {
		return l.name + l.value
	}
	return canvas.Fit(l.name, l.font, width)
}

// spread moves sorted labels as little as it can, until they are a pitch apart between top and bottom.
// Labels that collide form a stack, which is centred on where they want to be.
func spread(labels []endLabel, pitch, top, bottom float64) {
	type stack struct {
		count  float64
		wanted float64 // the sum of where each label wants the stack's first
	}
	first := func(s stack) float64 { return max(min(s.wanted/s.count, bottom-(s.count-1)*pitch), top) }
	stacks := make([]stack, 0, len(labels))
	for _, label := range labels {
		s := stack{1, label.y}
		for n := len(stacks); n > 0 && first(stacks[n-1])+stacks[n-1].count*pitch > first(s); n-- {
			above := stacks[n-1]
			s, stacks = stack{above.count + s.count, above.wanted + s.wanted - s.count*above.count*pitch}, stacks[:n-1]
		}
		stacks = append(stacks, s)
	}
	for _, s := range stacks {
		for i := range int(s.count) {
			labels[i].y = first(s) + float64(i)*pitch
		}
		labels = labels[int(s.count):]
	}
}
