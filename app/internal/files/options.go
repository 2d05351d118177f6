package files

import (
	"reflect"
	"slices"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan/planfile"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
)

// controls draws those of the import options that apply to the file.
func (p *preview) controls(u *ui.Kit, column *canvas.Rect) {
	options := param.Clone(&p.options)
	for _, f := range param.Fields(&p.options) {
		if f.Label == "" || !slices.Contains(p.shown.Keys, f.Key) {
			continue
		}
		if value, changed := optionControl(u, column, f); changed {
			if err := (param.Schema{}).Set(options, f.Key, value); err != nil {
				u.Toast(ui.Failure, err.Error())
				return
			}
		}
	}
	p.layerChecks(u, column, "walls", &options.Walls, func(l planfile.Layer) bool { return l.Wall })
	p.layerChecks(u, column, "floors", &options.Floors, func(l planfile.Layer) bool { return l.Floor })
	if !reflect.DeepEqual(*options, p.options) {
		p.options = *options
		p.read()
	}
}

func optionControl(u *ui.Kit, column *canvas.Rect, f param.Field) (param.Value, bool) {
	id := "import/" + f.Key
	if f.Type == param.Switch {
		on := f.Value().Plain() == "true"
		changed := u.Toggle(id, column.CutTop(theme.RowHeight+theme.Gap), &on, ui.Toggle{Label: f.Label, Tip: f.Help})
		return param.Of(on), changed
	}
	number, _ := f.Value().Number() // one that is left out shows as 0
	slider := ui.Slider{Label: f.Label, Tip: f.Help, Unit: f.Unit, Percent: f.Unit == "share", Min: f.Slider.Min, Max: f.Slider.Max, Log: f.Log}
	if !f.Value().Present() || number == 0 && !f.Optional {
		slider.Text = "default"
	}
	changed := u.Slider(id, column.CutTop(theme.SliderHeight), &number, slider).Changed
	return param.Number(number), changed
}

// layerChecks lists the file's layers. Until the user chooses, the ticks show what the reader chose.
func (p *preview) layerChecks(u *ui.Kit, column *canvas.Rect, key string, chosen *[]string, taken func(planfile.Layer) bool) {
	const mostListed = 200
	if len(p.shown.Layers) == 0 || !slices.Contains(p.shown.Keys, key) {
		return
	}
	u.Heading(column, key)
	ticked := slices.Clone(*chosen)
	for _, l := range p.shown.Layers {
		if len(*chosen) == 0 && taken(l) {
			ticked = append(ticked, l.Name)
		}
	}
	for _, l := range p.shown.Layers[:min(len(p.shown.Layers), mostListed)] {
		on := slices.Contains(ticked, l.Name)
		check := ui.Check{Label: l.Name, Note: human.Int(l.Count), Tip: l.Name + ": " + l.Kind}
		if u.Check("import/"+key+"/"+l.Name, column.CutTop(theme.RowHeight), &on, check) {
			*chosen = slices.DeleteFunc(slices.Clone(ticked), func(name string) bool { return name == l.Name })
			if on {
				*chosen = append(*chosen, l.Name)
			}
		}
	}
	if rest := len(p.shown.Layers) - mostListed; rest > 0 {
		u.Paragraph(column, human.Int(rest)+" more can be named in plan."+key+".", theme.Note, u.Theme.Muted)
	}
}

// changes returns the options as keys of the [plan] section.
func (p *preview) changes() (changes []scenario.Change) {
	for _, f := range param.Fields(&p.options) {
		if f.Value().Present() && slices.Contains(p.shown.Keys, f.Key) {
			changes = append(changes, scenario.Change{Key: "plan." + f.Key, Value: f.Value()})
		}
	}
	return changes
}
