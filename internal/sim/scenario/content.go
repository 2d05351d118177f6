package scenario

import "github.com/throngsim/throng/internal/param"

// Content returns the scenario's text with each file's path replaced by what describe says of it,
// such as a hash. It is the same wherever the files lie and however the scenario was laid out.
func (s *Scenario) Content(describe func(path string) string) string {
	copied := param.Clone(s)
	if copied.Plan != nil {
		copied.Plan.Background = nil // it is only drawn
	}
	copied.rewritePaths(describe)
	return s.Catalog.schema().Encode(copied, New(s.Catalog)).Document()
}
