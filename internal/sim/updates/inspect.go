package updates

import (
	"fmt"
	"math"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/catalog"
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
		notes = append(notes, figures.Note{Algorithm: v.Name, Lines: v.State.lanes[client].describe(v.Name, avatar)})
	}
	return notes
}

func (q *Question) describeSight(client, avatar int) string {
	who := "the client"
	if len(q.clients) > 1 {
		who = fmt.Sprintf("client %d", client)
	}
	if q.preview.Sees(avatar) {
		return "Visible to " + who + "."
	}
	walk := q.preview.Clearance(avatar)
	if math.IsInf(walk, 1) {
		return "Hidden from " + who + ", with no way into view."
	}
	return fmt.Sprintf("Hidden from %s, a walk of %s {length} from view.", who, human.Number(walk))
}

func (l *lane) describe(name string, avatar int) []string {
	slot, now := l.set.Slot(avatar), int32(l.world.Tick)
	held := &l.display.Newest[slot]
	lines := []string{"The client has never been sent it."}
	if !held.Missing {
		lines[0] = fmt.Sprintf("Wrong by %s {length}, from a position %s old.",
			human.Number(held.Distance(now, l.world.Position[avatar])), human.Count(int(now-held.Tick), "tick"))
	}
	if assumed := l.sender.Assumed(slot); assumed.Tick > held.Tick {
		lines = append(lines, "A newer update has been sent, but has not arrived.")
	} else if assumed.Missing && !held.Missing {
		lines = append(lines, "Its latest update was lost, so it is due again.")
	}
	if explainer, ok := l.scheduler.(sched.Explainer); ok {
		if err := catalog.Try(name, func() { lines = append(lines, "Scheduler: "+explainer.Explain(slot)+".") }); err != nil {
			lines = append(lines, "It cannot say why: "+err.Error())
		}
	}
	return lines
}
