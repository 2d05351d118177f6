package network

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throngsim/throng/internal/table"
)

// bareNaN is no JSON, but it is what Python writes for a missing number.
var bareNaN = regexp.MustCompile(`([:,\[]\s*)NaN\b`)

func readJSON(text string, scale oneWayMs) (*matrix, error) {
	if strings.Count(text, ",") > (MaxNodes+2)*MaxNodes {
		return nil, checkNodes(MaxNodes + 1)
	}
	if strings.Contains(text, "NaN") {
		text = bareNaN.ReplaceAllString(text, "${1}null")
	}
	var whole jsontext.Value
	if fault, ok := errors.AsType[*jsontext.SyntacticError](json.Unmarshal([]byte(text), &whole)); ok {
		line := 1 + strings.Count(text[:fault.ByteOffset], "\n")
		if errors.Is(fault, jsontext.ErrDuplicateName) {
			return nil, fmt.Errorf("line %d: %q appears twice in one object", line, fault.JSONPointer.LastToken())
		}
		return nil, fmt.Errorf("line %d: %w", line, fault.Err)
	}
	const deepestWrapping = 4
	switch found := findMatrices(jsonMatrix{}, whole, deepestWrapping); {
	case len(found) == 0:
		return nil, errors.New(`no matrix found: write {"a": {"b": 12}, "b": {"a": 13}} or [[0, 12], [13, 0]]`)
	case len(found) > 1:
		return nil, fmt.Errorf("both %q and %q could be the matrix; keep only one", found[0].key, found[1].key)
	case found[0].named != nil:
		return namedMatrix(found[0].named, scale)
	default:
		return bareMatrix(found[0], scale)
	}
}

type jsonObject = map[string]jsontext.Value

// A jsonMatrix is an object of objects or an array of arrays, and its place in the file.
type jsonMatrix struct {
	named  map[string]jsonObject
	bare   [][]jsontext.Value
	key    string
	beside jsonObject // the object that holds it
}

// findMatrices returns the value itself if it is a matrix, and otherwise those inside it.
func findMatrices(place jsonMatrix, value jsontext.Value, depth int) (found []jsonMatrix) {
	nests := func(cell jsontext.Value) bool { return cell.Kind() == '{' || cell.Kind() == '[' }
	if value.Kind() == '[' && json.Unmarshal(value, &place.bare) == nil && len(place.bare) > 0 && !slices.ContainsFunc(place.bare[0], nests) {
		return []jsonMatrix{place}
	}
	isMatrix := json.Unmarshal(value, &place.named) == nil && len(place.named) > 0
	for _, row := range place.named {
		isMatrix = isMatrix && row != nil && !slices.ContainsFunc(slices.Collect(maps.Values(row)), nests)
	}
	if isMatrix {
		return []jsonMatrix{place}
	}
	var members jsonObject
	if depth == 0 || json.Unmarshal(value, &members) != nil {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		found = append(found, findMatrices(jsonMatrix{key: key, beside: members}, members[key], depth-1)...)
	}
	return found
}

// namedMatrix has a node for every name, outer or inner. They are sorted, because the order of an
// object's keys means nothing.
func namedMatrix(rows map[string]jsonObject, scale oneWayMs) (*matrix, error) {
	names := map[string]bool{}
	for from, row := range rows {
		names[from] = true
		for to := range row {
			names[to] = true
		}
	}
	if err := checkNodes(len(names)); err != nil {
		return nil, err
	}
	m := newMatrix(len(names))
	m.names = slices.Sorted(maps.Keys(names))
	for from, name := range m.names {
		for to, other := range m.names {
			if err := m.storeJSON(from, to, rows[name][other], scale); err != nil {
				return nil, err
			}
		}
	}
	return m, nil
}

// bareMatrix takes its names from a list beside it of as many strings, if there is one.
func bareMatrix(found jsonMatrix, scale oneWayMs) (*matrix, error) {
	n := len(found.bare)
	if err := checkNodes(n); err != nil {
		return nil, err
	}
	m := newMatrix(n)
	for _, key := range slices.Sorted(maps.Keys(found.beside)) {
		var names []string
		if json.Unmarshal(found.beside[key], &names) == nil && len(names) == n {
			m.names = names
			break
		}
	}
	for from, row := range found.bare {
		if len(row) != n {
			return nil, fmt.Errorf("row %d has %d delays, but there are %d rows; the matrix must be square", from+1, len(row), n)
		}
		for to, cell := range row {
			if err := m.storeJSON(from, to, cell, scale); err != nil {
				return nil, err
			}
		}
	}
	return m, nil
}

// storeJSON takes a number, or one in quotes.
func (m *matrix) storeJSON(from, to int, cell jsontext.Value, scale oneWayMs) error {
	text := strings.Trim(string(cell), `" `)
	if table.IsMissing(text) {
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
