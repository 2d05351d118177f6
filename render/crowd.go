package render

import (
	"math"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim/world"
)

// An Ink is how one class of avatars is drawn.
type Ink struct {
	Colour canvas.Colour
	// Size multiplies the radius that suits the crowd; 0 counts as 1.
	Size float64
}

// mostDots is as many avatars as are drawn one by one. More are drawn as density.
const mostDots = 40_000

// Crowd draws each present avatar in the ink that class gives for it, the later inks on top.
// It leaves out those whose class is negative.
func (m *Map) Crowd(inks []Ink, class func(avatar int) int) {
	w := m.Now.World
	if m.avatarsInSight() > mostDots {
		m.density(inks, class)
		m.remark("drawn as density")
		return
	}
	if Lettered(w) {
		for i := range w.Life {
			if w.Present(i) && class(i) >= 0 {
				m.Letter(i, inks[class(i)].Colour)
			}
		}
		return
	}
	radius, batches := m.DotRadius(w.Count), m.batch(len(inks))
	for i, life := range w.Life {
		if life == 0 {
			continue
		}
		if at := m.Avatar(i); m.Shows(at, 2*radius) {
			if k := class(i); k >= 0 {
				batches[k] = append(batches[k], canvas.Circle{Centre: at, Radius: radius * inks[k].size()})
			}
		}
	}
	for k, dots := range batches {
		m.Canvas.Dots(dots, inks[k].Colour)
	}
}

func (ink Ink) size() float64 {
	if ink.Size == 0 {
		return 1
	}
	return ink.Size
}

// DotRadius returns a radius at which so many dots leave most of the floor showing.
func (m *Map) DotRadius(count int) float64 {
	const share, smallest, largest = 0.24, 0.8, 3.5
	spacing := m.Scale * math.Sqrt(m.Now.World.Mesh.Area()/float64(max(count, 1)))
	return min(max(share*spacing, smallest), largest)
}

// avatarsInSight estimates from a sample how many avatars lie within the map.
func (m *Map) avatarsInSight() (count int) {
	const sample = 1000
	w := m.Now.World
	if w.Count <= mostDots {
		return w.Count
	}
	stride := len(w.Life) / sample
	for i := 0; i < len(w.Life); i += stride {
		if w.Present(i) && m.Shows(m.Screen(w.At(i)), 0) {
			count += stride
		}
	}
	return count
}

const speedBands = 3

// SpeedNames are the classes of speed that the crowd is coloured by.
var SpeedNames = [speedBands]string{"slow", "medium", "fast"}

// SpeedBand returns what gives an avatar's place in [SpeedNames]. The cuts lie low because
// a crowd's speeds bunch at the bottom.
func SpeedBand(w *world.Snapshot) func(avatar int) int {
	lo, span := w.SpeedRange[0], w.SpeedRange[1]-w.SpeedRange[0]
	medium, fast := float32(lo+0.15*span), float32(lo+0.55*span)
	return func(i int) int {
		switch {
		case span == 0:
			return 1
		case w.Speed[i] >= fast:
			return 2
		case w.Speed[i] >= medium:
			return 1
		}
		return 0
	}
}

// CrowdBySpeed colours and sizes the avatars by speed, and fades those that seen rejects; it may
// be nil. It returns the keys for the legend.
func (m *Map) CrowdBySpeed(seen func(avatar int) bool) []Key {
	const faded = 0.38
	c := &m.Theme.Map
	inks := []Ink{{}, {}, {}, {c.Slow, 0.9}, {c.Medium, 1.05}, {c.Fast, 1.4}}
	for band := range speedBands {
		inks[band] = Ink{canvas.Fade(inks[speedBands+band].Colour, faded), 0.9 * inks[speedBands+band].Size}
	}
	band := SpeedBand(m.Now.World)
	m.Crowd(inks, func(i int) int {
		if seen == nil || seen(i) {
			return speedBands + band(i)
		}
		return band(i)
	})
	return []Key{{SpeedNames[0], c.Slow, DotSymbol}, {SpeedNames[1], c.Medium, DotSymbol}, {SpeedNames[2], c.Fast, BigDotSymbol}}
}
