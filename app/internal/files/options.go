package files

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan/planfile"
	"github.com/throngsim/throng/internal/canvas"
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
		if f.Unit == "length" {
			f.Unit = p.shown.Unit
		}
		if value, changed := optionControl(u, column, f); changed {
			if err := (param.Schema{}).Set(options, f.Key, value); err != nil {
				u.Toast(ui.Failure, err.Error())
				return
			}
		}
	}
	if slices.Contains(p.shown.Keys, "heights") {
		modelControls(u, column, options)
	}
	p.layerList(u, column, options)
	p.adopt(*options)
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
		slider.Text = cmp.Or(map[string]string{"close_gaps": "off", "frames_per_second": "not set"}[f.Key], "default")
	}
	changed := u.Slider(id, column.CutTop(theme.SliderHeight), &number, slider).Changed
	return param.Number(number), changed
}

// modelControls chooses which way is up in a model, and which heights are kept.
func modelControls(u *ui.Kit, column *canvas.Rect, o *planfile.Options) {
	u.Heading(column, "Model")
	axes := []string{"y", "z"}
	up := slices.Index(axes, *cmp.Or(o.Up, &axes[0]))
	if u.Tabs("import/up", labelled(u, column, "Up is"), &up, ui.Options(axes...)) {
		o.Up = &axes[up]
	}
	const farthest = 1e9
	band := []float64{-farthest, farthest}
	copy(band, o.Heights)
	for i, label := range []string{"Lowest floor", "Highest floor"} {
		n := ui.Number{Tip: "Only floors between these heights are kept, which leaves one storey."}
		if math.Abs(band[i]) == farthest {
			n.Text = "any"
		}
		if u.Number("import/heights/"+strconv.Itoa(i), labelled(u, column, label), &band[i], n) {
			o.Heights = band
		}
	}
}

// labelled cuts a row off a column, writes a label in it, and returns the place of its control.
func labelled(u *ui.Kit, column *canvas.Rect, label string) canvas.Rect {
	row := column.CutTop(theme.ControlHeight+theme.Tight).Inset(0, theme.Tight/2)
	control := row.CutRight(row.W * 0.56)
	u.Label(row, label, theme.Body, canvas.Left, u.Theme.Text)
	return control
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
