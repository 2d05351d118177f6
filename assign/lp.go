package assign

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
)

// WriteLP writes the problem as an integer program in CPLEX LP format, which
// CBC, HiGHS, GLPK and Gurobi also read. The objective is the deviation in
// milliseconds, with no handover cost. The variable x_j_s is 1 when listener j
// is on site s, and y_i_s when speaker i uploads there. Under a limit on sites,
// z_s is 1 when site s is open.
func (p *Problem) WriteLP(w io.Writer) error {
	if err := p.Check(); err != nil {
		return err
	}
	if p.Voices() == 0 {
		return errors.New("there are no voices, so there is no program to write")
	}
	out := bufio.NewWriter(w) // it remembers its first error for Flush
	fmt.Fprintf(out, "\\ ASC server assignment: %d voices, %d sites, %d links\n", p.Voices(), p.sites, p.Len())
	fmt.Fprint(out, "\\ x_j_s: listener j is on site s; y_i_s: speaker i uploads to site s\n")

	fmt.Fprint(out, "Minimize\n deviation_ms:\n")
	p.eachCell(func(j, s int) {
		fmt.Fprintf(out, "  + %s x_%d_%d\n", strconv.FormatFloat(p.DeviationsMs(j)[s], 'g', -1, 64), j, s)
	})

	fmt.Fprint(out, "Subject To\n")
	p.writeConstraints(out)

	// Whole x make the least y whole, so y needs only its default bound of zero.
	fmt.Fprint(out, "Binaries\n")
	p.eachCell(func(j, s int) { fmt.Fprintf(out, " x_%d_%d\n", j, s) })
	if p.siteLimit() < p.sites {
		for s := range p.sites {
			fmt.Fprintf(out, " z_%d\n", s)
		}
	}
	fmt.Fprint(out, "End\n")
	return out.Flush()
}

func (p *Problem) writeConstraints(out *bufio.Writer) {
	for j := range p.voices {
		fmt.Fprintf(out, " one_site_%d:\n", j)
		for s := range p.sites {
			fmt.Fprintf(out, "  + x_%d_%d\n", j, s)
		}
		fmt.Fprint(out, "  = 1\n")
	}
	p.eachCell(func(j, s int) {
		for _, i := range p.Speakers(j) {
			fmt.Fprintf(out, " hears_%d_%d_%d: x_%d_%d - y_%d_%d <= 0\n", j, i, s, j, s, i, s)
		}
	})
	fmt.Fprint(out, " budget:\n")
	p.eachCell(func(i, s int) { fmt.Fprintf(out, "  + y_%d_%d\n", i, s) })
	fmt.Fprintf(out, "  <= %d\n", p.Budget)
	if p.siteLimit() == p.sites {
		return
	}
	p.eachCell(func(j, s int) { fmt.Fprintf(out, " open_%d_%d: x_%d_%d - z_%d <= 0\n", j, s, j, s, s) })
	fmt.Fprint(out, " site_limit:\n")
	for s := range p.sites {
		fmt.Fprintf(out, "  + z_%d\n", s)
	}
	fmt.Fprintf(out, "  <= %d\n", p.SiteLimit)
}

func (p *Problem) eachCell(visit func(voice, site int)) {
	for voice := range p.voices {
		for site := range p.sites {
			visit(voice, site)
		}
	}
}
