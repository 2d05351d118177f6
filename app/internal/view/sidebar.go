package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
)

// A sidebar is a question's controls while they are drawn: the few that matter, and then the rest in
// sections that fold.
type sidebar struct {
	*Stage
	q      *Question
	column *canvas.Rect
	// essential holds the keys of the parameters that are always on show.
	essential []string
}

func (b *sidebar) draw() {
	if _, asked := b.q.Rivals(b.Settings()); asked {
		b.layoutTabs()
		b.algorithms()
		b.paperNumbers()
		b.essentials()
	} else {
		b.offer()
	}
	b.UI.Heading(b.column, "More")
	all := b.q.Algorithms(b.Settings().Catalog)
	b.groups(func(f param.Field) bool {
		return strings.HasPrefix(f.Key, b.q.String()+".") && !slices.ContainsFunc(all, func(a catalog.Info) bool { return b.tunes(a, f) })
	})
	if len(b.Settings().Crowd) > 0 && b.Settings().Trace == nil && b.fold("Crowd", "crowd") {
		b.GroupPicker(b.column, b.Settings().Crowd)
		b.GroupControls(b.column)
	}
	if b.fold("Overlays", "overlay/") {
		b.overlays()
	}
	rivals, _ := b.q.Rivals(b.Settings())
	for _, a := range rivals {
		b.section(a.Title, b.labelled(func(f param.Field) bool { return b.tunes(a, f) }))
	}
	b.groups(func(f param.Field) bool { return !strings.Contains(f.Key, ".") })
}

func (b *sidebar) offer() {
	b.UI.Heading(b.column, b.q.Name())
	b.UI.Paragraph(b.column, b.q.Explains, theme.Body, b.Theme.Muted)
	b.column.CutTop(theme.Gap)
	if b.UI.Button("ask", b.column.CutTop(theme.ControlHeight), ui.Button{Text: "Simulate " + b.q.String(), Primary: true}) {
		b.Change(scenario.Change{Key: b.q.String(), Value: param.Text("{}")})
	}
}

func (b *sidebar) layoutTabs() {
	tabs := []ui.Option{{Text: "Results", Tip: "Who is winning (H)"}, {Text: "How it works", Tip: "What each algorithm does, step by step (H)"}}
	chosen := 0
	if b.Mechanism {
		chosen = 1
	}
	b.column.CutTop(theme.Gap)
	if b.UI.Tabs("layout", b.column.CutTop(theme.ControlHeight), &chosen, tabs) {
		b.ShowMechanism(chosen == 1)
	}
}

// algorithms lists those that run, and folds the rest of the catalogue away.
func (b *sidebar) algorithms() {
	b.UI.Heading(b.column, b.q.Kind()+"s")
	rivals, _ := b.q.Rivals(b.Settings())
	var idle []catalog.Info
	var ids []string
	for _, a := range b.q.Algorithms(b.Settings().Catalog) {
		if slices.Contains(rivals, a) || b.Unfolded[b.checkID(a)] {
			b.algorithm(a, rivals)
		} else {
			idle = append(idle, a)
			ids = append(ids, b.checkID(a))
		}
	}
	if len(idle) > 0 && b.foldAs(b.q.Kind()+"s", human.Count(len(idle), "other "+b.q.Kind()), ids) {
		for _, a := range idle {
			b.algorithm(a, rivals)
		}
	}
}

func (b *sidebar) checkID(a catalog.Info) string { return b.q.String() + "/" + a.Name }

func (b *sidebar) algorithm(a catalog.Info, rivals []catalog.Info) {
	on := slices.Contains(rivals, a)
	check := ui.Check{Label: a.Title, Note: a.Tag, Colour: b.Colour(a), Tip: a.About + "\n" + a.Source}
	if on && b.q.Tag != nil && b.q.Applies(b.Now) {
		check.Note = cmp.Or(b.q.Tag(b.Stage, a.Name), a.Tag)
	}
	if b.UI.Check(b.checkID(a), b.column.CutTop(theme.RowHeight), &on, check) {
		b.Unfolded[b.checkID(a)] = true // so that it does not vanish from under the pointer
		b.Change(scenario.Set(b.q.String()+".algorithms", toggled(rivals, a)))
	}
}

