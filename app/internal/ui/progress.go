package ui

import (
	"math"
	"time"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// Unknown is the progress of work whose length is not known.
const Unknown = -1

// Progress draws a bar across the middle of r, filled to a share from 0 to 1, or sweeping for [Unknown].
func (u *Kit) Progress(r canvas.Rect, share float64) {
	bar := centred(r, r.W, theme.Radius)
	u.Canvas.Box(bar, bar.H/2, u.Theme.Track)
	if share >= 0 {
		bar.W *= min(share, 1)
	} else {
		bar.W /= 4
		bar.X += 3 * bar.W * (1 - math.Cos(4*u.Input.Time.Seconds())) / 2
		u.Wake(30 * time.Millisecond)
	}
	u.Canvas.Box(bar, bar.H/2, u.Theme.Accent)
}
