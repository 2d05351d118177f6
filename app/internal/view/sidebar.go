package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
)

// algorithms lists the catalogue, with a tick for each one that runs.
func (s *Stage) algorithms(q *Question, column *canvas.Rect) {
	s.UI.Heading(column, q.Kind()+"s")
	rivals, _ := q.Rivals(s.Settings())
	for _, a := range q.Algorithms(s.Settings().Catalog) {
		on := slices.Contains(rivals, a)
		check := ui.Check{Label: a.Title, Note: a.Tag, Colour: s.Colour(a), Tip: a.About + "\n" + a.Source}
		if on && q.Tag != nil && s.Now.Latest[q.Question] != nil {
			check.Note = cmp.Or(q.Tag(s, a.Name), a.Tag)
		}
		if s.UI.Check(q.String()+"/"+a.Name, column.CutTop(theme.RowHeight), &on, check) {
			s.Change(scenario.Set(q.String()+".algorithms", toggled(rivals, a)))
		}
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

// parameters shows the question's own parameters.
func (s *Stage) parameters(q *Question, column *canvas.Rect) {
	all := q.Algorithms(s.Settings().Catalog)
	s.controls(column, q, func(f param.Field) bool {
		return strings.HasPrefix(f.Key, q.String()+".") && !slices.ContainsFunc(all, func(a catalog.Info) bool { return tunes(q, a, f) })
	})
}

// tuning shows the settings of each running algorithm, under its name.
func (s *Stage) tuning(q *Question, column *canvas.Rect) {
	rivals, _ := q.Rivals(s.Settings())
	for _, a := range rivals {
		headed := false
		for _, f := range s.fields {
			if f.Label == "" || !tunes(q, a, f) {
				continue
			}
			if !headed {
				s.UI.Heading(column, a.Title)
			}
			headed = true
			s.control(column, q, f)
		}
	}
}

func tunes(q *Question, a catalog.Info, f param.Field) bool {
	rest, ok := strings.CutPrefix(f.Key, q.String())
	return ok && len(rest) > len(a.Name)+2 && rest[1:len(a.Name)+1] == a.Name && rest[len(a.Name)+1] == '.'
}

// controls shows the labelled parameters that pass a test, gathered under their groups' headings. q may be nil.
func (s *Stage) controls(column *canvas.Rect, q *Question, keep func(param.Field) bool) {
	var groups []string
	var fields []param.Field
	for _, f := range s.fields {
		if f.Label == "" || !keep(f) {
			continue
		}
		fields = append(fields, f)
		if !slices.Contains(groups, f.Group) {
			groups = append(groups, f.Group)
		}
	}
	for _, group := range groups {
		s.UI.Heading(column, group)
		for _, f := range fields {
			if f.Group == group {
				s.control(column, q, f)
			}
		}
		if q != nil && q.Extras[group] != nil {
			q.Extras[group](s, column)
		}
	}
}

// OverlayControls shows a switch for each of a view's own overlays, and for those that all views have.
func (s *Stage) OverlayControls(column *canvas.Rect, own ...Overlay) {
	s.UI.Heading(column, "Overlays")
	for _, o := range slices.Concat(own, CommonOverlays) {
		on := s.On(o)
		if s.UI.Toggle("overlay/"+o.Label, column.CutTop(theme.RowHeight), &on, ui.Toggle{Label: o.Label, Tip: o.Tip}) {
			s.Overlays[o.Label] = on
		}
	}
}
