package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/voice"
)

// answerMembers gives an assigner's sites and places as JSON. The answer may be nil.
func answerMembers(a *voice.Answer) object {
	if a == nil {
		return nil
	}
	var sites, places object
	for _, s := range a.Sites {
		sites = append(sites, member{s.Name, strconv.Itoa(s.Listeners)})
	}
	for _, p := range a.Places {
		place := object{{"players", strconv.Itoa(p.Players)}, {"mean_delay_ms", number(p.MeanMs)}, {"p95_delay_ms", number(p.P95Ms)}}
		places = append(places, member{p.Name, place.String()})
	}
	return object{{"sites", sites.String()}, {"places", places.String()}}
}

// The table shows only so many sites of an assigner, and places. The JSON has them all.
const mostSitesShown, mostPlacesShown = 6, 8

// answersText says which sites each assigner used at its last solve, and how each place fared.
func answersText(q *voice.Question, rows []figures.Row) string {
	var names []string
	var answers []*voice.Answer
	for _, row := range rows {
		if a := q.Answer(row.Algorithm); a != nil && a.Sites != nil {
			names, answers = append(names, row.Algorithm), append(answers, a)
		}
	}
	if answers == nil {
		return ""
	}
	text := "\nSITES at the last reassignment, with their listeners\n"
	width := len(slices.MaxFunc(names, func(a, b string) int { return len(a) - len(b) }))
	for i, a := range answers {
		text += fmt.Sprintf("  %-*s  %s\n", width, names[i], sitesText(a.Sites))
	}
	if q.Topology().Named() {
		text += placesText(names, answers)
	}
	return text
}

func sitesText(sites []voice.SiteUse) string {
	var parts []string
	for _, s := range sites[:min(len(sites), mostSitesShown)] {
		parts = append(parts, s.Name+" ("+human.Int(s.Listeners)+")")
	}
	if len(sites) > mostSitesShown {
		parts = append(parts, fmt.Sprintf("and %d more", len(sites)-mostSitesShown))
	}
	return strings.Join(parts, ", ")
}

// placesText ranks the places by how they fare under the last assigner.
func placesText(names []string, answers []*voice.Answer) string {
	worst := answers[len(answers)-1].WorstPlaces()
	if len(worst) == 0 {
		return ""
	}
	cells := [][]string{append([]string{"PLACES: mean / p95 delay (ms)", "players"}, names...)}
	for _, place := range worst[:min(len(worst), mostPlacesShown)] {
		line := []string{"  " + place.Name, human.Int(place.Players)}
		for _, a := range answers {
			line = append(line, delaysText(a, place.Name))
		}
		cells = append(cells, line)
	}
	text := "\n" + Columns(cells)
	if len(worst) > mostPlacesShown {
		text += fmt.Sprintf("  these are the worst %d of %d under %s; --json has them all\n", mostPlacesShown, len(worst), names[len(names)-1])
	}
	return text
}

func delaysText(a *voice.Answer, place string) string {
	i := slices.IndexFunc(a.Places, func(p voice.PlaceDelay) bool { return p.Name == place })
	if i < 0 || math.IsNaN(a.Places[i].MeanMs) {
		return human.Missing
	}
	return fmt.Sprintf("%.0f / %3.0f", a.Places[i].MeanMs, a.Places[i].P95Ms)
}
