package files

import (
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/gaps"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// A preview shows what a plan file becomes under the options so far, and lets the user change them
// by eye. The drawing goroutine owns it; each change reads the file again in the background.
type preview struct {
	path    string
	trace   string // to be replayed on the plan, if one came with it
	options planfile.Options
	reading job.Latest[reading]
	shown   reading
	err     error
	plot    plot
	brush   int // in brushes
	byLayer bool
	// pointedLayer is the one whose row the pointer is over, until the map has lit it up.
	pointedLayer string
}

// A reading is a file as it was last read. Nothing changes it.
type reading struct {
	planfile.Result
	mesh    *floorplan.Mesh
	bounds  r2.Box
	misses  []gaps.Gap     // where walls nearly meet
	walls   map[string]int // how many lines of each layer
	summary string
}

var previewSize = r2.Vec{X: 1120, Y: 720}

func newPreview(b bundle) *preview {
	p := &preview{path: b.plan, trace: b.trace}
	p.options.Overview = b.overview
	p.options.Upright = isPicture(b.plan) && strings.HasPrefix(strings.ToLower(filepath.Ext(b.plan)), ".j")
	p.read()
	return p
}

func (p *preview) busy() bool { return p.reading.Busy() }
func (p *preview) cancel()    { p.reading.Cancel() }

// adopt reads the file again if options differ from the present ones.
func (p *preview) adopt(options planfile.Options) {
	if reflect.DeepEqual(options, p.options) {
		return
	}
	if options.Scale != p.options.Scale {
		p.plot.camera = render.Camera{}
	}
	p.options = options
	p.read()
}

func (p *preview) read() {
	path, options := p.path, p.options
	p.reading.Start(func(ctx context.Context, _ func(reading)) (reading, error) { return readPlan(ctx, path, options) })
}

func readPlan(ctx context.Context, path string, options planfile.Options) (r reading, err error) {
	r.Result, err = planfile.ReadContext(ctx, path, options)
	// A drawing has few colours and may have hundreds of groups, so the colours are listed first.
	groups := slices.DeleteFunc(slices.Clone(r.Layers), func(l planfile.Layer) bool { return l.Kind == "colour" })
	r.Layers = append(slices.DeleteFunc(r.Layers, func(l planfile.Layer) bool { return l.Kind != "colour" }), groups...)
	r.walls = map[string]int{}
	for _, line := range r.Lines {
		if line.Wall {
			r.walls[line.Layer]++
		}
		r.bounds = enclosing(r.bounds, line.Paths)
	}
	if err != nil {
		return r, err
	}
	if r.mesh, err = floorplan.NewMeshContext(ctx, r.Plan); err != nil {
		return r, fmt.Errorf("%s: %w", path, err)
	}
	r.bounds = r.mesh.Bounds()
	size := r.bounds.Size()
	r.summary = fmt.Sprintf("%s · %s × %s %s · %s %s² of floor in %s", r.Format, human.Number(size.X), human.Number(size.Y),
		r.Unit, human.Number(r.mesh.Area()), r.Unit, human.Count(len(r.mesh.Regions()), "region"))
	r.misses = nearMisses(ctx, r.mesh, r.Unit)
	return r, ctx.Err()
}

// nearMisses returns the gaps in the floor that are too narrow to be meant as doors.
func nearMisses(ctx context.Context, m *floorplan.Mesh, unit string) []gaps.Gap {
	const widestShare, widestMetres = 0.005, 0.3
	width := widestShare * r2.Norm(m.Bounds().Size())
	if limit, known := map[string]float64{"m": widestMetres, "cells": 0.5}[unit]; known {
		width = min(width, limit)
	}
	found, _ := gaps.Within(ctx, m.Walls(), width) // too many to find would be too many to show
	return slices.DeleteFunc(found, func(g gaps.Gap) bool {
		t, onFloor := m.Locate(g.Middle())
		return !onFloor || m.RegionOf(t) != m.MainRegion()
	})
}

func (p *preview) draw(u *ui.Kit, m *Manager) {
	if r, ready := p.reading.Poll(); ready {
		if r.Err != nil && len(r.Value.Keys) == 0 { // keep the controls, with which to go back
			r.Value.Result = p.shown.Result
		}
		p.shown, p.err = r.Value, r.Err
		p.plot.version++
	}
	if p.err != nil && len(p.shown.Keys) == 0 { // no option could help
		m.setDialog(nil)
		u.Toast(ui.Failure, p.err.Error())
		return
	}
	buttons := []ui.Button{{Text: "Cancel"}, {Text: "Import", Primary: true, Disabled: p.shown.mesh == nil || p.reading.Busy()}}
	if isPicture(p.path) {
		buttons = slices.Insert(buttons, 0, ui.Button{Text: "Trace over it", Tip: "Start a new plan with this picture behind it, and draw the walls yourself."})
	}
	answer := ""
	dismissed := u.Dialog("import", "Import "+filepath.Base(p.path), previewSize, func(r canvas.Rect) {
		footer := cutFooter(&r)
		sidebar(u, "import/options", &r, func(column *canvas.Rect) { p.controls(u, column) })
		notes(u, "import/warnings", &r, p.err, p.shown.Warnings)
		p.toolbar(u, &r)
		p.legend(u, r.CutBottom(theme.ControlHeight+theme.Tight))
		p.picture(u, r)
		u.Label(footer.CutLeft(footer.W-theme.SidebarWidth-3*theme.Wide), p.shown.summary, theme.Body, canvas.Left, u.Theme.Muted)
		if i := u.Actions("import", &footer, buttons...); i >= 0 {
			answer = buttons[i].Text
		}
	})
	if answer != "" || dismissed {
		m.setDialog(nil)
		m.finishImport(p, answer)
	}
}

func (m *Manager) finishImport(p *preview, answer string) {
	switch changes := p.changes(); {
	case answer == "Import" && p.trace != "":
		m.replayOnPlan(p.trace, p.path, changes...)
	case answer == "Import":
		m.load(func(ctx context.Context) (Opened, error) {
			s, err := scenario.OpenContext(ctx, m.catalog, p.path, changes...)
			return Opened{Scenario: s}, err
		})
	case answer == "Trace over it":
		m.newPlan(scenario.Set("plan.background.source", p.path), scenario.Set("plan.background.opacity", 0.3), scenario.Set("plan.background.upright", true))
	}
}
