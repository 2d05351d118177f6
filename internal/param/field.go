package param

import (
	"fmt"
	"reflect"
	"strconv"
)

// A Field is one parameter of a particular struct.
type Field struct {
	*Declaration
	Key      string // dotted
	Type     Type
	Optional bool // it may be left out
	value    reflect.Value
}

// Type is the sort of value that a parameter takes.
type Type string

// The types, as the reference page names them.
const (
	Switch  Type = "true or false"
	Whole   Type = "whole number"
	Decimal Type = "number"
	Word    Type = "text"
	Point   Type = "[x, y]"
	Span    Type = "[low, high]"
	Many    Type = "list"
)

// Value returns the parameter's value, which is not present when it is left out.
func (f Field) Value() Value { return Schema{}.encode(f.value, reflect.Value{}, true) }

// Fields lists the parameters of the struct that settings points to, in the order declared.
func Fields(settings any) (fields []Field) {
	walk{leaf: func(f Field) { fields = append(fields, f) }}.visit("", reflect.ValueOf(settings).Elem(), undeclared)
	return fields
}

// Reference is [Fields] with absent sections, and one item of each empty list of sections, at their defaults.
func (s Schema) Reference(settings any) (fields []Field) {
	walk{fill: &s, leaf: func(f Field) { fields = append(fields, f) }}.visit("", reflect.ValueOf(settings).Elem(), undeclared)
	return fields
}

// RewritePaths replaces each file path in the struct that settings points to.
func RewritePaths(settings any, rewrite func(path string) string) {
	for _, f := range Fields(settings) {
		if v := reflect.Indirect(f.value); f.Path && v.Kind() == reflect.String && v.String() != "" {
			v.SetString(rewrite(v.String()))
		}
	}
}

// Validate calls the Validate method of each section, the innermost first.
func Validate(settings any) (err error) {
	walk{section: func(key string, v reflect.Value) {
		if rules, ok := v.Addr().Interface().(interface{ Validate() error }); ok && err == nil {
			err = Under(key, guarded(rules.Validate))
		}
	}}.visit("", reflect.ValueOf(settings).Elem(), undeclared)
	return err
}

// guarded turns a panic into an error, since the rules may be a user's.
func guarded(validate func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("the Validate method of these settings panicked: %v", value)
		}
	}()
	return validate()
}

// A walk gathers the fields of one struct and of those within it, within one call.
type walk struct {
	fill    *Schema
	leaf    func(Field)
	section func(key string, v reflect.Value)
}

func (w walk) visit(key string, v reflect.Value, d *Declaration) {
	t := v.Type()
	holdsSections := !isCustom(t) && (t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice) && isSection(t.Elem())
	switch {
	case isSection(t):
		for _, m := range members(v) {
			if k := m.value.Kind(); w.leaf != nil || k == reflect.Struct || k == reflect.Pointer || k == reflect.Slice {
				w.visit(join(key, m.key), m.value, m.decl)
			}
		}
		if w.section != nil {
			w.section(key, v)
		}
	case holdsSections && t.Kind() == reflect.Pointer && !v.IsNil():
		w.visit(key, v.Elem(), d)
	case holdsSections && t.Kind() == reflect.Pointer && w.fill != nil:
		w.visit(key, w.fill.fresh(t.Elem()), d)
	case holdsSections && t.Kind() == reflect.Slice:
		for i := range v.Len() {
			w.visit(join(key, strconv.Itoa(i)), v.Index(i), d)
		}
		if v.Len() == 0 && w.fill != nil {
			w.visit(join(key, "0"), w.fill.fresh(t.Elem()), d)
		}
	case !holdsSections && w.leaf != nil:
		w.leaf(Field{Declaration: d, Key: key, Type: typeOf(t), Optional: t.Kind() == reflect.Pointer, value: v})
	}
}

func typeOf(t reflect.Type) Type {
	switch k := t.Kind(); {
	case k == reflect.Pointer:
		return typeOf(t.Elem())
	case k == reflect.Bool:
		return Switch
	case isWhole(k):
		return Whole
	case isNumber(k):
		return Decimal
	case k == reflect.String:
		return Word
	case t == vecType:
		return Point
	case k == reflect.Array && t.Len() == 2 && isNumber(t.Elem().Kind()):
		return Span
	}
	return Many
}
