package plan

import (
	"path/filepath"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

// Sidebar implements [view.View].
func (v *View) Sidebar(s *view.Stage, column *canvas.Rect) {
	u := s.UI
	v.receive(s)
	v.drawingOptions(u, column)
	v.selectionOptions(u, column)
	v.crowdOptions(s, column)
	v.pictureOptions(u, column)
	v.facts(u, column, s)
	v.send(s)
}

func (v *View) facts(u *ui.Kit, column *canvas.Rect, s *view.Stage) {
	if v.Unfinished() != "" {
		return
	}
	mesh := s.Now.World.Mesh
	u.Heading(column, "Plan")
	for _, fact := range [][2]string{
		{"Floor", human.Number(mesh.Area()) + " " + v.unit + "²"},
		{"Regions", human.Int(len(mesh.Regions()))},
		{"Triangles", human.Int(mesh.Triangles())},
	} {
		row := column.CutTop(theme.RowHeight - theme.Tight)
		u.Label(row, fact[0], theme.Body, canvas.Left, u.Theme.Text)
		u.Label(row, fact[1], theme.Body, canvas.Right, u.Theme.Muted)
	}
	u.Toggle("plan/mesh", column.CutTop(theme.RowHeight), &v.showMesh, ui.Toggle{Label: "Show the mesh"})
}

func (v *View) drawingOptions(u *ui.Kit, column *canvas.Rect) {
	e := v.editor
	u.Heading(column, "Drawing")
	u.Toggle("plan/snap", column.CutTop(theme.RowHeight), &e.Snap, ui.Toggle{
		Label: "Snap (grid " + human.WithUnit(human.Number(e.GridStep()), v.unit) + ")",
		Tip:   "To corners, walls, 45° angles and the grid, which gets finer as you zoom in. Holding Ctrl reverses this.",
	})
	v.length(u, column, "plan/door", "Door width", &e.DoorWidth)
	v.length(u, column, "plan/pillar", "Pillar width", &e.PillarWidth)
}

func controlRow(column *canvas.Rect) canvas.Rect {
	return column.CutTop(theme.ControlHeight+theme.Tight).Inset(0, theme.Tight/2)
}

func (v *View) length(u *ui.Kit, column *canvas.Rect, id, label string, value *float64) {
	row, typed := controlRow(column), *value
	if u.Number(id, row.CutRight(row.W/2.5), &typed, ui.Number{Unit: v.unit}) && plausibleLength(u, typed) {
		*value = typed
	}
	u.Label(row, label, theme.Body, canvas.Left, u.Theme.Text)
}

func plausibleLength(u *ui.Kit, length float64) bool {
	ok := length >= 1e-6 && length <= 1e6
	if !ok {
		u.Toast(ui.Failure, "A length must be from 0.000001 to 1,000,000.")
	}
	return ok
}

func (v *View) pictureOptions(u *ui.Kit, column *canvas.Rect) {
	e, picture := v.editor, v.editor.Document().Picture
	u.Heading(column, "Trace over")
	if picture.Source == "" {
		if u.Button("plan/picture", controlRow(column), ui.Button{Text: "Choose a picture", Icon: ui.IconPicture, Disabled: v.Busy()}) {
			v.tracing.choose()
		}
		return
	}
	row := controlRow(column)
	remove := ui.Button{Icon: ui.IconClose, Bare: true, Tip: "Remove the picture"}
	if u.Button("plan/picture/remove", row.CutRight(remove.Width()), remove) {
		e.Change("", func(d *editor.Document) { d.Picture = editor.Picture{} })
	}
	u.Label(row, filepath.Base(picture.Source), theme.Body, canvas.Left, u.Theme.Text)
	opacity := ui.Slider{Label: "Opacity", Max: 1, Percent: true}
	if u.Slider("plan/picture/opacity", column.CutTop(theme.SliderHeight), &picture.Opacity, opacity).Changed {
		e.Change("opacity", func(d *editor.Document) { d.Picture.Opacity = min(max(picture.Opacity, 0), 1) })
	}
	scale := ui.Button{Text: "Set its scale", Icon: ui.IconRuler, Tip: "Mark a distance that you know, then type its length.", Selected: e.Tool() == editor.Measure}
	if u.Button("plan/picture/scale", controlRow(column), scale) {
		e.Use(editor.Measure)
	}
}
