package trace

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/table"
)

// A format is one kind of trace file.
type format struct {
	extensions []string
	read       func(context.Context, table.Source, Settings) (*Trace, error)
}

// formats lists what can be read. A file with any other name is read as the first.
var formats = []format{
	{[]string{".csv", ".tsv", ".txt"}, readDelimited},
}

// Extensions lists how the names of trace files end, in lower case and with their dots.
func Extensions() []string {
	var all []string
	for _, f := range formats {
		all = append(all, f.extensions...)
	}
	return all
}

func formatOf(path string) format {
	extension := strings.ToLower(filepath.Ext(path))
	i := slices.IndexFunc(formats, func(f format) bool { return slices.Contains(f.extensions, extension) })
	return formats[max(i, 0)]
}
