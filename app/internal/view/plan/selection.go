package plan

import (
	"math"
	"slices"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

func (v *View) selectionOptions(u *ui.Kit, column *canvas.Rect) {
	e := v.editor
	switch shape, lone := e.Selected(); {
	case lone:
		u.Heading(column, "Selected "+shape.Kind.String())
		if u.Field("plan/label", controlRow(column), &shape.Label, ui.Field{Placeholder: "A name for the map"}).Changed {
			e.Rename(shape.Label)
		}
	case e.SelectedCount() > 0:
		u.Heading(column, human.Count(e.SelectedCount(), "shape")+" selected")
	default:
		return
	}
	v.frameFields(u, column)
	v.commandRow(u, column, editor.Editing, editor.Turning)
	if e.SelectedCount() > 1 {
		v.commandRow(u, column, editor.Aligning)
	}
}

// frameFields lets the selection's place, size and angle be typed.
func (v *View) frameFields(u *ui.Kit, column *canvas.Rect) {
	e := v.editor
	f := e.Frame()
	var row canvas.Rect
	for i, field := range []struct {
		id, label, unit, tip string
		value                *float64
		size                 bool
	}{
		{"x", "X", v.unit, "Where its centre is", &f.Centre.X, false},
		{"y", "Y", v.unit, "Where its centre is", &f.Centre.Y, false},
		{"width", "W", v.unit, "Width", &f.Size.X, true},
		{"height", "H", v.unit, "Height", &f.Size.Y, true},
		{"angle", "", "°", "Angle, in degrees", &f.Angle, false},
	} {
		if i%2 == 0 {
			row = controlRow(column)
		}
		box := row.CutLeft((column.W - theme.Gap) / 2)
		row.CutLeft(theme.Gap)
		label := box.CutLeft(theme.Wide + theme.Tight)
		u.Label(label, field.label, theme.Body, canvas.Left, u.Theme.Muted)
		if field.label == "" {
			ui.IconAngle.Draw(u.Canvas, label.CutLeft(theme.Pad).Centre(), u.Theme.Muted)
		}
		typed := math.Round(*field.value*1e6)/1e6 + 0
		changed := u.Number("plan/"+field.id, box, &typed, ui.Number{Unit: field.unit, Tip: field.tip, Disabled: field.size && typed == 0})
		if changed && (field.size && plausibleLength(u, typed) || !field.size && plausiblePlace(u, typed)) {
			*field.value = typed
			e.SetFrame(f)
			f = e.Frame()
		}
	}
	glass, possible := e.Glass()
	if possible && u.Toggle("plan/glass", row, &glass, ui.Toggle{Label: "Glass", Tip: "Glass blocks walking, and not sight."}) {
		e.SetGlass(glass)
	}
}

func plausiblePlace(u *ui.Kit, value float64) bool {
	ok := math.Abs(value) <= floorplan.MaxCoordinate/2
	if !ok {
		u.Toast(ui.Failure, "That number is too large.")
	}
	return ok
}

// commandRow shows a button for each command of some families that has an icon.
func (v *View) commandRow(u *ui.Kit, column *canvas.Rect, families ...editor.Family) {
	commands := slices.DeleteFunc(commandsOf(families...), func(c editor.Command) bool { return c.Icon == nil })
	row := controlRow(column)
	for _, c := range commands {
		b := ui.Button{Icon: c.Icon, Bare: true, Tip: c.Name, Disabled: !c.Applies(v.editor)}
		if len(c.Keys) > 0 {
			b.Tip += " (" + c.Keys[0].Title() + ")"
		}
		if u.Button("plan/"+c.Name, row.CutLeft(column.W/float64(len(commands))), b) {
			c.Do(v.editor, u)
		}
	}
}

func commandsOf(families ...editor.Family) []editor.Command {
	return slices.DeleteFunc(slices.Clone(editor.Commands), func(c editor.Command) bool { return !slices.Contains(families, c.Family) })
}

// contextMenu opens on a click of the secondary button, which pans when it is dragged.
func (v *View) contextMenu(u *ui.Kit, g ui.Gesture) {
	open := g.Released && g.Button == ui.Secondary && !g.Dragging
	if open {
		v.editor.SelectUnderPointer()
	}
	commands := slices.DeleteFunc(commandsOf(editor.Editing, editor.Turning, editor.Aligning), func(c editor.Command) bool { return !c.Applies(v.editor) })
	options := make([]ui.Option, len(commands))
	for i, c := range commands {
		options[i] = ui.Option{Text: c.Name, Icon: c.Icon}
		if c.Icon == nil {
			options[i].Icon = ui.Icon{} // so that the names line up
		}
		if len(c.Keys) > 0 {
			options[i].Note = c.Keys[0].Title()
		}
	}
	if i, picked := u.ContextMenu("plan/menu", open, options); picked {
		commands[i].Do(v.editor, u)
	}
}
