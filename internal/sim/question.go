package sim

import (
	"context"
	"reflect"
	"slices"

	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/servers"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/internal/sim/world"
)

// A Question is one of the things that rivals are compared on.
type Question int

// The questions. Range over Questions to visit each.
const (
	Updates Question = iota
	Servers
	Voice
	Questions
)

// String returns the name of the question's section.
func (q Question) String() string { return [...]string{"updates", "servers", "voice"}[q] }

// Kind is what one of the question's algorithms is called.
func (q Question) Kind() string { return [...]string{"scheduler", "balancer", "assigner"}[q] }

// Glossary lists the figures that the question reports.
func (q Question) Glossary() figures.Glossary {
	return [...]figures.Glossary{updates.Glossary, slices.Concat(servers.Glossary, updates.HostingGlossary), voice.Glossary}[q]
}

// Algorithms describes the question's algorithms in a catalogue.
func (q Question) Algorithms(c scenario.Catalog) []catalog.Info {
	return [...]func() []catalog.Info{c.Schedulers.Infos, c.Balancers.Infos, c.Assigners.Infos}[q]()
}

// Rivals describes the algorithms that a scenario runs for the question, and reports whether it asks it at all.
func (q Question) Rivals(s *scenario.Scenario) (rivals []catalog.Info, asked bool) {
	switch {
	case q == Updates && s.Updates != nil:
		return s.Catalog.Schedulers.Chosen(s.Updates.Choice), true
	case q == Servers && s.Servers != nil:
		return s.Catalog.Balancers.Chosen(s.Servers.Choice), true
	case q == Voice && s.Voice != nil:
		return s.Catalog.Assigners.Chosen(s.Voice.Choice), true
	}
	return nil, false
}

// question is what a run needs of each of the three.
type question interface {
	Step(context.Context) error
	Tick() *figures.Report
	Summary() *figures.Report
	Inspect(avatar int) []figures.Note
	Failures() []error
}

// ask starts, changes or ends a question to match the settings. On error nothing has changed.
func (r *Run) ask(q Question, s *scenario.Scenario) (err error) {
	switch q {
	case Updates:
		err = follow(r, q, &r.Updates, r.now.Updates, s.Updates.InUnit(r.unit, r.World), s.Catalog.Schedulers, updates.New)
	case Servers:
		err = follow(r, q, &r.Servers, r.now.Servers, s.Servers, s.Catalog.Balancers, servers.New)
	default:
		err = follow(r, q, &r.Voice, r.now.Voice, s.Voice, s.Catalog.Assigners, voice.New)
	}
	r.host(false)
	return param.Under(q.String(), err)
}

type configurable[S any] interface {
	question
	Configure(S) error
}

func follow[S, A any, Q configurable[S]](r *Run, q Question, running *Q, old, settings *S,
	list catalog.List[A], start func(S, catalog.List[A], *world.World) (Q, error)) error {
	switch {
	case settings == nil:
		*running, r.questions[q] = *new(Q), nil
	case r.questions[q] == nil:
		started, err := start(*settings, list, r.World)
		if err != nil {
			return err
		}
		*running, r.questions[q] = started, started
	case !reflect.DeepEqual(old, settings):
		return (*running).Configure(*settings)
	}
	return nil
}
