package budget

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/report"
)

// InUnits writes an error with its unit.
func (r *Result) InUnits(v float64) string { return human.WithUnit(human.Number(v), r.Unit) }

// Verdict sums up a finished search in a sentence or two.
func (r *Result) Verdict() string {
	best, ok := r.Cheapest()
	switch {
	case ok && best.Best.KbitPerSecond == 0:
		return fmt.Sprintf("The p99 error stays within %s with no updates at all; the target may be too loose, or the run too short.", r.InUnits(r.Target))
	case ok:
		return fmt.Sprintf("%s needs the least: %s kbit/s for each client keeps the p99 error within %s.",
			best.Title, human.Number(best.Best.KbitPerSecond), r.InUnits(r.Target))
	}
	lowest := r.Needs[0].Best.P99Error
	for _, n := range r.Needs {
		lowest = min(lowest, n.Best.P99Error)
	}
	text := fmt.Sprintf("No budget can meet a p99 error of %s: the lowest reached is %s.", r.InUnits(r.Target), r.InUnits(lowest))
	if len(r.Limits) > 0 {
		text += " What is left comes from " + strings.Join(r.Limits, " or ") + "."
	}
	return text
}

// Caveat names the schedulers that may have been short of looks and not of bandwidth, or is empty.
func (r *Result) Caveat() string {
	const mostlyUsed = 0.8
	var names []string
	for _, n := range r.Needs {
		if r.LooksFollow && n.Met && n.Best.UsedKbitPerSecond < mostlyUsed*n.Best.KbitPerSecond {
			names = append(names, n.Short)
		}
	}
	if names == nil {
		return ""
	}
	return strings.Join(names, " and ") + " left much of the budget unused, and may need less if updates.examine_per_tick allows more looks."
}

// WriteTable writes the result for people.
func (r *Result) WriteTable(w io.Writer) error {
	rows := [][]string{{"scheduler", "least kbit/s", "used", "updates a tick", "p99 error (" + r.Unit + ")", "against the least"}}
	cheapest, _ := r.Cheapest()
	for _, n := range r.Needs {
		row := []string{n.Name, "no budget meets it", "", "", "at best " + human.Number(n.Best.P99Error)}
		if n.Met {
			row = []string{n.Name, human.Number(n.Best.KbitPerSecond), human.Number(n.Best.UsedKbitPerSecond),
				human.Number(n.Best.SentPerTick), human.Number(n.Best.P99Error)}
		}
		if n.Met && cheapest.Best.KbitPerSecond > 0 {
			row = append(row, human.Fixed(n.Best.KbitPerSecond/cheapest.Best.KbitPerSecond, 2)+"×")
		}
		rows = append(rows, row)
	}
	_, err := fmt.Fprintf(w, "%s: %s of %s\n\n%s\n%s\n",
		r.Origin(), human.Count(r.Runs, "run"), human.Count(r.Ticks, "tick"), report.Columns(rows), strings.TrimSpace(r.Verdict()+"\n"+r.Caveat()))
	return err
}

// WriteJSON writes the result for programs.
func (r *Result) WriteJSON(w io.Writer) error {
	type need struct {
		Met           bool     `json:"met"`
		KbitPerSecond *float64 `json:"kbit_per_second"`
		P99Error      float64  `json:"p99_error"`
		Curve         []Point  `json:"curve"`
	}
	doc := struct {
		Version    string          `json:"version"`
		Scenario   string          `json:"scenario"`
		Seed       uint64          `json:"seed"`
		Ticks      int             `json:"ticks"`
		Target     float64         `json:"target_p99_error"`
		Unit       string          `json:"unit"`
		Algorithms map[string]need `json:"algorithms"`
	}{sim.Version, r.Scenario, r.Seed, r.Ticks, r.Target, r.Unit, map[string]need{}}
	for _, n := range r.Needs {
		entry := need{Met: n.Met, P99Error: n.Best.P99Error, Curve: n.Curve}
		if n.Met {
			entry.KbitPerSecond = &n.Best.KbitPerSecond
		}
		doc.Algorithms[n.Name] = entry
	}
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(doc)
}
