package updates

import (
	"math"
	"slices"

	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/render"
)

// queuesPanel shows how the scheduler of one of the client panels chooses.
func queuesPanel(p *view.Pane, side int) {
	rivals := p.Running(sim.Updates)
	if len(rivals) == 0 {
		p.Title("How it chooses")
		return
	}
	rival := rivals[p.Picked(rivals, clientIDs[side], sides(p.Stage)[side])]
	p.RivalTitle(rival, "How it chooses")
	switch queues := p.Now.Queues[rival.Name]; {
	case !p.Now.Focus.Queues: // they are on their way
	case len(queues) == 0:
		p.Message(rival.Title + " shows no queue. " + rival.About + ".")
	case queues[0].Booked:
		p.Note("a wheel, unrolled: each books its own next turn", "each books its next turn", "a wheel")
	case len(queues) == 1:
		p.Note("one queue: all wait equally long", "one queue")
	default:
		p.Note("a queue for each speed: fast ones wait less", "a queue for each speed", "by speed")
	}
	drawQueues(p.Stage, p.Body, rival)
}

func drawQueues(s *view.Stage, r canvas.Rect, rival catalog.Info) {
	queues, lettered := s.Now.Queues[rival.Name], render.Lettered(s.Now.World)
	member := members(s, s.Now.Updates.Rival(rival.Name))
	if len(queues) > 0 && queues[0].Booked {
		s.Queues(r, wheelRows(s, queues[0], member), lettered, s.Colour(rival))
		return
	}
	longest := 1
	for _, q := range queues {
		longest = max(longest, q.Size)
	}
	var rows []render.QueueRow
	for _, q := range queues {
		if q.Size == 0 {
			continue
		}
		row := render.QueueRow{Name: queueName(s, q, len(queues)), Period: every(s, q.PeriodTicks)}
		if len(queues) == 1 && q.PeriodTicks == 0 {
			row.Period = every(s, float64(q.Size)/looksPerTurn(s, rival.Name))
		}
		spread := 0.0 // tiles stand shoulder to shoulder
		if !lettered {
			spread = 1 / float64(longest)
			row.Length = float64(q.Size) * spread
		}
		for _, w := range q.Waiting {
			row.Members = append(row.Members, member(w.Avatar, float64(w.Ahead)*spread))
		}
		rows = append(rows, row)
	}
	s.Queues(r, rows, lettered, s.Colour(rival))
}

// members returns what describes an avatar at a place in one of a scheduler's queues.
func members(s *view.Stage, rival *updates.Rival) func(avatar int, place float64) render.QueueMember {
	band := render.SpeedBand(s.Now.World)
	colours := [...]canvas.Colour{s.Theme.Map.Slow, s.Theme.Map.Medium, s.Theme.Map.Fast}
	return func(avatar int, place float64) render.QueueMember {
		k, seen := slices.BinarySearch(s.Now.Updates.Seen, int32(avatar))
		return render.QueueMember{Avatar: avatar, Place: place, Colour: colours[band(avatar)], Sent: seen && rival != nil && rival.Fresh[k]}
	}
}

// wheelRows has a row for each class of speed, along which time runs from now to the longest period.
func wheelRows(s *view.Stage, q updates.Queue, member func(int, float64) render.QueueMember) (rows []render.QueueRow) {
	band, horizon := render.SpeedBand(s.Now.World), 1.0
	for _, w := range q.Waiting {
		horizon = max(horizon, w.PeriodTicks)
	}
	for class, name := range slices.Backward(render.SpeedNames[:]) {
		row, periods := render.QueueRow{Name: name, Length: 1}, 0.0
		for _, w := range q.Waiting {
			if band(w.Avatar) == class {
				row.Members = append(row.Members, member(w.Avatar, min(w.DueTicks/horizon, 1)))
				periods += w.PeriodTicks
			}
		}
		if len(row.Members) > 0 {
			row.Period = every(s, periods/float64(len(row.Members)))
			rows = append(rows, row)
		}
	}
	return rows
}

// queueName names a queue by its members' speed if they can be told apart, or else by how fast their error grows.
func queueName(s *view.Stage, q updates.Queue, queues int) string {
	switch {
	case queues == 1:
		return "all"
	case q.Rate == 0:
		return "new"
	case render.Lettered(s.Now.World) && len(q.Waiting) > 0:
		band, sum := render.SpeedBand(s.Now.World), 0
		for _, w := range q.Waiting {
			sum += band(w.Avatar)
		}
		return render.SpeedNames[(2*sum+len(q.Waiting))/(2*len(q.Waiting))]
	}
	return human.WithUnit(human.Significant(q.MeanEPU/turnSeconds(s), 2), render.Unit(errorUnit(s), s.Now.Unit)+"/s")
}

// turnSeconds is the time between two of a scheduler's turns.
func turnSeconds(s *view.Stage) float64 {
	now := s.Now.Scenario
	if rate := now.Updates.SendRate; rate != nil {
		return max(1 / *rate, now.TickSeconds)
	}
	return now.TickSeconds
}

func looksPerTurn(s *view.Stage, scheduler string) float64 {
	if s.Now.Scenario.Updates.SendRate == nil {
		return s.Figure(sim.Updates, scheduler, updates.Examined)
	}
	scores := s.RecentScores(sim.Updates, updates.Examined, s.Now.Tick)
	i := slices.IndexFunc(scores, func(score view.Score) bool { return score.Name == scheduler })
	return scores[i].Value * turnSeconds(s) / s.Now.Scenario.TickSeconds
}

// every words a period, given in a scheduler's turns.
func every(s *view.Stage, turns float64) [2]string {
	if !(turns > 0) || math.IsInf(turns, 0) {
		return [2]string{}
	}
	seconds := human.WithUnit(human.Significant(max(turns, 1)*turnSeconds(s), 2), "s")
	return [2]string{"every " + seconds, seconds}
}
