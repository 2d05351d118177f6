package updates

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/chart"
)

func errorPanel(s *view.Stage) view.Panel {
	title := "Error"
	if headline(s).Key == updates.OverallError.Key {
		title = "Overall error"
	}
	return view.Graph("error", title, errorChart, func(s *view.Stage) []string {
		if _, ok := prediction(s); ok {
			return []string{"dashed: theory's best for straight paths; turning lowers error", "dashed: theory's best for straight paths", "in each tick"}
		}
		return []string{"in each tick"}
	})
}

// errorChart plots the scoreboard's figure, and leaves the numbers to that.
func errorChart(s *view.Stage) *chart.Chart {
	figure := headline(s)
	c := s.Timeline(sim.Updates, figure, figureName(figure), figure.Unit)
	c.NamesOnly = true
	if line, ok := prediction(s); ok {
		c.Series = append(c.Series, line)
	}
	return c
}

// prediction is the least overall error for avatars that never turn. Real ones turn, so a scheduler may lie below it.
func prediction(s *view.Stage) (chart.Series, bool) {
	line := s.Series(sim.Updates, "", updates.LowerBound)
	line.Name = "Theory"
	line.Colour = s.Theme.Muted
	line.Dash = chart.Dashed
	return line, headline(s).Key == updates.OverallError.Key && slices.ContainsFunc(line.Y, func(v float64) bool { return v > 0 && !math.IsInf(v, 0) })
}

// errorOf is how far a client has the kth of the avatars that it sees from where it is, or NaN.
func errorOf(r *updates.Rival, k int) float64 {
	return r2.Norm(r2.Vec{X: float64(r.Offset[k].X), Y: float64(r.Offset[k].Y)})
}

// leading returns the stored snapshots of this client that lead up to the one on show, with nil for the others.
func leading(s *view.Stage, ticks int) []*sim.Snapshot {
	snapshots := s.Player.Leading(s.Now.Tick, ticks)
	for i, past := range snapshots {
		if past != nil && (past.Updates == nil || past.Updates.Client != s.Now.Updates.Client) {
			snapshots[i] = nil
		}
	}
	snapshots[len(snapshots)-1] = s.Now
	return snapshots
}

// compared returns the schedulers of the two client panels, or the one that both show.
func compared(s *view.Stage) (shown []catalog.Info) {
	rivals := s.Running(sim.Updates)
	for side, place := range sides(s) {
		if len(rivals) > 0 {
			shown = append(shown, rivals[s.Picked(rivals, clientIDs[side], place)])
		}
	}
	return slices.Compact(shown)
}

// classTicks is how many ticks the errors by speed are pooled over: as many as a frame can afford to go through.
func classTicks(s *view.Stage) int {
	const mostSamples, mostTicks = 12_000, 20
	return min(max(mostSamples/max(len(s.Now.Updates.Seen), 1), 1), mostTicks, s.Now.Tick)
}

// classChart has a bar for the mean error of each class of speed under each of the compared schedulers.
func classChart(s *view.Stage) *chart.Chart {
	const classes = len(render.SpeedNames)
	c := &chart.Chart{Groups: render.SpeedNames[:], Y: chart.Axis{Title: "out of date by", Unit: s.Now.Unit}}
	snapshots := leading(s, classTicks(s))
	for _, scheduler := range compared(s) {
		var sums, counts [classes]float64
		for _, past := range snapshots {
			if past == nil || past.Updates.Rival(scheduler.Name) == nil {
				continue
			}
			rival, band := past.Updates.Rival(scheduler.Name), render.SpeedBand(past.World)
			for k, avatar := range past.Updates.Seen {
				if e, class := errorOf(rival, k), band(int(avatar)); !math.IsNaN(e) {
					sums[class] += e
					counts[class]++
				}
			}
		}
		bars := chart.Series{Name: scheduler.Short, Colour: s.Colour(scheduler)}
		for class := range classes {
			bars.Y = append(bars.Y, sums[class]/counts[class])
		}
		c.Series = append(c.Series, bars)
	}
	return c
}

func classNote(s *view.Stage) []string {
	return []string{"mean of the last " + s.Seconds(classTicks(s)), "last " + s.Seconds(classTicks(s))}
}

// followed is the avatar whose error is plotted: the selected one, or else the fastest in view. It may be -1.
func followed(s *view.Stage) int {
	w, fastest := s.Now.World, -1
	if w.Present(s.Avatar) {
		return s.Avatar
	}
	for _, avatar := range s.Now.Updates.Seen {
		if fastest < 0 || w.Speed[avatar] > w.Speed[fastest] {
			fastest = int(avatar)
		}
	}
	return fastest
}

// sawtoothChart plots one avatar's error, which climbs until an update knocks it down.
func sawtoothChart(s *view.Stage) *chart.Chart {
	const ticks = 30
	avatar, snapshots := int32(followed(s)), leading(s, ticks)
	first := float64(s.Now.Tick - len(snapshots) + 1)
	c := &chart.Chart{
		X: chart.Axis{Title: "tick", Whole: true, Min: first, Max: float64(s.Now.Tick)},
		Y: chart.Axis{Title: "out of date by", Unit: s.Now.Unit}, NamesOnly: true,
	}
	for _, scheduler := range slices.Backward(compared(s)) {
		line := chart.Series{Name: scheduler.Short, Colour: s.Colour(scheduler), Start: first}
		for _, past := range snapshots {
			e := math.NaN()
			if past != nil {
				k, seen := slices.BinarySearch(past.Updates.Seen, avatar)
				if rival := past.Updates.Rival(scheduler.Name); seen && rival != nil {
					e = errorOf(rival, k)
				}
			}
			line.Y = append(line.Y, e)
		}
		c.Series = append(c.Series, line)
	}
	return c
}

func sawtoothPanel(p *view.Pane) {
	avatar := followed(p.Stage)
	if avatar < 0 {
		p.Title("One avatar's error")
		p.Message("No avatar is in view.")
		return
	}
	p.Title("Error of avatar " + p.AvatarName(avatar))
	if avatar != p.Avatar && !p.Bare {
		p.Note("the fastest; click another on a map", "the fastest")
	} else {
		p.Note("each drop is an update", "drops at an update")
	}
	p.Chart(sawtoothChart(p.Stage))
}
