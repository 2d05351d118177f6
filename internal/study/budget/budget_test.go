package budget

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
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

func find(t *testing.T, text string, target float64) *Result {
	t.Helper()
	r, err := Find(t.Context(), parse(t, text), target, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAgreesWithAPlainScan(t *testing.T) {
	const target = 3
	found, least := find(t, small, target), map[string]float64{}
	scanned := 0
	for r := rungFor(5); len(least) < len(found.Needs); r, scanned = r+1, scanned+1 {
		s, _ := parse(t, small).With(scenario.Set(Key, r.kbit()))
		run, err := sim.Complete(t.Context(), s)
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range run.Summary()[sim.Updates].Rows {
			if least[row.Algorithm] == 0 && row.Get(updates.P99Error) <= target {
				least[row.Algorithm] = r.kbit()
			}
		}
	}
	for _, n := range found.Needs {
		t.Logf("%s: %v kbit/s in %d runs; the scan found %v in %d", n.Name, n.Best.KbitPerSecond, found.Runs, least[n.Name], scanned)
		// The error does not fall quite steadily, so a scan may meet the target by luck a little sooner.
		if ratio := n.Best.KbitPerSecond / least[n.Name]; !n.Met || n.Best.P99Error > target || ratio < 1 || ratio > 1.05 {
			t.Errorf("%s: found %+v, but the scan found %v", n.Name, n.Best, least[n.Name])
		}
	}
}

func TestFindsTheExactCrossingOfAnyFallingCurve(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		const ample = 900
		errorAt, roughness := make([]float64, ample+1), 1+30*random.Float64()
		for r := random.IntN(ample + 1); r > 0; r-- { // flat stretches and cliffs, ending at 0
			errorAt[r-1] = errorAt[r] + (errorAt[r]+0.01)*math.Pow(random.Float64(), roughness)/2
		}
		target, want := errorAt[random.IntN(ample)], rung(0)
		for errorAt[want] > target {
			want++
		}
		c := curve{at: map[rung]Point{}}
		for r, more := rung(600), true; more; r, more = c.next(target, ample) {
			if _, again := c.at[r]; again || len(c.at) > 40 {
				t.Fatalf("rung %d is trial %d", r, len(c.at)+1)
			}
			c.at[r] = Point{P99Error: errorAt[r]}
		}
		if _, got, met := c.bracket(target); !met || got != want {
			t.Fatalf("got rung %d, want %d", got, want)
		}
	}
}

func TestSaysWhenNoBudgetCanMeetTheTarget(t *testing.T) {
	r := find(t, small+"link.latency_ms = 500", 1)
	var table, text strings.Builder
	var doc struct {
		Algorithms map[string]map[string]any
	}
	if err := errors.Join(r.WriteTable(&table), r.WriteJSON(&text), json.Unmarshal([]byte(text.String()), &doc)); err != nil {
		t.Fatal(err)
	}
	if rr := doc.Algorithms["rr"]; rr["met"] != false || rr["kbit_per_second"] != nil {
		t.Errorf("got %v", rr)
	}
	// Half a second behind, the fastest of the crowd are nearly 4 m out.
	if best := r.Needs[0].Best.P99Error; best < 3.5 || best > 4.1 || !strings.Contains(table.String(), "No budget can meet") || !strings.Contains(table.String(), "latency_ms") {
		t.Error(&table)
	}
}

func TestTargetsAtTheExtremes(t *testing.T) {
	for _, n := range find(t, small, 1e9).Needs {
		if !n.Met || n.Best.KbitPerSecond != 0 {
			t.Errorf("%s needs %+v for a target that cannot be missed", n.Name, n.Best)
		}
	}
	// No error at all takes an update for 99% of a crowd that has grown tenfold, whatever events do to the link.
	grown := small + "[[event]]\ntick = 1\ncrowd.0.count = 1500\nupdates.link.kbit_per_second = 1"
	if n := find(t, grown, 0).Needs[2]; !n.Met || n.Best.SentPerTick < 0.98*1500 {
		t.Errorf("got %+v", n.Best)
	}
	for _, target := range []float64{-1, math.NaN(), math.Inf(1)} {
		if _, err := Find(t.Context(), parse(t, small), target, nil); !errors.As(err, new(InputError)) {
			t.Errorf("%v: %v", target, err)
		}
	}
	if _, err := Find(t.Context(), parse(t, "[[crowd]]\n[servers]"), 1, nil); !errors.As(err, new(InputError)) {
		t.Errorf("with no [updates]: %v", err)
	}
}

func TestTheResultDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := find(t, small, 2)
	runtime.GOMAXPROCS(4)
	if four := find(t, small, 2); !reflect.DeepEqual(one, four) {
		t.Errorf("%+v\n%+v", one, four)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Find(ctx, parse(t, small), 2, func(*Result) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkFindOnTheDefaultScenario(b *testing.B) {
	s, err := scenario.Open(scenario.Builtin(), scenario.Default)
	for err == nil && b.Loop() {
		_, err = Find(b.Context(), s, 1, nil)
	}
	if err != nil {
		b.Fatal(err)
	}
}
