package updates

import (
	"fmt"
	"math"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
)

// Inspect says how each scheduler is treating an avatar for the first client.
func (q *Question) Inspect(avatar int) []figures.Note { return q.InspectFor(0, avatar) }

// InspectFor is Inspect for any client.
func (q *Question) InspectFor(client, avatar int) []figures.Note {
	if w := q.world; avatar < 0 || avatar >= len(w.Present) || !w.Present[avatar] {
		return nil
	}
	c, viewer := q.aimPreview(client)
	notes := []figures.Note{{Lines: []string{q.describeSight(c, viewer.Avatar, avatar)}}}
	slot := c.slotsOf([]int32{int32(avatar)})[0]
	for _, v := range q.roster.Rivals {
		if l := v.State.laneOf(c); l != nil && slot >= 0 {
			notes = append(notes, figures.Note{Algorithm: v.Name, Lines: l.describe(v.Name, slot)})
		}
	}
	return notes
}

func (q *Question) describeSight(c *client, own, avatar int) string {
	who := "the client"
	if len(q.clients) > 1 {
		who = fmt.Sprintf("client %d", c.index)
	}
	switch {
	case avatar == own:
		return "The avatar of " + who + " itself, so it is neither sent nor scored."
	case q.preview.Scores(avatar):
		return "Visible to " + who + "."
	case q.preview.Sees(avatar):
		return "Outside the field of view of " + who + ", so it is sent but not scored."
	case q.rules.Selective() && c.slotsOf([]int32{int32(avatar)})[0] >= 0:
		return "Out of sight of " + who + ", but still relevant to it."
	case q.rules.Selective():
		return "Not relevant to " + who + ", which does not hold it."
	}
	walk := q.preview.Clearance(avatar)
	if math.IsInf(walk, 1) {
		return "Hidden from " + who + ", with no way into view."
	}
	return fmt.Sprintf("Hidden from %s, a walk of %s {length} from view.", who, human.Number(walk))
}

func (l *lane) describe(name string, slot int) []string {
	held := &l.display.Newest[slot]
	lines := []string{"The client has never been sent it."}
	if !held.Missing {
		lines[0] = fmt.Sprintf("Wrong by %s {length}, from a position %s old.",
			human.Number(l.meter.Distance(slot)), human.Count(l.world.Tick-int(held.Tick), "tick"))
	}
	if l.sender == nil {
		return lines
	}
	if assumed, missing := l.sender.Assumed(slot); assumed != nil && assumed.Tick > held.Tick {
		lines = append(lines, "A newer update has been sent, but has not arrived.")
	} else if missing && !held.Missing {
		lines = append(lines, "Its latest update was lost, so it is due again.")
	}
	var reason string
	if err := catalog.Try(name, func() { reason = l.sender.Explain(slot) }); err != nil {
		lines = append(lines, "It cannot say why: "+err.Error())
	} else if reason != "" {
		lines = append(lines, "Scheduler: "+reason+".")
	}
	return lines
}
