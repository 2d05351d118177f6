// Package paper reruns the experiments of the three papers, and judges each of their claims.
//
// What the papers say is data, in the assets' papers folder. Each experiment here measures those
// claims by name, once for every seed, and [Rule] turns the measurements into verdicts. Start at
// [Prepare]. Apart from one table of timings, a [Report] is the same at any number of cores.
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
	// conclude follows the jobs. It measures every claim, and adds the figures and tables.
	conclude(p *Paper)
}

type job func(context.Context) error

var experiments = map[string]func(setup) experiment{"prr": newPRR, "fgalb": newFGALB, "asc": newASC}

// Names lists the papers in the order of the three questions.
func Names() []string { return []string{"prr", "fgalb", "asc"} }

// A setup is what all experiments share.
type setup struct {
	seeds int
	// open returns a preset with changes. Tests put in one that shrinks it.
	open func(preset string, changes ...scenario.Change) (*scenario.Scenario, error)
}

// scenario opens a preset for the seed of the given index; the seeds themselves start at 1.
func (s setup) scenario(preset string, seed int, changes ...scenario.Change) (*scenario.Scenario, error) {
	return s.open(preset, append(slices.Clip(changes), scenario.Set("seed", uint64(seed+1)))...)
}

func openPreset(preset string, changes ...scenario.Change) (*scenario.Scenario, error) {
	return scenario.Open(scenario.Builtin(), preset, changes...)
}

// A Rerun is the work for one report. Its jobs each fill a place of their own, and nothing reads
// those until all have ended.
type Rerun struct {
	report      Report
	experiments []experiment
	jobs        []job
}

// Prepare plans to rerun the named papers on seeds 1 to seeds.
func Prepare(names []string, seeds int) (*Rerun, error) {
	return prepare(names, setup{seeds, openPreset})
}

func prepare(names []string, s setup) (*Rerun, error) {
	if s.seeds < 1 || s.seeds > MaxSeeds {
		return nil, fmt.Errorf("the number of seeds must be from 1 to %d, not %d", MaxSeeds, s.seeds)
	}
	r := &Rerun{report: Report{Seeds: s.seeds}}
	for _, name := range names {
		begin, known := experiments[name]
		if !known {
			return nil, fmt.Errorf("there is no paper called %q; choose from %s", name, strings.Join(Names(), ", "))
		}
		p, err := published(name)
		if err != nil {
			return nil, err
		}
		e := begin(s)
		r.report.Papers = append(r.report.Papers, p)
		r.experiments = append(r.experiments, e)
		r.jobs = append(r.jobs, e.jobs()...)
	}
	return r, nil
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
	for i, e := range r.experiments {
		e.conclude(r.report.Papers[i])
	}
	return &r.report, nil
}
