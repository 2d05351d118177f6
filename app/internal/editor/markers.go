package editor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// floorUnderRelease returns the point where the button has just come up, if that is on the floor.
func (e *Editor) floorUnderRelease() (*r2.Vec, bool) {
	if !e.gesture.Released {
		return nil, false
	}
	p := tidy(e.at)
	_, walkable := ground(e.shapes(), p)
	return &p, walkable
}

func (e *Editor) useViewpoint() {
	if p, ok := e.floorUnderRelease(); ok {
		e.Change("", func(d *Document) { d.Viewpoint = p })
	}
}

func (e *Editor) useHome() {
	if p, ok := e.floorUnderRelease(); ok {
		e.Change("", func(d *Document) { d.Home = p })
	}
}

func (e *Editor) useStart() {
	from, to, _, _ := e.span(false)
	if !e.gesture.Released {
		return
	}
	e.points = nil
	if e.Group < 0 || e.Group >= len(e.Document().Starts) {
		return
	}
	e.Change("", func(d *Document) {
		d.Starts = slices.Clone(d.Starts)
		if e.gesture.Clicked {
			d.Starts[e.Group] = nil
		} else if box := boxAbout(from, to); !box.Empty() {
			d.Starts[e.Group] = []r2.Vec{box.Min, box.Max}
		}
	})
}

func (e *Editor) useMeasure() {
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
