package voice

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/sim/figures"
)

// An Answer is an assignment in a studio's terms. It never changes, so snapshots share it.
type Answer struct {
	// Sites are those in use, the busiest first.
	Sites []SiteUse
	// Places are in the network's order. One with no player is left out, unless the scenario lists it.
	Places []PlaceDelay
}

// SiteUse is one site of an [Answer].
type SiteUse struct {
	Site      int
	Name      string
	Listeners int
}

// PlaceDelay is what the players at one place hear. A delay runs one way, from a speaker anywhere
// through the listener's site to the listener. Both delays are NaN if they hear nobody.
type PlaceDelay struct {
	Name          string
	Players       int
	MeanMs, P95Ms float64
}

// Answer returns an assigner's answer at its last solve, or nil if it has none.
func (q *Question) Answer(algorithm string) *Answer {
	for _, r := range q.roster.Rivals {
		if r.Name == algorithm {
			return r.State.answer
		}
	}
	return nil
}

// WorstPlaces returns the places whose players hear somebody, the highest 95th percentile first.
func (a *Answer) WorstPlaces() []PlaceDelay {
	places := slices.DeleteFunc(slices.Clone(a.Places), func(p PlaceDelay) bool { return math.IsNaN(p.P95Ms) })
	slices.SortStableFunc(places, func(a, b PlaceDelay) int { return cmp.Compare(b.P95Ms, a.P95Ms) })
	return places
}

// An answerTally gathers one or more assignments on a topology into an [Answer].
type answerTally struct {
	topology  *Topology
	listeners []int       // by site
	players   []int       // by place
	delaysMs  [][]float64 // by the listener's place
}

func newAnswerTally(t *Topology) *answerTally {
	return &answerTally{t, make([]int, len(t.Sites)), make([]int, len(t.Places)), make([][]float64, len(t.Places))}
}

// add takes each voice's place and site.
func (t *answerTally) add(links *assign.Links, place, site []int) {
	for v, s := range site {
		t.listeners[s]++
		t.players[place[v]]++
		for _, speaker := range links.Speakers(v) {
			t.delaysMs[place[v]] = append(t.delaysMs[place[v]], links.DelayMs(int(speaker), v, s))
		}
	}
}

func (t *answerTally) answer() *Answer {
	var a Answer
	for s, listeners := range t.listeners {
		if listeners > 0 {
			a.Sites = append(a.Sites, SiteUse{s, t.topology.ShortSiteName(s), listeners})
		}
	}
	slices.SortStableFunc(a.Sites, func(a, b SiteUse) int { return b.Listeners - a.Listeners })
	for place, players := range t.players {
		if players > 0 || t.topology.listsPlaces() {
			p := PlaceDelay{Name: t.topology.placeName(place), Players: players}
			p.MeanMs, p.P95Ms = meanAndP95(t.delaysMs[place])
			a.Places = append(a.Places, p)
		}
	}
	return &a
}

// meanAndP95 sorts the values.
func meanAndP95(values []float64) (mean, p95 float64) {
	if len(values) == 0 {
		return figures.None(), figures.None()
	}
	slices.Sort(values)
	return stat.Mean(values, nil), stat.Quantile(0.95, stat.Empirical, values, nil)
}
