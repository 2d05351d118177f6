package plan

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

const groupNameID = "plan/group/name"

// crowdOptions adds, names and removes groups, above the settings that every view has for them.
func (v *View) crowdOptions(s *view.Stage, column *canvas.Rect) {
	u, e := s.UI, v.editor
	if s.Settings().Trace != nil {
		return
	}
	u.Heading(column, "Crowd")
	groups := e.Document().Groups
	s.GroupPicker(column, groups)
	row := controlRow(column)
	remove := ui.Button{Icon: ui.IconBin, Bare: true, Tip: "Remove this group", Disabled: len(groups) < 2}
	add := ui.Button{Icon: ui.IconPlus, Bare: true, Tip: "Add a group", Disabled: len(groups) >= world.MaxGroups}
	removeBox, addBox := row.CutRight(remove.Width()), row.CutRight(add.Width())
	row.CutRight(theme.Tight)
	if len(groups) > 0 {
		v.nameField(u, row, s.Group)
	}
	if u.Button("plan/group/add", addBox, add) {
		e.Change("", func(d *editor.Document) { d.Groups = append(slices.Clip(d.Groups), newGroup(d.Groups, s.Group)) })
		s.Group = len(groups)
		u.Focus(groupNameID)
	}
	if u.Button("plan/group/remove", removeBox, remove) {
		e.Change("", func(d *editor.Document) { d.Groups = slices.Delete(slices.Clone(d.Groups), s.Group, s.Group+1) })
	}
	v.send(s)
	before := s.Player.Settings()
	s.GroupControls(column)
	if !slices.EqualFunc(before.Crowd, s.Player.Settings().Crowd, editor.SameGroup) {
		showCrowd(s)
	}
}

// A typedName is a group's name while its field has the keyboard.
type typedName struct {
	group int
	text  string
}

// nameField renames a group once the typing ends, so that the run gets one change and not one for each letter.
func (v *View) nameField(u *ui.Kit, r canvas.Rect, group int) {
	groups, typed := v.editor.Document().Groups, v.naming
	if typed == nil {
		typed = &typedName{group, groups[group].Name}
	}
	u.Field(groupNameID, r, &typed.text, ui.Field{Placeholder: "Name this group"})
	v.naming = nil
	switch {
	case u.Focused() == groupNameID:
		v.naming = typed
	case typed.group < len(groups) && typed.text != groups[typed.group].Name:
		v.editor.Change("", func(d *editor.Document) {
			d.Groups = slices.Clone(d.Groups)
			d.Groups[typed.group].Name = strings.TrimSpace(typed.text)
		})
	}
}

// newGroup takes its speed from the group on show, since that suits the plan's unit.
func newGroup(groups []world.Group, shown int) world.Group {
	const fewest, most = 10, 100
	g := world.DefaultGroup()
	g.Count = most
	if shown < len(groups) {
		g.Speed = groups[shown].Speed
		g.Count = min(max(groups[shown].Count/2, fewest), most)
	}
	return g
}

// drawCrowd colours the avatars by group, or by speed when there is only one.
func (v *View) drawCrowd(m *render.Map) (keys []render.Key) {
	const mostBright, mostKeys = 2000, 4 // a larger crowd is faded, or it would hide the walls
	w, groups := m.Now.World, m.Now.Scenario.Crowd
	if len(groups) < 2 || len(w.Group) == 0 {
		return m.CrowdBySpeed(func(int) bool { return w.Count <= mostBright })
	}
	inks := make([]render.Ink, len(groups))
	for i, g := range groups {
		inks[i].Colour = m.Theme.Algorithm(i)
		if i < mostKeys {
			keys = append(keys, render.Key{Text: canvas.Fit(g.Title(i), theme.Small, theme.SidebarWidth/2), Colour: inks[i].Colour})
		}
		if w.Count > mostBright {
			inks[i].Colour = canvas.Fade(inks[i].Colour, 0.45)
		}
	}
	m.Crowd(inks, func(avatar int) int { return min(int(w.Group[avatar]), len(groups)-1) })
	return keys
}

// drawDefaults shows, muted, where the run has put what the user has not placed.
func (v *View) drawDefaults(m *render.Map) {
	d := v.editor.Document()
	if updates := m.Now.Updates; updates != nil && (v.link.agreed.Viewpoint == nil || d.Viewpoint == nil) && len(updates.Viewpoints) > 0 {
		m.Star(m.Screen(updates.Viewpoints[0]), render.StarRadius, m.Theme.Muted)
	}
	if w := m.Now.World; w.HotPointsInUse && len(d.HotPoints) == 0 {
		for _, p := range w.HotPoints {
			m.HotPoint(m.Screen(p), render.HotPointRadius, m.Theme.Muted)
		}
	}
}

// marks returns the boxes of the home, the viewpoint and the hot points, which names keep clear of.
func (v *View) marks(m *render.Map) (boxes []canvas.Rect) {
	d := v.editor.Document()
	points := slices.Clone(d.HotPoints)
	for _, p := range []*r2.Vec{d.Home, standingViewpoint(m.Now)} {
		if p != nil {
			points = append(points, *p)
		}
	}
	for _, p := range m.Path(points) {
		boxes = append(boxes, canvas.Rect{X: p.X, Y: p.Y}.Inset(-theme.Pad, -theme.Pad))
	}
	return boxes
}
