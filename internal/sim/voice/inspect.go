package voice

import (
	"fmt"
	"slices"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/figures"
)

// Inspect says where each assigner put an avatar's audio, and what keeps it
// from a better site.
func (q *Question) Inspect(avatar int) []figures.Note {
	v, found := slices.BinarySearch(q.voiced.avatars, int32(avatar))
	if !found {
		return []figures.Note{{Lines: []string{"Has no voice."}}}
	}
	shared := figures.Note{Lines: []string{"Hears " + human.Count(len(q.links.Speakers(v)), "speaker") + "."}}
	if name := q.topology.Nodes[q.topology.Places[q.voiced.place[v]]].Name; name != "" {
		shared.Lines = append(shared.Lines, "Connects from "+name+".")
	}
	notes := []figures.Note{shared}
	for _, r := range q.roster.Rivals {
		if r.State.site != nil {
			notes = append(notes, figures.Note{Algorithm: r.Name, Lines: q.explain(r.State, v)})
		}
	}
	return notes
}

func (q *Question) explain(s *rivalState, v int) []string {
	site := s.site[v]
	deviationMs, late := lateness(&q.links, v, site)
	lines := []string{fmt.Sprintf("On %s, with no stream late.", q.topology.SiteName(site))}
	if late > 0 {
		lines[0] = fmt.Sprintf("On %s, with %s late by %s ms in all.", q.topology.SiteName(site), human.Count(late, "stream"), human.Number(deviationMs))
	}

	best, leastMs := site, deviationMs
	for other := range q.links.Sites() {
		if ms, _ := lateness(&q.links, v, other); ms < leastMs {
			best, leastMs = other, ms
		}
	}
	if best == site {
		lines = append(lines, "No site would serve it better.")
	} else {
		moved := slices.Clone(s.site)
		moved[v] = best
		lines = append(lines, fmt.Sprintf("A move to %s would save %s ms, and need %s.",
			q.topology.SiteName(best), human.Number(deviationMs-leastMs), uploadsChange(q.links.Score(moved).Uploads-s.score.Uploads)))
	}
	if s.before[v] != site {
		lines = append(lines, "Handed over from "+q.topology.SiteName(s.before[v])+" at or since the last reassignment.")
	}
	if s.note != "" {
		lines = append(lines, "Last assignment: "+s.note+".")
	}
	return lines
}

func uploadsChange(change int) string {
	switch {
	case change > 0:
		return human.Count(change, "upload") + " more"
	case change < 0:
		return human.Count(-change, "upload") + " fewer"
	}
	return "no more uploads"
}

// lateness is how a listener's streams would fare on a site.
func lateness(links *assign.Links, listener, site int) (deviationMs float64, late int) {
	for k, speaker := range links.Speakers(listener) {
		if ms := links.DelayMs(int(speaker), listener, site) - links.ThresholdsMs(listener)[k]; ms > 0 {
			deviationMs += ms
			late++
		}
	}
	return deviationMs, late
}
