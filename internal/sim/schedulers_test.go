package sim

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
)

// BenchmarkEveryMovement prints the table of docs/schedulers.md: each scheduler's drawn error as a
// multiple of round-robin's, over five seeds that nothing was tuned on.
func BenchmarkEveryMovement(b *testing.B) {
	const (
		match = "updates.link.kbit_per_second=none updates.per_tick=1 updates.clients=8 ticks=2000"
		paper = "updates.display.mode=hold updates.display.frames_per_second=5 warmup_ticks=100 ticks=60"
	)
	cs2 := fixture.Path(b, "games/cs2-round-01.csv")
	movements := [][3]string{
		{"CS2", cs2, ""},
		{"CS2, 10% lost", cs2, "updates.link.loss=0.1"},
		{"CS2, reckoned", cs2, "updates.dead_reckoning=true updates.threshold=0.1 updates.display.mode=extrapolate"},
		{"Bots", fixture.Path(b, "games/openarena-24.csv"), "trace.scale=0.0254"},
		{"`match`", "match", match},
		{"`match`, by angle", "match", match + " updates.metric=angular updates.interest.field_of_view=90"},
		{"`match`, on its link", "match", "ticks=1000"},
		{"`match`, at 10 kbit/s", "match", "ticks=1000 updates.link.kbit_per_second=10"},
		{"Stop and go", filepath.Join("testdata", "stop-and-go.csv"), ""},
		{"Pedestrians", fixture.Path(b, "trajectories/uo-050-180-180.txt"), "trace.frames_per_second=16 trace.scale=0.01"},
		{"Edge of view", filepath.Join("testdata", "view-edge.toml"), ""},
		{"`prr-1`", "prr-1", paper},
		{"`prr-4`", "prr-4", paper},
		{"`prr-5`", "prr-5", paper + " updates.display.mode=extrapolate"},
	}
	var names []string
	for _, info := range Updates.Algorithms(scenario.Builtin()) {
		names = append(names, info.Name)
	}
	heading, rows := "| Scheduler |", make([]string, len(names))
	for _, m := range movements {
		sums := make([]float64, len(names))
		for seed := 101; seed <= 105; seed++ {
			s := open(b, m[1], append(strings.Fields(m[2]), "updates.algorithms="+strings.Join(names, ","), fmt.Sprint("seed=", seed))...)
			for i, row := range complete(b, s).Summary()[Updates].Rows {
				sums[i] += row.Get(updates.DrawnError)
			}
		}
		heading += " " + m[0] + " |"
		for i, sum := range sums {
			rows[i] += fmt.Sprintf(" %.2f |", sum/sums[0])
		}
	}
	fmt.Println(heading)
	for i, row := range rows {
		fmt.Printf("| `%s` |%s\n", names[i], row)
	}
}
