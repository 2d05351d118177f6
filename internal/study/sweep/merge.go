package sweep

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/throngsim/throng/internal/interval"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/tidy"
)

// Merge writes the tables of a sweep whose runs are all done.
func (f *Folder) Merge(ctx context.Context) (*Results, error) {
	g := gatherer{sweep: f.sweep, found: map[[2]string]*Comparison{}}
	g.Origin = f.Origin()
	g.Axes = slices.DeleteFunc(slices.Clone(f.sweep.spec.Axes), Axis.picksAlgorithms)
	if err := f.eachOutcome(ctx, g.add); err != nil {
		return nil, err
	}
	for _, table := range []struct {
		name  string
		write func(io.Writer) error
	}{
		{summaryName, func(w io.Writer) error { return f.writeSummary(w, &g.Results) }},
		{differencesName, func(w io.Writer) error { return f.writeDifferences(w, &g.Results) }},
		{resultsName, func(w io.Writer) error { return f.writeResults(ctx, w, g.columns) }},
	} {
		if err := safefile.Write(filepath.Join(f.dir, table.name), table.write); err != nil {
			return nil, err
		}
	}
	return &g.Results, nil
}

// Origin names the version, the scenario and the seeds.
func (f *Folder) Origin() string {
	return fmt.Sprintf("throng %s, %s, %s", f.manifest.Version, f.manifest.Scenario, f.manifest.seeds())
}

// eachOutcome holds one run in memory at a time.
func (f *Folder) eachOutcome(ctx context.Context, visit func(run int, o outcome)) error {
	for run := 0; run < f.sweep.Runs() && ctx.Err() == nil; run++ {
		o, err := f.read(run)
		if err != nil {
			return err
		}
		visit(run, o)
	}
	return ctx.Err()
}

// writeResults writes a row for each run and algorithm, with the figures that rivals share repeated in each.
func (f *Folder) writeResults(ctx context.Context, w io.Writer, columns []string) error {
	axes := f.sweep.spec.Axes
	table := tidy.NewWriter(w, slices.Concat([]string{"run"}, keysOf(axes), []string{"seed", "question", "algorithm"},
		columns, []string{"scenario", "version", "digest"})...)
	err := f.eachOutcome(ctx, func(run int, o outcome) {
		for _, s := range o.Sections {
			for _, e := range s.Algorithms {
				numbers := make([]tidy.Cell, len(columns))
				for _, figure := range slices.Concat(s.Shared, e.Figures) {
					numbers[slices.Index(columns, figure.Key)] = tidy.Number(figure.value())
				}
				table.Row(slices.Concat([]tidy.Cell{tidy.Int(o.Run)}, texts(valuesAt(axes, f.sweep.pointOf(run))...),
					texts(strconv.FormatUint(o.Seed, 10), s.Question, e.Name), numbers, texts(o.Scenario, o.Version, o.Digest))...)
			}
		}
	})
	if err != nil {
		return err
	}
	return table.Flush()
}

func (f *Folder) writeSummary(w io.Writer, r *Results) error {
	table := f.estimates(w, r.Axes, "algorithm")
	for _, c := range r.Comparisons {
		for _, algorithm := range c.Algorithms {
			for _, m := range c.Measures {
				table.row(c, m, c.Mean(algorithm, m.Key), algorithm)
			}
		}
	}
	return table.Flush()
}

// writeDifferences sets each algorithm against each that is listed before it.
func (f *Folder) writeDifferences(w io.Writer, r *Results) error {
	table := f.estimates(w, r.Axes, "algorithm", "baseline")
	for _, c := range r.Comparisons {
		for i, algorithm := range c.Algorithms {
			for _, baseline := range c.Algorithms[:i] {
				for _, m := range c.Measures {
					table.row(c, m, c.Difference(algorithm, baseline, m.Key), algorithm, baseline)
				}
			}
		}
	}
	return table.Flush()
}

// An estimateTable has a mean and its interval in each row.
type estimateTable struct {
	*tidy.Writer
	origin []tidy.Cell
}

func (f *Folder) estimates(w io.Writer, axes []Axis, whose ...string) estimateTable {
	m := f.manifest
	return estimateTable{
		tidy.NewWriter(w, slices.Concat(keysOf(axes), []string{"question"}, whose,
			[]string{"figure", "unit", "mean", "low", "high", "samples", "scenario", "version", "first_seed", "seeds"})...),
		texts(m.Scenario, m.Version, strconv.FormatUint(m.FirstSeed, 10), strconv.Itoa(m.Seeds)),
	}
}

func (t estimateTable) row(c *Comparison, m Measure, e interval.Estimate, whose ...string) {
	if e.N > 0 {
		t.Row(slices.Concat(texts(c.Values...), texts(c.Question.String()), texts(whose...), texts(m.Key, m.Unit),
			[]tidy.Cell{tidy.Number(e.Mean), tidy.Number(e.Low), tidy.Number(e.High), tidy.Int(e.N)}, t.origin)...)
	}
}

func keysOf(axes []Axis) (keys []string) {
	for _, a := range axes {
		keys = append(keys, a.Key)
	}
	return keys
}

func texts(all ...string) (cells []tidy.Cell) {
	for _, text := range all {
		cells = append(cells, tidy.Text(text))
	}
	return cells
}
