package demo

import (
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/render"
)

func readCamera(_ *Script, w *words) step {
	const usualTime, leastSide = 1500 * time.Millisecond, 1e-6
	var goal render.Camera
	if !w.take("fit") {
		goal.Box = r2.Box{Min: w.point(w.next()), Max: w.point(w.next())}.Canon()
		if size := goal.Box.Size(); min(size.X, size.Y) < leastSide {
			w.fail("the two corners leave nothing to show")
		}
	}
	length := w.durationOr(usualTime)
	return step{length: length, play: func(d *Director) error {
		camera := &d.desk.Stage.Camera
		bounds := d.desk.Player().Status().Now.World.Mesh.Bounds()
		from, to := camera.Shown(bounds), goal.Shown(bounds)
		for share := range d.easing(length) {
			camera.Box = r2.Box{Min: between(from.Min, to.Min, share), Max: between(from.Max, to.Max, share)}
		}
		*camera = goal
		return nil
	}}
}

func between(a, b r2.Vec, share float64) r2.Vec {
	return r2.Add(r2.Scale(1-share, a), r2.Scale(share, b))
}
