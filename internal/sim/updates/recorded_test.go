package updates_test

import (
	"encoding/csv"
	"math"
	"os"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
)

// heldP99 works out from the round's file how far a living player is from where it was at the last whole second.
func heldP99(t *testing.T, path string) float64 {
	const samplesPerSecond, framesPerSample = 8, 10
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	tracks := map[string][]r2.Vec{}
	for _, row := range rows[1:] { // id, time_s, x, y, z, yaw, team, alive
		x, _ := strconv.ParseFloat(row[2], 64)
		y, _ := strconv.ParseFloat(row[3], 64)
		if row[7] == "1" {
			tracks[row[0]] = append(tracks[row[0]], r2.Vec{X: x, Y: y})
		}
	}
	var errors []float64
	for _, track := range tracks {
		for i := range len(track) - 1 {
			for frame := range framesPerSample {
				share := (float64(frame) + 0.5) / framesPerSample
				truth := r2.Add(track[i], r2.Scale(share, r2.Sub(track[i+1], track[i])))
				errors = append(errors, r2.Norm(r2.Sub(truth, track[i-i%samplesPerSecond])))
			}
		}
	}
	slices.Sort(errors)
	return errors[len(errors)*99/100]
}

func TestARoundHeldAtOneUpdateASecondMatchesADirectCalculation(t *testing.T) {
	path := fixture.Path(t, "games/cs2-round-01.csv")
	want := heldP99(t, path)
	for _, oneASecond := range []scenario.Change{scenario.Set("updates.send_rate", 1), scenario.Set("tick_seconds", 1)} {
		row := complete(t, path, oneASecond, rivals("rr"), scenario.Set("updates.per_tick", 100)).Row("rr")
		got := row.Get(updates.DrawnP99Error)
		t.Logf("%s: the drawn p99 is %.3f, and directly %.3f", oneASecond.Key, got, want)
		if !(math.Abs(got/want-1) <= 0.05) {
			t.Fail()
		}
	}
}
