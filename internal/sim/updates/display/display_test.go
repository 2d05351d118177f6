package display

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/sim/updates/wire"
)

func update(tick int32, x float64, dx float32, jumps uint8) wire.Update {
	return wire.Update{Position: r2.Vec{X: x}, Velocity: wire.Velocity{DX: dx}, Tick: tick, Marks: wire.Marks{Jumps: jumps}}
}

func TestWhereASlotIsDrawn(t *testing.T) {
	between := Rules{Extrapolate: 3, Kept: 3, SendInterval: 2}
	for name, c := range map[string]struct {
		rules   Rules
		updates []wire.Update // after the first, each arrives at the moment that it describes
		want    map[float64]float64
	}{
		"held":                    {Rules{}, []wire.Update{update(0, 0, 1, 0), update(2, 2, 1, 0)}, map[float64]float64{2: 2, 9: 2}},
		"carried on, and no more": {Rules{Extrapolate: 3}, []wire.Update{update(0, 0, 2, 0)}, map[float64]float64{1.5: 3, 9: 6}},
		"between, then beyond":    {between, []wire.Update{update(0, 0, 1, 0), update(2, 4, 1, 0)}, map[float64]float64{0.5: 1, 3: 5}},
		"overtaken":               {between, []wire.Update{update(0, 0, 1, 0), update(4, 4, 1, 0), update(2, 10, 1, 0)}, map[float64]float64{1: 5, 3: 7, 4: 4}},
		"stood, then moved":       {between, []wire.Update{update(0, 0, 0, 0), update(100, 3, 2, 0)}, map[float64]float64{50: 0, 98.5: 0, 99: 1}},
		"stood, then stood":       {between, []wire.Update{update(0, 0, 0, 0), update(100, 4, 0, 0)}, map[float64]float64{98: 0, 99: 2}},
		"teleported":              {between, []wire.Update{update(0, 0, 1, 0), update(2, 50, 0, 1)}, map[float64]float64{1.9: 1.9, 2: 50}},
		"blended":                 {Rules{Smooth: 4}, []wire.Update{update(0, 0, 0, 0), update(2, 8, 0, 0)}, map[float64]float64{2: 0, 3: 2, 6: 8, 9: 8}},
		"blended twice":           {Rules{Smooth: 4}, []wire.Update{update(0, 0, 0, 0), update(2, 8, 0, 0), update(4, 12, 0, 0)}, map[float64]float64{4: 4, 6: 8}},
		"a teleport is not":       {Rules{Smooth: 4}, []wire.Update{update(0, 0, 0, 0), update(2, 8, 0, 1)}, map[float64]float64{2: 8}},
		"nor a first sight":       {Rules{Smooth: 4, Kept: 1}, []wire.Update{wire.StandIn(r2.Vec{}, 0), update(2, 8, 0, 0)}, map[float64]float64{1: 8, 2: 8}},
	} {
		var d Display
		d.Follow(&c.rules, 2)
		d.Reset(1, c.updates[0])
		for _, u := range c.updates[1:] {
			d.Receive(1, &u, float64(u.Tick))
		}
		for shown, want := range c.want {
			if got := d.At(1, shown).X; math.Abs(got-want) > 1e-6 {
				t.Errorf("%s: at %v it is drawn at %v, want %v", name, shown, got, want)
			}
		}
	}
}

func TestASlotTakesNothingOfItsPreviousAvatar(t *testing.T) {
	var d Display
	d.Follow(&Rules{Kept: 2}, 1)
	d.Reset(0, update(0, 0, 0, 0))
	d.Receive(0, new(update(1, 1, 0, 0)), 1)
	d.Reset(0, wire.StandIn(r2.Vec{X: 70}, 5))
	d.Receive(0, new(update(6, 71, 1, 0)), 4)
	if d.Receive(0, new(update(3, 3, 0, 0)), 4) || d.At(0, 4).X != 71 {
		t.Errorf("it is drawn at %v", d.At(0, 4))
	}
}
