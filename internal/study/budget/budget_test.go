package budget

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/servers"
	"github.com/throngsim/throng/internal/sim/updates"
)

const small = `warmup_ticks = 30
ticks = 60
tick_seconds = 0.1
[[crowd]]
count = 150
speed = [0.5, 8]
[updates]
algorithms = ["rr", "wheel", "largest-error"]
`

func parse(tb testing.TB, text string) *scenario.Scenario {
	tb.Helper()
	s, err := scenario.Parse(scenario.Builtin(), "small", "", text)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func goal(p99Error float64) Goal { return Goal{P99Error: p99Error, MaxLagMs: UsualMaxLagMs} }

func find(t *testing.T, text string, g Goal) *Result {
	t.Helper()
	r, err := Find(t.Context(), parse(t, text), g, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// repeat runs a scenario with some KEY=VALUE, as 'throng run' would.
func repeat(t *testing.T, s *scenario.Scenario, set []string) *sim.Run {
	t.Helper()
	var changes []scenario.Change
	for _, p := range set {
		key, value, _ := strings.Cut(p, "=")
		changes = append(changes, scenario.Change{Key: key, Value: param.Text(value)})
	}
	s, err := s.With(changes...)
	if err != nil {
		t.Fatal(err)
	}
	run, err := sim.Complete(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func checkAnswersRepeat(t *testing.T, s *scenario.Scenario, r *Result) {
	t.Helper()
	for _, n := range r.Needs {
		row := repeat(t, s, n.Set).Updates.Summary().Row(n.Name)
		if p99 := row.Get(updates.DrawnP99Error); !n.Met || p99 != n.Best.P99Error || p99 > r.P99Error || row.Get(updates.Lag) > r.MaxLagMs {
			t.Errorf("%s: the answer is %+v, and %v gives %v at %v ms", n.Name, n.Best, n.Set, p99, row.Get(updates.Lag))
		}
	}
}

func TestNoRateOrDisplayNeedsClearlyLess(t *testing.T) {
	const text = `ticks = 300
tick_seconds = 0.05
warmup_ticks = 20
[[crowd]]
count = 12
pattern = "player"
speed = [5, 6]
[updates]
algorithms = ["rr", "max-weight"]
link.latency_ms = 40
`
	s, found := parse(t, text), find(t, text, goal(0.5))
	checkAnswersRepeat(t, s, found)
	for _, n := range found.Needs {
		for ticks := 1.0; ticks <= 10; ticks++ {
			for _, mode := range []string{updates.Hold, updates.Extrapolate, updates.Interpolate} {
				set := []string{
					pair(bandwidthKey, 0.9*n.Best.KbitPerSecond), pair(rateKey, 20/ticks), pair(modeKey, mode), pair(delayKey, 110), pair(looksKey, 100),
				}
				if p99 := repeat(t, s, set).Updates.Summary().Row(n.Name).Get(updates.DrawnP99Error); p99 <= 0.5 {
					t.Errorf("%s: the answer is %v, but %v gives %v", n.Name, n.Set, set, p99)
				}
			}
		}
	}
}

func TestAnswersForARecordedRoundRepeat(t *testing.T) {
	s, err := scenario.Open(scenario.Builtin(), fixture.Path(t, "games/cs2-round-01.csv"), scenario.Set("updates.algorithms", "rr,wheel"))
	if err != nil {
		t.Fatal(err)
	}
	r, err := Find(t.Context(), s, goal(0.3), nil)
	if err != nil {
		t.Fatal(err)
	}
	checkAnswersRepeat(t, s, r)
}

func TestLooksAreRationedOnlyIfTheUserDoes(t *testing.T) {
	const zone = `warmup_ticks = 30
ticks = 40
tick_seconds = 0.1
[plan]
source = "office"
[[crowd]]
count = 600
speed = [1, 2]
[updates]
algorithms = ["rr"]
culling = true
`
	free := find(t, zone, goal(0.5)).Needs[0]
	if !free.Met || free.Best.UsedKbitPerSecond < 0.9*free.Best.KbitPerSecond {
		t.Errorf("with any number of looks: %+v", free.Best)
	}
	if n := find(t, zone+"examine_per_tick = 5", goal(0.5)).Needs[0]; n.Met || !slices.Equal(n.Blame, []Cause{Looks}) {
		t.Errorf("with five looks: %+v, and the blame is with %v", n.Best, n.Blame)
	}
}

func TestWhatTheUserInsistsOnIsKept(t *testing.T) {
	g := goal(3)
	g.Insisted = []string{"Updates.Send_Rate", modeKey}
	for _, n := range find(t, small+"send_rate = 5\ndisplay.mode = 'hold'", g).Needs {
		if !n.Met || n.SendRate != 5 || n.Display != updates.Hold {
			t.Errorf("got %v", n.Set)
		}
	}
}

func TestThePageStandsAloneAndKeepsTextAsText(t *testing.T) {
	r := find(t, small, goal(3))
	r.Scenario = "<b>it's"
	var page strings.Builder
	if err := r.WritePage(&page, []string{"throng", "run", "a b;.toml"}, ""); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"<svg", "&lt;b&gt;", "run &#39;a b;.toml&#39; --set " + r.Needs[0].Set[0], "The link has no latency"} {
		if !strings.Contains(page.String(), want) || strings.Contains(page.String(), "<b>") || strings.Contains(page.String(), "src=") {
			t.Errorf("the page lacks %s, or has what it should not", want)
		}
	}
}

func TestFindsTheExactCrossingOfAnyFallingCurve(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		const top = 900
		errorAt, roughness := make([]float64, top+1), 1+30*random.Float64()
		for r := random.IntN(top + 1); r > 0; r-- { // flat stretches and cliffs, ending at 0
			errorAt[r-1] = errorAt[r] + (errorAt[r]+0.01)*math.Pow(random.Float64(), roughness)/2
		}
		target, want := errorAt[random.IntN(top)], rung(0)
		for errorAt[want] > target {
			want++
		}
		c := curve{at: map[rung]Point{}}
		for r, more := rung(top), true; more; r, more = c.next(target) {
			if _, again := c.at[r]; again || len(c.at) > 40 {
				t.Fatalf("rung %d is trial %d", r, len(c.at)+1)
			}
			c.at[r] = Point{P99Error: errorAt[r]}
		}
		if _, got := c.bracket(target); got != want {
			t.Fatalf("got rung %d, want %d", got, want)
		}
	}
}

func TestSaysWhatIsToBlameWhenNoBudgetWillDo(t *testing.T) {
	const players = `ticks = 200
tick_seconds = %v
[[crowd]]
count = 10
pattern = "player"
speed = [5, 6]
[updates]
algorithms = ["rr"]
%s`
	for _, c := range []struct {
		tickSeconds float64
		link        string
		want        []Cause
	}{
		{0.05, "link = {latency_ms = 200, precision = 0.001}", []Cause{Latency}},
		{0.05, "link = {latency_ms = 20, jitter_ms = 900, loss = 0.001}", []Cause{Latency}},
		{0.05, "link = {latency_ms = 1, loss = 0.6, burst = 10}", []Cause{Loss}},
		{0.05, "link = {loss = 0.001, precision = 1}", []Cause{Rounding}},
		{0.05, "link = {latency_ms = 1, loss = 0.6, precision = 1}", []Cause{Loss, Rounding}},
		{1, "link.loss = 0.001", []Cause{Sampling}},
	} {
		r := find(t, fmt.Sprintf(players, c.tickSeconds, c.link), goal(0.1))
		var table, text strings.Builder
		var doc struct {
			Algorithms map[string]struct {
				Met   bool
				Kbit  *float64 `json:"kbit_per_second"`
				Blame []Cause
			}
		}
		if err := errors.Join(r.WriteTable(&table, nil), r.WriteJSON(&text), json.Unmarshal([]byte(text.String()), &doc)); err != nil {
			t.Fatal(err)
		}
		if rr := doc.Algorithms["rr"]; rr.Met || rr.Kbit != nil || !slices.Equal(rr.Blame, c.want) || !strings.Contains(table.String(), "with "+string(c.want[0])) {
			t.Errorf("%s: got %+v, want the blame on %v\n%s", c.link, rr, c.want, &table)
		}
	}
}

func TestTargetsAtTheExtremes(t *testing.T) {
	for _, n := range find(t, small, goal(1e9)).Needs {
		if !n.Met || n.Best.KbitPerSecond != 0 {
			t.Errorf("%s needs %+v for a target that cannot be missed", n.Name, n.Best)
		}
	}
	// The answer is for a crowd that has grown tenfold, whatever events do to the link.
	grown := small + "[[event]]\ntick = 1\ncrowd.0.count = 1500\nupdates.link.kbit_per_second = 1"
	grown = strings.Replace(grown, `"rr", "wheel", `, "", 1)
	checkAnswersRepeat(t, parse(t, grown), find(t, grown, goal(2)))
	for _, target := range []float64{-1, math.NaN(), math.Inf(1)} {
		if _, err := Find(t.Context(), parse(t, small), goal(target), nil); !errors.As(err, new(InputError)) {
			t.Errorf("%v: %v", target, err)
		}
	}
	if _, err := Find(t.Context(), parse(t, "[[crowd]]\n[servers]"), goal(1), nil); !errors.As(err, new(InputError)) {
		t.Errorf("with no [updates]: %v", err)
	}
}

func TestTheResultDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := find(t, small, goal(2))
	runtime.GOMAXPROCS(4)
	if four := find(t, small, goal(2)); fmt.Sprint(one) != fmt.Sprint(four) {
		t.Errorf("%+v\n%+v", one, four)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Find(ctx, parse(t, small), goal(2), func(*Result) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkFindOnTheDefaultScenario(b *testing.B) {
	s, err := scenario.Open(scenario.Builtin(), scenario.Default)
	for err == nil && b.Loop() {
		_, err = Find(b.Context(), s, goal(1), nil)
	}
	if err != nil {
		b.Fatal(err)
	}
}

func BenchmarkFindOnARecordedRound(b *testing.B) {
	s, err := scenario.Open(scenario.Builtin(), fixture.Path(b, "games/cs2-round-01.csv"))
	for err == nil && b.Loop() {
		_, err = Find(b.Context(), s, goal(0.3), nil)
	}
	if err != nil {
		b.Fatal(err)
	}
}

func TestTheFewestServersNeverSaturateAndOneFewerDo(t *testing.T) {
	const zone = `ticks = 60
tick_seconds = 0.5
[plan]
source = "office"
[[crowd]]
count = 300
speed = [1, 2]
[updates]
algorithms = ["rr"]
[servers]
algorithms = ["fgalb", "lean"]
count = 2
capacity = 1e9
[[event]]
tick = 5
servers.count = 40
`
	g := goal(1e9)
	g.PlayersPerServer = 70
	s, r := parse(t, zone), find(t, zone, g)
	if len(r.Fleets) != 2 {
		t.Fatalf("got %+v", r.Fleets)
	}
	for _, f := range r.Fleets {
		if f.Servers < 5 {
			t.Fatalf("%s holds 300 players on %d servers of 70", f.Name, f.Servers)
		}
		for count := f.Servers; count > f.Servers-3; count-- {
			run := repeat(t, s, append(slices.Clone(f.Set), pair("servers.count", count)))
			if at := run.Servers.Summary().Row(f.Name).Get(servers.SaturatedTick); math.IsNaN(at) != (count == f.Servers) {
				t.Errorf("%s needs %d servers, and with %d saturates at %v", f.Name, f.Servers, count, at)
			}
		}
	}
}
