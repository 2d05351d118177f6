package sweep

import (
	"math"
	"strings"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
)

// An outcome is the file of one finished run.
type outcome struct {
	Version  string    `json:"version"`
	Scenario string    `json:"scenario"`
	Seed     uint64    `json:"seed"`
	Settings string    `json:"settings"`
	Sweep    string    `json:"sweep"`
	Run      int       `json:"run"` // from 1
	Digest   string    `json:"digest"`
	Sections []section `json:"sections"`
}

type section struct {
	Question   string   `json:"question"`
	Shared     []figure `json:"shared"`
	Algorithms []entry  `json:"algorithms"`
}

type entry struct {
	Name    string   `json:"name"`
	Figures []figure `json:"figures"`
}

// A Measure names a figure. Its unit is the plan's own, or "share" for 0 to 1.
type Measure struct {
	Key   string `json:"key"`
	Label string `json:"label,omitempty"`
	Unit  string `json:"unit,omitempty"`
}

type figure struct {
	Measure
	Value *float64 `json:"value"` // nil for none
}

func (f figure) value() float64 {
	if f.Value == nil {
		return figures.None()
	}
	return *f.Value
}

func (f *Folder) outcomeOf(run int, r *sim.Run) outcome {
	s := f.sweep
	o := outcome{
		Version: sim.Version, Scenario: s.name, Seed: s.seedOf(run), Sweep: f.id, Run: run + 1, Digest: r.Digest(),
		Settings: Describe(s.spec.Axes, valuesAt(s.spec.Axes, s.pointOf(run))),
	}
	for q, summary := range r.Summary() {
		if summary == nil {
			continue
		}
		section := section{Question: sim.Question(q).String(), Shared: figuresOf(summary.Shared, r.Unit())}
		for _, row := range summary.Rows {
			section.Algorithms = append(section.Algorithms, entry{row.Algorithm, figuresOf(row, r.Unit())})
		}
		o.Sections = append(o.Sections, section)
	}
	return o
}

func figuresOf(row figures.Row, length string) []figure {
	all := make([]figure, len(row.Figures))
	for i, f := range row.Figures {
		all[i].Measure = Measure{f.Key, f.Label, strings.ReplaceAll(f.Unit, "length", length)}
		if !math.IsNaN(f.Value) && !math.IsInf(f.Value, 0) {
			all[i].Value = &f.Value
		}
	}
	return all
}
