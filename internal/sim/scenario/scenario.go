// Package scenario is the one kind of document: a plan, a crowd, the questions to ask of them, and
// the events that change them. Start at [Open].
package scenario

import (
	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/balance"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/servers"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/internal/sim/world/trace"
	"github.com/throngsim/throng/sched"
)

// Format is the newest version of the file format, and the one written.
const Format = 1

// A Catalog is every algorithm that scenarios may name.
type Catalog struct {
	Schedulers catalog.List[sched.Scheduler]
	Balancers  catalog.List[balance.Balancer]
	Assigners  catalog.List[assign.Assigner]
}

// Builtin returns the catalogue of our own algorithms.
func Builtin() Catalog { return Catalog{updates.Catalog(), servers.Catalog(), voice.Catalog()} }

func (c Catalog) schema() param.Schema {
	return param.NewSchema(world.DefaultGroup(), world.DefaultTrace(), trace.DefaultClass(), defaultBackground,
		updates.Defaults(c.Schedulers), servers.Defaults(c.Balancers), voice.Defaults(c.Assigners))
}

// A Scenario is a whole run. Treat it as immutable: [Scenario.With] makes changed copies.
type Scenario struct {
	Format      int     `key:"format" range:"1.." help:"The version of the file format."`
	Title       string  `key:"title" help:"What the window calls the scenario; its file's name if left out."`
	Seed        uint64  `key:"seed" bits:"true" label:"Seed" group:"Run" help:"Decides every random choice. Any 64-bit integer will do."`
	WarmupTicks int     `key:"warmup_ticks" unit:"ticks" range:"0..1e9" help:"Run first, and not measured."`
	Ticks       int     `key:"ticks" unit:"ticks" range:"1..1e9" auto:"500, or the rest of a trace" help:"How many ticks are measured."`
	TickSeconds float64 `key:"tick_seconds" unit:"s" range:"1e-4..1e5" help:"The length of a tick."`

	Plan *Plan `key:"plan" auto:"open ground" help:"The floor plan."`
	world.Settings
	Updates *updates.Settings `key:"updates" help:"Which updates are sent?"`
	Servers *servers.Settings `key:"servers" help:"Which server takes whom?"`
	Voice   *voice.Settings   `key:"voice" help:"Which server mixes each listener's audio?"`

	Events Events `key:"event" help:"Changes during the run, a [[event]] table each: its tick, perhaps a label, and any keys with their new values."`

	// Name is the preset's name, or the path of the file that was opened.
	Name string
	// Path is the scenario file that was opened, if it was one.
	Path    string
	Catalog Catalog
	// Moment is what the screenshot showed, if it came from one.
	Moment *Moment

	file    origin
	grounds *groundCache
	traces  *traceCache
}

// New returns a scenario with no crowd and no questions, on open ground.
func New(c Catalog) *Scenario {
	return &Scenario{Format: Format, Seed: 1, TickSeconds: 1, Catalog: c, grounds: new(groundCache), traces: new(traceCache)}
}

// A Change gives one dotted key a new value.
type Change struct {
	Key   string
	Value param.Value
}

// Set returns the change of a key to a Go value, which must not be altered afterwards.
func Set[T any](key string, value T) Change { return Change{key, param.Of(value)} }

// With returns a copy of s with the changes made and checked. An error is a [param.Error].
func (s *Scenario) With(changes ...Change) (*Scenario, error) {
	next := param.Clone(s)
	for _, c := range changes {
		next.file = next.file.without(c.Key)
	}
	if err := next.change(s.Catalog.schema(), changes); err != nil {
		return nil, err
	}
	next.keepMachines(s, changes)
	if s.Updates != nil && next.Updates == nil {
		next.dropEventsOf("updates")
	}
	if s.Servers != nil && next.Servers == nil {
		next.dropEventsOf("servers")
	}
	if s.Voice != nil && next.Voice == nil {
		next.dropEventsOf("voice")
	}
	return next, nil
}

// change alters s in place, and leaves it half changed after an error.
func (s *Scenario) change(schema param.Schema, changes []Change) error {
	for _, c := range changes {
		if err := schema.Set(s, c.Key, c.Value); err != nil {
			return err
		}
	}
	s.Plan.settle(changes)
	s.settleServerSize(changes)
	return param.Validate(s)
}

// Fields lists the scenario's parameters with their values.
func (s *Scenario) Fields() []param.Field { return param.Fields(s) }

// Reference lists every key that a scenario may have, with its default.
func Reference(c Catalog) []param.Field { return c.schema().Reference(New(c)) }

// Validate checks the rules that span sections.
func (s *Scenario) Validate() error {
	if s.Format > Format {
		return newerFormat(float64(s.Format))
	}
	if s.Updates != nil {
		if err := s.Catalog.Schedulers.Check(s.Updates.Choice); err != nil {
			return param.Under("updates", err)
		}
	}
	if s.Servers != nil {
		if err := s.Catalog.Balancers.Check(s.Servers.Choice); err != nil {
			return param.Under("servers", err)
		}
	}
	if s.Voice != nil {
		if err := s.Catalog.Assigners.Check(s.Voice.Choice); err != nil {
			return param.Under("voice", err)
		}
	}
	return s.Settings.Validate()
}

func newerFormat(format float64) error {
	return param.Errorf("format", "this file has format %g, but this version of Throng reads only up to %d; use a newer Throng", format, Format)
}
