// Package paper reruns the experiments of the three papers, and judges each of their claims.
//
// What the papers say is data, in the assets' papers folder. Each experiment here measures those
// claims by name, once for every seed, and [Rule] turns the measurements into verdicts. What a paper
// leaves open is data too: each [Choice] has options, and a search over readings finds what each
// claim hangs on. Start at [Prepare].
//
// Apart from one table of timings, a [Report] is the same at any number of cores.
package paper

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// The usual and the greatest number of seeds.
const (
	DefaultSeeds = 10
	MaxSeeds     = 1000
)

// An experiment reruns one paper.
type experiment interface {
	// jobs may run in any order, and at once. Each keeps its results in a place of its own.
	jobs() []job
	// measure follows the jobs, and measures every claim.
	measure(p *Paper)
	// illustrate follows measure, and adds the figures and tables. A brief experiment cannot.
	illustrate(p *Paper)
}

type job func(context.Context) error

var experiments = map[string]func(setup) experiment{"prr": newPRR, "fgalb": newFGALB, "asc": newASC}

// Names lists the papers in the order of the three questions.
func Names() []string { return []string{"prr", "fgalb", "asc"} }

// A setup is what all experiments share.
type setup struct {
	seeds, firstSeed int
	reading          reading
	// brief leaves out all that no claim needs, and spends less on the rest. It is for the search.
	brief bool
	// open returns a preset with changes. Tests put in one that shrinks it.
	open func(preset string, changes ...scenario.Change) (*scenario.Scenario, error)
}

// scenario opens a preset under the reading, for the seed of the given index.
func (s setup) scenario(preset string, seed int, changes ...scenario.Change) (*scenario.Scenario, error) {
	return s.open(preset, slices.Concat(s.reading.changesTo(preset), changes, []scenario.Change{scenario.Set("seed", uint64(s.firstSeed+seed))})...)
}

func openPreset(preset string, changes ...scenario.Change) (*scenario.Scenario, error) {
	return scenario.Open(scenario.Builtin(), preset, changes...)
}

// Options say how to rerun the papers.
type Options struct {
	// Seeds is how many there are, counted from 1.
	Seeds int
	// Changes are made to the papers' presets. One whose key is reading.CHOICE picks an option.
	Changes []scenario.Change
	// Search repeats the search over readings, in place of using the recorded one.
	Search bool
}

// A Rerun is the work for one report. Its jobs each fill a place of their own, and nothing reads
// those until all have ended.
type Rerun struct {
	report      Report
	experiments []experiment // by paper
	searches    []*search    // by paper, or nil
	jobs        []job
}

// Prepare plans to rerun the named papers.
func Prepare(names []string, o Options) (*Rerun, error) {
	return prepare(names, o, setup{open: openPreset})
}

func prepare(names []string, o Options, s setup) (*Rerun, error) {
	if o.Seeds < 1 || o.Seeds > MaxSeeds {
		return nil, fmt.Errorf("the number of seeds must be from 1 to %d, not %d", MaxSeeds, o.Seeds)
	}
	r := &Rerun{report: Report{Options: o}}
	for _, name := range names {
		if experiments[name] == nil {
			return nil, fmt.Errorf("there is no paper called %q; choose from %s", name, strings.Join(Names(), ", "))
		}
		p, err := published(name)
		if err != nil {
			return nil, err
		}
		r.report.Papers = append(r.report.Papers, p)
	}
	readings, err := readingsFor(r.report.Papers, o.Changes)
	if err != nil {
		return nil, err
	}
	s.seeds, s.firstSeed = o.Seeds, 1
	for i, p := range r.report.Papers {
		s.reading = readings[i]
		if err := r.add(p, s); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// add plans one paper's work, after checking that its presets take the reading.
func (r *Rerun) add(p *Paper, s setup) (err error) {
	for _, preset := range p.Presets {
		if _, err := s.scenario(preset, 0); err != nil {
			return fmt.Errorf("%s: %w", preset, err)
		}
	}
	p.Picked = s.reading.picked
	e := experiments[p.Name](s)
	r.experiments, r.jobs = append(r.experiments, e), append(r.jobs, e.jobs()...)
	if !r.report.Search {
		p.Survey, err = recordedSurvey(p)
		return err
	}
	h := newSearch(p, s)
	r.searches = append(r.searches, h)
	for _, e := range h.experiments {
		r.jobs = append(r.jobs, e.jobs()...)
	}
	return nil
}

// Jobs is how many times Run will call done.
func (r *Rerun) Jobs() int { return len(r.jobs) }

// Run does the work on all cores, and stops at the first error. Calls of done never overlap.
// Call it once.
func (r *Rerun) Run(ctx context.Context, done func()) (*Report, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var telling sync.Mutex
	par.Each(len(r.jobs), func(i int) {
		if ctx.Err() != nil {
			return
		}
		if err := r.jobs[i](ctx); err != nil {
			stop(err)
			return
		}
		telling.Lock()
		defer telling.Unlock()
		done()
	})
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	for i, p := range r.report.Papers {
		if r.searches != nil {
			p.Survey = r.searches[i].survey(p)
		}
		r.experiments[i].measure(p)
		r.experiments[i].illustrate(p)
		p.explain()
		p.addTable(p.rankingTable())
	}
	return &r.report, nil
}
