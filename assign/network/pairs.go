package network

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/table"
)

var (
	fromName  = regexp.MustCompile(`(?i)^(from|src|source|origin|client)([ _]?(id|name|node|region|city))?$`)
	toName    = regexp.MustCompile(`(?i)^(to|dst|dest|destination|target|server)([ _]?(id|name|node|region|city))?$`)
	delayName = regexp.MustCompile(`(?i)^(ms|rtt|delay|latency|ping|avg|average|mean|median)([ _(\[].*)?$`)
)

// pairColumns returns where a table with a row for each pair of nodes has its from, to and delay.
// Such a table names the first two in its header, or else has rows of two names and a number.
func pairColumns(t *table.Table) (columns [3]int, isPairs bool, err error) {
	for _, row := range t.Preamble { // a faulty first row may have been taken for the header
		if !row.Comment && slices.ContainsFunc(row.Cells, fromName.MatchString) && slices.ContainsFunc(row.Cells, toName.MatchString) {
			t.Header = row
		}
	}
	names := t.Header.Cells
	from, to := slices.IndexFunc(names, fromName.MatchString), slices.IndexFunc(names, toName.MatchString)
	if from < 0 || to < 0 {
		for row, err := range t.Rows() {
			return [3]int{0, 1, 2}, row.Width() == 3 && isName(row.Cells[0]) && isName(row.Cells[1]), err
		}
		return columns, false, nil
	}
	delay := slices.IndexFunc(names, delayName.MatchString)
	if t.Header.Width() == 3 {
		delay = 3 - from - to
	}
	if delay < 0 {
		return columns, true, t.Header.Errorf("the table has a row for each pair, but no column is named ms, rtt, delay, latency or ping")
	}
	return [3]int{from, to, delay}, true, nil
}

// readPairs takes a pair that is given one way only for both, and the mean of one that is given often.
func readPairs(t *table.Table, columns [3]int, scale oneWayMs) (*matrix, error) {
	type sum struct {
		total, count float64
		line         int
	}
	sums := map[[2]string]sum{}
	spelling := map[string]string{}
	for row, err := range t.From(max(t.Header.Line+1, 1)) {
		if err != nil {
			return nil, err
		}
		if row.Comment || table.IsSummary(row.Cells[0]) || t.Header.Line == 0 && row.Line < t.FirstLine || slices.Equal(row.Cells, t.Header.Cells) {
			continue
		}
		pair, value, err := readPair(t, row, columns)
		if err != nil {
			return nil, row.Errorf("%w", err)
		}
		for i, name := range pair {
			pair[i] = table.NameKey(name)
			spelling[pair[i]] = cmp.Or(spelling[pair[i]], name)
		}
		if len(spelling) > MaxNodes {
			return nil, checkNodes(len(spelling))
		}
		if s := sums[pair]; value > 0 {
			sums[pair] = sum{s.total + value, s.count + 1, row.Line}
		}
	}
	if err := checkNodes(len(spelling)); err != nil {
		return nil, err
	}
	keys := slices.SortedFunc(maps.Keys(spelling), compareNames)
	m := newMatrix(len(keys))
	repeats := false
	for from, key := range keys {
		m.names[from] = spelling[key]
		for to, other := range keys {
			s := cmp.Or(sums[[2]string{key, other}], sums[[2]string{other, key}])
			repeats = repeats || s.count > 1
			if s.count == 0 {
				continue
			}
			if err := m.store(from, to, s.total/s.count, scale); err != nil {
				return nil, fmt.Errorf("line %d: %w", s.line, err)
			}
		}
	}
	if repeats {
		m.notes = append(m.notes, "some pairs have several rows, of which the mean is taken")
	}
	return m, nil
}

func readPair(t *table.Table, row table.Row, columns [3]int) (pair [2]string, value float64, err error) {
	cells := append(slices.Clip(row.Cells), make([]string, max(slices.Max(columns[:])+1-len(row.Cells), 0))...)
	pair = [2]string{cells[columns[0]], cells[columns[1]]}
	switch {
	case row.Width() > max(len(t.Header.Cells), 3):
		return pair, 0, fmt.Errorf("the row has %d cells, which is more than its table has columns", row.Width())
	case pair[0] == "" || pair[1] == "":
		return pair, 0, errors.New("the row does not name both nodes")
	case table.IsMissing(cells[columns[2]]):
		return pair, math.NaN(), nil
	}
	if value, err = t.Number(cells[columns[2]]); value < 0 {
		err = errNegative(value)
	}
	return pair, value, err
}

// compareNames puts numbers in order of value, before other names.
func compareNames(a, b string) int {
	digits := func(name string) int {
		if strings.Trim(name, "0123456789") != "" {
			return math.MaxInt
		}
		return len(name)
	}
	return cmp.Or(cmp.Compare(digits(a), digits(b)), strings.Compare(a, b))
}
