package files

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/sim/scenario"
)

// A bundle is files that were opened together, each in its role. At least one role is filled, and
// a scenario stands alone.
type bundle struct {
	scenario string // or a preset
	plan     string
	overview string // of a plan that is a radar picture
	trace    string
	leftOut  []string // base names
}

// bundleOf gives each of some files its role, whatever their order. It looks into them, so it
// belongs in the background.
func bundleOf(names []string) (b bundle) {
	var scenarios, plans, pictures, overviews, traces []string
	for _, name := range slices.Sorted(slices.Values(names)) {
		switch {
		case scenario.IsPlanFile(name) && isPicture(name):
			pictures = append(pictures, name)
		case scenario.IsPlanFile(name):
			plans = append(plans, name)
		case scenario.IsOverviewFile(name):
			overviews = append(overviews, name)
		case scenario.IsTraceFile(name):
			traces = append(traces, name)
		case isPicture(name) || strings.EqualFold(filepath.Ext(name), ".toml") || len(names) == 1:
			scenarios = append(scenarios, name) // a picture that is no plan is a screenshot
		default:
			b.leftOut = append(b.leftOut, filepath.Base(name))
		}
	}
	switch {
	case len(scenarios) > 0: // it names its own plan and trace
		b.scenario = b.first(scenarios)
	case len(plans) > 0: // it names its own pictures, and knows their scale
		b.plan, b.trace = b.first(plans), b.first(traces)
	case len(pictures)+len(traces) > 0:
		b.plan, b.trace = b.first(pictures), b.first(traces)
		if b.plan != "" {
			b.overview = b.first(overviews)
		}
	default: // opening one will say what is wrong with it
		return bundle{scenario: names[0]}
	}
	return b
}

// first returns the first name, or "", and leaves out the others.
func (b *bundle) first(names []string) string {
	if len(names) == 0 {
		return ""
	}
	for _, name := range names[1:] {
		b.leftOut = append(b.leftOut, filepath.Base(name))
	}
	return names[0]
}

func isPicture(path string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".pgm"}, strings.ToLower(filepath.Ext(path)))
}
