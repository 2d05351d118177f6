package sim

import (
	"flag"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/updates"
)

var randomScenarios = flag.Int("scenarios", 20, "how many random scenarios the wheel is set against round-robin in")

// againstRR returns the wheel's overall and 99th-percentile errors as multiples of round-robin's,
// summed over some seeds that it was not tuned on.
func againstRR(t *testing.T, seeds int, name string, settings ...string) (overall, p99 float64) {
	t.Helper()
	var sums [2][2]float64
	for seed := range seeds {
		s := open(t, name, append(settings, "updates.algorithms=rr,wheel", "updates.display.mode=off", fmt.Sprint("seed=", 101+seed))...)
		for i, row := range complete(t, s).Summary()[Updates].Rows {
			sums[i][0] += row.Get(updates.OverallError)
			sums[i][1] += row.Get(updates.P99Error)
		}
	}
	if sums[0][0] == 0 && sums[1][0] == 0 {
		return 1, 1
	}
	return sums[1][0] / sums[0][0], sums[1][1] / sums[0][1]
}

func TestTheWheelBeatsRoundRobinOnPlayers(t *testing.T) {
	const sameP99 = 1.01 // percentiles are good to 1%
	overall, p99 := againstRR(t, 5, "match", "updates.link.kbit_per_second=none", "updates.per_tick=1", "updates.clients=4", "ticks=1000")
	if !(overall <= 0.9 && p99 <= sameP99) {
		t.Errorf("match: %.3f of the overall error, and %.3f of the p99", overall, p99)
	}
	for _, c := range []struct {
		file   string
		shared bool
	}{{"games/cs2-round-01.csv", true}, {"games/openarena-24.csv", true}, {"stop-and-go.csv", false}} {
		t.Run(c.file, func(t *testing.T) {
			path := filepath.Join("testdata", c.file)
			if c.shared {
				path = fixture.Path(t, c.file)
			}
			if overall, p99 := againstRR(t, 1, path); !(overall <= 0.9 && p99 <= sameP99) {
				t.Errorf("%.3f of the overall error, and %.3f of the p99", overall, p99)
			}
		})
	}
}

func TestTheWheelIsNoWorseThanRoundRobinWhereThereIsLittleToLearn(t *testing.T) {
	check := func(t *testing.T, name, settings string) {
		t.Helper()
		if overall, _ := againstRR(t, 5, name, strings.Fields(settings)...); !(overall <= 1.02) {
			t.Errorf("%s %s: %.3f of the error", name, settings, overall)
		}
	}
	for _, settings := range []string{"", "updates.dead_reckoning=true updates.threshold=0.1", "updates.link.loss=0.1"} {
		check(t, filepath.Join("testdata", "view-edge.toml"), settings)
		t.Run("recorded", func(t *testing.T) {
			check(t, fixture.Path(t, "trajectories/uo-050-180-180.txt"), settings+" trace.frames_per_second=16 trace.scale=0.01 updates.per_tick=2")
			check(t, fixture.Path(t, "trajectories/n34_cam2.csv"), settings+" trace.frames_per_second=25 updates.per_tick=1")
			check(t, fixture.Path(t, "games/cs2-round-01.csv"), settings)
		})
	}
}

func TestTheWheelIsNoWorseThanRoundRobinInRandomScenarios(t *testing.T) {
	worst := 0.0
	for seed := range uint64(*randomScenarios) {
		plan, settings := randomScenario(rng.New(seed, "a search never used for tuning"))
		overall, _ := againstRR(t, 5, plan, settings...)
		if worst = max(worst, overall); !(overall <= 1.02) {
			t.Errorf("seed %d: %.3f of the error in %s %s", seed, overall, plan, strings.Join(settings, " "))
		}
	}
	t.Logf("the worst is %.3f of round-robin's error", worst)
}

func randomScenario(r rng.Stream) (plan string, settings []string) {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	set := func(format string, values ...any) {
		settings = append(settings, strings.Fields(fmt.Sprintf(format, values...))...)
	}
	set("servers=none voice=none event=none warmup_ticks=30 ticks=250 tick_seconds=%s", pick("0.03", "0.1", "0.5"))
	crowd := 0
	for group := range 3 {
		count, speed := r.IntN(2)*r.IntN(50), math.Pow(10, r.Between(-1, 1))
		if group == 0 {
			count += 6
		}
		crowd += count
		set("crowd.%d.count=%d crowd.%[1]d.speed=%.2[3]g,%.2g", group, count, speed*min(r.Between(0, 2), 1), speed)
		set("crowd.%d.pattern=%s", group, pick("random", "random", "ccp", "hpa"))
	}
	set("updates.per_tick=%d updates.culling=%s", 1+r.IntN(crowd/2)/(1+r.IntN(5)), pick("true", "false"))
	set("updates.link.loss=%s updates.metric=%s", pick("0", "0", "0.05", "0.3"), pick("distance", "distance", "angular"))
	set("updates.dead_reckoning=%s updates.threshold=%s", pick("true", "false"), pick("0.05", "0.5"))
	return pick("office", "town", "conference"), settings
}

func TestAShortLongestWaitMakesTheWheelNoWorseThanRoundRobin(t *testing.T) {
	for wait := 6; wait <= 16; wait++ {
		if overall, _ := againstRR(t, 1, filepath.Join("testdata", "update-gap.toml"), fmt.Sprint("updates.wheel.max_wait_ticks=", wait)); !(overall <= 1.02) {
			t.Errorf("with max_wait_ticks = %d it has %.3f of the error", wait, overall)
		}
	}
}

func TestTheWheelsLongestWaitIsASetting(t *testing.T) {
	for setting, most := range map[string]float64{"auto": 30, "20": 20, "6": 6} {
		s := open(t, filepath.Join("testdata", "update-gap.toml"), "updates.wheel.max_wait_ticks="+setting)
		if wait := complete(t, s).Summary()[Updates].Row("wheel").Get(updates.MaxWait); !(wait < most && wait >= most/2) {
			t.Errorf("with max_wait_ticks = %s an avatar was out of date for %v ticks", setting, wait)
		}
	}
}
