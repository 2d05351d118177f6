package studio

import (
	"math"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

const (
	formWidth      = 440
	formLabelWidth = 70
	formRow        = theme.ControlHeight + theme.Gap
)

// formLine cuts a labelled row off a dialog, and returns the room for its controls.
func formLine(u *ui.Kit, body *canvas.Rect, label string) canvas.Rect {
	row := body.CutTop(theme.ControlHeight)
	body.CutTop(theme.Gap)
	u.Label(row.CutLeft(formLabelWidth), label, theme.Body, canvas.Left, u.Theme.Text)
	return row
}

// pairFields shows two whole numbers with a word between them, and keeps them from 1 to most.
func pairFields(u *ui.Kit, ids [2]string, r canvas.Rect, pair *[2]int, between string, most int) {
	const middle = 36
	width := (r.W - middle) / 2
	for i, id := range ids {
		v := float64(pair[i])
		if u.Number(id, r.CutLeft(width), &v, ui.Number{Whole: true}) {
			pair[i] = int(math.Min(max(v, 1), float64(most)))
		}
		if i == 0 {
			u.Label(r.CutLeft(middle), between, theme.Body, canvas.Centre, u.Theme.Muted)
		}
	}
}

func (s *Studio) folderField(id string, body *canvas.Rect) {
	u, folder := &s.Desk.Kit, s.Folder
	if u.Field(id, formLine(u, body, "Folder"), &folder, ui.Field{}).Changed && folder != "" {
		s.Folder = folder
	}
}
