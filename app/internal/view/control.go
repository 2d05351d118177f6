package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// control shows one of the running scenario's parameters. q may be nil.
func (s *Stage) control(column *canvas.Rect, q *Question, f param.Field) {
	c := Control{Field: f, Length: s.Now.Unit, OnRelease: scenario.Change{Key: f.Key}.NeedsRestart()}
	if q != nil && q.Derived != nil && s.Now.Latest[q.Question] != nil && !f.Value().Present() {
		c.Derived = q.Derived(s, f.Key)
	}
	s.DrawControl(c, column)
}

// DrawControl draws the control of one of the running scenario's parameters, and makes its change.
func (s *Stage) DrawControl(c Control, column *canvas.Rect) {
	if value, changed := c.Draw(s.UI, column); changed {
		s.Change(scenario.Change{Key: c.Key, Value: value})
	}
}

// Field finds one of the running scenario's parameters.
func (s *Stage) Field(key string) (param.Field, bool) {
	i := slices.IndexFunc(s.fields, func(f param.Field) bool { return strings.EqualFold(f.Key, key) })
	if i < 0 {
		return param.Field{}, false
	}
	return s.fields[i], true
}

func (c Control) id() string { return cmp.Or(c.ID, c.Key) }

// A Control is the widget that suits a parameter's declaration.
type Control struct {
	param.Field
	// ID is the widget's, and the parameter's key if left out.
	ID string
	// Length is the plan's unit.
	Length string
	// Derived is the value in force when the parameter is left out, or 0 if that is unknown.
	Derived float64
	// OnRelease holds a slider's change back until the drag ends.
	OnRelease bool
}

// Draw cuts the widget off the top of a column, and returns the value if the user changed it.
func (c Control) Draw(u *ui.Kit, column *canvas.Rect) (param.Value, bool) {
	switch {
	case c.Type == param.Switch:
		on := c.Value().Plain() == "true"
		changed := u.Toggle(c.id(), column.CutTop(theme.RowHeight), &on, ui.Toggle{Label: c.Label, Tip: c.tip()})
		return param.Of(on), changed
	case c.Choices != nil && c.Type == param.Word:
		chosen := slices.Index(c.Choices, c.Value().Plain())
		menu := ui.Dropdown{Options: choiceOptions(c.Key, c.Choices), Tip: c.tip(), Text: "auto"}
		if u.Dropdown(c.id(), c.labelled(u, column), &chosen, menu) {
			return param.Of(c.Choices[chosen]), true
		}
		return param.Value{}, false
	case c.Bits: // a float64 would round it, so it is typed as text
	case c.Type == param.Whole, c.Type == param.Decimal:
		return c.number(u, column)
	case c.Type == param.Span && c.Slider.Bounded():
		return c.span(u, column)
	}
	text := c.Value().Plain()
	edit := u.Field(c.id(), c.labelled(u, column), &text, ui.Field{Tip: c.tip(), Placeholder: "auto"})
	return param.Text(text), edit.Done
}

func (c Control) tip() string {
	tip := c.Help + "\n" + c.Key
	if c.Optional && c.Auto != "" {
		tip += " (left out: " + c.Auto + ")"
	}
	return tip
}

// labelled writes the label in a row, and returns the room beside it.
func (c Control) labelled(u *ui.Kit, column *canvas.Rect) canvas.Rect {
	const share = 0.55
	row := column.CutTop(theme.RowHeight+theme.Tight).Inset(0, theme.Tight/2)
	box := row.CutRight(min(share*row.W, row.W-canvas.Measure(c.Label, theme.Body)-theme.Gap))
	u.Label(row, c.Label, theme.Body, canvas.Left, u.Theme.Text)
	return box
}

func (c Control) slider(label string) ui.Slider {
	s := ui.Slider{
		Label: label, Tip: c.tip(), Min: c.Slider.Min, Max: c.Slider.Max, Log: c.Log,
		Whole: c.Type == param.Whole, Percent: c.Unit == "share",
	}
	if !s.Percent && !strings.Contains(strings.ToLower(c.Label+" "+c.Group), c.Unit) { // "Avatars 500" needs no "avatars"
		s.Unit = render.Unit(c.Unit, c.Length)
	}
	if c.Unit == "s" || c.Unit == "m" {
		s.Unit = c.Unit
	}
	return s
}

func (c Control) number(u *ui.Kit, column *canvas.Rect) (param.Value, bool) {
	s := c.slider(c.Label)
	n, err := c.Value().Number()
	if leftOut := err != nil; leftOut {
		n = c.Derived
		s.Text = c.autoText(s)
	} else if c.Top != "" && n == c.Range.Max {
		s.Text = c.Top
	}
	if !c.Slider.Bounded() {
		changed := u.Number(c.id(), c.labelled(u, column), &n, ui.Number{Unit: s.Unit, Tip: s.Tip, Whole: s.Whole, Percent: s.Percent, Text: s.Text})
		return param.Number(n), changed
	}
	row := column.CutTop(theme.SliderHeight)
	edit := u.Slider(c.id(), row, &n, s)
	if c.Optional && err == nil && c.reset(u, row) {
		return param.Value{}, true
	}
	return param.Number(n), edit.Done && c.OnRelease || edit.Changed && !c.OnRelease
}

// autoText stands in for the value of a parameter that is left out.
func (c Control) autoText(s ui.Slider) string {
	switch {
	case c.Derived != 0 && s.Percent:
		return "auto · " + human.Percent(c.Derived)
	case c.Derived != 0:
		return "auto · " + render.Quantity(c.Derived, s.Unit, c.Length)
	case c.Auto != "" && len(c.Auto) <= len("unlimited"):
		return c.Auto
	}
	return "auto"
}

// reset offers, just after a slider's label, to leave the parameter out again.
func (c Control) reset(u *ui.Kit, row canvas.Rect) bool {
	const size = theme.IconSize + theme.Tight
	r := canvas.Rect{X: row.X + canvas.Measure(c.Label, theme.Body) + theme.Tight, Y: row.Y + theme.Tight, W: size, H: size}
	return u.Button(c.id()+"/reset", r, ui.Button{Icon: ui.IconUndo, IconColour: u.Theme.Muted, Bare: true, Tip: "Leave it out: " + c.Auto + "."})
}

// span shows a slider for each end, and lets either push the other along.
func (c Control) span(u *ui.Kit, column *canvas.Rect) (param.Value, bool) {
	var ends [2]float64
	for i, item := range c.Value().Items() {
		ends[i], _ = item.Number() // the declaration makes them numbers
	}
	name := strings.ToLower(c.Label)
	low := u.Slider(c.id()+"/least", column.CutTop(theme.SliderHeight), &ends[0], c.slider("Least "+name)).Changed
	ends[1] = max(ends[0], ends[1])
	high := u.Slider(c.id()+"/greatest", column.CutTop(theme.SliderHeight), &ends[1], c.slider("Greatest "+name)).Changed
	ends[0] = min(ends[0], ends[1])
	return param.Of(ends), low || high
}
