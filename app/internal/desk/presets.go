package desk

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
)

// presetGroups gathers the presets by the word before the hyphen in their names. The first takes all others.
var presetGroups = []struct {
	heading string
	words   []string
}{
	{"Start here", nil},
	{"Small enough to follow", []string{"classroom"}},
	{"The paper on updates", []string{"prr"}},
	{"The paper on servers", []string{"fgalb"}},
	{"The paper on voice", []string{"asc"}},
	{"Large crowds", []string{"crowd", "mmo"}},
}

func presetGroup(name string) int {
	word, _, _ := strings.Cut(name, "-")
	for i, group := range presetGroups {
		if slices.Contains(group.words, word) {
			return i
		}
	}
	return 0
}

// builtins lists the presets by title, in their groups, and then the plans. Each row's id is the asset's name.
var builtins = sync.OnceValue(func() (options []ui.Option) {
	presets := assets.Scenarios.All()
	rank := func(a assets.Asset) int {
		if a.Name == scenario.Default {
			return -1
		}
		n, _ := strconv.Atoi(a.Name[strings.LastIndex(a.Name, "-")+1:]) // which puts asc-5 before asc-10
		return n
	}
	slices.SortStableFunc(presets, func(a, b assets.Asset) int { return cmp.Or(presetGroup(a.Name)-presetGroup(b.Name), rank(a)-rank(b)) })
	for i, a := range presets {
		if group := presetGroup(a.Name); i == 0 || group != presetGroup(presets[i-1].Name) {
			options = append(options, ui.Option{Text: presetGroups[group].heading, Heading: true})
		}
		document, _ := param.Parse(a.Text) // the scenario's tests open every preset
		title, _ := document.At("title")
		options = append(options, ui.Option{ID: a.Name, Text: cmp.Or(title.Plain(), a.Name), Note: a.Name, Tip: a.About})
	}
	options = append(options, ui.Option{Text: "Plans, with a crowd to suit", Heading: true})
	for _, a := range assets.Plans.All() {
		options = append(options, ui.Option{ID: a.Name, Text: strings.ToUpper(a.Name[:1]) + a.Name[1:], Note: a.Name, Tip: a.About})
	}
	return options
})

func (d bars) picker(r canvas.Rect) {
	menu, chosen := ui.Dropdown{Options: builtins(), Tip: "Open a preset or a built-in plan."}, -1
	if p := d.Player(); p != nil {
		record := p.Record()
		menu.Text = record.DisplayName()
		if file := d.Files.Path(); file != "" && record.Title == "" {
			menu.Text = filepath.Base(file)
		}
		chosen = slices.IndexFunc(menu.Options, func(o ui.Option) bool {
			return !o.Heading && (strings.EqualFold(o.ID, menu.Text) || o.Text == menu.Text)
		})
	}
	if chosen >= 0 && menu.Width(chosen)+theme.Gap > r.W { // its title does not fit
		menu.Text = menu.Options[chosen].ID
		chosen = -1
	}
	if d.Kit.Dropdown("scenario", r, &chosen, menu) {
		d.Files.Open(menu.Options[chosen].ID)
	}
}
