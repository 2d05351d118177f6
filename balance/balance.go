// Package balance decides which server owns each entity of a shared world, so that no server runs
// out of processor time.
//
// Describe the cluster in an [Input], pass it to a [Balancer] once a period, and carry out the
// migrations that come back. No balancer remembers an entity from one call to the next, so entities
// may join, leave and change places in the list freely. A server keeps its index for good: append
// one to add it, and mark it Down to lose it.
//
// [NewLean] moves few entities, keeps neighbours together and copes with poor readings. [NewFGALB], [NewALB] and [NewARPS] are the three techniques
// compared by Morillo, Orduña, Fernández and Duato in "A Fine-Grain Method for Solving the
// Partitioning Problem in Distributed Virtual Environment Systems". [NewHeaviest], [NewRCB] and
// [NewStatic] are the baselines. Package balancetest checks a balancer of your own.
package balance

import (
	"fmt"

	"gonum.org/v1/gonum/spatial/r2"
)

// A Balancer chooses migrations. One goroutine uses it at a time, for one cluster.
type Balancer interface {
	// Balance returns migrations to be carried out in order, after which every entity is on a
	// live server. It does not change or keep in. The slice is valid until the next call.
	// A cluster that is overloaded whatever is done is not an error.
	Balance(in *Input) ([]Migration, error)
}

// Regional is a balancer that divides the ground between the servers.
type Regional interface {
	// ServerAt returns the server that holds a point, or None before the ground is divided.
	ServerAt(p r2.Vec) int
}

// None is the server of an entity that has just joined.
const None = -1

// A Migration hands an entity from one server to another.
type Migration struct {
	Entity   int // index in Input.Entities
	From, To int // indices in Input.Servers; From may be None
	Cause    Cause
}

// A Cause says why an entity was moved.
type Cause uint8

// The causes of a migration. More may be added.
const (
	Overload    Cause = iota // its server was too busy
	Placement                // it had no live server
	Crossing                 // it walked into another server's region
	Repartition              // all the entities were divided afresh
	Forecast                 // its server was about to be too busy
	Locality                 // most of its neighbours were on the other server
)

// String gives the cause as a clause about the entity.
func (c Cause) String() string {
	switch c {
	case Overload:
		return "its server was too busy"
	case Placement:
		return "it had no live server"
	case Crossing:
		return "it crossed into another region"
	case Repartition:
		return "the crowd was divided afresh"
	case Forecast:
		return "its server was about to be too busy"
	case Locality:
		return "most of its neighbours were there"
	}
	return fmt.Sprintf("cause %d", uint8(c))
}

// Apply records migrations in the entities' Server fields. It returns an error, and changes
// nothing, if they break the contract of [Balancer].
func (in *Input) Apply(migrations []Migration) error {
	for i, m := range migrations {
		if err := in.check(m); err != nil {
			in.undo(migrations[:i])
			return fmt.Errorf("balance: migration %d: %w", i, err)
		}
		in.Entities[m.Entity].Server = m.To
	}
	for i := range in.Entities {
		if !in.live(in.Entities[i].Server) {
			in.undo(migrations)
			return fmt.Errorf("balance: entity %d is left without a live server", i)
		}
	}
	return nil
}

func (in *Input) check(m Migration) error {
	switch {
	case m.Entity < 0 || m.Entity >= len(in.Entities):
		return fmt.Errorf("there is no entity %d", m.Entity)
	case m.From != in.Entities[m.Entity].Server:
		return fmt.Errorf("entity %d is on server %d, not %d", m.Entity, in.Entities[m.Entity].Server, m.From)
	case !in.live(m.To):
		return fmt.Errorf("entity %d is sent to server %d, which is not live", m.Entity, m.To)
	case m.From == m.To:
		return fmt.Errorf("entity %d is already on server %d", m.Entity, m.To)
	}
	return nil
}

func (in *Input) undo(migrations []Migration) {
	for i := len(migrations) - 1; i >= 0; i-- {
		in.Entities[migrations[i].Entity].Server = migrations[i].From
	}
}
