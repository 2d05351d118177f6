package ui

import (
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

const maxMenuWidth = 560

// A menu is the one open list of options. While it is open it has all the input.
type menu struct {
	owner       string
	offered     bool // its owner was drawn in this frame
	anchor      canvas.Rect
	options     []Option
	chosen, lit int
	picked      bool
}

// offer opens or keeps up the menu of a widget, and returns what the user picked from it.
func (m *menu) offer(u *Kit, id string, anchor canvas.Rect, options []Option, chosen int, open bool) (int, bool) {
	if open && len(options) > 0 {
		*m = menu{owner: id, options: options, lit: chosen}
		m.revealLit(u)
	}
	if m.owner != id {
		return 0, false
	}
	if m.picked {
		m.owner = ""
		return m.lit, m.lit < len(options)
	}
	m.offered = true
	m.anchor = anchor
	m.options = options
	m.chosen = chosen
	return 0, false
}

func (m *menu) revealLit(u *Kit) {
	if m.lit >= 0 && m.lit < len(m.options) {
		u.reveal = m.owner + "/" + m.options[m.lit].id()
	}
}

// steer gives the frame's input to the open menu, before any widget sees it.
func (m *menu) steer(u *Kit) {
	p := &u.pointer
	if !m.offered {
		m.owner = ""
	}
	m.offered = false
	if m.owner == "" {
		return
	}
	lit := u.Input.steer(m.lit, len(m.options), 8)
	if lit >= 0 && lit+1 < len(m.options) && m.options[lit].Heading {
		if lit < m.lit && lit > 0 {
			lit--
		} else {
			lit++
		}
	}
	for i, o := range m.options {
		if u.Input.Text != "" && !o.Heading && strings.HasPrefix(strings.ToLower(o.Text), strings.ToLower(u.Input.Text)) {
			lit = i
			break
		}
	}
	if lit != m.lit {
		m.lit = lit
		m.revealLit(u)
	}
	pick := u.Input.take("enter") || u.Input.take("space")
	for i, o := range m.options {
		if id := m.owner + "/" + o.id(); p.over == id && (p.delta != r2.Vec{} || p.released) {
			m.lit, pick = i, pick || p.released && p.holder == id
			break
		}
	}
	m.picked = pick && m.lit >= 0 && m.lit < len(m.options) && !m.options[m.lit].Disabled && !m.options[m.lit].Heading
	if u.Input.take("escape") || u.Input.take("tab") || p.pressed && p.over == m.owner+"/outside" {
		m.owner = ""
	}
	u.Input.Keys, u.Input.Text = nil, ""
}

func (m *menu) draw(u *Kit) {
	if !m.offered || m.owner == "" {
		return
	}
	u.place(m.owner+"/outside", canvas.Bounds(u.Canvas), takesWheel)
	r := m.rect(canvas.Bounds(u.Canvas).Inset(theme.Gap, theme.Gap))
	u.Card(m.owner+"/menu", r)
	u.Scroll(m.owner+"/rows", r.Inset(theme.Tight, theme.Tight), func(rows *canvas.Rect) {
		for i, o := range m.options {
			row := rows.CutTop(theme.RowHeight)
			if o.Heading {
				u.Label(row.Inset(theme.Gap, 0), strings.ToUpper(o.Text), theme.Heading, canvas.Left, u.Theme.Muted)
				continue
			}
			u.control(m.owner+"/"+o.id(), row, o.Tip, o.Disabled, 0)
			ink := u.Theme.Text
			if i == m.chosen {
				ink = u.Theme.Accent
			}
			if i == m.lit {
				u.Canvas.Box(row, theme.Tight, tint(u.Theme))
			}
			o.draw(u, row.Inset(theme.Gap, 0), theme.Body, ink)
		}
	})
}

// rect places the menu below its owner, or above when that has more room.
func (m *menu) rect(screen canvas.Rect) canvas.Rect {
	r := canvas.Rect{W: m.anchor.W, H: float64(len(m.options))*theme.RowHeight + 2*theme.Tight}
	for _, o := range m.options {
		r.W = max(r.W, min(o.width(theme.Body)+2*theme.Pad+theme.Gap, maxMenuWidth))
	}
	r.W = min(r.W, screen.W)
	r.X = max(min(m.anchor.X, screen.Right()-r.W), screen.X)
	below, above := screen.Bottom()-m.anchor.Bottom()-theme.Tight, m.anchor.Y-screen.Y-theme.Tight
	switch {
	case m.anchor.H == 0: // at the pointer, it slides up as far as it must
		r.H = min(r.H, screen.H)
		r.Y = min(m.anchor.Y, screen.Bottom()-r.H)
	case r.H <= below || below >= above:
		r.Y, r.H = m.anchor.Bottom()+theme.Tight, min(r.H, below)
	default:
		r.H = min(r.H, above)
		r.Y = m.anchor.Y - theme.Tight - r.H
	}
	return r
}
