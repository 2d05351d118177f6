package ui

import (
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// Panel draws a flat, bordered surface.
func (u *Kit) Panel(r canvas.Rect) {
	u.Canvas.Box(r, theme.PanelRadius, u.Theme.Surface)
	u.Canvas.Border(r, theme.PanelRadius, theme.Hairline, u.Theme.Border)
}

// Card draws a floating surface, such as an inspector, that keeps the pointer from what lies beneath.
func (u *Kit) Card(id string, r canvas.Rect) {
	u.place(id, r, takesWheel)
	drawRaised(u.Canvas, u.Theme, r)
}

func drawRaised(c canvas.Canvas, t *theme.Theme, r canvas.Rect) {
	for _, spread := range []float64{6, 3, 1} {
		shadow := r.Inset(-spread, -spread)
		shadow.Y += spread / 2
		c.Border(shadow, theme.PanelRadius+spread, 2*spread, canvas.Fade(t.Shadow, 0.6))
	}
	c.Box(r, theme.PanelRadius, t.Raised)
	c.Border(r, theme.PanelRadius, theme.Hairline, t.Outline)
}
