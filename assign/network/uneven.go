package network

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/table"
)

// unevenColumns returns the header's names if they are not those of the rows, and otherwise nil.
func (s *sheet) unevenColumns() []string {
	widest := 0
	for _, row := range s.rows {
		widest = max(widest, row.filled)
	}
	columns := s.header.Cells
	if len(columns) > widest {
		columns = columns[1:] // the corner
	}
	if len(columns) < max(widest, 1) || len(columns) > len(s.rows[0].rest) || s.numbersColumns(s.header.Cells) {
		return nil
	}
	rows := map[string]bool{}
	for _, row := range s.rows {
		rows[table.NameKey(row.first)] = true
	}
	if len(columns) == len(s.rows) && !slices.ContainsFunc(columns, func(name string) bool { return !rows[table.NameKey(name)] }) {
		return nil
	}
	return columns
}

// readUneven takes the rows as places and the columns as sites. A name in both is one node.
func (s *sheet) readUneven(columns []string, scale oneWayMs) (*matrix, error) {
	var names, leftOut []string
	var hosts, sites []int
	index := map[string]int{}
	add := func(list *[]int, name string, line int) error {
		node, known := index[table.NameKey(name)]
		if !known {
			node = len(names)
			index[table.NameKey(name)], names = node, append(names, name)
		}
		if name == "" || slices.Contains(*list, node) {
			return fmt.Errorf("line %d: the name %q is used twice, or is empty", line, name)
		}
		*list = append(*list, node)
		return nil
	}
	var rows []sheetRow
	for _, row := range s.rows {
		if len(row.rest) < len(columns) {
			return nil, fmt.Errorf("line %d has %d delays, but line %d names %d columns", row.line, len(row.rest), s.header.Line, len(columns))
		}
		if !slices.ContainsFunc(row.rest, isMeasured) {
			leftOut = append(leftOut, "the row "+row.first)
			continue
		}
		rows = append(rows, row)
		if err := add(&hosts, row.first, row.line); err != nil {
			return nil, err
		}
	}
	var kept []int
	for column, name := range columns {
		if !slices.ContainsFunc(rows, func(row sheetRow) bool { return isMeasured(row.rest[column]) }) {
			leftOut = append(leftOut, "the column "+name)
			continue
		}
		kept = append(kept, column)
		if err := add(&sites, name, s.header.Line); err != nil {
			return nil, err
		}
	}
	if err := checkNodes(len(names)); err != nil {
		return nil, err
	}
	m := newMatrix(len(names))
	m.names = names
	m.hosts, m.sites = hosts, sites
	for i, row := range rows {
		for k, column := range kept {
			if math.IsNaN(row.rest[column]) {
				continue
			}
			if err := m.store(hosts[i], sites[k], row.rest[column], scale); err != nil {
				return nil, fmt.Errorf("line %d, from %s to %s: %w", row.line, row.first, columns[column], err)
			}
		}
	}
	m.notes = append(m.notes, fmt.Sprintf("the rows and columns have different names, so the %d rows are places where players are, and only the %d columns can be sites", len(hosts), len(sites)))
	if leftOut != nil {
		m.notes = append(m.notes, fmt.Sprintf("left out what has no delays: %.200s", strings.Join(leftOut, ", ")))
	}
	return m, nil
}

func isMeasured(value float64) bool { return value != 0 && !math.IsNaN(value) }

// completeUneven fills the cells that a table of places and sites has no room for: the way back
// from a site, and the delays among places or among sites, which only lay the nodes out.
func (m *matrix) completeUneven() {
	isHost, isSite := make([]bool, m.size()), make([]bool, m.size())
	for _, node := range m.hosts {
		isHost[node] = true
	}
	for _, node := range m.sites {
		isSite[node] = true
	}
	for from := range m.size() {
		for to := range m.size() {
			if (!isHost[from] || !isSite[to]) && !m.missing(to, from) {
				m.set(from, to, m.delayMs(to, from))
			}
		}
	}
	known := &matrix{ms: slices.Clone(m.ms), names: m.names}
	for from := range m.size() {
		relays := known.nearestFirst(from)
		for to := range m.size() {
			if unasked := (!isHost[from] || !isSite[to]) && (!isHost[to] || !isSite[from]); unasked && from != to {
				m.set(from, to, min(known.quickestRelayMs(from, to, relays), MaxDelayMs))
			}
		}
	}
}
