package cli_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/throngsim/throng/app/internal/cli"
	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/voice"
)

// onFewVoices runs a command on a small version of the paper's world.
func onFewVoices(t *testing.T, command string, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, messages strings.Builder
	small := strings.Fields("asc-15 --ticks 1 --set crowd.0.count=40 --set plan.scale=0.1 --set voice.network.sites=8 --set voice.upload_cut=0.3")
	status = cli.Main(t.Context(), scenario.Builtin(), append(append([]string{command}, small...), args...), &out, &messages)
	return status, out.String(), messages.String()
}

func TestLPHoldsTheProblemOfTheFirstTick(t *testing.T) {
	cbc, file := fixture.Program(t, "cbc"), filepath.Join(t.TempDir(), "voice.lp")
	if status, _, stderr := onFewVoices(t, "lp", "-o", file); status != cli.Done {
		t.Fatal(stderr)
	}
	log, err := exec.CommandContext(t.Context(), cbc, file, "solve").Output()
	found := regexp.MustCompile(`Objective value:\s+(\S+)`).FindSubmatch(log)
	if err != nil || found == nil {
		t.Fatalf("%v: %s", err, log)
	}
	optimumMs, _ := strconv.ParseFloat(string(found[1]), 64)

	var run struct {
		Voice struct {
			BoundMs    float64 `json:"lower_bound_ms"`
			Algorithms map[string]struct {
				DeviationMs float64 `json:"deviation_ms"`
			}
		}
	}
	_, stdout, stderr := onFewVoices(t, "run", "--json")
	if err := json.Unmarshal([]byte(stdout), &run); err != nil {
		t.Fatal(err, stderr)
	}
	if boundMs, oursMs := run.Voice.BoundMs, run.Voice.Algorithms["optimised"].DeviationMs; boundMs > optimumMs+1e-3 || oursMs < optimumMs-1e-3 || oursMs > 1.01*optimumMs {
		t.Errorf("bound %g, CBC %g, optimised %g", boundMs, optimumMs, oursMs)
	}
}

func TestVoiceCommandsExplainBadInput(t *testing.T) {
	dir := t.TempDir()
	output, ragged := filepath.Join(dir, "voice.lp"), filepath.Join(dir, "pings.csv")
	if err := os.WriteFile(ragged, []byte("0,1,2\n1,0\n2,1,0\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for setting, want := range map[string]string{
		"voice.upload_cut=0.95":          "smallest budget that works is",
		"voice.network.matrix=" + ragged: "pings.csv: line 2 has 2 delays",
		"voice=none":                     "no [voice] section",
	} {
		for _, args := range [][]string{{"lp", "-o", output}, {"advise"}} {
			status, _, stderr := onFewVoices(t, args[0], append(args[1:], "--set", setting)...)
			if _, err := os.Stat(output); status != cli.BadInput || !strings.Contains(stderr, want) || err == nil {
				t.Errorf("%s with %s: status %d, %q", args[0], setting, status, stderr)
			}
		}
	}
}

func TestAdviseAsJSON(t *testing.T) {
	_, stdout, stderr := onFewVoices(t, "advise", "--json", "--seeds", "2", "--set", "voice.tolerance=0.05")
	var advice voice.Advice
	if err := json.Unmarshal([]byte(stdout), &advice); err != nil {
		t.Fatal(err, stderr)
	}
	if n := len(advice.Trials); n < 2 || advice.Limit == "none" || advice.PeriodSeconds != advice.Trials[n-2].PeriodSeconds {
		t.Errorf("got %+v", advice)
	}
}

func TestAdviseRefusesACrowdInWhichNobodyHearsAnybody(t *testing.T) {
	for setting, want := range map[string]string{
		"voice.voices=0":    "voice.voices: with 0 voices",
		"voice.voices=1":    "voice.voices: with 1 voice ",
		"crowd.0.count=0":   "the crowd has 0 avatars",
		"crowd.0.count=1":   "the crowd has 1 avatar ",
		"voice.range=0.001": "voice.range: none of the 40 voices hears another",
	} {
		status, stdout, stderr := onFewVoices(t, "advise", "--set", setting)
		if status != cli.BadInput || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, %q, %q", setting, status, stdout, stderr)
		}
	}
}

func TestRunNamesTheSitesAndWhoeverBrokeTheBudget(t *testing.T) {
	inCities := strings.Fields("--set voice.network.model=cities --set voice.network.site_names=London,Tokyo --set voice.network.place_names=Paris,Seoul " +
		"--set voice.network.players=30,10 --set voice.site_price=100 --set voice.algorithms=unconstrained,central")
	_, table, stderr := onFewVoices(t, "run", inCities...)
	for _, want := range []string{"* 1.00×", "unconstrained was over budget", "London (40)", "cost", "Seoul"} {
		if !strings.Contains(table, want) || strings.Contains(table, "central was") {
			t.Errorf("no %q in:\n%s%s", want, table, stderr)
		}
	}
	var run struct {
		Voice struct {
			Algorithms map[string]struct {
				OverBudget float64 `json:"over_budget_share"`
				Cost       float64
				Sites      map[string]int
				Places     map[string]map[string]float64
			}
		}
	}
	_, stdout, stderr := onFewVoices(t, "run", append(inCities, "--json")...)
	if err := json.Unmarshal([]byte(stdout), &run); err != nil {
		t.Fatal(err, stderr)
	}
	central := run.Voice.Algorithms["central"]
	paris, seoul := central.Places["Paris"], central.Places["Seoul"]
	if central.Cost != 100 || central.Sites["London"] != 40 || run.Voice.Algorithms["unconstrained"].OverBudget != 1 ||
		paris["players"] != 30 || paris["mean_delay_ms"] >= seoul["mean_delay_ms"] || seoul["p95_delay_ms"] < seoul["mean_delay_ms"] {
		t.Errorf("got %+v", run)
	}
}
