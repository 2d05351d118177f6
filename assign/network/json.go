package network

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throngsim/throng/internal/table"
)

// member is an entry of a JSON object, or with no name, of an array.
type member struct {
	name  string
	value json.RawMessage
}

// bareNaN is no JSON, but it is what Python writes for a missing number.
var bareNaN = regexp.MustCompile(`([:,\[]\s*)NaN\b`)

func readJSON(text string, scale oneWayMs) (*matrix, error) {
	if strings.Contains(text, "NaN") {
		text = bareNaN.ReplaceAllString(text, "${1}null")
	}
	var whole json.RawMessage
	if err := json.Unmarshal([]byte(text), &whole); err != nil {
		if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
			return nil, fmt.Errorf("line %d: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
		}
		return nil, err
	}
	const deepestWrapping = 4
	found, err := findMatrices(whole, deepestWrapping)
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, errors.New(`no matrix found: write {"a": {"b": 12}, "b": {"a": 13}} or [[0, 12], [13, 0]]`)
	case len(found) > 1:
		return nil, fmt.Errorf("both %q and %q could be the matrix; keep only one", found[0].key, found[1].key)
	case found[0].named:
		return namedMatrix(found[0].rows, scale)
	}
	return bareMatrix(found[0], scale)
}

// jsonMatrix is a value that has the shape of a matrix.
type jsonMatrix struct {
	key    string
	named  bool // an object of objects, not an array of arrays
	rows   []member
	beside []member // the other members of the object that holds it
}

// findMatrices returns the value itself if it is a matrix, and otherwise those
// inside it.
func findMatrices(value json.RawMessage, depth int) (found []jsonMatrix, err error) {
	inside, err := members(value)
	if err != nil {
		return nil, err
	}
	if len(inside) > 0 && !slices.ContainsFunc(inside, func(m member) bool { return !isRow(m.value, value[0]) }) {
		return []jsonMatrix{{named: value[0] == '{', rows: inside}}, nil
	}
	if value[0] != '{' || depth == 0 {
		return nil, nil
	}
	for _, m := range inside {
		deeper, err := findMatrices(m.value, depth-1)
		if err != nil {
			return nil, err
		}
		for _, d := range deeper {
			if d.key == "" {
				d.key, d.beside = m.name, inside
			}
			found = append(found, d)
		}
	}
	return found, nil
}

// isRow reports whether a value opens with the bracket and its first entry, if
// any, is no container.
func isRow(value json.RawMessage, bracket byte) bool {
	if value[0] != bracket {
		return false
	}
	decoder := json.NewDecoder(bytes.NewReader(value))
	_, _ = decoder.Token()
	token, _ := decoder.Token()
	if bracket == '{' {
		token, _ = decoder.Token()
	}
	return token != json.Delim('{') && token != json.Delim('[')
}

// members splits a valid object or array, and gives nothing for other values.
func members(value json.RawMessage) (inside []member, err error) {
	if value[0] != '{' && value[0] != '[' {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(value))
	_, _ = decoder.Token()
	seen := map[string]bool{}
	for decoder.More() {
		if len(inside) == MaxNodes {
			return nil, checkNodes(MaxNodes + 1)
		}
		var m member
		if value[0] == '{' {
			token, _ := decoder.Token()
			if m.name, _ = token.(string); seen[m.name] {
				return nil, fmt.Errorf("%q appears twice in one object", m.name)
			}
			seen[m.name] = true
		}
		if err := decoder.Decode(&m.value); err != nil {
			return nil, err
		}
		inside = append(inside, m)
	}
	return inside, nil
}

// namedMatrix has a node for every name, outer or inner. They are sorted,
// because the order of an object's keys means nothing.
func namedMatrix(rows []member, scale oneWayMs) (*matrix, error) {
	node := map[string]int{}
	if err := eachJSONCell(rows, func(row, _ int, cell member) error {
		if node[rows[row].name], node[cell.name] = 0, 0; len(node) > MaxNodes {
			return checkNodes(len(node))
		}
		return nil
	}); err != nil {
		return nil, err
	}
	if err := checkNodes(len(node)); err != nil {
		return nil, err
	}
	m := newMatrix(len(node))
	m.names = slices.Sorted(maps.Keys(node))
	for i, name := range m.names {
		node[name] = i
	}
	return m, eachJSONCell(rows, func(row, _ int, cell member) error {
		return m.storeJSON(node[rows[row].name], node[cell.name], cell.value, scale)
	})
}

// bareMatrix takes its names from a list beside it of as many strings, if there is one.
func bareMatrix(found jsonMatrix, scale oneWayMs) (*matrix, error) {
	n := len(found.rows)
	if err := checkNodes(n); err != nil {
		return nil, err
	}
	m, width := newMatrix(n), make([]int, n)
	for _, other := range found.beside {
		var names []string
		if json.Unmarshal(other.value, &names) == nil && len(names) == n {
			m.names = names
			break
		}
	}
	if err := eachJSONCell(found.rows, func(row, column int, cell member) error {
		if width[row]++; column >= n {
			return nil
		}
		return m.storeJSON(row, column, cell.value, scale)
	}); err != nil {
		return nil, err
	}
	if row := slices.IndexFunc(width, func(w int) bool { return w != n }); row >= 0 {
		return nil, fmt.Errorf("row %d has %d delays, but there are %d rows; the matrix must be square", row+1, width[row], n)
	}
	return m, nil
}

func eachJSONCell(rows []member, visit func(row, column int, cell member) error) error {
	for row := range rows {
		cells, err := members(rows[row].value)
		if err != nil {
			return err
		}
		for column, cell := range cells {
			if err := visit(row, column, cell); err != nil {
				return err
			}
		}
	}
	return nil
}

// storeJSON takes a number, or one in quotes.
func (m *matrix) storeJSON(from, to int, cell json.RawMessage, scale oneWayMs) error {
	text := strings.Trim(string(cell), `" `)
	if table.IsMissing(text) || text == "null" {
		return nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		err = fmt.Errorf("%.40s is not a number", cell)
	} else {
		err = m.store(from, to, value, scale)
	}
	if err != nil {
		return fmt.Errorf("from %s to %s: %w", m.label(from), m.label(to), err)
	}
	return nil
}
