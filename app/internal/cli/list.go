package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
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
	reference := scenario.Reference(e.catalog)
	for q := range sim.Questions {
		for _, a := range q.Algorithms(e.catalog) {
			about := a.About
			if a.Tag != "" {
				about += " [" + a.Tag + "]"
			}
			fmt.Fprintf(w, "%s\t%s\t%s\n", q.Kind(), a.Name, about+parametersUnder(q.String()+"."+a.Name, reference))
		}
	}
	return w.Flush()
}

// parametersUnder names the keys of a section, as in " (keys under servers.alb: a, b)", or is empty.
func parametersUnder(section string, reference []param.Field) string {
	var keys []string
	for _, f := range reference {
		if key, ok := strings.CutPrefix(f.Key, section+"."); ok {
			keys = append(keys, key)
		}
	}
	if keys == nil {
		return ""
	}
	return " (keys under " + section + ": " + strings.Join(keys, ", ") + ")"
}
