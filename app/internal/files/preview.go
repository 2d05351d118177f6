package files

import (
	"context"
	"fmt"
	"hash/maphash"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// A preview shows what a plan file becomes under the options so far.
type preview struct {
	path     string
	trace    string // to be replayed on the plan, if one came with it
	options  planfile.Options
	reading  job.Latest[reading]
	shown    reading
	err      error
	readings int
}

type reading struct {
	planfile.Result
	mesh    *floorplan.Mesh
	summary string
}

func newPreview(b bundle) *preview {
	p := &preview{path: b.plan, trace: b.trace}
	p.read()
	return p
}

func (p *preview) busy() bool { return p.reading.Busy() }
func (p *preview) cancel()    { p.reading.Cancel() }

func (p *preview) read() {
	path, options := p.path, p.options
	p.reading.Start(func(ctx context.Context, _ func(reading)) (r reading, err error) {
		if r.Result, err = planfile.Read(path, options); err != nil {
			return r, err
		}
		if ctx.Err() != nil {
			return r, ctx.Err()
		}
		// A drawing has few colours and may have hundreds of groups, so the colours are listed first.
		groups := slices.DeleteFunc(slices.Clone(r.Layers), func(l planfile.Layer) bool { return l.Kind == "colour" })
		r.Layers = append(slices.DeleteFunc(r.Layers, func(l planfile.Layer) bool { return l.Kind != "colour" }), groups...)
		if r.mesh, err = floorplan.NewMesh(r.Plan); err != nil {
			return r, fmt.Errorf("%s: %w", path, err)
		}
		size := r.mesh.Bounds().Size()
		r.summary = fmt.Sprintf("%s · %s × %s %s · %s %s² of floor in %s", r.Format, human.Number(size.X), human.Number(size.Y),
			r.Unit, human.Number(r.mesh.Area()), r.Unit, human.Count(len(r.mesh.Regions()), "region"))
		return r, nil
	})
}

func (p *preview) draw(u *ui.Kit, m *Manager) {
	if r, ready := p.reading.Poll(); ready {
		if r.Err != nil && len(r.Value.Keys) == 0 { // keep the controls, with which to go back
			r.Value.Result = p.shown.Result
		}
		p.shown, p.err = r.Value, r.Err
		p.readings++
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
	dismissed := u.Dialog("import", "Import "+filepath.Base(p.path), r2.Vec{X: 980, Y: 580}, func(r canvas.Rect) {
		footer := r.CutBottom(theme.ControlHeight)
		r.CutBottom(theme.Pad)
		u.Scroll("import/options", r.CutRight(theme.SidebarWidth+theme.Wide), func(column *canvas.Rect) {
			column.CutLeft(theme.Wide)
			column.CutRight(theme.Pad)
			p.controls(u, column)
		})
		p.warnings(u, &r)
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
		m.inBackground(func(ctx context.Context) (func(*ui.Kit), error) {
			s, err := scenario.OpenContext(ctx, m.catalog, p.path, changes...)
			return func(*ui.Kit) { m.setDialog(newReplay(p.trace, Opened{Scenario: s})) }, err
		})
	case answer == "Import":
		m.load(func(ctx context.Context) (Opened, error) {
			s, err := scenario.OpenContext(ctx, m.catalog, p.path, changes...)
			return Opened{Scenario: s}, err
		})
	case answer == "Trace over it":
		m.newPlan(scenario.Set("plan.background.source", p.path), scenario.Set("plan.background.opacity", 0.3))
	}
}

// warnings cuts a strip for them off the bottom of r.
func (p *preview) warnings(u *ui.Kit, r *canvas.Rect) {
	const mostLines = 4.5 // the half shows that there are more
	if len(p.shown.Warnings) == 0 {
		return
	}
	text := strings.Join(p.shown.Warnings, "\n")
	height := min(ui.TextSize(text, theme.Note, r.W-theme.Pad).Y, mostLines*theme.LineHeight(theme.Note))
	u.Scroll("import/warnings", r.CutBottom(height), func(column *canvas.Rect) {
		column.CutRight(theme.Pad)
		u.Paragraph(column, text, theme.Note, u.Theme.Warning)
	})
	r.CutBottom(theme.Gap)
}

var layerSeed = maphash.MakeSeed()

func (p *preview) picture(u *ui.Kit, r canvas.Rect) {
	if p.shown.mesh != nil {
		u.Canvas.Layer(maphash.Comparable(layerSeed, struct {
			reading int
			preview *preview
			theme   string
		}{p.readings, p, u.Theme.Name}), r, func(c canvas.Canvas) { p.shown.draw(c, u.Theme, r) })
	} else {
		u.Canvas.Box(r, 0, u.Theme.Map.Void)
	}
	if p.err != nil {
		text := r.Inset(2*theme.Wide, r.H/3)
		u.Paragraph(&text, p.err.Error(), theme.Body, u.Theme.Bad)
	}
	if p.reading.Busy() {
		u.Progress(r.CutBottom(theme.Radius), ui.Unknown)
	}
}

// draw shows the floor that the crowd will live on, and tints the rest.
func (r reading) draw(c canvas.Canvas, t *theme.Theme, rect canvas.Rect) {
	lens, home := render.Camera{}.Project(r.mesh.Bounds(), r.Plan.YUp, rect), r.mesh.MainRegion()
	var reached, cutOff [][]r2.Vec
	for i := range r.mesh.Triangles() {
		if corners := r.mesh.Triangle(i); r.mesh.RegionOf(i) == home {
			reached = append(reached, lens.Path(corners[:]))
		} else {
			cutOff = append(cutOff, lens.Path(corners[:]))
		}
	}
	var walls []canvas.Segment
	for _, wall := range r.mesh.Walls() {
		walls = append(walls, canvas.Segment{From: lens.Screen(wall[0]), To: lens.Screen(wall[1])})
	}
	c.Box(rect, 0, t.Map.Void)
	c.Fill(reached, t.Map.Visible)
	c.Fill(cutOff, t.Map.Unreachable)
	c.Lines(walls, theme.Hairline, t.Map.Wall)
}
