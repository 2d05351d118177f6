package ui

import (
	"math"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

const scrollbarWidth = 10

// A scroll is how far a column has been scrolled, and how high it was when last drawn.
type scroll struct{ offset, height float64 }

// scrolls holds a scroll for each id, made when first asked for.
type scrolls map[string]*scroll

func (all *scrolls) of(id string) *scroll {
	if *all == nil {
		*all = scrolls{}
	}
	if (*all)[id] == nil {
		(*all)[id] = &scroll{}
	}
	return (*all)[id]
}

// Reveal scrolls a widget into view.
func (u *Kit) Reveal(id string) {
	u.reveal = id
	u.Wake(0)
}

// Scroll shows as much as fits in r of a column of any height. fill cuts its rows off the top of
// the column, and that gives the height. The scroll bar lies over the right edge, so leave a margin.
func (u *Kit) Scroll(id string, r canvas.Rect, fill func(column *canvas.Rect)) {
	s := u.scrolls.of(id)
	s.offset -= u.Area(id, r).Wheel.Y * NotchPixels
	s.clamp(r.H)
	drawnAt, first := *s, len(u.placed)
	top := r.Y - math.Round(s.offset)
	column := canvas.Rect{X: r.X, Y: top, W: r.W, H: 1e9}
	u.Clipped(r, func() { fill(&column) })
	s.height = column.Y - top
	if w := find(u.placed[first:], u.reveal); w.id != "" {
		s.show(w.rect.Y-top-theme.Tight, w.rect.Bottom()-top+theme.Tight, r.H)
		u.reveal = ""
	}
	if s.height > r.H {
		s.bar(u, id+"/bar", r)
	}
	s.clamp(r.H)
	if *s != drawnAt {
		u.Wake(0)
	}
}

func (s *scroll) clamp(view float64) { s.offset = max(min(s.offset, s.height-view), 0) }

func (s *scroll) show(top, bottom, view float64) { s.offset = min(max(s.offset, bottom-view), top) }

func (s *scroll) bar(u *Kit, id string, view canvas.Rect) {
	track := view.CutRight(scrollbarWidth)
	u.place(id, track, 0)
	g := u.gesture(id)
	thumb := track
	thumb.H = min(max(track.H*track.H/s.height, theme.RowHeight), track.H/1.05)
	perPixel := (s.height - track.H) / max(track.H-thumb.H, 1)
	thumb.Y += s.offset / perPixel
	if g.Pressed && !thumb.Contains(g.Pointer) {
		s.offset += (g.Pointer.Y - thumb.Centre().Y) * perPixel
	}
	s.offset += g.Drag.Y * perPixel
	colour := u.Theme.Outline
	if g.Hovered || g.Held {
		colour = u.Theme.Muted
	}
	u.Canvas.Box(thumb.Inset(3, 2), 2, colour)
}

// Revealing returns the id of the widget that is waiting to be scrolled into view, or "".
func (u *Kit) Revealing() string { return u.reveal }
