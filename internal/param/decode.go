package param

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Schema is a set of structs holding default values. Whenever a section or a list item of one of
// their types comes into being, it starts as a copy.
type Schema struct{ defaults []reflect.Value }

// NewSchema returns a schema with the given structs as defaults.
func NewSchema(defaults ...any) Schema {
	var s Schema
	for _, d := range defaults {
		s.defaults = append(s.defaults, reflect.ValueOf(d))
	}
	return s
}

// fresh returns a new variable holding the default for its type.
func (s Schema) fresh(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	for _, d := range s.defaults {
		if d.Type() == t {
			v.Set(d)
			detach(v)
		}
	}
	return v
}

// Decode sets, in the struct that settings points to, each key that the table gives. After an
// error the struct is half changed, so decode into a [Clone].
func (s Schema) Decode(settings any, from Value) error {
	return s.decode(reflect.ValueOf(settings).Elem(), undeclared, from)
}

// Set is Decode for one dotted key, such as crowd.0.count. The index one past a list's end adds an item.
func (s Schema) Set(settings any, key string, to Value) error {
	parts := strings.Split(strings.ToLower(strings.TrimSpace(key)), ".")
	if len(parts) > MaxDepth {
		return fmt.Errorf("a key may have %d parts at most", MaxDepth)
	}
	for _, part := range slices.Backward(parts) {
		to = Value{kind: table, line: to.line, keys: []string{part}, items: []Value{to}}
	}
	return s.Decode(settings, to)
}

func (s Schema) decode(dst reflect.Value, d *Declaration, v Value) (err error) {
	t := dst.Type()
	if v.kind == native && reflect.TypeOf(v.native) == t && isCustom(t) {
		dst.Set(reflect.ValueOf(v.native))
		return nil
	}
	v = v.resolved()
	if (v.kind == loose || v.kind == quoted) && t.Kind() != reflect.String && strings.IndexAny(v.text, "[{") == 0 {
		if v, err = parseLiteral(v.text); err != nil {
			return err
		}
	}
	switch {
	case isCustom(t):
		return dst.Addr().Interface().(Custom).FromValue(v)
	case t.Kind() == reflect.Pointer:
		return s.decodeOptional(dst, d, v)
	case isSection(t):
		return s.decodeSection(dst, v)
	case t.Kind() == reflect.Slice && v.kind == table:
		return s.decodeIndexed(dst, d, v)
	case t.Kind() == reflect.Slice:
		return s.decodeList(dst, d, v)
	case t == vecType, t.Kind() == reflect.Array:
		return s.decodeTuple(dst, d, v)
	}
	return decodeScalar(dst, d, v)
}

func (s Schema) decodeOptional(dst reflect.Value, d *Declaration, v Value) error {
	if v.kind == absent || strings.EqualFold(v.text, "auto") || strings.EqualFold(v.text, "none") {
		dst.SetZero()
		return nil
	}
	if dst.IsNil() {
		dst.Set(s.fresh(dst.Type().Elem()).Addr())
	}
	return s.decode(dst.Elem(), d, v)
}

func (s Schema) decodeSection(dst reflect.Value, v Value) error {
	all := members(dst)
	if v.kind != table {
		return fmt.Errorf("this is a section, with keys of its own, but it is given %s", v.brief())
	}
	for i, key := range v.keys {
		at := slices.IndexFunc(all, func(m member) bool { return m.key == key })
		if at < 0 {
			return Blame(key, v.items[i], s.unknownKey(key, dst))
		}
		if err := s.decode(all[at].value, all[at].decl, v.items[i]); err != nil {
			return Blame(key, v.items[i], err)
		}
	}
	return nil
}

// unknownKey suggests a key of the section, or a deeper one of that very name.
func (s Schema) unknownKey(key string, section reflect.Value) error {
	var known []string
	for _, m := range members(section) {
		known = append(known, m.key)
	}
	nearest := Nearest(key, known)
	for _, f := range slices.Backward(s.Reference(section.Addr().Interface())) {
		if strings.HasSuffix(f.Key, "."+key) {
			nearest = f.Key
		}
	}
	if nearest == "" {
		return errors.New("unknown key; there are none here")
	}
	return fmt.Errorf("unknown key; the nearest known one is %s", nearest)
}

// decodeIndexed changes the items of a list that a table names by their numbers.
func (s Schema) decodeIndexed(dst reflect.Value, d *Declaration, v Value) error {
	for i, key := range v.keys {
		at, err := strconv.Atoi(key)
		if err != nil {
			return fmt.Errorf("this is a list: give each item its own [[section]] in a file, or its number in a key, as in 0.%s", key)
		}
		if at < 0 || at > dst.Len() {
			return Blame(key, v.items[i], fmt.Errorf("no such item; the list has %d, numbered from 0", dst.Len()))
		}
		if at == dst.Len() {
			dst.Set(reflect.Append(dst, s.fresh(dst.Type().Elem())))
		}
		if err := s.decode(dst.Index(at), d, v.items[i]); err != nil {
			return Blame(key, v.items[i], err)
		}
	}
	return nil
}

func (s Schema) decodeList(dst reflect.Value, d *Declaration, v Value) error {
	if most := cmp.Or(d.items, MaxItems); len(v.items)+strings.Count(v.text, ",") > most {
		return fmt.Errorf("the list has more items than the limit of %d", most)
	}
	element, items := dst.Type().Elem(), v.spread()
	if width := tupleWidth(element); width > 0 && len(items) > 0 && items[0].kind != list {
		var tuples []Value
		for tuple := range slices.Chunk(items, width) {
			tuples = append(tuples, List(tuple...))
		}
		items = tuples
	}
	dst.SetZero()
	dst.Grow(len(items))
	dst.SetLen(len(items))
	for i, item := range items {
		dst.Index(i).Set(s.fresh(element))
		if err := s.decode(dst.Index(i), d, item); err != nil {
			return Blame(strconv.Itoa(i), item, err)
		}
	}
	return nil
}

func tupleWidth(t reflect.Type) int {
	switch {
	case t == vecType:
		return 2
	case t.Kind() == reflect.Array:
		return t.Len()
	}
	return 0
}

// decodeTuple reads a point or an array. One number stands for both ends of a span.
func (s Schema) decodeTuple(dst reflect.Value, d *Declaration, v Value) error {
	items := v.spread()
	width := tupleWidth(dst.Type())
	part := dst.Index
	if dst.Type() == vecType {
		part = dst.Field
	} else if len(items) == 1 && width == 2 {
		items = []Value{items[0], items[0]}
	}
	if len(items) != width || v.kind == table {
		return fmt.Errorf("%s is not a list of %d numbers", v.brief(), width)
	}
	for i, item := range items {
		if err := s.decode(part(i), d, item); err != nil {
			return err
		}
	}
	return nil
}

// spread returns v as the items of a list.
func (v Value) spread() (items []Value) {
	switch v.kind {
	case list:
		return v.items
	case bare, table:
		return []Value{v}
	}
	if text := strings.TrimSpace(v.text); text != "" && !strings.EqualFold(text, "none") {
		for part := range strings.SplitSeq(text, ",") {
			items = append(items, Value{kind: loose, line: v.line, text: strings.TrimSpace(part)})
		}
	}
	return items
}
