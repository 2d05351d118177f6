package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/render/theme"
)

// plainChoices says in ordinary words what a group's movement and start are called in files.
var plainChoices = map[string]map[string]string{
	"pattern": {
		world.PatternRandom: "Wander", world.PatternPlayer: "Like players", world.PatternCCP: "In circles",
		world.PatternHPA: "To hot points", world.PatternHPN: "If one is near",
	},
	"start": {
		world.StartUniform: "Scattered", world.StartGrid: "On a grid", world.StartSkewed: "In a corner", world.StartClustered: "In clusters",
	},
}

// choiceOptions lists a parameter's choices. Their ids are their names in files.
func choiceOptions(key string, choices []string) []ui.Option {
	options := ui.Options(choices...)
	if strings.HasPrefix(key, "crowd.") {
		for i, choice := range choices {
			if plain, ok := plainChoices[key[strings.LastIndex(key, ".")+1:]][choice]; ok {
				options[i] = ui.Option{Text: plain, ID: choice, Note: choice}
			}
		}
	}
	return options
}

// CrowdControls shows the parameters of one of the crowd's groups, and a way to pick another.
func (s *Stage) CrowdControls(column *canvas.Rect) {
	if len(s.Settings().Crowd) > 0 && s.Settings().Trace == nil {
		s.UI.Heading(column, "Crowd")
		s.GroupPicker(column, s.Settings().Crowd)
		s.GroupControls(column)
	}
}

// GroupPicker chooses [Stage.Group], if there are several. It shows tabs when their names fit.
func (s *Stage) GroupPicker(column *canvas.Rect, crowd []world.Group) {
	const mostTabs = 5
	s.Group = max(min(s.Group, len(crowd)-1), 0)
	var groups []ui.Option
	for i, g := range crowd {
		o := ui.Option{Text: g.Title(i), ID: world.Group{}.Title(i), Colour: s.Theme.Algorithm(i), Tip: "Show the settings of this group of avatars."}
		if len(crowd) > 3 && len(crowd) <= mostTabs {
			o.ID = strconv.Itoa(i)
			o.Text = cmp.Or(g.Name, o.ID)
		}
		groups = append(groups, o)
	}
	cramped := func(o ui.Option) bool {
		return canvas.Measure(o.Text, theme.Title)+theme.Gap > column.W/float64(len(crowd))
	}
	switch {
	case len(crowd) < 2:
	case len(crowd) > mostTabs || slices.ContainsFunc(groups, cramped):
		s.UI.Dropdown("crowd", column.CutTop(theme.ControlHeight), &s.Group, ui.Dropdown{Options: groups})
	default:
		s.UI.Tabs("crowd", column.CutTop(theme.RowHeight), &s.Group, groups)
	}
	column.CutTop(theme.Tight)
}

// GroupControls shows the parameters of [Stage.Group].
func (s *Stage) GroupControls(column *canvas.Rect) {
	prefix := "crowd." + strconv.Itoa(s.Group) + "."
	for _, f := range s.fields {
		if f.Label != "" && strings.HasPrefix(f.Key, prefix) {
			s.control(column, nil, f)
		}
	}
}
