package network

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"unicode"

	"github.com/throngsim/throng/internal/table"
)

// sheet is delimited text from the first row of delays on, with the row above
// that if there is one. Whether the first column holds names is settled only
// when all rows have been counted.
type sheet struct {
	*table.Table
	header table.Row
	rows   []sheetRow
	// textColumns are those after the first that hold only words. If namesLast is set, the first
	// of them has the rows' names; the others are notes.
	textColumns []int
	namesLast   bool
}

type sheetRow struct {
	line   int
	first  string    // its first cell, a name or a delay
	rest   []float64 // NaN where missing
	filled int       // how many of the rest there are before any empty cells at the end
}

func readDelimited(text string, scale oneWayMs) (*matrix, error) {
	t, err := table.New(table.Text(text))
	if err != nil {
		return nil, err
	}
	if columns, isPairs, err := pairColumns(t); err != nil {
		return nil, err
	} else if isPairs {
		return readPairs(t, columns, scale)
	}
	s, err := readSheet(t)
	if err != nil {
		return nil, err
	}
	s.takeNumberedHeader()
	if len(s.rows) > 0 && s.hasRowNames() && s.unevenColumns() != nil {
		return s.readUneven(s.unevenColumns(), scale)
	}
	if err := checkNodes(len(s.rows)); err != nil {
		return nil, err
	}
	m, namedRows := newMatrix(len(s.rows)), s.hasRowNames()
	for from := range s.rows {
		if err := s.checkWidth(from, namedRows); err != nil {
			return nil, err
		}
	}
	nodeOfColumn, err := s.name(m, namedRows)
	if err != nil {
		return nil, err
	}
	for from, row := range s.rows {
		values := row.rest
		if !namedRows {
			first, _ := s.value(row.first)
			values = append([]float64{first}, values...)
		}
		for column, to := range nodeOfColumn {
			if math.IsNaN(values[column]) {
				continue
			}
			if err := m.store(from, to, values[column], scale); err != nil {
				return nil, fmt.Errorf("line %d, from %s to %s: %w", row.line, m.label(from), m.label(to), err)
			}
		}
	}
	return m, nil
}

