package paper

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/servers"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/internal/sim/voice"
)

// A LiveClaim sets one of a paper's numbers beside that of a run in progress.
type LiveClaim struct {
	// Label is a word or two, Help says what is measured, and Where is the paper's figure or table.
	Label, Help, Where string
	Paper, Ours        string
}

// A gauge reads a claim from the summary of a single run, and gives NaN while it cannot.
type gauge struct {
	claim, label, help string
	read               func(*figures.Report) float64
	// paper, if set, replaces the claim's own figure.
	paper string
	// waiting is shown in place of NaN.
	waiting string
}

// publishedPapers is read once, and never changed.
var publishedPapers = sync.OnceValue(func() (papers []*Paper) {
	for _, name := range Names() {
		p, _ := published(name) // the tests show that these can be read
		papers = append(papers, p)
	}
	return papers
})

// Live returns the paper's numbers for a question, if the snapshot is of one of its presets.
func Live(s *sim.Snapshot, q sim.Question) (claims []LiveClaim) {
	p := publishedPapers()[q]
	preset := slices.Index(p.Presets, s.Scenario.Name)
	if preset < 0 || s.Scenario.Path != "" {
		return nil
	}
	for _, g := range [...]func(int) []gauge{prrGauges, fgalbGauges, ascGauges}[q](preset) {
		c, value := p.claim(g.claim), g.read(s.Summary[q])
		live := LiveClaim{Label: g.label, Help: g.help, Where: c.Where, Paper: cmp.Or(g.paper, c.PaperText()), Ours: cmp.Or(g.waiting, human.Missing)}
		if !math.IsNaN(value) && !math.IsInf(value, 0) {
			live.Ours = c.withUnit(human.Fixed(value, 0))
		}
		claims = append(claims, live)
	}
	return claims
}

func percentAboveOf(algorithm, base string, figure *figures.Column) func(*figures.Report) float64 {
	return func(r *figures.Report) float64 {
		return percentAbove(r.Row(algorithm).Get(figure), r.Row(base).Get(figure)).value()
	}
}

func prrGauges(example int) []gauge {
	return []gauge{{claim: exampleClaim(example), label: "PRR's gain", help: "How far round-robin's error lies above PRR's", read: percentAboveOf("rr", "prr", updates.OverallError)}}
}

func fgalbGauges(table int) (gauges []gauge) {
	for _, balancer := range []string{"arps", "alb", "fgalb"} {
		g := gauge{
			claim: fmt.Sprintf("table-%d-%s", table+1, balancer), label: strings.ToUpper(balancer) + " fails at",
			help: "The first iteration that leaves a server saturated", waiting: "not yet",
			read: func(r *figures.Report) float64 { return r.Row(balancer).Get(servers.SaturatedTick) },
		}
		if g.claim == "table-3-fgalb" { // that claim is a share of seeds
			g.claim, g.paper = "table-3-alb", "never"
		}
		gauges = append(gauges, g)
	}
	return gauges
}

func ascGauges(preset int) []gauge {
	gauges := []gauge{{claim: "greedy-deviation", label: "Greedy's excess",
		help: "How far greedy's deviation lies above optimised's", read: percentAboveOf("greedy", "optimised", voice.Deviation)}}
	density := densities[preset]
	if density >= 10 {
		gauges = append(gauges, gauge{claim: "saving-most", label: "Saving", help: "How far unconstrained's deviation lies below central's", read: func(r *figures.Report) float64 {
			return -percentAboveOf("unconstrained", "central", voice.Deviation)(r)
		}})
	}
	if density == 5 || density == 25 {
		gauges = append(gauges, gauge{claim: fmt.Sprintf("stale-%d", density), label: "Staleness", help: "The extra deviation of an assignment that is 100 s old",
			waiting: "not yet", read: func(r *figures.Report) float64 {
				return 100 * r.Row("optimised").Get(voice.StaleDeviation)
			}})
	}
	return gauges
}
