package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/internal/sim"
)

type listCommand struct{}

func (*listCommand) Run(e *env) error {
	w := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	for _, kind := range []struct {
		name   string
		folder assets.Folder
	}{{"preset", assets.Scenarios}, {"plan", assets.Plans}, {"demo", assets.Demos}} {
		for _, a := range kind.folder.All() {
			fmt.Fprintf(w, "%s\t%s\t%s\n", kind.name, a.Name, a.About)
		}
	}
	for q := range sim.Questions {
		for _, a := range q.Algorithms(e.catalog) {
			about := a.About
			if a.Tag != "" {
				about += " [" + a.Tag + "]"
			}
			fmt.Fprintf(w, "%s\t%s\t%s\n", q.Kind(), a.Name, about)
		}
	}
	return w.Flush()
}
