package param

import (
	"reflect"
	"slices"
)

// Encode returns the table that turns the struct base into the struct settings; both are pointers.
// So that a person finds them in the file, it also holds the sidebar's keys at their defaults.
func (s Schema) Encode(settings, base any) Value {
	return s.encodeSection(reflect.ValueOf(settings).Elem(), reflect.ValueOf(base).Elem(), true)
}

// encode leaves out of a section what base already has; with no base it leaves out nothing.
func (s Schema) encode(v, base reflect.Value, labelled bool) Value {
	if !v.IsValid() {
		return Value{}
	}
	switch t := v.Type(); {
	case isCustom(t):
		copied := reflect.New(t)
		copied.Elem().Set(v)
		return copied.Interface().(Custom).ToValue()
	case t.Kind() == reflect.Pointer:
		if base.IsValid() && base.IsNil() {
			base = s.fresh(t.Elem())
		}
		return s.encode(v.Elem(), reflect.Indirect(base), labelled)
	case isSection(t):
		return s.encodeSection(v, base, labelled)
	case t == vecType:
		return List(encodeScalar(v.Field(0)), encodeScalar(v.Field(1)))
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		if base.IsValid() {
			base = s.fresh(t.Elem())
		}
		items := make([]Value, v.Len())
		for i := range items {
			items[i] = s.encode(v.Index(i), base, labelled)
		}
		return List(items...)
	}
	return encodeScalar(v)
}

func (s Schema) encodeSection(v, base reflect.Value, labelled bool) Value {
	out := Value{kind: table}
	var before []member
	if base.IsValid() {
		before = members(base)
	}
	for _, m := range members(v) {
		var was reflect.Value
		if i := slices.IndexFunc(before, func(b member) bool { return b.key == m.key }); i >= 0 {
			was = before[i].value
		}
		shown := labelled && m.decl.Label != "" && (m.value.Kind() == reflect.Bool || !m.value.IsZero())
		if shown || !was.IsValid() || !same(m.value, was) {
			item := s.encode(m.value, was, labelled && !m.named)
			if m.decl.Top != "" && float64(m.value.Int()) == m.decl.Range.Max {
				item = Value{kind: quoted, text: m.decl.Top}
			}
			out.keys, out.items = append(out.keys, m.key), append(out.items, item)
		}
	}
	return out
}

func same(a, b reflect.Value) bool {
	if a.Kind() == reflect.Slice && a.Len() == 0 && b.Len() == 0 {
		return true
	}
	return reflect.DeepEqual(a.Interface(), b.Interface())
}

// Clone returns a copy of settings that shares no parameter with it.
func Clone[T any](settings T) T {
	detach(reflect.ValueOf(&settings).Elem())
	return settings
}

// detach replaces what v points to by copies.
func detach(v reflect.Value) {
	switch t := v.Type(); {
	case isCustom(t):
	case t.Kind() == reflect.Interface && !v.IsNil():
		held := reflect.New(v.Elem().Type()).Elem()
		held.Set(v.Elem())
		detach(held)
		v.Set(held)
	case t.Kind() == reflect.Pointer && !v.IsNil():
		copied := reflect.New(t.Elem())
		copied.Elem().Set(v.Elem())
		detach(copied.Elem())
		v.Set(copied)
	case t.Kind() == reflect.Slice && !v.IsNil():
		v.Set(reflect.AppendSlice(reflect.MakeSlice(t, 0, v.Len()), v))
		fallthrough
	case t.Kind() == reflect.Array:
		for i := range v.Len() {
			detach(v.Index(i))
		}
	case t == reflect.TypeFor[Group]():
		detach(v.FieldByName("Settings"))
	case isSection(t):
		for i, f := range fieldsOf(t) {
			if f.key != "" || f.Type == namedType || f.Anonymous && isSection(f.Type) {
				detach(v.Field(i))
			}
		}
	}
}
