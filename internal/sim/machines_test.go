package sim

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/servers"
)

// zone returns the file of 2,000 players who rush some spots, with no capacity given.
func zone(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "zone.toml")
	text := "tick_seconds = 2\nticks = 60\n[plan]\nsource = 'open'\n[[crowd]]\ncount = 2000\nspeed = [1, 3]\npattern = 'hpa'\n" +
		"[servers]\ncount = 4\nalgorithms = ['fgalb']\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func serversSummary(t *testing.T, name, settings string) *figures.Report {
	return complete(t, open(t, name, strings.Fields(settings)...)).Summary()[Servers]
}

func TestDoublingTheServersPutsOffSaturation(t *testing.T) {
	path, last := zone(t), 0.0
	for _, count := range []string{"2", "4", "8"} {
		summary := serversSummary(t, path, "servers.count="+count)
		tick, players := summary.Row("fgalb").Get(servers.SaturatedTick), summary.Shared.Get(servers.PlayersPerServer)
		if !(tick > last) || math.Abs(players-1000) > 5 {
			t.Errorf("%s servers of %.0f players saturate at tick %v, and half as many at %v", count, players, tick, last)
		}
		last = tick
	}
}

func TestTheLatestWayOfSizingAServerWins(t *testing.T) {
	path := zone(t)
	for settings, want := range map[string]float64{
		"crowd.0.count=500": 1000,
		"servers.sizes=3,3": 1000,
		"servers.players_per_server=300 servers.count=7":          300,
		"servers.capacity=5 servers.players_per_server=300":       300,
		"servers.players_per_server=300 servers.starting_load=2":  250,
		"servers.count=8 servers.starting_load=1":                 250,
		"servers.starting_load=1 servers.count=8":                 500,
		"crowd.0.count=1 servers.count=9 servers.starting_load=1": servers.FewestPlayers,
	} {
		if got := serversSummary(t, path, settings+" ticks=1").Shared.Get(servers.PlayersPerServer); !(math.Abs(got/want-1) < 0.01) {
			t.Errorf("%s: a server holds %v players, want %v", settings, got, want)
		}
	}
	if s := open(t, "office"); s.Servers.PlayersPerServer == nil {
		t.Error("a new scenario does not say what a server holds")
	}
}

func TestMovesAfterTheLimitAndTheTruePeakAreReported(t *testing.T) {
	r, sums, peaks := start(t, open(t, filepath.Join("testdata", "moves-after-limit.toml"))), map[string]float64{}, map[string]float64{}
	err := r.RunTo(t.Context(), r.LastTick(), func() error {
		for _, row := range r.Latest()[Servers].Rows {
			sums[row.Algorithm] += row.Get(servers.Moved)
			peaks[row.Algorithm] = max(peaks[row.Algorithm], row.Get(servers.PeakCPU))
		}
		return nil
	})
	if err != nil || sums["fgalb"] != 85 || sums["lean"] == 0 {
		t.Fatal(sums, err)
	}
	for _, row := range r.Summary()[Servers].Rows {
		if first := row.Figures[0]; first.Column != servers.MovedTotal || first.Value != sums[row.Algorithm] || row.Get(servers.MaxCPU) != peaks[row.Algorithm] {
			t.Errorf("%s: %s is %v of %v moves, and the peak %v of %v", row.Algorithm, first.Key, first.Value, sums[row.Algorithm], row.Get(servers.MaxCPU), peaks[row.Algorithm])
		}
	}
}
