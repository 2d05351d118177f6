package voice_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/internal/sim/world"
)

var (
	cities  = []string{"Madrid", "Chicago", "Lima", "Seoul", "Perth", "Cairo"}
	regions = []string{"Frankfurt", "New York", "São Paulo", "Tokyo", "Singapore"}
)

// inSixCities has 60 players in six cities, and five regions to rent.
func inSixCities(s *voice.Settings) {
	s.Network.Model, s.Network.SiteNames = "cities", regions
	s.Network.PlaceNames, s.Network.Players = cities, []float64{20, 15, 10, 9, 6, 0}
}

func playersOf(a *voice.Answer) (players []int) {
	for _, p := range a.Places {
		players = append(players, p.Players)
	}
	return players
}

func TestPlayersAreAtTheirPlacesInTheNumbersGiven(t *testing.T) {
	r := start(t, voice.Catalog(), func(s *voice.Settings) {
		inSixCities(s)
		s.PeriodSeconds = 1
	})
	check := func(when string, want ...int) {
		t.Helper()
		r.step(1)
		if got := playersOf(r.Answer("optimised")); !slices.Equal(got, want) {
			t.Errorf("%s: players %v, want %v", when, got, want)
		}
	}
	check("at first", 20, 15, 10, 9, 6, 0)
	must(t, r.world.Configure(t.Context(), walkers(70)))
	check("after some left and others took their voices", 20, 15, 10, 9, 6, 0)
	r.set(func(s *voice.Settings) { s.Voices = 20 })
	check("with a third of the voices", 7, 5, 3, 3, 2, 0)
	r.set(func(s *voice.Settings) { s.Network.Players = []float64{0, 0, 0, 0, 0.5, 0.5} })
	check("as shares", 0, 0, 0, 0, 10, 10)
}

func TestBadPlacesAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*voice.NetworkSettings){
		"players: it has 2 numbers, but there are 6 places":    func(n *voice.NetworkSettings) { n.Players = []float64{1, 2} },
		"players: no place has any players":                    func(n *voice.NetworkSettings) { n.Players = make([]float64, 6) },
		`no place is called "Madird"; the nearest name is "Ma`: func(n *voice.NetworkSettings) { n.PlaceNames = []string{"Madird"} },
		`place_names: "lima" is listed twice`:                  func(n *voice.NetworkSettings) { n.PlaceNames = []string{"Lima", "lima"} },
	} {
		r := start(t, voice.Catalog(), inSixCities)
		spoil(&r.settings.Network)
		if err := r.Configure(r.settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestTheAnswerAndTheCostAgreeWithTheSnapshot(t *testing.T) {
	r := start(t, voice.Catalog(), func(s *voice.Settings) {
		inSixCities(s)
		s.SitePrice, s.StreamPrice = 300, 0.5
	})
	s := r.step(1)
	a := &s.Rivals[len(s.Rivals)-1]
	listeners, delaysMs := map[string]int{}, make([][]float64, len(cities))
	for v, speaker := range s.Voices {
		listeners[regions[a.Site[v]]]++
		for _, stream := range s.Streams(a, v) {
			delaysMs[speaker.Host] = append(delaysMs[speaker.Host], stream.DelayMs)
		}
	}
	for _, site := range a.Answer.Sites {
		if site.Listeners != listeners[site.Name] || len(a.Answer.Sites) != len(listeners) {
			t.Errorf("sites %v, want %v", a.Answer.Sites, listeners)
		}
	}
	for i, place := range a.Answer.Places[:5] {
		sumMs, within, below := 0.0, 0.0, 0.0
		for _, ms := range delaysMs[i] {
			sumMs += ms
			if ms <= place.P95Ms {
				within++
			}
			if ms < place.P95Ms {
				below++
			}
		}
		if n := float64(len(delaysMs[i])); place.Name != cities[i] || math.Abs(place.MeanMs-sumMs/n) > 1e-9 || within < 0.95*n || below >= 0.95*n {
			t.Errorf("%+v, from delays %v", place, delaysMs[i])
		}
	}
	if empty := a.Answer.Places[5]; !math.IsNaN(empty.MeanMs) {
		t.Errorf("a place with no players: %+v", empty)
	}
	if got, want := r.Summary().Row(a.Name).Get(voice.Cost), 300*float64(len(listeners))+0.5*float64(a.Uploads); got != want {
		t.Errorf("a cost of %g, want %g", got, want)
	}
}

func TestMaxSitesLimitsEveryAssignerAtEveryTick(t *testing.T) {
	nearest := assignerFunc(func(_ context.Context, p *assign.Problem) (r assign.Result, _ error) {
		for j := range p.Voices() {
			r.Site = append(r.Site, p.NearestSite(j))
		}
		return r, nil
	})
	list := catalog.AddPlain(voice.Catalog(), catalog.Info{Name: "mine"}, func() assign.Assigner { return nearest })
	r := start(t, list, func(s *voice.Settings) {
		s.Algorithms = []string{"unconstrained", "greedy", "best-sites", "optimised", "mine"}
		s.Range = 12
	})
	r.step(2)
	r.set(func(s *voice.Settings) { s.MaxSites = new(2) })
	for range 25 {
		if s := r.step(1); len(s.Rivals) != 5 {
			t.Fatal(r.Failures())
		}
		for _, row := range r.Tick().Rows {
			if used := row.Get(voice.SitesUsed); used > 2 {
				t.Fatalf("%s uses %g sites", row.Algorithm, used)
			}
		}
	}
}

func TestOnlyThePapersRuleOverrunsTheBudget(t *testing.T) {
	for _, keeps := range []bool{true, false} {
		s := paperSettings("optimised", "best-sites")
		s.PeriodSeconds = 100
		if !keeps {
			underThePapersRule(&s)
		}
		r := startOn(t, paperWorld(t, 1, 5), voice.Catalog(), s)
		r.step(warmupTicks)
		over := 0.0
		for range 100 {
			if now := r.step(1); now.Rivals[0].Uploads > now.Budget {
				over++
			}
		}
		row := r.Summary().Row("optimised")
		if got := row.Get(voice.OverBudget); got != over/100 || keeps != (got == 0) || keeps != (row.Breach() == "") || keeps != (row.Get(voice.Handovers) > 0) {
			t.Errorf("keep_budget %v: over budget in %g ticks; %v", keeps, over, row)
		}
		if keeps && r.Summary().Row("best-sites").Breach() != "" {
			t.Error("best-sites was over budget")
		}
	}
}

func TestTheAdviserCountsOnTheRepairs(t *testing.T) {
	study, err := voice.NewStudy(t.Context(), paperSettings("optimised"), voice.Catalog(), paperWorld(t, 1, 5))
	must(t, err)
	budget := study.Problem().Budget
	c, err := study.At(t.Context(), 100)
	must(t, err)
	if uploads := c.Rivals[0].Stale.Uploads; uploads > budget {
		t.Errorf("%d uploads after 100 s, for a budget of %d", uploads, budget)
	}
}

func TestTheSitesAdvisedAreThoseThatTryingEverySubsetFinds(t *testing.T) {
	const seeds = 3
	crowd := func(seed int) *world.World { return newWorld(t, uint64(seed+1), world.Open(120), 60, 0) }
	s := paperSettings("unconstrained")
	s.Tolerance = 0
	inSixCities(&s)
	for seed := range seeds {
		s.Network.SiteNames = regions
		advice, err := voice.Advise(t.Context(), s, voice.Catalog(), []*world.World{crowd(seed)}, func(voice.Trial) {})
		if err != nil || len(advice.Sites) != len(regions) {
			t.Fatal(advice, err)
		}
		for i, choice := range advice.Sites {
			var best []string
			leastMs := math.Inf(1)
			for _, subset := range combin.Combinations(len(regions), choice.Count) {
				s.Network.SiteNames = nil
				for _, region := range subset {
					s.Network.SiteNames = append(s.Network.SiteNames, regions[region])
				}
				if ms := startOn(t, crowd(seed), voice.Catalog(), s).step(1).Rivals[0].DeviationMs; ms < leastMs {
					best, leastMs = s.Network.SiteNames, ms
				}
			}
			if !slices.Equal(choice.Sites, best) || math.Abs(choice.DeviationMs-leastMs) > 1e-6 || !choice.Exhaustive || !slices.Contains(cities, choice.WorstPlace) {
				t.Errorf("seed %d: %+v, but %v give %g ms", seed+1, choice, best, leastMs)
			}
			if i > 0 && choice.SavedMs != advice.Sites[i-1].DeviationMs-choice.DeviationMs {
				t.Errorf("seed %d: site %d saves %g ms", seed+1, choice.Count, choice.SavedMs)
			}
		}
	}
}

func TestEveryColumnOfATableOfPlacesIsASiteAndHoldsNoPlayer(t *testing.T) {
	const columns = voice.UsualSites + 5
	header, rows := "city", []string{"Oslo", "Lima"}
	for column := range columns {
		header += fmt.Sprintf(",region-%d", column)
		rows[0] += fmt.Sprintf(",%d", 300-10*column)
		rows[1] += fmt.Sprintf(",%d", 400-10*column)
	}
	path := filepath.Join(t.TempDir(), "pings.csv")
	must(t, os.WriteFile(path, []byte(header+"\n"+strings.Join(rows, "\n")), 0o600))
	r := start(t, voice.Catalog(), func(s *voice.Settings) {
		s.UploadCut = nil
		s.Network.Matrix, s.Network.Players = path, []float64{45, 15}
	})
	s, a := r.step(1), r.Answer("optimised")
	if len(s.Topology.Sites) != columns || a.Sites[0].Name != "region-24" || !slices.Equal(playersOf(a), []int{45, 15}) || a.Places[1].Name != "Lima" {
		t.Errorf("%d sites, and %+v", len(s.Topology.Sites), a)
	}
}
