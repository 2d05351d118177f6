package planfile

import (
	"fmt"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/movingai"
	"github.com/throngsim/throng/internal/textfile"
)

// A Query is one path-finding problem of a Moving AI benchmark.
type Query struct {
	From, To r2.Vec
	// Length is the answer that the file gives.
	Length float64
	// Map names the map that the query was made for, and Width and Height give its size in cells.
	Map           string
	Width, Height float64
}

// ReadQueries reads a Moving AI ".scen" file.
func ReadQueries(path string) ([]Query, error) {
	text, err := textfile.Read(path, maxTextBytes)
	if err != nil {
		return nil, err
	}
	read, err := movingai.ReadQueries(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	queries := make([]Query, len(read))
	for i, q := range read {
		queries[i] = Query(q)
	}
	return queries, nil
}
