package param

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Value is what a file, a flag or an event gives for a key, before it meets the key's type.
// Values are immutable.
type Value struct {
	kind   kind
	line   int32
	text   string
	keys   []string // a table's, parallel to items
	items  []Value
	native any
}

type kind uint8

const (
	absent kind = iota
	bare        // a number or a boolean
	quoted
	loose // from a command line or a text field: it becomes whatever the key needs
	list
	table
	native
)

// Text returns a value as typed on a command line: a list is comma-separated, a string needs no
// quotes, and TOML's [...] and {...} work too.
func Text(text string) Value { return Value{kind: loose, text: strings.TrimSpace(text)} }

// Of returns the value of a Go variable, which must not change afterwards.
func Of[T any](v T) Value { return Value{kind: native, native: v} }

// List returns a list of values.
func List(items ...Value) Value { return Value{kind: list, items: items} }

// With returns the table v with key set. The zero Value is an empty table.
func (v Value) With(key string, item Value) Value {
	v.kind = table
	v.keys = slices.Clone(v.keys)
	v.items = slices.Clone(v.items)
	if i := slices.Index(v.keys, key); i >= 0 {
		v.items[i] = item
		return v
	}
	v.keys, v.items = append(v.keys, key), append(v.items, item)
	return v
}

// Without returns the table v with no such key.
func (v Value) Without(key string) Value {
	if i := slices.Index(v.keys, key); i >= 0 {
		v.keys, v.items = slices.Delete(slices.Clone(v.keys), i, i+1), slices.Delete(slices.Clone(v.items), i, i+1)
	}
	return v
}

// Present reports whether v holds anything.
func (v Value) Present() bool { return v.kind != absent }

// IsTable reports whether v has keys.
func (v Value) IsTable() bool { return v.kind == table }

// IsList reports whether v is a list.
func (v Value) IsList() bool { return v.kind == list }

// Line is where v stands in its file, or 0.
func (v Value) Line() int { return int(v.line) }

// Keys returns a table's keys in order.
func (v Value) Keys() []string { return v.keys }

// Items returns a list's items, or a table's in the order of its keys.
func (v Value) Items() []Value { return v.items }

// At returns the value at a dotted key under v. When there is none it returns false, and the
// deepest value on the way.
func (v Value) At(key string) (Value, bool) {
	for part := range strings.SplitSeq(key, ".") {
		i := slices.Index(v.keys, part)
		if n, err := strconv.Atoi(part); err == nil && v.kind == list && n < len(v.items) {
			i = n
		}
		if i < 0 {
			return v, false
		}
		v = v.items[i]
	}
	return v, true
}

// Plain returns v as [Text] would take it.
func (v Value) Plain() string {
	v = v.resolved()
	if v.kind == table || slices.ContainsFunc(v.items, func(item Value) bool { return item.kind == table || item.kind == list }) {
		return v.String()
	}
	if v.kind != list {
		return v.text
	}
	parts := make([]string, len(v.items))
	for i, item := range v.items {
		parts[i] = item.Plain()
	}
	return strings.Join(parts, ", ")
}

// Number returns v as a finite number.
func (v Value) Number() (float64, error) {
	v = v.resolved()
	text := strings.ReplaceAll(strings.TrimSpace(v.text), "_", "")
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		if whole, wholeErr := strconv.ParseInt(text, 0, 64); wholeErr == nil { // TOML's 0x, 0o and 0b
			return float64(whole), nil
		}
	}
	switch {
	case math.IsNaN(n) || math.IsInf(n, 0):
		return 0, fmt.Errorf("%s is not a finite number", v.brief())
	case err != nil && strings.Contains(text, ","):
		return 0, fmt.Errorf("%s is not a number; write decimals with a point, and no commas", v.brief())
	case err != nil:
		return 0, fmt.Errorf("%s is not a number", v.brief())
	}
	return n, nil
}

// resolved turns a Go variable into plain values.
func (v Value) resolved() Value {
	if v.kind == native {
		return Schema{}.encode(reflect.ValueOf(v.native), reflect.Value{}, true)
	}
	return v
}

// brief quotes v in a message.
func (v Value) brief() string {
	const most = 60
	text := []rune(v.String())
	if len(text) > most {
		return string(text[:most]) + "…"
	}
	return string(text)
}
