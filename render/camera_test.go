package render

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

func near(a, b r2.Vec) bool { return r2.Norm(r2.Sub(a, b)) < 1e-4 }

func TestCameraKeepsThePointUnderThePointer(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		point := func() r2.Vec { return r2.Vec{X: 1 + 500*r.Float64(), Y: 1 + 500*r.Float64()} }
		corner, size, pointer, drag, factor := point(), point(), point(), point(), math.Exp(4*r.Float64()-2)
		bounds, rect := r2.Box{Min: corner, Max: r2.Add(corner, point())}, canvas.Rect{X: 30, Y: 70, W: size.X, H: size.Y}
		project := func(c Camera) *Projection { return new(c.Project(bounds, seed%2 == 0, rect)) }
		whole := project(Camera{})
		under, zoomed, panned := whole.World(pointer), project(whole.Zoomed(pointer, factor)), project(whole.Panned(drag))
		for claim, holds := range map[string]bool{
			"the whole plan shows":        whole.Shows(whole.Screen(bounds.Min), 0) && whole.Shows(whole.Screen(bounds.Max), 0),
			"y points as the plan says":   whole.Screen(bounds.Max).Y < whole.Screen(bounds.Min).Y == (seed%2 == 0),
			"Screen undoes World":         near(whole.Screen(under), pointer),
			"a zoom is about the pointer": near(zoomed.Screen(under), pointer),
			"a zoom is by its factor":     math.Abs(zoomed.Scale/whole.Scale-factor) < 1e-9,
			"a pan follows the drag":      near(panned.Screen(under), r2.Add(pointer, drag)),
		} {
			if !holds {
				t.Errorf("seed %d: it is false that %s", seed, claim)
			}
		}
	}
}
