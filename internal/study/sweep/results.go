package sweep

import (
	"slices"

	"github.com/throngsim/throng/internal/interval"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
)

// Results are a finished sweep's figures, gathered over the seeds.
type Results struct {
	// Origin names the version, the scenario and the seeds.
	Origin string
	// Axes leaves out any that picks algorithms: those rivals share seeds too, so they are compared
	// with each other just as if they had been in one run.
	Axes []Axis
	// Comparisons has one for each question at each combination of the axes' values, in the grid's order.
	Comparisons []*Comparison
}

// A Comparison is one question's rivals under one set of conditions.
type Comparison struct {
	Question sim.Question
	// Values has one for each of [Results.Axes].
	Values     []string
	Algorithms []string
	// Measures begins with the headline, of which less is better.
	Measures []Measure
	seeds    int
	samples  map[[2]string][]float64 // by algorithm and key, a value for each seed
}

// Mean estimates an algorithm's figure.
func (c *Comparison) Mean(algorithm, key string) interval.Estimate {
	return interval.Mean(c.bySeed(algorithm, key))
}

// Difference estimates an algorithm's figure less the baseline's, pairing them seed by seed.
func (c *Comparison) Difference(algorithm, baseline, key string) interval.Estimate {
	return interval.Paired(c.bySeed(algorithm, key), c.bySeed(baseline, key))
}

func (c *Comparison) bySeed(algorithm, key string) []float64 {
	if samples, ok := c.samples[[2]string{algorithm, key}]; ok {
		return samples
	}
	return slices.Repeat([]float64{figures.None()}, c.seeds)
}

func (c *Comparison) add(seed int, e entry) {
	if !slices.Contains(c.Algorithms, e.Name) {
		c.Algorithms = append(c.Algorithms, e.Name)
	}
	for _, f := range e.Figures {
		if !slices.ContainsFunc(c.Measures, func(m Measure) bool { return m.Key == f.Key }) {
			c.Measures = append(c.Measures, f.Measure)
		}
		samples := c.bySeed(e.Name, f.Key)
		samples[seed], c.samples[[2]string{e.Name, f.Key}] = f.value(), samples
	}
}

// A gatherer builds results from outcomes, taken in order.
type gatherer struct {
	Results
	sweep *Sweep
	found map[[2]string]*Comparison // by question and conditions
	// columns lists the key of every figure, shared ones too, in the order met.
	columns []string
}

func (g *gatherer) add(run int, o outcome) {
	var conditions []string
	for i, value := range valuesAt(g.sweep.spec.Axes, g.sweep.pointOf(run)) {
		if !g.sweep.spec.Axes[i].picksAlgorithms() {
			conditions = append(conditions, value)
		}
	}
	for _, s := range o.Sections {
		for _, e := range s.Algorithms {
			g.comparison(s.Question, conditions).add(run%g.sweep.spec.Seeds, e)
			g.noteColumns(e.Figures)
		}
		g.noteColumns(s.Shared)
	}
}

func (g *gatherer) comparison(question string, values []string) *Comparison {
	key := [2]string{question, Describe(g.Axes, values)}
	if g.found[key] == nil {
		c := &Comparison{Values: values, seeds: g.sweep.spec.Seeds, samples: map[[2]string][]float64{}}
		for q := range sim.Questions {
			if q.String() == question {
				c.Question = q
			}
		}
		g.found[key], g.Comparisons = c, append(g.Comparisons, c)
	}
	return g.found[key]
}

func (g *gatherer) noteColumns(all []figure) {
	for _, f := range all {
		if !slices.Contains(g.columns, f.Key) {
			g.columns = append(g.columns, f.Key)
		}
	}
}

// Of returns the comparisons of one question.
func (r *Results) Of(q sim.Question) []*Comparison {
	return slices.DeleteFunc(slices.Clone(r.Comparisons), func(c *Comparison) bool { return c.Question != q })
}
