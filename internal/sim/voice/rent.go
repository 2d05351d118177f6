package voice

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/sim/world"
)

// mostSitesAdvised ends the list of choices when the scenario sets no limit.
const mostSitesAdvised = 8

// A SiteChoice is the best sites to rent, for one count of them. Each listener takes its best site,
// whatever the uploads. The figures are means over the crowds, at tick 1.
type SiteChoice struct {
	Count int `json:"count"`
	// Sites are in the order of the network's.
	Sites []string `json:"sites"`
	// Exhaustive says that every subset was tried; otherwise no swap of one site would help.
	Exhaustive  bool    `json:"exhaustive"`
	DeviationMs float64 `json:"deviation_ms"`
	// SavedMs is how much less deviation there is than with one site fewer, and 0 for the first.
	SavedMs     float64 `json:"saved_ms"`
	LateShare   float64 `json:"late_share"`
	MeanDelayMs float64 `json:"mean_delay_ms"`
	Uploads     float64 `json:"uploads"`
	Cost        float64 `json:"cost"`
	// WorstPlace is the one with the highest 95th percentile of delay.
	WorstPlace      string  `json:"worst_place"`
	WorstP95DelayMs float64 `json:"worst_p95_delay_ms"`
}

// adviseSites puts every world, in some of which somebody hears somebody, on the one topology.
func adviseSites(ctx context.Context, s Settings, t *Topology, worlds []*world.World) ([]SiteChoice, error) {
	s.Algorithms = nil
	var crowds []*Question
	var problems []*assign.Problem
	for _, w := range worlds {
		q, err := newQuestion(s, nil, w, t)
		if err != nil {
			return nil, err
		}
		q.followVoices()
		if err := q.findLinks(); err != nil {
			return nil, err
		}
		crowds, problems = append(crowds, q), append(problems, assign.NewProblem(&q.links))
	}
	var choices []SiteChoice
	for count := 1; count <= min(problems[0].Sites(), cmp.Or(s.siteLimit(), mostSitesAdvised)); count++ {
		sites, exhaustive, err := assign.ChooseSites(ctx, count, problems...)
		if err != nil {
			return nil, err
		}
		choice := measureSites(crowds, problems, sites)
		choice.Exhaustive = exhaustive
		if count > 1 {
			choice.SavedMs = choices[count-2].DeviationMs - choice.DeviationMs
		}
		choices = append(choices, choice)
	}
	return choices, nil
}

func measureSites(crowds []*Question, problems []*assign.Problem, sites []int) SiteChoice {
	topology, count := crowds[0].topology, float64(len(crowds))
	choice, tally := SiteChoice{Count: len(sites)}, newAnswerTally(topology)
	for _, site := range sites {
		choice.Sites = append(choice.Sites, topology.ShortSiteName(site))
	}
	late := 0
	for i, p := range problems {
		site := bestOfSites(p, sites)
		score := p.Score(site)
		choice.DeviationMs += score.DeviationMs / count
		choice.Uploads += float64(score.Uploads) / count
		late += score.Late
		tally.add(p.Links, crowds[i].voiced.place, site)
	}
	delaysMs := slices.Concat(tally.delaysMs...)
	choice.LateShare, choice.MeanDelayMs = float64(late)/float64(len(delaysMs)), stat.Mean(delaysMs, nil)
	choice.Cost = crowds[0].settings.cost(len(sites), choice.Uploads)
	worst := tally.answer().WorstPlaces()[0]
	choice.WorstPlace, choice.WorstP95DelayMs = worst.Name, worst.P95Ms
	return choice
}

// bestOfSites puts each listener where it has the least deviation, and in a tie the least delay.
func bestOfSites(p *assign.Problem, sites []int) []int {
	site := make([]int, p.Voices())
	for j := range site {
		delayMs := func(s int) (sum float64) {
			for _, speaker := range p.Speakers(j) {
				sum += p.DelayMs(int(speaker), j, s)
			}
			return sum
		}
		site[j] = slices.MinFunc(sites, func(a, b int) int {
			return cmp.Or(cmp.Compare(p.DeviationsMs(j)[a], p.DeviationsMs(j)[b]), cmp.Compare(delayMs(a), delayMs(b)))
		})
	}
	return site
}

// siteCaveats says what limits the advice on sites.
func siteCaveats(t *Topology, choices []SiteChoice) (caveats []string) {
	if possible := len(t.PossibleSites()); t.Named() && len(t.settings.SiteNames) == 0 && len(t.Sites) < possible {
		caveats = append(caveats, fmt.Sprintf("The candidates are %d of the %d possible sites, drawn at random; set voice.network.sites or site_names to choose among others.",
			len(t.Sites), possible))
	}
	if i := slices.IndexFunc(choices, func(c SiteChoice) bool { return !c.Exhaustive }); i >= 0 {
		caveats = append(caveats, fmt.Sprintf("From %d sites on there are too many subsets to try them all; no swap of one site improves on those given.",
			choices[i].Count))
	}
	return caveats
}
