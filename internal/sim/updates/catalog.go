package updates

import (
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/sched"
)

// A scheduler's tag says whether it keeps to the budget of looks, or examines every avatar in every tick.
const checksFew, checksAll = "checks a few", "checks all"

// Catalog returns the schedulers that come with Throng.
func Catalog() catalog.List[sched.Scheduler] { return addEngines(addScanners(addRationed(nil))) }

func addRationed(l catalog.List[sched.Scheduler]) catalog.List[sched.Scheduler] {
	l = catalog.AddPlain(l, catalog.Info{
		Name: "rr", Title: "Round-robin", Short: "RR", Tag: checksFew, Colour: 0,
		About: "Takes the avatars in turn", Source: "the usual baseline",
	}, sched.NewRR)
	l = catalog.Add(l, catalog.Info{
		Name: "prr", Title: "Priority round-robin", Short: "PRR", Tag: checksFew, Colour: 1,
		About:  "Sorts avatars into levels by how fast their error grows, and traverses each at its best rate",
		Source: `Faisstnauer, Schmalstieg and Purgathofer, "Priority Scheduling for Networked Virtual Environments"`,
	}, sched.DefaultPRR(), sched.NewPRR)
	l = catalog.Add(l, catalog.Info{
		Name: "wheel", Title: "Timing wheel", Short: "Wheel", Tag: checksFew, Colour: 2,
		About: "Learns how fast each visible avatar's error grows, and books its next turn to suit", Source: "Throng",
	}, sched.WheelSettings{}, sched.NewWheelWith)
	l = catalog.AddPlain(l, catalog.Info{
		Name: "rr-visible", Title: "RR, in view", Short: "RR in view", Tag: checksFew, Colour: 7,
		About: "Takes the visible avatars in turn, and hears of the same changes of view as the wheel", Source: "the wheel's fair baseline",
	}, sched.NewRRVisible)
	return catalog.Add(l, catalog.Info{
		Name: "prr-visible", Title: "PRR, in view", Short: "PRR in view", Tag: checksFew, Colour: 5,
		About: "Priority round-robin over the visible avatars, hearing of the same changes of view as the wheel", Source: "the wheel's fair rival",
	}, sched.DefaultPRR(), sched.NewPRRVisible)
}

func addScanners(l catalog.List[sched.Scheduler]) catalog.List[sched.Scheduler] {
	l = catalog.AddPlain(l, catalog.Info{
		Name: "accumulator", Title: "Accumulator", Short: "Accum.", Tag: checksAll, Colour: 3,
		About: "Adds each avatar's speed to its priority in every tick, and sends the highest", Source: "common in game engines",
	}, sched.NewAccumulator)
	l = catalog.AddPlain(l, catalog.Info{
		Name: "sqrt-accumulator", Title: "√ accumulator", Short: "√ accum.", Tag: checksAll, Colour: 4,
		About: "An accumulator that adds the square root of speed", Source: "the accumulator with PRR's optimum rates",
	}, sched.NewSqrtAccumulator)
	l = catalog.AddPlain(l, catalog.Info{
		Name: "largest-error", Title: "Largest error", Short: "Largest", Tag: checksAll, Colour: 8,
		About: "Sends the avatars that the client has most wrong", Source: "the greedy baseline",
	}, sched.NewLargestError)
	return catalog.AddPlain(l, catalog.Info{
		Name: "max-weight", Title: "Max-weight", Short: "Max-weight", Tag: checksAll, Colour: 6,
		About: "Sends the avatars with the largest error × (age + 1)", Source: "max-weight scheduling for age of information",
	}, sched.NewMaxWeight)
}

func addEngines(l catalog.List[sched.Scheduler]) catalog.List[sched.Scheduler] {
	l = catalog.Add(l, catalog.Info{
		Name: "unreal-style", Title: "Unreal style", Short: "Unreal", Tag: checksAll, Colour: 9,
		About: "Ranks by time since the last update, favouring what is near or aimed at", Source: "our reading of Unreal Engine's actor priority",
	}, sched.DefaultUnreal(), sched.NewUnrealStyle)
	l = catalog.Add(l, catalog.Info{
		Name: "iris-style", Title: "Iris style", Short: "Iris", Tag: checksAll, Colour: 10,
		About: "Gives each avatar a gain that falls with distance, and sends it once that adds up to 1", Source: "our reading of Unreal Engine's Iris",
	}, sched.DefaultIris(), sched.NewIrisStyle)
	l = catalog.Add(l, catalog.Info{
		Name: "unity-style", Title: "Unity style", Short: "Unity", Tag: checksAll, Colour: 11,
		About: "Ranks by time since the last update over the squared distance", Source: "our reading of Unity's Netcode for Entities",
	}, sched.DefaultUnity(), sched.NewUnityStyle)
	return catalog.AddPlain(l, catalog.Info{
		Name: "snapshot", Title: "Snapshot", Short: "Snapshot", Tag: checksAll, Colour: 12,
		About: "Sends everyone who changed at once, as often as the budget allows", Source: "our reading of Quake 3 and Source",
	}, sched.NewSnapshot)
}
