package sched_test

import (
	"math"
	"slices"
	"testing"

	"github.com/throngsim/throng/sched"
)

type place struct{ metres, degrees float64 }

// A scene is entities that are always due, at places given for a reach of 150 m and then scaled.
type scene struct {
	places []place
	scale  float64
}

func (scene) Observe(int) sched.State { return sched.State{Error: 1, EPU: 1} }
func (s scene) Reach() float64        { return 150 * s.scale }

func (s scene) Locate(id int) (distance, bearing float64) {
	return s.places[id].metres * s.scale, s.places[id].degrees * math.Pi / 180
}

// rates returns how often each place is sent, as a multiple of the first.
func rates(t *testing.T, s sched.Scheduler, places []place, scale float64, sends int) []float64 {
	const copies = 50 // so that periods are long, and hardly rounded
	c := sched.NewClient(s, scene{slices.Repeat(places, copies), scale})
	for id := range copies * len(places) {
		if err := c.Join(id); err != nil {
			t.Fatal(err)
		}
	}
	counts := make([]float64, len(places))
	for range 4000 {
		batch, _ := c.Tick(sched.Budget{Sends: sends})
		for _, id := range batch.IDs {
			counts[id%len(places)]++
		}
	}
	return scaled(counts, 1/counts[0])
}

func TestEachEngineSendsAtTheRatesOfItsRule(t *testing.T) {
	for i, c := range []struct {
		sends  int
		places []place
		want   []float64
	}{
		{4, []place{{10, 60}, {70, 30}, {90, 30}, {40, 60}, {3, 170}, {10, 170}, {30, 170}}, []float64{1, 2, 0.4, 0.4, 1, 0.4, 0.2}},
		{1000, []place{{15, 0}, {65, 0}, {100, 180}, {120, 0}}, []float64{1, 0.5, 0.2, 0.1}},
		{4, []place{{10, 0}, {80, 180}, {100, 0}, {150, 0}}, []float64{1, 1, 1.0 / 4, 1.0 / 9}},
	} {
		for _, scale := range []float64{1, 0.25} {
			got := rates(t, engines[i].build(), c.places, scale, c.sends)
			if !slices.EqualFunc(got, c.want, func(a, b float64) bool { return math.Abs(a/b-1) < 0.08 }) {
				t.Errorf("%s at scale %g: %.2f, want %.2f", engines[i].name, scale, got, c.want)
			}
		}
	}
}

func TestAGivenDistanceIsNotScaled(t *testing.T) {
	s := sched.DefaultIris()
	s.Inner = new(30.0)
	if got := rates(t, with(sched.NewIrisStyle, s)(), []place{{1, 0}, {110, 0}}, 0.25, 1000); got[1] != 1 {
		t.Errorf("an entity at 27.5 is sent at %g of the full rate", got[1])
	}
	s.Inner = new(math.NaN())
	if _, err := sched.NewIrisStyle(s); err == nil {
		t.Error("a distance of NaN was accepted")
	}
}

func TestASnapshotGoesWholeAsOftenAsTheBudgetAllows(t *testing.T) {
	for _, budget := range []sched.Budget{{Sends: 10}, {Bytes: 130, Packing: sched.Packing{UpdateBytes: 12, HeaderBytes: 40}}} {
		speeds := ones(50)
		clear(speeds[40:])
		b := newTestbed(t, sched.NewSnapshot(), speeds)
		var got []int
		for range 8 {
			got = append(got, len(b.tick(budget).IDs))
		}
		if want := []int{0, 0, 0, 40, 0, 0, 0, 40}; !slices.Equal(got, want) {
			t.Errorf("%+v sent %v, want %v", budget, got, want)
		}
	}
}
