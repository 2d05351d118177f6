package balance

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// Limits on an Input.
const (
	MaxServers = 1024
	// MaxMagnitude bounds every load, capacity and coordinate. A capacity is at least its inverse.
	MaxMagnitude = 1e30
)

// An Input is the state of a cluster as last measured. Loads, capacities and the migration cost
// share one unit of the caller's choice.
type Input struct {
	Servers  []Server
	Entities []Entity

	// Trigger is the share of its capacity at which a server starts to shed load, and Target the
	// share at which it stops. Left at zero they are 0.95 and 0.90. Lean sets its own levels.
	Trigger, Target float64
	// MigrationCost is the load that one migration adds to each of its servers for this period.
	MigrationCost float64
	// MirrorCost is the load that two entities within Radius of each other, on different servers, add
	// to each of those servers. An entity's Load includes what it now brings to its own.
	MirrorCost float64
	// AgePeriods is how many periods old the loads are. Left nil, lean keeps room for one period's
	// growth in case they are late.
	AgePeriods *float64
	// Radius is the distance within which entities exchange messages, and so are better kept on one
	// server. Left at zero it is a fiftieth of the longer side of the bounds.
	Radius float64
	// Bounds is the ground that regions divide; entities may stray outside it. Left at zero it is
	// the box round the entities.
	Bounds r2.Box
}

// A Server is one machine of the cluster.
type Server struct {
	Capacity float64 // the load at which its processor is full
	Down     bool    // it is lost or being drained, and its entities must go elsewhere
}

// An Entity is an avatar, or anything else that one server must own.
type Entity struct {
	Position r2.Vec
	Load     float64
	Growth   float64 // how much its load is expected to rise by the next call; zero if unknown
	Server   int     // its owner, or None
}

// Validate reports the first thing that makes in unusable. Every balancer here calls it.
func (in *Input) Validate() error {
	for _, check := range [...]func(*Input) error{checkRules, checkServers, checkEntities} {
		if err := check(in); err != nil {
			return fmt.Errorf("balance: %w", err)
		}
	}
	return nil
}

func checkRules(in *Input) error {
	switch trigger, target := in.Thresholds(); {
	case !isAmount(trigger) || !isAmount(target):
		return fmt.Errorf("the trigger (%g) and the target (%g) must be shares of capacity, such as 0.95 and 0.9", trigger, target)
	case target > trigger:
		return fmt.Errorf("the target (%g) is above the trigger (%g)", target, trigger)
	case !isAmount(in.MigrationCost):
		return fmt.Errorf("the migration cost is %g, not between 0 and %g", in.MigrationCost, MaxMagnitude)
	case !isAmount(in.MirrorCost):
		return fmt.Errorf("the mirror cost is %g, not between 0 and %g", in.MirrorCost, MaxMagnitude)
	case !(in.age() >= 0 && in.age() <= maxAgePeriods):
		return fmt.Errorf("the age of the loads is %g periods, not between 0 and %d", in.age(), maxAgePeriods)
	case !isAmount(in.Radius):
		return fmt.Errorf("the radius is %g, not between 0 and %g", in.Radius, MaxMagnitude)
	case !isPoint(in.Bounds.Min) || !isPoint(in.Bounds.Max) || in.Bounds.Min.X > in.Bounds.Max.X || in.Bounds.Min.Y > in.Bounds.Max.Y:
		return fmt.Errorf("the bounds %v are not a box within ±%g", in.Bounds, MaxMagnitude)
	}
	return nil
}

func checkServers(in *Input) error {
	if len(in.Servers) > MaxServers {
		return fmt.Errorf("there are %d servers; the limit is %d", len(in.Servers), MaxServers)
	}
	live := false
	for i, s := range in.Servers {
		if !s.Down && (!isAmount(s.Capacity) || s.Capacity < 1/MaxMagnitude) {
			return fmt.Errorf("server %d has capacity %g; give it one between %g and %g, or mark it Down", i, s.Capacity, 1/MaxMagnitude, MaxMagnitude)
		}
		live = live || !s.Down
	}
	if !live && len(in.Entities) > 0 {
		return errors.New("there are entities but no live server")
	}
	return nil
}

func checkEntities(in *Input) error {
	for i := range in.Entities {
		switch e := &in.Entities[i]; {
		case !isPoint(e.Position):
			return fmt.Errorf("entity %d is at %v, not within ±%g", i, e.Position, MaxMagnitude)
		case !isAmount(e.Load):
			return fmt.Errorf("entity %d has load %g, not between 0 and %g", i, e.Load, MaxMagnitude)
		case !isAmount(math.Abs(e.Growth)):
			return fmt.Errorf("entity %d has growth %g, not within ±%g", i, e.Growth, MaxMagnitude)
		case e.Server < None || e.Server >= len(in.Servers):
			return fmt.Errorf("entity %d is on server %d, but there are %d servers", i, e.Server, len(in.Servers))
		}
	}
	return nil
}

func isAmount(v float64) bool { return v >= 0 && v <= MaxMagnitude }
func isPoint(p r2.Vec) bool   { return isAmount(math.Abs(p.X)) && isAmount(math.Abs(p.Y)) }

// Thresholds returns Trigger and Target, with the default for one that is left at zero.
func (in *Input) Thresholds() (trigger, target float64) {
	trigger, target = in.Trigger, in.Target
	if trigger == 0 {
		trigger = 0.95
	}
	if target == 0 {
		target = 0.90
	}
	return trigger, target
}

const maxAgePeriods = 1000

func (in *Input) age() float64 {
	if in.AgePeriods == nil {
		return 0
	}
	return *in.AgePeriods
}

func (in *Input) live(server int) bool {
	return server >= 0 && server < len(in.Servers) && !in.Servers[server].Down
}

func (in *Input) bounds() r2.Box {
	if in.Bounds != (r2.Box{}) || len(in.Entities) == 0 {
		return in.Bounds
	}
	box := boxAt(in.Entities[0].Position)
	for i := range in.Entities {
		box = stretch(box, in.Entities[i].Position)
	}
	return box
}

func boxAt(p r2.Vec) r2.Box { return r2.Box{Min: p, Max: p} }

func stretch(box r2.Box, p r2.Vec) r2.Box {
	return r2.Box{
		Min: r2.Vec{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y)},
		Max: r2.Vec{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y)},
	}
}
