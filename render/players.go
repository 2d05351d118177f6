package render

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/render/theme"
)

// frame returns the film and the frame of it that a scheduler's client has on its screen at this moment.
func (m *Map) frame(scheduler string) (film *updates.Film, frame int) {
	film = m.Now.Updates.Film
	if film == nil || film.Drawn[scheduler] == nil {
		return nil, 0
	}
	frame = sort.SearchFloat64s(film.Times, m.Share) - 1
	if frame < 0 && m.Before != nil && m.Before.Updates != nil && m.Before.Updates.Client == m.Now.Updates.Client {
		if earlier := m.Before.Updates.Film; earlier != nil && earlier.Drawn[scheduler] != nil {
			return earlier, len(earlier.Times) - 1
		}
	}
	return film, max(frame, 0)
}

// PlayersView draws the avatars where a scheduler's client draws them in this frame, each beside a
// ghost of where it was at the moment shown. It returns nil if the snapshot has no frames.
func (m *Map) PlayersView(scheduler string, c canvas.Colour) []Key {
	film, frame := m.frame(scheduler)
	if film == nil {
		return nil
	}
	radius := max(film.BodyRadius*m.Scale, m.DotRadius(m.Now.World.Count))
	batches := m.batch(4)
	ghosts, hits, misses, absent := &batches[0], &batches[1], &batches[2], &batches[3]
	m.lines = m.lines[:0]
	for i, truth := range film.Truth[frame] {
		offset := film.Drawn[scheduler][frame][i]
		way := r2.Vec{X: float64(offset.X), Y: float64(offset.Y)}
		ghost := canvas.Circle{Centre: m.Screen(truth), Radius: radius + theme.LineWidth}
		drawn := canvas.Circle{Centre: m.Screen(r2.Add(truth, way)), Radius: radius}
		switch {
		case math.IsNaN(truth.X):
		case math.IsNaN(way.X):
			*absent = append(*absent, ghost)
		case r2.Norm(way) > film.BodyRadius:
			*ghosts, *misses = append(*ghosts, ghost), append(*misses, drawn)
			m.lines = append(m.lines, canvas.Segment{From: drawn.Centre, To: ghost.Centre})
		default:
			*ghosts, *hits = append(*ghosts, ghost), append(*hits, drawn)
		}
	}
	ghostColour := canvas.Fade(m.Theme.Text, 0.55)
	m.Canvas.Lines(m.lines, theme.Hairline, canvas.Fade(m.Theme.Bad, 0.6))
	m.Canvas.Rings(*ghosts, theme.Hairline, ghostColour)
	m.Canvas.Rings(*absent, theme.Hairline, m.Theme.Bad)
	m.Canvas.Dots(*hits, c)
	m.Canvas.Dots(*misses, m.Theme.Bad)
	if len(film.Avatars) < film.InView {
		m.remark("nearest " + human.Int(len(film.Avatars)))
	}
	truth := "truth"
	if film.LagMs > 0 {
		truth += ", " + human.Number(film.LagMs) + " ms ago"
	}
	return []Key{{"as drawn", c, DotSymbol}, {truth, ghostColour, RingSymbol}, {"a shot would miss", m.Theme.Bad, DotSymbol}, {"not yet drawn", m.Theme.Bad, RingSymbol}}
}

// CrowdByError colours each player by the error that it has lately seen under a scheduler, in a unit.
// The classes lie about a round number near the mean. It returns nil if the snapshot lacks the errors.
func (m *Map) CrowdByError(scheduler, unit string) []Key {
	rival := m.Now.Updates.Rival(scheduler)
	if rival == nil || rival.PlayerErrors == nil {
		return nil
	}
	const unknown, good, fair, bad = 0, 1, 2, 3
	low, high := errorCuts(rival.PlayerErrors)
	t := m.Theme
	inks := []Ink{unknown: {canvas.Fade(t.Muted, 0.35), 0.8}, good: {canvas.Fade(t.Good, 0.7), 0.9}, fair: {t.Warning, 1.2}, bad: {t.Bad, 1.6}}
	m.Crowd(inks, func(avatar int) int {
		switch {
		case avatar >= len(rival.PlayerErrors) || math.IsNaN(float64(rival.PlayerErrors[avatar])):
			return unknown
		case float64(rival.PlayerErrors[avatar]) > high:
			return bad
		case float64(rival.PlayerErrors[avatar]) > low:
			return fair
		}
		return good
	})
	return []Key{
		{"sees up to " + Quantity(low, unit, m.Now.Unit), t.Good, DotSymbol},
		{"up to " + Quantity(high, unit, m.Now.Unit), t.Warning, DotSymbol}, {"more", t.Bad, BigDotSymbol},
	}
}

// errorCuts returns the next two numbers above the mean in the series 1, 2, 5, 10, which seldom change from tick to tick.
func errorCuts(errors []float32) (low, high float64) {
	sum, count := 0.0, 0.0
	for _, e := range errors {
		if e >= 0 {
			sum, count = sum+float64(e), count+1
		}
	}
	if sum == 0 {
		return 1, 2
	}
	mean := sum / count
	power := math.Pow(10, math.Floor(math.Log10(mean)))
	steps := []float64{1, 2, 5, 10, 20, 50}
	i := sort.SearchFloat64s(steps, mean/power)
	return steps[i] * power, steps[i+1] * power
}
