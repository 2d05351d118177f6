package budget

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/report"
)

// Rows returns the schedulers' answers as cells, under a row of headings.
func (r *Result) Rows() [][]string {
	rows := [][]string{{"scheduler", "least kbit/s", "used", "sends/s", "display", "lag (ms)", "p99 (" + r.Unit + ")", "worst (" + r.Unit + ")", "pop-in (ms)"}}
	for _, n := range r.Needs {
		p, least := n.Best, "none will do"
		if n.Met {
			least = human.Number(p.KbitPerSecond)
		}
		rows = append(rows, []string{
			n.Name, least, human.Number(p.UsedKbitPerSecond), human.Number(n.SendRate), n.Display,
			human.Number(p.LagMs), human.Number(p.P99Error), human.Number(p.WorstError), human.Number(p.PopInMs),
		})
	}
	return rows
}

// FleetRows returns the balancers' answers as cells, under a row of headings.
func (r *Result) FleetRows() [][]string {
	rows := [][]string{{"balancer", "fewest servers of " + human.Count(r.PlayersPerServer, "player")}}
	for _, f := range r.Fleets {
		rows = append(rows, []string{f.Name, f.Count()})
	}
	return rows
}

// Remarks says why each scheduler that misses the goal does so, unless all do and the verdict has said.
func (r *Result) Remarks() (remarks []string) {
	_, anyMet := r.Cheapest()
	for _, n := range r.Needs {
		if anyMet && !n.Met {
			remarks = append(remarks, n.Title+" cannot meet the target. "+n.Why())
		}
	}
	return remarks
}

// Command returns the shell command that repeats an answer. run is the words that run the scenario as it was given.
func Command(run, set []string) string {
	words := slices.Clone(run)
	for _, p := range set {
		words = append(words, "--set", p)
	}
	return shellquote.Join(words...)
}

// WriteTable writes the result for people. run is as for [Command].
func (r *Result) WriteTable(w io.Writer, run []string) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s of %s\n\n%s\n", r.Origin(), human.Count(r.Runs, "run"), human.Count(r.Ticks, "tick"), report.Columns(r.Rows()))
	if r.Fleets != nil {
		b.WriteString(report.Columns(r.FleetRows()) + "\n")
	}
	b.WriteString(strings.Join(append([]string{r.Verdict()}, r.Remarks()...), "\n") + "\n")
	if best, ok := r.Cheapest(); ok {
		b.WriteString("\nTo repeat it:\n  " + Command(run, best.Set) + "\n")
	}
	b.WriteString("\nThis assumes:\n  " + strings.Join(r.Assumptions, "\n  ") + "\n")
	_, err := io.WriteString(w, b.String())
	return err
}

type needJSON struct {
	Met                bool     `json:"met"`
	KbitPerSecond      *float64 `json:"kbit_per_second"`
	TotalKbitPerSecond float64  `json:"total_kbit_per_second"`
	SendRate           float64  `json:"send_rate"`
	Display            string   `json:"display"`
	LagMs              float64  `json:"lag_ms"`
	P99Error           float64  `json:"p99_error"`
	WorstError         float64  `json:"drawn_max_error"`
	PopInMs            *float64 `json:"pop_in_ms"`
	Blame              []Cause  `json:"blame,omitempty"`
	Set                []string `json:"set"`
	Curve              []Point  `json:"curve"`
}

type fleetJSON struct {
	Servers *int     `json:"servers"`
	Set     []string `json:"set,omitempty"`
}

// orNull returns nil unless a value is known.
func orNull[T any](value T, known bool) *T {
	if !known {
		return nil
	}
	return &value
}

// WriteJSON writes the result for programs.
func (r *Result) WriteJSON(w io.Writer) error {
	doc := struct {
		Version     string               `json:"version"`
		Scenario    string               `json:"scenario"`
		Seed        uint64               `json:"seed"`
		Ticks       int                  `json:"ticks"`
		Target      float64              `json:"target_p99_error"`
		Unit        string               `json:"unit"`
		MaxLagMs    float64              `json:"max_lag_ms"`
		Verdict     string               `json:"verdict"`
		Assumptions []string             `json:"assumptions"`
		Algorithms  map[string]needJSON  `json:"algorithms"`
		Balancers   map[string]fleetJSON `json:"balancers,omitempty"`
	}{sim.Version, r.Scenario, r.Seed, r.Ticks, r.P99Error, r.Unit, r.MaxLagMs, r.Verdict(), r.Assumptions, map[string]needJSON{}, map[string]fleetJSON{}}
	for _, n := range r.Needs {
		p := n.Best
		doc.Algorithms[n.Name] = needJSON{
			Met: n.Met, KbitPerSecond: orNull(p.KbitPerSecond, n.Met), TotalKbitPerSecond: p.TotalKbitPerSecond,
			SendRate: n.SendRate, Display: n.Display, LagMs: p.LagMs,
			P99Error: p.P99Error, WorstError: p.WorstError, PopInMs: orNull(p.PopInMs, !math.IsNaN(p.PopInMs)),
			Blame: n.Blame, Set: n.Set, Curve: append([]Point{}, n.Curve...),
		}
	}
	for _, f := range r.Fleets {
		doc.Balancers[f.Name] = fleetJSON{orNull(f.Servers, f.Servers > 0), f.Set}
	}
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(doc)
}
