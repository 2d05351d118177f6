package world

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/world/trace"
)

// A Fit says how well a trace lies on a plan.
type Fit struct {
	// OffFloorShare is of all positions.
	OffFloorShare float64
	// Better is settings that put nearly all of a trace on the floor, if it is mostly off and some do.
	Better *Trace
	// Warning is empty if every position is on the floor.
	Warning string
}

// FitOf compares a trace, read with the given settings, with a floor.
func FitOf(t *trace.Trace, s Trace, m *floorplan.Mesh) Fit {
	var total, off, hint int
	var sample []r2.Vec
	firstLine := int32(math.MaxInt32)
	for line, p := range t.Positions() {
		if total%(t.Rows/500+1) == 0 {
			sample = append(sample, p)
		}
		total++
		if triangle, ok := m.LocateFrom(p, hint); ok {
			hint = triangle
		} else {
			off, firstLine = off+1, min(firstLine, line)
		}
	}
	fit := Fit{OffFloorShare: float64(off) / float64(total)}
	if off == 0 {
		return fit
	}
	fit.Warning = fmt.Sprintf("%s: %s of %s fall outside the plan's floor, the first on %s", s.Source, human.Int(off), human.Count(total, "position"), t.Place(firstLine))
	const fewOff = 0.1
	if fit.OffFloorShare < fewOff {
		return fit
	}
	s.Scale = t.Scale
	fit.Better = betterFit(sample, s, m)
	if b := fit.Better; b != nil {
		fit.Warning += fmt.Sprintf("; nearly all are on it with trace.scale = %.6g and trace.flip_y = %t", b.Scale, b.FlipY)
	} else {
		fit.Warning += fmt.Sprintf("; the trace spans %s and the plan %s, so check trace.scale and trace.offset", span(t.Bounds), span(m.Bounds()))
	}
	return fit
}

// betterFit tries the usual changes of unit, each with y either way. Any small enough scale would
// gather a trace on one spot of floor, so it must also span a fair part of the plan.
func betterFit(sample []r2.Vec, s Trace, m *floorplan.Mesh) *Trace {
	const inch, foot, nearlyAll, fairPart = 0.0254, 0.3048, 0.9, 0.2
	var best *Trace
	most := nearlyAll * float64(len(sample))
	for _, scale := range []float64{1, 0.01, 100, inch, 1 / inch, 0.001, 1000, foot, 1 / foot} {
		for _, flip := range []float64{1, -1} {
			on := 0.0
			var bounds r2.Box
			for i, p := range sample {
				p = r2.Scale(scale/s.Scale, r2.Sub(p, s.Offset))
				p = r2.Add(r2.Vec{X: p.X, Y: flip * p.Y}, s.Offset)
				if i == 0 {
					bounds = r2.Box{Min: p, Max: p}
				}
				bounds = including(bounds, p)
				if _, ok := m.Locate(p); ok {
					on++
				}
			}
			if on > most && length(bounds.Size()) > fairPart*length(m.Bounds().Size()) {
				best, most = new(s), on
				best.Scale, best.FlipY = scale, s.FlipY != (flip < 0)
			}
		}
	}
	return best
}

func span(b r2.Box) string {
	return fmt.Sprintf("(%.6g, %.6g) to (%.6g, %.6g)", b.Min.X, b.Min.Y, b.Max.X, b.Max.Y)
}
