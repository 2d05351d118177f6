package files

import (
	"context"
	"fmt"
	"path/filepath"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/world/trace"
	"github.com/throngsim/throng/render/theme"
)

const onOpenGround, onThisPlan = "On open ground", "On this plan"

// A replay asks how a trace is to be read, and says what it holds under the answers so far.
type replay struct {
	settings trace.Settings
	onto     Opened // whose plan it may be replayed on; its scenario is nil if there is none
	reading  job.Latest[string]
	summary  string
	err      error
}

func newReplay(path string, onto Opened) *replay {
	r := &replay{settings: trace.DefaultSettings(), onto: onto}
	r.settings.Source = path
	r.read()
	return r
}

func (r *replay) busy() bool { return r.reading.Busy() }
func (r *replay) cancel()    { r.reading.Cancel() }

func (r *replay) read() {
	settings := r.settings
	r.reading.Start(func(ctx context.Context, _ func(string)) (string, error) {
		t, err := trace.Load(ctx, settings)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("%s over %s s, from (%s; %s) to (%s; %s). Brisk movement is %s units a second.",
			human.Count(len(t.Tracks), "avatar"), human.Number(t.Seconds),
			human.Number(t.Bounds.Min.X), human.Number(t.Bounds.Min.Y), human.Number(t.Bounds.Max.X), human.Number(t.Bounds.Max.Y),
			human.Number(t.BriskSpeed)), nil
	})
}

func (r *replay) draw(u *ui.Kit, m *Manager) {
	if result, ready := r.reading.Poll(); ready {
		r.summary, r.err = result.Value, result.Err
	}
	answer := ""
	dismissed := u.Dialog("trace", "Replay "+filepath.Base(r.settings.Source), r2.Vec{X: 560, Y: 330}, func(body canvas.Rect) {
		footer := body.CutBottom(theme.ControlHeight)
		r.controls(u, &body)
		body.CutTop(theme.Gap)
		if r.err != nil {
			u.Paragraph(&body, r.err.Error(), theme.Note, u.Theme.Bad)
		} else {
			u.Paragraph(&body, r.summary, theme.Body, u.Theme.Muted)
		}
		unread := r.err != nil || r.reading.Busy()
		buttons := []ui.Button{
			{Text: "Cancel"},
			{Text: onOpenGround, Disabled: unread, Tip: "Start a new scenario with no walls."},
			{Text: onThisPlan, Primary: true, Disabled: unread || r.onto.Scenario == nil, Tip: "Keep the plan and settings, and replace the crowd."},
		}
		if i := u.Actions("trace", &footer, buttons...); i >= 0 {
			answer = buttons[i].Text
		}
	})
	if answer != "" || dismissed {
		m.setDialog(nil)
		m.finishReplay(r.settings, r.onto, answer)
	}
}

func (r *replay) controls(u *ui.Kit, column *canvas.Rect) {
	next := r.settings
	for _, f := range param.Fields(&r.settings) {
		if f.Label == "" {
			continue
		}
		if value, changed := optionControl(u, column, f); changed {
			if err := (param.Schema{}).Set(&next, f.Key, value); err != nil {
				u.Toast(ui.Failure, err.Error())
				return
			}
		}
	}
	if !next.Equal(r.settings) {
		r.settings = next
		r.read()
	}
}

func (m *Manager) finishReplay(settings trace.Settings, onto Opened, answer string) {
	switch answer {
	case onOpenGround:
		m.load(func(ctx context.Context) (Opened, error) {
			s, err := scenario.OpenContext(ctx, m.catalog, settings.Source, scenario.Set("trace", settings))
			return Opened{Scenario: s}, err
		})
	case onThisPlan:
		m.load(func(ctx context.Context) (Opened, error) {
			s, err := onto.Scenario.Folded().Replaying(ctx, settings)
			return Opened{Scenario: s, unsaved: onto.unsaved}, err
		})
	}
}
