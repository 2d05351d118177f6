package cli

import (
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/internal/sim/world/trace"
)

type traceCommand struct {
	Info traceInfo `cmd:"" help:"Say how a trace, alone or in a scenario, is read."`
}

func (*traceCommand) Help() string {
	return `Examples:

    throng trace info match.csv
    throng trace info round.json --set trace.frames_per_second=64 --set plan.source=de_dust2.png --json`
}

type traceInfo struct {
	Scenario string `arg:"" help:"A trace file, or a scenario that has a trace."`
	settings
	JSON bool `help:"Print JSON."`
}

// A traceReport is what trace info prints.
type traceReport struct {
	Format        string            `json:"format"`
	IDs           int               `json:"ids"`
	MostPresent   int               `json:"most_present"`
	Rows          int               `json:"rows"`
	SkippedRows   int               `json:"skipped_rows"`
	Seconds       float64           `json:"seconds"`
	StepSeconds   float64           `json:"step_seconds"`
	TickSeconds   float64           `json:"tick_seconds"`
	Scale         float64           `json:"scale"`
	Unit          string            `json:"unit"`
	Bounds        [2][2]float64     `json:"bounds"`
	BriskSpeed    float64           `json:"brisk_speed"`
	Columns       map[string]string `json:"columns"`
	Teams         []string          `json:"teams,omitempty"`
	Classes       []string          `json:"classes,omitempty"`
	OffFloorShare *float64          `json:"off_floor_share,omitempty"`
}

func (c *traceInfo) Run(e *env) error {
	s, err := scenarioArgs{Scenario: c.Scenario, settings: c.settings}.open(e)
	if err != nil {
		return err
	}
	if s.Movement().Key != "trace" {
		return blameInput(errors.New(c.Scenario + " has no [trace]; name one with --set trace.source=FILE"))
	}
	t, err := s.LoadTrace(e.ctx, *s.Trace)
	if err != nil {
		return blameInput(err)
	}
	g, err := s.GroundContext(e.ctx)
	if err != nil {
		return blameInput(s.Explain(err))
	}
	e.warn(g.Warnings...)
	e.warn(t.Warnings...)
	if g.Mesh == nil && t.NotMetres != "" {
		e.warn(t.NotMetres)
	}
	r := traceReport{
		Format: t.Layout.Format, IDs: len(t.Tracks), Rows: t.Rows, SkippedRows: t.SkippedRows,
		Seconds: t.Seconds, StepSeconds: t.StepSeconds, TickSeconds: s.TickSeconds,
		Scale: t.Scale, Unit: g.Unit, Bounds: [2][2]float64{pair(t.Bounds.Min), pair(t.Bounds.Max)}, BriskSpeed: t.BriskSpeed,
		Columns: t.Layout.Columns, Teams: t.Teams, Classes: t.Classes,
	}
	_, r.MostPresent = t.Fullest()
	if g.Mesh != nil {
		fit := world.FitOf(t, *s.Trace, g.Mesh)
		r.OffFloorShare = &fit.OffFloorShare
		if fit.Warning != "" {
			e.warn(fit.Warning)
		}
	}
	if c.JSON {
		return printJSON(e.stdout, r)
	}
	return r.print(e, t.Layout)
}

func (r traceReport) print(e *env, l trace.Layout) error {
	w := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	var columns []string
	for _, role := range trace.Roles() {
		if name, used := r.Columns[role]; used {
			columns = append(columns, role+" = "+printable(name))
		}
	}
	fmt.Fprintf(w, "format\t%s\ncolumns\t%s\n", r.Format, strings.Join(columns, ", "))
	fmt.Fprintf(w, "ids\t%s, and at most %s at once\n", human.Int(r.IDs), human.Int(r.MostPresent))
	fmt.Fprintf(w, "rows\t%s, and %s skipped\n", human.Int(r.Rows), human.Int(r.SkippedRows))
	fmt.Fprintf(w, "time\t%.6g s, sampled every %.6g s; a tick is %.6g s\n", r.Seconds, r.StepSeconds, r.TickSeconds)
	fmt.Fprintf(w, "bounds\t%.6g,%.6g to %.6g,%.6g %s, at a scale of %g\n", r.Bounds[0][0], r.Bounds[0][1], r.Bounds[1][0], r.Bounds[1][1], r.Unit, r.Scale)
	fmt.Fprintf(w, "speed\t95%% of moves are within %s %s/s\n", human.Number(r.BriskSpeed), r.Unit)
	if r.Teams != nil {
		fmt.Fprintf(w, "teams\t%.200s\n", printable(strings.Join(r.Teams, ", ")))
	}
	if r.Classes != nil {
		fmt.Fprintf(w, "classes\t%.200s\n", printable(strings.Join(r.Classes, ", ")))
	}
	if r.OffFloorShare != nil {
		fmt.Fprintf(w, "on floor\t%.2f%% of positions\n", 100*(1-*r.OffFloorShare))
	}
	fmt.Fprintln(w)
	const shownColumns = 12
	for _, row := range append([][]string{l.Names}, l.FirstRows...) {
		for _, cell := range row[:min(len(row), shownColumns)] {
			fmt.Fprintf(w, "%.14s\t", printable(cell))
		}
		fmt.Fprintln(w)
	}
	return w.Flush()
}

// printable keeps a file's control characters from the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
