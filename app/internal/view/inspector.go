package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// inspect says what each algorithm did with the selected avatar, and why.
func (s *Stage) inspect(q sim.Question, r canvas.Rect) {
	s.UI.Mark("inspector", r)
	strip := r.CutTop(theme.TitleHeight).Inset(theme.Pad, theme.Tight)
	closed := s.UI.Button("inspector/close", strip.CutRight(theme.ControlHeight), ui.Button{Icon: ui.IconClose, Bare: true, Tip: "Close (Escape)"})
	s.UI.Label(strip, "Avatar "+s.AvatarName(s.Avatar), theme.Title, canvas.Left, s.Theme.Text)
	r.CutBottom(theme.Gap)
	s.UI.Scroll("inspector/notes", r, func(column *canvas.Rect) {
		*column = canvas.Rect{X: column.X + theme.Pad, Y: column.Y, W: column.W - 2*theme.Pad, H: column.H}
		s.notes(q, column)
	})
	if closed {
		s.Avatar = -1
	}
}

func (s *Stage) notes(q sim.Question, column *canvas.Rect) {
	w, unit := s.Now.World, s.Now.Unit
	say := func(text string) {
		s.UI.Paragraph(column, strings.ReplaceAll(text, "{length}", unit), theme.Note, s.Theme.Muted)
		column.CutTop(theme.Tight)
	}
	if !w.Present(s.Avatar) {
		say("It is not in the world at this tick.")
		return
	}
	at := w.At(s.Avatar)
	say(fmt.Sprintf("At (%s; %s), speed %s.", human.Number(at.X), human.Number(at.Y), render.Quantity(float64(w.Speed[s.Avatar]), "length/s", unit)))
	if s.Now.Focus.Avatar != s.Avatar {
		return // the notes are on their way
	}
	if w.SelectedID != "" {
		say("Its id in the trace is " + w.SelectedID + ".")
	}
	all := q.Algorithms(s.Now.Scenario.Catalog)
	for _, note := range s.Now.Notes[q] {
		if i := slices.IndexFunc(all, func(a catalog.Info) bool { return a.Name == note.Algorithm }); i >= 0 {
			column.CutTop(theme.Gap)
			s.UI.Paragraph(column, all[i].Title, theme.Strong, s.Colour(all[i]))
			column.CutTop(theme.Tight / 2)
		}
		for _, line := range note.Lines {
			say(line)
		}
	}
}

// AvatarName is an avatar's letter, in a crowd small enough to have them, or else its number.
func (s *Stage) AvatarName(avatar int) string {
	if s.Now.World.Present(avatar) && render.Lettered(s.Now.World) {
		return render.Letter(avatar)
	}
	return human.Int(avatar)
}
