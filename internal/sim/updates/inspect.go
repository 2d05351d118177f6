package updates

import (
	"fmt"
	"math"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/sched"
)

// Inspect says how each scheduler is treating an avatar for the first client.
func (q *Question) Inspect(avatar int) []figures.Note { return q.InspectFor(0, avatar) }

// InspectFor is Inspect for any client.
func (q *Question) InspectFor(client, avatar int) []figures.Note {
	if w := q.world; avatar < 0 || avatar >= len(w.Present) || !w.Present[avatar] {
		return nil
	}
	client = q.aimPreview(client)
	notes := []figures.Note{{Lines: []string{q.describeSight(client, avatar)}}}
	for _, v := range q.roster.Rivals {
		notes = append(notes, figures.Note{Algorithm: v.Name, Lines: v.State.lanes[client].describe(avatar)})
	}
	return notes
}

func (q *Question) describeSight(client, avatar int) string {
	who := "the client"
	if len(q.clients) > 1 {
		who = fmt.Sprintf("client %d", client)
	}
	if q.preview.sees(avatar) {
		return "Visible to " + who + "."
	}
	walk := q.preview.clearance(avatar)
	if math.IsInf(walk, 1) {
		return "Hidden from " + who + ", with no way into view."
	}
	return fmt.Sprintf("Hidden from %s, a walk of %s {length} from view.", who, human.Number(walk))
}

func (l *lane) describe(avatar int) []string {
	r := &l.held[avatar]
	lines := []string{"The client has never been sent it."}
	if !r.missing {
		lines[0] = fmt.Sprintf("Wrong by %s {length}, from a position %s old.",
			human.Number(r.distance(l.now, l.world.Position[avatar])), human.Count(int(l.now-r.tick), "tick"))
	}
	if assumed := l.assumed(avatar); assumed.tick > r.tick {
		lines = append(lines, "A newer update has been sent, but has not arrived.")
	} else if assumed.missing && !r.missing {
		lines = append(lines, "Its latest update was lost, so it is due again.")
	}
	if explainer, ok := l.scheduler.(sched.Explainer); ok {
		if cause := unharmed(func() { lines = append(lines, "Scheduler: "+explainer.Explain(avatar)+".") }); cause != nil {
			lines = append(lines, fmt.Sprintf("Its Explain method panicked: %v", cause))
		}
	}
	return lines
}

// unharmed calls an optional method of a scheduler. A panic in it costs only its answer, since
// looking at a run must not change it.
func unharmed(ask func()) (cause any) {
	defer func() { cause = recover() }()
	ask()
	return nil
}
