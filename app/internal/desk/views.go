package desk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/app/internal/view/plan"
	"github.com/throngsim/throng/app/internal/view/servers"
	"github.com/throngsim/throng/app/internal/view/updates"
	"github.com/throngsim/throng/app/internal/view/voice"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim"
)

// newViews returns the views in the order of their tabs. A new view is one more line here.
func newViews() []view.View {
	return []view.View{
		updates.New(),
		servers.New(),
		voice.New(),
		plan.New(),
	}
}

func nameOf(v view.View) string { return strings.ToLower(v.Name()) }

func (d *Desk) closeViews() {
	for _, v := range d.views {
		v.Close()
	}
}

// View returns the view on show.
func (d *Desk) View() view.View {
	shown := slices.IndexFunc(d.views, func(v view.View) bool { return nameOf(v) == d.Stage.View })
	return d.views[max(shown, 0)] // a screenshot from a later release may name a view that this one lacks
}

// ShowView switches to the view of that name, in any letter case.
func (d *Desk) ShowView(name string) error {
	var names []string
	for _, v := range d.views {
		if strings.EqualFold(v.Name(), name) {
			d.Stage.View = nameOf(v)
			return nil
		}
		names = append(names, nameOf(v))
	}
	return fmt.Errorf("there is no view called %q; the views are %s", name, strings.Join(names, ", "))
}

func overlaysOf(views []view.View) (all []view.Overlay) {
	for _, v := range views {
		all = append(all, v.Overlays()...)
	}
	return append(all, view.CommonOverlays...)
}

// SetOverlay switches the overlay of that name, in any letter case and with - for a space.
func (d *Desk) SetOverlay(name string, on bool) error {
	plain := func(label string) string { return strings.ReplaceAll(strings.ToLower(label), " ", "-") }
	var names []string
	for _, o := range overlaysOf(d.views) {
		if plain(o.Label) == plain(name) {
			d.Stage.Overlays[o.Label] = on
			return nil
		}
		names = append(names, plain(o.Label))
	}
	return fmt.Errorf("there is no overlay called %q; the overlays are %s", name, strings.Join(names, ", "))
}

// Focus is what snapshots must hold for all that is being looked at.
func (d *Desk) Focus() sim.Focus {
	focus := sim.Focus{Avatar: d.Stage.Avatar, Client: d.Stage.Client, Queues: d.AlwaysQueues || d.Stage.Mechanism || len(d.Stage.Panels) > 0}
	for _, o := range overlaysOf(d.views) {
		if o.Ask != nil && d.Stage.On(o) {
			o.Ask(&focus)
		}
	}
	return focus
}

// Panel finds a panel of any view. A scenario must be on show.
func (d *Desk) Panel(id string) (view.Panel, error) {
	var ids []string
	for _, v := range d.views {
		for _, p := range v.Panels(&d.Stage, canvas.Rect{}) {
			if p.ID == id {
				return p, nil
			}
			ids = append(ids, p.ID)
		}
	}
	return view.Panel{}, fmt.Errorf("there is no panel called %q; this scenario has %s", id, strings.Join(ids, ", "))
}

// CheckPanels returns the error of the first id that names no panel.
func (d *Desk) CheckPanels(ids []string) error {
	for _, id := range ids {
		if _, err := d.Panel(id); err != nil {
			return err
		}
	}
	return nil
}