func toggled(rivals []catalog.Info, a catalog.Info) (names []string) {
	for _, r := range rivals {
		if r != a {
			names = append(names, r.Name)
		}
	}
	if len(names) == len(rivals) {
		names = append(names, a.Name)
	}
	return names
}

func (b *sidebar) essentials() {
	b.UI.Heading(b.column, "Try")
	b.essential = b.q.Essentials(b.Settings())
	for _, key := range b.essential {
		if f, ok := b.Field(key); ok {
			b.control(b.column, b.q, f)
		}
	}
	if b.q.Actions != nil {
		b.q.Actions(b.Stage, b.column)
	}
}

func (b *sidebar) tunes(a catalog.Info, f param.Field) bool {
	rest, ok := strings.CutPrefix(f.Key, b.q.String())
	return ok && len(rest) > len(a.Name)+2 && rest[1:len(a.Name)+1] == a.Name && rest[len(a.Name)+1] == '.'
}

// labelled returns the parameters that pass a test, have a control, and are not on show already.
func (b *sidebar) labelled(keep func(param.Field) bool) (fields []param.Field) {
	for _, f := range b.fields {
		if f.Label != "" && keep(f) && !slices.Contains(b.essential, f.Key) {
			fields = append(fields, f)
		}
	}
	return fields
}

// groups has a section for each group of the parameters that pass a test.
func (b *sidebar) groups(keep func(param.Field) bool) {
	for fields := b.labelled(keep); len(fields) > 0; {
		name := fields[0].Group
		var group, rest []param.Field
		for _, f := range fields {
			if f.Group == name {
				group = append(group, f)
			} else {
				rest = append(rest, f)
			}
		}
		b.section(name, group)
		fields = rest
	}
}

func (b *sidebar) section(title string, fields []param.Field) {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.Key
	}
	if len(fields) == 0 || !b.fold(title, keys...) {
		return
	}
	for _, f := range fields {
		b.control(b.column, b.q, f)
	}
	if extra := b.q.Extras[title]; extra != nil {
		extra(b.Stage, b.column)
	}
	b.column.CutTop(theme.Gap)
}

func (b *sidebar) fold(title string, ids ...string) bool { return b.foldAs(title, title, ids) }

// foldAs draws the row that opens and closes a section, and reports whether it is open. It opens by itself
// when a script looks for a widget whose id begins with one of ids.
func (b *sidebar) foldAs(name, text string, ids []string) bool {
	wanted, row := b.UI.Revealing(), b.column.CutTop(theme.RowHeight)
	if b.UI.Button("more/"+name, row.Inset(-theme.Tight, 0), ui.Button{Bare: true}) {
		b.Unfolded[name] = !b.Unfolded[name]
	}
	if wanted != "" && slices.ContainsFunc(ids, func(id string) bool { return strings.HasPrefix(wanted, id) }) {
		b.Unfolded[name] = true
	}
	icon, font, ink := ui.IconPlus, theme.Body, b.Theme.Muted
	if b.Unfolded[name] {
		icon, font, ink = ui.IconDown, theme.Strong, b.Theme.Text
	}
	icon.Draw(b.Canvas, row.CutLeft(theme.IconSize).Centre(), b.Theme.Muted)
	row.CutLeft(theme.Gap)
	b.UI.Label(row, text, font, canvas.Left, ink)
	return b.Unfolded[name]
}

func (b *sidebar) overlays() {
	for _, o := range slices.Concat(b.q.Switches, CommonOverlays) {
		on := b.On(o)
		if b.UI.Toggle("overlay/"+o.Label, b.column.CutTop(theme.RowHeight), &on, ui.Toggle{Label: o.Label, Tip: o.Tip}) {
			b.Overlays[o.Label] = on
		}
	}
}
