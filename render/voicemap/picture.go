// Package voicemap draws the Voice view's pictures: voices and hearing links on
// the floor plan, the network with its sites and streams, and one listener's
// streams against their thresholds. Start at [New].
package voicemap

import (
	"slices"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/render/theme"
)

// A Picture is one assigner's answer at one tick, ready to draw.
type Picture struct {
	Snapshot   *voice.Snapshot
	Assignment *voice.Assignment
	// Listener is the selected voice, or -1, and Streams is what it hears.
	Listener int
	Streams  []voice.Stream

	// Lettered shows each voice by its avatar's letter.
	Lettered bool

	theme     *theme.Theme
	listeners []int           // by site
	colours   []canvas.Colour // by site, for those in use
}

// New prepares a picture. The selected avatar need not have a voice.
func New(s *voice.Snapshot, a *voice.Assignment, selected int, t *theme.Theme) *Picture {
	p := &Picture{Snapshot: s, Assignment: a, Listener: -1, theme: t, listeners: make([]int, len(s.Topology.Sites))}
	if v, ok := s.VoiceOf(selected); ok {
		p.Listener, p.Streams = v, s.Streams(a, v)
	}
	for _, site := range a.Site {
		p.listeners[site]++
	}
	p.colourSites()
	return p
}

// colourSites hands out colours in the order that sites came into use, so the few that matter get
// the clearest, and each has its own under every assigner.
func (p *Picture) colourSites() {
	p.colours = make([]canvas.Colour, len(p.listeners))
	for order, site := range p.Snapshot.Opened {
		p.colours[site] = p.theme.Server(order)
	}
}

// SitesInUse counts the sites that have a listener.
func (p *Picture) SitesInUse() (count int) {
	for _, listeners := range p.listeners {
		count += min(1, listeners)
	}
	return count
}

func (p *Picture) busiestSite() int { return slices.Index(p.listeners, slices.Max(p.listeners)) }

const badgeSize = 18

func badgeAt(centre r2.Vec) canvas.Rect {
	return canvas.Rect{X: centre.X - badgeSize/2, Y: centre.Y - badgeSize/2, W: badgeSize, H: badgeSize}
}

// badge draws a site's number on its colour.
func (p *Picture) badge(c canvas.Canvas, r canvas.Rect, site int) {
	c.Box(r, theme.Tight, p.colours[site])
	c.Text(strconv.Itoa(site+1), r.Centre(), theme.Heading, canvas.Centre, p.theme.OnAccent)
}

// stroke draws a late stream wider as well as hotter.
func (p *Picture) stroke(s voice.Stream) (width float64, colour canvas.Colour) {
	if s.LateMs() > 0 {
		return theme.LineWidth, p.theme.Bad
	}
	return theme.Hairline, p.theme.Text
}
