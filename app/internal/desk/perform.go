package desk

import (
	"context"
	"fmt"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/capture"
	"github.com/throngsim/throng/app/internal/demo"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render"
)

// A performance is a demo on a desk of its own, so that it cannot touch the user's work.
type performance struct {
	*Desk
	director *demo.Director
}

func newPerformance(c scenario.Catalog, script demo.Checked) performance {
	d := New(c)
	d.files.ReadOnly = true
	p := performance{d, demo.NewDirector(script, d)}
	d.footer = p.director.Footer()
	return p
}

func (p performance) close() {
	p.director.Close()
	p.Close()
}

// show draws the frame of a time in the script, and reports whether there is more to come.
func (p performance) show(now time.Duration, c canvas.Canvas) bool {
	in, more := p.director.Cue(now)
	if p.director.Screen != nil {
		p.director.Screen.Reset()
	}
	c = p.magnified(c)
	p.frame(in, c)
	if run := p.stage.Player; run != nil && p.Patient {
		run.KeepLittle()
	}
	p.director.Draw(c, p.theme)
	for in = (ui.Input{Time: now, Pointer: in.Pointer, Buttons: in.Buttons}); p.Patient && p.Busy(); time.Sleep(time.Millisecond) {
		p.frame(in, recorder.New(c.Size().X, c.Size().Y)) // reading a file takes none of the script's time
	}
	if p.mishap != nil {
		p.director.Fail(p.mishap)
	}
	return more && p.director.Err() == nil
}

// Check finds those faults of a script that show without playing it.
func Check(c scenario.Catalog, script *demo.Script) (demo.Checked, error) {
	d := New(c)
	defer d.Close()
	return script.Check(c, d)
}

func patientPerformance(ctx context.Context, c scenario.Catalog, script demo.Checked) performance {
	p := newPerformance(c, script)
	p.Patient, p.ctx = true, ctx
	return p
}

// Rehearse plays a script through as [Record] would, painting nothing, and checks its targets and
// expectations. If each is not nil it is called after every frame.
func Rehearse(ctx context.Context, c scenario.Catalog, script demo.Checked, film capture.Film, each func(*Desk, *recorder.Canvas)) error {
	p := patientPerformance(ctx, c, script)
	defer p.close()
	screen := recorder.New(float64(film.Width)/film.Scale, float64(film.Height)/film.Scale)
	p.director.Screen = screen
	for frame := 0; ctx.Err() == nil && p.show(film.Time(frame), screen); frame++ {
		if each != nil {
			each(p.Desk, screen)
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return p.director.Err()
}

// Record renders a script to a clip, calling each after every frame.
func Record(ctx context.Context, c scenario.Catalog, script demo.Checked, film capture.Film, path string, each func()) error {
	p := patientPerformance(ctx, c, script)
	defer p.close()
	return film.Write(ctx, path, film.Frames(script.Length), func(frame int, c canvas.Canvas) error {
		p.show(film.Time(frame), c)
		each()
		return p.director.Err()
	})
}

// Widgets implements [demo.Stage].
func (d *Desk) Widgets() *ui.Kit { return &d.Kit }

func (d *Desk) project(camera render.Camera, r canvas.Rect) render.Projection {
	w := d.stage.Player.Status().Now.World
	return camera.Project(w.Mesh.Bounds(), w.Plan.YUp, r)
}

// Framed implements [demo.Stage].
func (d *Desk) Framed(camera render.Camera) r2.Box { return d.project(camera, canvas.Rect{}).Box }

// Locate implements [demo.Stage].
func (d *Desk) Locate(panel string, at r2.Vec) (r2.Vec, error) {
	r, ok := d.Kit.Where(panel + "/map")
	if !ok {
		return r2.Vec{}, fmt.Errorf("%s is not a panel with a map", panel)
	}
	lens := d.project(d.stage.Camera, r)
	place := lens.Screen(at)
	if d.views[d.shown] == d.Plan() {
		place = d.Plan().Screen(at)
	}
	if !r.Contains(place) {
		return r2.Vec{}, fmt.Errorf("%s does not show the point %g,%g", panel, at.X, at.Y)
	}
	return place, nil
}
