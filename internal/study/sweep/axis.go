package sweep

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An Axis is a scenario key and its alternatives, as they were typed.
type Axis struct {
	Key    string   `json:"key"`
	Values []string `json:"values"`
}

// ParseAxis reads KEY=A,B,C. Commas inside brackets or braces separate nothing.
func ParseAxis(text string) (Axis, error) {
	key, list, ok := strings.Cut(text, "=")
	a := Axis{Key: strings.ToLower(strings.TrimSpace(key)), Values: alternatives(list)}
	switch {
	case !ok || a.Key == "":
		return a, errors.New("write KEY=A,B,C, as in updates.per_tick=250,500,1000")
	case a.Key == "seed":
		return a, errors.New("give the number of seeds with --seeds, and the first with --seed")
	case slices.Contains(a.Values, ""):
		return a, errors.New("a value is missing")
	}
	seen := map[string]bool{}
	for _, value := range a.Values {
		same := value
		if n, err := strconv.ParseFloat(value, 64); err == nil {
			same = strconv.FormatFloat(n, 'g', -1, 64)
		}
		if seen[same] {
			return a, fmt.Errorf("%s is listed twice; to give a list or a point, join its items with +", value)
		}
		seen[same] = true
	}
	return a, nil
}

func alternatives(list string) (values []string) {
	depth, start := 0, 0
	for i, c := range list {
		switch {
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case c == ',' && depth <= 0:
			values, start = append(values, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return append(values, strings.TrimSpace(list[start:]))
}

// plus matches each +, together with what shows it to be the sign of an exponent, as in 1e+6.
var plus = regexp.MustCompile(`[\d.][eE]\+\d|\+`)

// asList turns items joined with + into the comma-separated list that --set takes.
func asList(value string) string {
	return plus.ReplaceAllStringFunc(strings.TrimPrefix(value, "+"), func(match string) string {
		if match == "+" {
			return ","
		}
		return match
	})
}

// picksAlgorithms reports whether the axis says who competes, rather than under what conditions.
func (a Axis) picksAlgorithms() bool {
	return strings.Count(a.Key, ".") == 1 && strings.HasSuffix(a.Key, ".algorithms")
}

// valuesAt returns the value of each axis at a point of their grid. The last axis changes fastest.
func valuesAt(axes []Axis, point int) []string {
	values := make([]string, len(axes))
	for i, a := range slices.Backward(axes) {
		values[i], point = a.Values[point%len(a.Values)], point/len(a.Values)
	}
	return values
}

// Describe writes one value of each axis as KEY=VALUE.
func Describe(axes []Axis, values []string) string {
	pairs := make([]string, len(axes))
	for i, a := range axes {
		pairs[i] = a.Key + "=" + values[i]
	}
	return strings.Join(pairs, ", ")
}

// A Shard is one of Count equal parts of a sweep, numbered from 1.
type Shard struct{ Index, Count int }

// Whole is the shard that has every run.
var Whole = Shard{1, 1}

// ParseShard reads I/N.
func ParseShard(text string) (Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(i))
	count, countErr := strconv.Atoi(strings.TrimSpace(n))
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return Shard{}, errors.New("write I/N with I from 1 to N, as in 1/4")
	}
	return Shard{index, count}, nil
}

// has deals the runs in turn, so that each shard gets its part of the slow ones.
func (s Shard) has(run int) bool { return run%s.Count == s.Index-1 }
