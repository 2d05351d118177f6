package editor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/sim/world"
)

// floorUnderRelease returns the point where the button has just come up, if that is on the floor.
func (e *Editor) floorUnderRelease() (*r2.Vec, bool) {
	if !e.gesture.Released {
		return nil, false
	}
	p := e.marked()
	_, walkable := ground(e.shapes(), p)
	return &p, walkable
}

func useViewpoint(e *Editor) {
	if p, ok := e.floorUnderRelease(); ok {
		e.Change("", func(d *Document) { d.Viewpoint = p })
	}
}

func useHome(e *Editor) {
	if p, ok := e.floorUnderRelease(); ok {
		e.Change("", func(d *Document) { d.Home = p })
	}
}

// useHotPoint places a hot point, or removes the one under the pointer.
func useHotPoint(e *Editor) {
	if i := e.hotPointAt(e.at); i >= 0 && e.gesture.Released {
		e.removeHotPoint(i)
	} else if p, ok := e.floorUnderRelease(); ok && len(e.now.HotPoints) < world.MaxHotPoints {
		e.Change("", func(d *Document) { d.HotPoints = append(slices.Clip(d.HotPoints), *p) })
	}
}

func (e *Editor) hotPointAt(p r2.Vec) int {
	return slices.IndexFunc(e.now.HotPoints, func(hot r2.Vec) bool { return distance(hot, p) <= grabPixels*e.pixel })
}

func (e *Editor) removeHotPoint(i int) {
	e.Change("", func(d *Document) { d.HotPoints = slices.Delete(slices.Clone(d.HotPoints), i, i+1) })
}

func useStart(e *Editor) {
	from, to, _, _ := e.span(false)
	if !e.gesture.Released && !e.entered {
		return
	}
	e.points = nil
	if e.Group < 0 || e.Group >= len(e.Document().Groups) {
		return
	}
	e.Change("", func(d *Document) {
		d.Groups = slices.Clone(d.Groups)
		if e.gesture.Clicked {
			d.Groups[e.Group].Area = nil
		} else if box := boxAbout(from, to); !box.Empty() {
			d.Groups[e.Group].Area = []r2.Vec{box.Min, box.Max}
		}
	})
}

func useMeasure(e *Editor) {
	tracing := e.Document().Picture.Source != ""
	if snap := e.Snap; tracing { // a picture's features are not on the grid
		e.Snap = false
		defer func() { e.Snap = snap }()
	}
	if from, to, _, done := e.span(true); done && tracing {
		e.measured = []r2.Vec{from, to}
	}
}

// Measured returns the length of a distance marked on the picture, while it waits for [Editor.Calibrate].
func (e *Editor) Measured() (length float64, ok bool) {
	if e.measured == nil {
		return 0, false
	}
	return distance(e.measured[0], e.measured[1]), true
}

// Calibrate scales the picture, about the start of the marked distance, until that has its true
// length. Anything but a positive length leaves the picture as it is.
func (e *Editor) Calibrate(trueLength float64) {
	if length, ok := e.Measured(); ok && trueLength > 0 && !math.IsInf(trueLength, 0) {
		pivot, factor := e.measured[0], trueLength/length
		e.Change("", func(d *Document) {
			d.Picture.Origin = tidy(along(pivot, r2.Sub(d.Picture.Origin, pivot), factor))
			d.Picture.Scale *= factor
		})
	}
	e.measured = nil
}