func readSheet(t *table.Table) (*sheet, error) {
	s := &sheet{Table: t}
	s.findTextColumns()
	for _, row := range t.Preamble {
		if err := s.add(row); err != nil {
			return nil, err
		}
	}
	for row, err := range t.Rows() {
		if err == nil {
			err = s.add(row)
		}
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *sheet) findTextColumns() {
	const sample = 50
	var isText []bool
	rows := 0
	for row, err := range s.Rows() {
		if err != nil || rows == sample {
			break
		}
		if rows == 0 {
			isText = slices.Repeat([]bool{true}, len(row.Cells))
		}
		for k := range isText {
			isText[k] = isText[k] && (table.IsSummary(row.Cells[0]) || k < len(row.Cells) && isName(row.Cells[k]) && !unicode.IsDigit(rune(row.Cells[k][0])))
		}
		rows++
	}
	for k := 1; k < len(isText) && rows > 1; k++ {
		if isText[k] {
			s.textColumns = append(s.textColumns, k)
		}
	}
	s.namesLast = s.textColumns != nil && !isText[0]
}

func isName(cell string) bool { return !table.IsNumber(cell) && !table.IsMissing(cell) }

// withNamesFirst returns a row without its notes, and with its name at the front.
func (s *sheet) withNamesFirst(cells []string) (kept []string) {
	if s.textColumns == nil || len(cells) <= s.textColumns[0] {
		return cells
	}
	if s.namesLast {
		kept = append(kept, cells[s.textColumns[0]])
	}
	for k, cell := range cells {
		if !slices.Contains(s.textColumns, k) {
			kept = append(kept, cell)
		}
	}
	return kept
}

func (s *sheet) add(row table.Row) error {
	isSummary := len(s.rows) > 0 && table.IsSummary(row.Cells[0])
	row.Cells = s.withNamesFirst(row.Cells)
	cells := withoutEmptyEnd(row.Cells)
	switch {
	case len(cells) == 0 || row.Comment || isSummary:
		return nil
	case len(cells) > MaxNodes+1 || len(s.rows) > MaxNodes:
		return checkNodes(MaxNodes + 1)
	case len(s.rows) == 0 && !s.holdsDelays(row.Cells):
		s.header = table.Row{Line: row.Line, Cells: slices.Clone(cells)}
		return nil
	}
	added := sheetRow{line: row.Line, first: cells[0], filled: len(cells) - 1}
	for k, cell := range row.Cells[1:min(len(row.Cells), MaxNodes+1)] {
		value, err := s.value(cell)
		if err != nil {
			return fmt.Errorf("line %d, column %d: %w", row.Line, k+2, err)
		}
		added.rest = append(added.rest, value)
	}
	s.rows = append(s.rows, added)
	return nil
}

func withoutEmptyEnd(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func (s *sheet) value(cell string) (float64, error) {
	if table.IsMissing(cell) {
		return math.NaN(), nil
	}
	return s.Number(cell)
}

// holdsDelays tells the first row of the matrix from the titles and the header
// above it.
func (s *sheet) holdsDelays(cells []string) bool {
	if len(cells) < 2 || s.header.Line == 0 && s.numbersColumns(cells) {
		return false
	}
	numbers, words := 0, 0
	for k, cell := range cells {
		if value, err := s.value(cell); err != nil && k > 0 {
			words++
		} else if err == nil && !math.IsNaN(value) {
			numbers++
		}
	}
	return numbers > words
}

// numbersColumns recognises a header such as ",0,1,2", as data frames are saved.
func (s *sheet) numbersColumns(cells []string) bool {
	if _, err := s.Number(cells[0]); err == nil || cells[0] != "" && table.IsMissing(cells[0]) {
		return false
	}
	names := withoutEmptyEnd(cells[1:])
	countsFrom := func(first int) bool {
		for k, name := range names {
			if name != strconv.Itoa(first+k) {
				return false
			}
		}
		return len(names) > 1
	}
	return countsFrom(0) && cells[0] == "" || countsFrom(1)
}

// takeNumberedHeader finds a header such as "0,1,2,3" whose corner is a number. It and the first
// column count up alike, and as delays they would be a far quicker way round than the rest allow.
func (s *sheet) takeNumberedHeader() {
	if s.header.Line != 0 || len(s.rows) < 3 || s.rows[0].filled != len(s.rows)-1 {
		return
	}
	labels := s.rows[0].rest[:s.rows[0].filled]
	header := table.Row{Line: s.rows[0].line, Cells: []string{""}}
	implausible := false
	for i, row := range s.rows[1:] {
		if own, _ := s.value(row.first); own != labels[i] || own != labels[0]+float64(i) || labels[0] > 1 {
			return
		}
		header.Cells = append(header.Cells, row.first)
		implausible = implausible || slices.ContainsFunc(row.rest, func(delay float64) bool { return delay > 3*float64(len(labels)) })
	}
	if implausible {
		s.header, s.rows = header, s.rows[1:]
	}
}

// hasRowNames takes numbers for names only if the header has the same ones.
func (s *sheet) hasRowNames() bool {
	words, inHeader := 0, 0
	for _, row := range s.rows {
		if _, err := s.value(row.first); err != nil {
			words++
		}
		if row.first != "" && slices.Contains(s.header.Cells, row.first) && len(row.rest) >= len(s.rows) {
			inHeader++
		}
	}
	return 2*words > len(s.rows) || inHeader == len(s.rows)
}

func (s *sheet) checkWidth(from int, namedRows bool) error {
	row, own := s.rows[from], 1
	if namedRows {
		own = 0
	} else if _, err := s.value(row.first); err != nil {
		return fmt.Errorf("line %d, column 1: %w", row.line, err)
	}
	if n := len(s.rows); own+row.filled > n || own+len(row.rest) < n {
		return fmt.Errorf("line %d has %d delays, but there are %d rows (lines %d to %d); the matrix must be square",
			row.line, own+row.filled, n, s.rows[0].line, s.rows[n-1].line)
	}
	return nil
}

// name gives the matrix its names, and returns the node of each column, which
// a header may list in another order than the rows.
func (s *sheet) name(m *matrix, namedRows bool) (nodeOfColumn []int, err error) {
	n, columns := m.size(), s.columnNames()
	node := map[string]int{}
	for i, row := range s.rows {
		nodeOfColumn = append(nodeOfColumn, i)
		if namedRows {
			m.names[i] = row.first
		} else if columns != nil {
			m.names[i] = columns[i]
		}
		key := table.NameKey(m.label(i))
		if _, twice := node[key]; twice {
			return nil, fmt.Errorf("line %d: the name %q is used twice", row.line, m.label(i))
		}
		node[key] = i
	}
	if !namedRows || columns == nil || s.numbersColumns(s.header.Cells) {
		return nodeOfColumn, nil
	}
	for column := range n {
		key := table.NameKey(columns[column])
		var found bool
		nodeOfColumn[column], found = node[key]
		if !found {
			return nil, fmt.Errorf("line %d: the column %q has no row of its own; the header and the first column must hold the same names", s.header.Line, columns[column])
		}
		delete(node, key)
	}
	return nodeOfColumn, nil
}

// columnNames is nil if the row above the delays is a title, not a header.
func (s *sheet) columnNames() []string {
	cells, n := s.header.Cells, len(s.rows)
	if len(cells) != n && len(cells) != n+1 {
		return nil
	}
	return cells[len(cells)-n:]
}
