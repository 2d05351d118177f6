package paper

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
)

func changes(pairs ...string) (all []scenario.Change) {
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		all = append(all, scenario.Change{Key: key, Value: param.Text(value)})
	}
	return all
}

func TestEveryOptionChangesAPresetOrAMeasurement(t *testing.T) {
	measurements := []string{"loads", "shift", "figure-9"}
	for _, p := range publishedPapers() {
		texts := func(r reading) (all []string) {
			for _, preset := range p.Presets {
				s, err := openPreset(preset, r.changesTo(preset)...)
				must(t, err)
				all = append(all, s.Text(""))
			}
			return all
		}
		usual := texts(presetsReading(p.Choices))
		for i, c := range p.Choices {
			for option := 1; option < len(c.Options); option++ {
				r := presetsReading(p.Choices)
				r.picked[i] = option
				if c.Options[0].Set != nil || slices.Equal(texts(r), usual) != slices.Contains(measurements, c.ID) {
					t.Errorf("%s: %s=%s", p.Name, c.ID, c.Options[option].Name)
				}
			}
		}
	}
}

func TestHalfTheClaimsChooseAndAreMarkedFitted(t *testing.T) {
	for _, p := range publishedPapers() {
		choosing := slices.DeleteFunc(slices.Clone(p.Claims), func(c *Claim) bool { return !c.Chooses })
		if len(choosing) == 0 || 2*len(choosing) > len(p.Claims) || slices.ContainsFunc(choosing, func(c *Claim) bool { return c.Fitted == "" }) {
			t.Errorf("%s: %d of %d claims choose, or one of them is not fitted", p.Name, len(choosing), len(p.Claims))
		}
	}
}

func TestAChangeReachesOnlyThePapersThatItConcerns(t *testing.T) {
	readings, err := readingsFor(publishedPapers(), changes("voice.network.sites=7", "ticks=3", "reading.Speeds=ANY"))
	must(t, err)
	for i, want := range [][]string{{"crowd.0.whole_speeds", "ticks"}, {"ticks"}, {"voice.network.sites", "ticks"}} {
		var keys []string
		for _, c := range readings[i].changesTo(publishedPapers()[i].Presets[1]) {
			keys = append(keys, c.Key)
		}
		if !slices.Equal(keys, want) {
			t.Errorf("%s is given %v, want %v", Names()[i], keys, want)
		}
	}
	if got := readings[0].changesTo("prr-1"); len(got) != 1 {
		t.Errorf("an option for other presets reached prr-1: %v", got)
	}
}

