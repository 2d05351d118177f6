package network

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/throngsim/throng/internal/textfile"
)

// Limits on a measured matrix.
const (
	MaxFileBytes = 64 << 20
	MaxNodes     = 2500
	// MaxDelayMs bounds a cell, once it is in milliseconds one way.
	MaxDelayMs = 1e6
)

// Format says what the numbers in a matrix mean. The zero value is round trips
// in milliseconds, as ping gives them.
type Format struct {
	Unit   string `key:"unit" choices:"ms|s|us" help:"The unit of the numbers in a measured matrix."`
	OneWay bool   `key:"one_way" help:"A measured matrix holds one-way delays, not round trips to be halved."`
}

// Read loads a matrix of measured delays, from the node of each row to the node
// of each column. It takes delimited text or a Markdown table, with or without
// names; a table with a row for each pair; one whose rows are places and whose
// columns are other sites; and JSON: an object of objects or an array of arrays, perhaps inside an outer
// object. A cell that is empty, NA, null, or zero off the diagonal is missing;
// such cells are estimated, and reported in the network's Notes.
func Read(path string, format Format) (*Network, error) {
	text, err := textfile.Read(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	n, err := parse(text, format)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	n.Description = fmt.Sprintf("%d nodes, measured (%s)", len(n.Nodes), filepath.Base(path))
	return n, nil
}

func parse(text string, format Format) (*Network, error) {
	scale, err := format.scale()
	if err != nil {
		return nil, err
	}
	read := readDelimited
	if start := strings.TrimSpace(text); strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[") {
		read = readJSON
	}
	m, err := read(text, scale)
	if err != nil {
		return nil, err
	}
	filled, err := m.fill()
	if err != nil {
		return nil, err
	}
	n := m.network()
	n.Measured = true
	m.layOut(n.Nodes)
	for _, note := range append(m.notes, filled, doubtUnit(m.quantileMs(0.5))) {
		if note != "" {
			n.Notes = append(n.Notes, note)
		}
	}
	return n, nil
}

// oneWayMs is what a file's 1 comes to, in milliseconds one way.
type oneWayMs float64

func (f Format) scale() (oneWayMs, error) {
	scale, known := map[string]oneWayMs{"": 1, "ms": 1, "s": 1e3, "us": 1e-3}[f.Unit]
	if !known {
		return 0, fmt.Errorf("the unit must be ms, s or us, not %q", f.Unit)
	}
	if !f.OneWay {
		scale /= 2
	}
	return scale, nil
}

// store puts a file's number in a cell. Between different nodes, zero is how
// many published matrices mark a failed probe, so it leaves the cell missing.
func (m *matrix) store(from, to int, value float64, scale oneWayMs) error {
	const leastMs = 1e-9
	switch ms := value * float64(scale); {
	case value < 0:
		return errNegative(value)
	case ms > MaxDelayMs || math.IsNaN(ms):
		return fmt.Errorf("the delay %g is beyond the limit of %g s one way; check the unit", value, MaxDelayMs/1e3)
	case ms >= leastMs || from == to:
		m.set(from, to, ms)
	}
	return nil
}

func errNegative(value float64) error {
	return fmt.Errorf("the delay %g is negative; if it was not measured, leave it empty or write NA or null", value)
}

func checkNodes(count int) error {
	if count < 2 {
		return errors.New("no matrix found: it needs at least two rows of two delays")
	}
	if count > MaxNodes {
		return fmt.Errorf("more than %d nodes, which is the limit", MaxNodes)
	}
	return nil
}

func doubtUnit(medianMs float64) string {
	const leastMs, mostMs = 0.5, 2000
	if medianMs >= leastMs && medianMs <= mostMs {
		return ""
	}
	return fmt.Sprintf("the median delay comes to %.3g ms one way, which is unlike a real network: is the unit (ms, s or us) set correctly?", medianMs)
}
