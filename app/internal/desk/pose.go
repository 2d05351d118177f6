package desk

import (
	"encoding/json"
	"maps"
	"math"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render"
)

// A pose is how the window is showing a run. Screenshots carry it, so its names must not change.
type pose struct {
	View     string            `json:"view"`
	Theme    string            `json:"theme"`
	Camera   [4]float64        `json:"camera,omitzero"`
	Avatar   int               `json:"avatar"`
	Client   int               `json:"client,omitempty"`
	Enlarged string            `json:"enlarged,omitempty"`
	Overlays map[string]bool   `json:"overlays,omitempty"`
	Picks    map[string]string `json:"picks,omitempty"`

	presenting bool // kept in clips only: opening a picture should not fill the screen
}

func (d *Desk) pose() pose {
	look, box := d.stage.Look, d.stage.Camera.Box
	return pose{
		View: strings.ToLower(d.views[d.shown].Name()), Theme: d.theme.Name, Camera: [4]float64{box.Min.X, box.Min.Y, box.Max.X, box.Max.Y},
		Avatar: look.Avatar, Client: look.Client, Enlarged: look.Enlarged, Overlays: maps.Clone(look.Overlays), Picks: maps.Clone(look.Picks),
		presenting: d.presenting,
	}
}

// strike takes up a pose, leaving out whatever makes no sense.
func (d *Desk) strike(p pose) {
	look := view.NewLook()
	look.Avatar, look.Client, look.Enlarged = max(p.Avatar, -1), max(p.Client, 0), p.Enlarged
	maps.Copy(look.Overlays, p.Overlays)
	maps.Copy(look.Picks, p.Picks)
	const least, most = 1e-9, 1e15
	box := r2.NewBox(p.Camera[0], p.Camera[1], p.Camera[2], p.Camera[3])
	if size := box.Size(); min(size.X, size.Y) > least && math.Max(r2.Norm(box.Min), r2.Norm(box.Max)) < most {
		look.Camera = render.Camera{Box: box}
	}
	d.stage.Look, d.presenting = look, p.presenting
	d.UseTheme(p.Theme)
	_ = d.ShowView(p.View) // a later version may have more views
}

// Payload returns what makes the text that a PNG of the window as it now is should carry, given the
// folder that it goes in. Any goroutine may call it.
func (d *Desk) Payload() func(dir string) (string, error) {
	now, record, p := d.stage.Player.Status().Now, d.stage.Player.Record(), d.pose()
	return func(dir string) (string, error) {
		look, err := json.Marshal(p)
		if err != nil {
			return "", err
		}
		return record.Payload(dir, scenario.Moment{Tick: now.Tick, Early: now.Early, Look: look})
	}
}

// restore goes to the moment of a scenario that came in a screenshot.
func (d *Desk) restore(m *scenario.Moment) {
	if m == nil {
		return
	}
	if p := d.pose(); len(m.Look) > 0 {
		p.Overlays = nil
		_ = json.Unmarshal(m.Look, &p) // what could be read is better than nothing
		d.strike(p)
	}
	p := d.stage.Player
	p.Pause()
	p.Look(d.stage.Focus())
	p.Seek(m.Tick)
}