func TestBadChangesAreRefusedBeforeAnyWork(t *testing.T) {
	for pair, want := range map[string]string{
		"reading.s-max=most":    "choose from closest, reach-budget, within-budget",
		"reading.levels=4":      "no such choice; choose from threshold",
		"servers.count=3":       "has a [servers] section",
		"voice=none":            "do not allow this key",
		"seed=5":                "do not allow this key",
		"voice.network.sites=0": "asc-5: voice.network.sites",
	} {
		if _, err := Prepare([]string{"asc"}, Options{Seeds: 1, Changes: changes(pair)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", pair, err, want)
		}
	}
}

func TestAnOptionChangesWhatIsMeasured(t *testing.T) {
	rerun := func(pairs ...string) *Paper {
		return rerunSmall(t, Options{Seeds: 1, Changes: changes(pairs...)}, "asc").Papers[0]
	}
	usual, other := rerun(), rerun("reading.s-max=within-budget", "reading.shift=pairs")
	if within, past := other.claim("greedy-deviation").Ours.Mean, usual.claim("greedy-deviation").Ours.Mean; !(within > past) {
		t.Errorf("greedy is %g%% above optimised within the budget, and %g%% past it", within, past)
	}
	if pairs, avatars := other.claim("thresholds").Ours.Mean, usual.claim("thresholds").Ours.Mean; !(pairs < avatars) {
		t.Errorf("%g ms by pairs, and %g ms by each avatar's largest", pairs, avatars)
	}
}

func TestTheSearchTriesEachOptionAloneAndInEvenMixtures(t *testing.T) {
	choices := publishedPapers()[sim.Voice].Choices
	picks := readingsToTry(choices)
	for i, c := range choices {
		for option := range c.Options {
			alone := make([]int, len(choices))
			alone[i] = option
			mixed := slices.DeleteFunc(slices.Clone(picks), func(picked []int) bool { return picked[i] != option })
			if !slices.ContainsFunc(picks, func(picked []int) bool { return slices.Equal(picked, alone) }) || len(mixed) < mixedReadings/len(c.Options) {
				t.Errorf("%s=%s is tried %d times, or never alone", c.ID, c.Options[option].Name, len(mixed))
			}
		}
	}
}

func TestAnExplanationNamesTheChoiceThatMatters(t *testing.T) {
	two := []Option{{Name: "a"}, {Name: "b"}}
	p := &Paper{Choices: []Choice{{ID: "first", Options: two}, {ID: "second", Options: two}}}
	for range 4 {
		p.Claims = append(p.Claims, &Claim{Paper: [2]float64{10, 10}, Ours: samples{10}.mean()})
	}
	p.Survey = Survey{
		{[]int{0, 0}, []float64{10, 5, 30, 10}},
		{[]int{0, 1}, []float64{10, 10, 31, 5}},
		{[]int{1, 0}, []float64{10, none, 20, 5}},
		{[]int{1, 1}, []float64{10, 10.5, 21, 10}},
	}
	p.explain()
	for i, want := range []string{"100 %: holds however it is read", "50 %: second=b", "0 %: at best 20.0, helped by first=b", "50 %: no one choice"} {
		if got := p.Claims[i].ShareText() + ": " + p.Claims[i].NeedsText(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// The recorded search goes stale when a preset or an algorithm changes. This repeats its first reading.
func TestTheRecordedSearchIsWhatTheCodeGives(t *testing.T) {
	for _, p := range publishedPapers() {
		recorded, err := recordedSurvey(p)
		must(t, err)
		h := newSearch(p, setup{reading: presetsReading(p.Choices), open: openPreset})
		h.experiments = h.experiments[:1]
		for _, job := range h.experiments[0].jobs() {
			must(t, job(t.Context()))
		}
		for i, got := range h.survey(p)[0].means {
			// Another processor rounds differently, and the balancers' counts of moves feel that.
			if want := recorded[0].means[i]; p.Claims[i].Chooses && !(math.Abs(got-want) <= 0.25*math.Abs(want)+0.5) {
				t.Errorf("%s: %s is %g, but %g was recorded; run throng paper --search, and copy its readings to assets/papers", p.Name, p.Claims[i].ID, got, want)
			}
		}
	}
}

func TestAPresetShowsThePapersNumberBesideItsOwn(t *testing.T) {
	for q, p := range publishedPapers() {
		for _, preset := range p.Presets {
			s, err := openSmall(preset, scenario.Set("ticks", 2))
			must(t, err)
			r, err := sim.Complete(t.Context(), s)
			must(t, err)
			now := r.Snapshot(sim.Focus{Avatar: -1})
			claims := Live(now, sim.Question(q))
			if len(claims) == 0 || Live(now, (sim.Question(q)+1)%sim.Questions) != nil {
				t.Fatalf("%s shows %v", preset, claims)
			}
			if errorOf := func(name string) float64 { return now.Summary[q].Row(name).Get(updates.OverallError) }; preset == "prr-1" {
				want := LiveClaim{claims[0].Label, claims[0].Help, "Fig. 5", "72 %", fmt.Sprintf("%.0f %%", 100*(errorOf("rr")/errorOf("prr")-1))}
				if claims[0] != want {
					t.Errorf("got %v, want %v", claims[0], want)
				}
			}
			now.Scenario.Path = preset
			if Live(now, sim.Question(q)) != nil {
				t.Errorf("a user's file called %s is taken for the preset", preset)
			}
		}
	}
}
