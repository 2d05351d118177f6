// Package updates asks which position updates each client is sent.
package updates

import (
	"context"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/sched"
)

type Settings struct {
	catalog.Choice
	PerTick   int     `key:"per_tick" help:"-"`
	Culling   bool    `key:"culling" help:"-"`
	Viewpoint *r2.Vec `key:"viewpoint" help:"-"`
}

type Question struct{ report figures.Report }

func Catalog() catalog.List[sched.Scheduler]          { return nil }
func Defaults(catalog.List[sched.Scheduler]) Settings { return Settings{} }
func New(Settings, catalog.List[sched.Scheduler], *world.World) (*Question, error) {
	return &Question{}, nil
}
func (q *Question) Configure(Settings) error   { return nil }
func (q *Question) Step(context.Context) error { return nil }
func (q *Question) Tick() *figures.Report      { return &q.report }
func (q *Question) Summary() *figures.Report   { return &q.report }
func (q *Question) Inspect(int) []figures.Note { return nil }
func (q *Question) Failures() []error          { return nil }
func (q *Question) Snapshot(Focus) *Snapshot   { return &Snapshot{Viewpoints: []r2.Vec{{}}} }
