package render

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/render/theme"
)

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// LetterRadius is that of the disc on which an avatar's letter is written.
const LetterRadius = 8

// Lettered reports whether a crowd is small enough for each avatar to be known by a letter.
func Lettered(w *world.Snapshot) bool { return len(w.Life) <= len(alphabet) }

// Letter names an avatar of a [Lettered] crowd.
func Letter(avatar int) string { return alphabet[avatar : avatar+1] }

// DrawLetter draws an avatar of a [Lettered] crowd as a disc at a point of the canvas.
func DrawLetter(c canvas.Canvas, t *theme.Theme, avatar int, at r2.Vec, fill canvas.Colour) {
	c.Dots([]canvas.Circle{{Centre: at, Radius: LetterRadius + theme.Hairline}}, t.Map.Plate)
	c.Dots([]canvas.Circle{{Centre: at, Radius: LetterRadius}}, fill)
	c.Text(Letter(avatar), at, theme.Heading, canvas.Centre, t.OnAccent)
}

// Letter draws an avatar of a [Lettered] crowd, unless the map's edge would cut its letter.
func (m *Map) Letter(avatar int, fill canvas.Colour) {
	if at := m.Avatar(avatar); m.Shows(at, -theme.Heading.Size/2) {
		DrawLetter(m.Canvas, m.Theme, avatar, at, fill)
	} else {
		m.Canvas.Dots([]canvas.Circle{{Centre: at, Radius: LetterRadius}}, fill)
	}
}
