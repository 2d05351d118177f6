package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/internal/sim/world/trace"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

const onOpenGround, onThisPlan = "On open ground", "On this plan"

// A replay shows how a trace is read, over the plan that it may play on, and lets the user change
// that. The drawing goroutine owns it; each change reads the file again in the background.
type replay struct {
	settings trace.Settings
	onto     Opened // whose plan it may be replayed on; its scenario is nil if there is none
	loader   *scenario.Scenario

	reading job.Latest[tracks]
	shown   tracks
	err     error
	plot    plot
	// frame is what the map fits. It stays put while the tracks are dragged.
	frame r2.Box
	// dragged is how far the tracks have been dragged since the offset was last set.
	dragged r2.Vec
}

// tracks is a trace as it was last read. Nothing changes it.
type tracks struct {
	*trace.Trace
	settings  trace.Settings
	ground    scenario.Ground
	fit       world.Fit
	paths     [][]r2.Vec
	needsRate bool // it was read at a made-up one, so that there is something to show
}

func newReplay(path string, c scenario.Catalog, onto Opened) *replay {
	r := &replay{settings: trace.DefaultSettings(), onto: onto, loader: cmp.Or(onto.Scenario, scenario.New(c))}
	r.settings.Source = path
	r.shown.Trace = new(trace.Trace)
	r.read()
	return r
}

// replayOnPlan opens a plan file, and then asks how a trace is to be read on it.
func (m *Manager) replayOnPlan(tracePath, planPath string, changes ...scenario.Change) {
	m.inBackground(func(ctx context.Context) (func(*ui.Kit), error) {
		s, err := scenario.OpenContext(ctx, m.catalog, planPath, changes...)
		return func(*ui.Kit) { m.setDialog(newReplay(tracePath, m.catalog, Opened{Scenario: s})) }, err
	})
}

func (r *replay) busy() bool { return r.reading.Busy() }
func (r *replay) cancel()    { r.reading.Cancel() }

// adopt reads the file again if settings differ from the present ones.
func (r *replay) adopt(settings trace.Settings) {
	if !settings.Equal(r.settings) {
		r.settings = settings
		r.read()
	}
}

func (r *replay) read() {
	const drawnPoints = 40_000
	settings, loader, hasPlan := r.settings, r.loader, r.onto.Scenario != nil && r.onto.Scenario.Plan != nil
	r.reading.Start(func(ctx context.Context, _ func(tracks)) (t tracks, err error) {
		t.settings = settings
		if hasPlan {
			t.ground, _ = loader.GroundContext(ctx) // it has been read before
		}
		t.Trace, err = loader.LoadTrace(ctx, settings)
		if t.needsRate = errors.Is(err, trace.ErrNoRate); t.needsRate {
			settings.FramesPerSecond = 30
			t.Trace, err = loader.LoadTrace(ctx, settings)
		}
		if err != nil {
			return t, err
		}
		t.paths = t.Paths(drawnPoints)
		if t.ground.Mesh != nil {
			t.fit = world.FitOf(t.Trace, t.settings, t.ground.Mesh)
		}
		return t, nil
	})
}

func (r *replay) poll() {
	result, ready := r.reading.Poll()
	if !ready {
		return
	}
	before := r.shown
	r.shown, r.err = result.Value, result.Err
	r.shown.Trace = cmp.Or(r.shown.Trace, before.Trace)
	r.plot.version++
	before.settings.Offset = r.shown.settings.Offset
	if before.settings.Equal(r.shown.settings) && r.frame != (r2.Box{}) {
		return
	}
	r.frame, r.plot.camera = r2.Box{}, render.Camera{}
	if m := r.shown.ground.Mesh; m != nil {
		r.frame = m.Bounds()
	}
	r.frame = enclosing(r.frame, r.shown.paths)
	if r.frame.Empty() && r.err == nil { // a line or a point
		margin := cmp.Or(r2.Norm(r.frame.Size())/10, 1)
		r.frame = r2.NewBox(r.frame.Min.X-margin, r.frame.Min.Y-margin, r.frame.Max.X+margin, r.frame.Max.Y+margin)
	}
}

func (r *replay) draw(u *ui.Kit, m *Manager) {
	r.poll()
	unread := r.err != nil || r.shown.needsRate || r.reading.Busy()
	buttons := []ui.Button{
		{Text: "Cancel"},
		{Text: onOpenGround, Disabled: unread, Tip: "Start a new scenario with no walls."},
		{Text: onThisPlan, Primary: true, Disabled: unread || r.onto.Scenario == nil, Tip: "Keep the plan and settings, and replace the crowd."},
	}
	answer := ""
	dismissed := u.Dialog("trace", "Replay "+filepath.Base(r.settings.Source), previewSize, func(body canvas.Rect) {
		footer := cutFooter(&body)
		sidebar(u, "trace/options", &body, func(column *canvas.Rect) { r.controls(u, column) })
		notes(u, "trace/warnings", &body, r.err, r.warnings())
		r.askRate(u, &body)
		r.table(u, &body)
		r.legend(u, body.CutBottom(theme.ControlHeight+theme.Tight))
		r.picture(u, body)
		u.Label(footer.CutLeft(footer.W-theme.SidebarWidth-8*theme.Wide), r.summary(), theme.Body, canvas.Left, u.Theme.Muted)
		if i := u.Actions("trace", &footer, buttons...); i >= 0 {
			answer = buttons[i].Text
		}
	})
	if answer != "" || dismissed {
		m.setDialog(nil)
		m.finishReplay(r, answer)
	}
}

// warnings leaves out the file's path, which the title gives.
func (r *replay) warnings() (all []string) {
	for _, text := range r.shown.Warnings {
		all = append(all, strings.TrimPrefix(text, r.settings.Source+": "))
	}
	if r.shown.ground.Mesh == nil && r.shown.NotMetres != "" && !r.shown.needsRate {
		all = append(all, strings.TrimPrefix(r.shown.NotMetres, r.settings.Source+": "))
	}
	return all
}

func (r *replay) summary() string {
	t := r.shown
	switch {
	case t.Rows == 0:
		return ""
	case t.needsRate:
		return human.Count(len(t.Tracks), "avatar") + " in " + human.Count(t.Rows, "row")
	}
	return fmt.Sprintf("%s over %s s, from (%s; %s) to (%s; %s), at up to about %s %s/s",
		human.Count(len(t.Tracks), "avatar"), human.Number(t.Seconds),
		human.Number(t.Bounds.Min.X), human.Number(t.Bounds.Min.Y), human.Number(t.Bounds.Max.X), human.Number(t.Bounds.Max.Y),
		human.Number(t.BriskSpeed), cmp.Or(t.ground.Unit, "m"))
}

func (m *Manager) finishReplay(r *replay, answer string) {
	settings, onto := r.settings, r.onto
	switch answer {
	case onThisPlan:
		m.load(func(ctx context.Context) (Opened, error) {
			s, err := onto.Scenario.Folded().Replaying(ctx, settings)
			return Opened{Scenario: s, unsaved: onto.unsaved}, err
		})
	case onOpenGround:
		m.load(func(ctx context.Context) (Opened, error) {
			s, err := scenario.OpenContext(ctx, m.catalog, settings.Source, scenario.Set("trace", settings))
			return Opened{Scenario: s}, err
		})
	}
}
