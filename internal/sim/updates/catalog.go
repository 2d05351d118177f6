package updates

import (
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/sched"
)

// Catalog returns the schedulers that come with Throng.
func Catalog() catalog.List[sched.Scheduler] {
	var l catalog.List[sched.Scheduler]
	l = catalog.AddPlain(l, catalog.Info{
		Name: "rr", Title: "Round-robin", Short: "RR", Tag: "O(k)", Colour: 0,
		About: "Takes the avatars in turn", Source: "the usual baseline",
	}, sched.NewRR)
	l = catalog.Add(l, catalog.Info{
		Name: "prr", Title: "Priority round-robin", Short: "PRR", Tag: "O(k)", Colour: 1,
		About:  "Sorts avatars into levels by how fast their error grows, and traverses each at its best rate",
		Source: `Faisstnauer, Schmalstieg and Purgathofer, "Priority Scheduling for Networked Virtual Environments"`,
	}, sched.DefaultPRR(), sched.NewPRR)
	l = catalog.AddPlain(l, catalog.Info{
		Name: "wheel", Title: "Timing wheel", Short: "Wheel", Tag: "O(k)", Colour: 2,
		About: "Gives each visible avatar its own period, and wakes hidden ones when they come into view", Source: "Throng",
	}, sched.NewWheel)
	l = catalog.AddPlain(l, catalog.Info{
		Name: "accumulator", Title: "Accumulator", Short: "Accum.", Tag: "O(N)", Colour: 3,
		About: "Adds each avatar's speed to its priority in every tick, and sends the highest", Source: "common in game engines",
	}, sched.NewAccumulator)
	l = catalog.AddPlain(l, catalog.Info{
		Name: "sqrt-accumulator", Title: "√ accumulator", Short: "√ accum.", Tag: "O(N)", Colour: 4,
		About: "An accumulator that adds the square root of speed", Source: "the accumulator with PRR's optimum rates",
	}, sched.NewSqrtAccumulator)
	l = catalog.AddPlain(l, catalog.Info{
		Name: "largest-error", Title: "Largest error", Short: "Largest", Tag: "O(N)", Colour: 5,
		About: "Sends the avatars that the client has most wrong", Source: "the greedy baseline",
	}, sched.NewLargestError)
	return catalog.AddPlain(l, catalog.Info{
		Name: "max-weight", Title: "Max-weight", Short: "Max-weight", Tag: "O(N)", Colour: 6,
		About: "Sends the avatars with the largest error × (age + 1)", Source: "max-weight scheduling for age of information",
	}, sched.NewMaxWeight)
}
