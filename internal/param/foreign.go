package param

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

var (
	knownTags = []string{"key", "help", "unit", "range", "choices", "label", "group", "slider", "auto", "path"}
	// otherTags belong to common encoders, and are let be.
	otherTags = []string{"json", "yaml", "toml", "xml"}
	tagPair   = regexp.MustCompile(`^\s*(\w+):"(?:[^"\\]|\\.)*"\s*`)
)

// CheckForeign is [CheckDeclarations] for a user's settings, held by pointer. It also refuses the
// slips that would otherwise pass in silence, and defaults that break their own declarations.
func CheckForeign(settings any) error {
	t := reflect.TypeOf(settings).Elem()
	if !isSection(t) {
		return fmt.Errorf("its settings must be a struct, or struct{} for none, and not %s", t)
	}
	if err := CheckDeclarations(settings); err != nil {
		return err
	}
	if err := checkTags(t, map[string]bool{}); err != nil {
		return err
	}
	for _, f := range Fields(settings) {
		if v := f.Value(); v.Present() && !f.value.IsZero() { // a zero default may stand for "left out"
			if err := (Schema{}).Set(Clone(settings), f.Key, v); err != nil {
				return fmt.Errorf("the default of %w", err)
			}
		}
	}
	return nil
}

// checkTags adds the keys of a struct to seen.
func checkTags(t reflect.Type, seen map[string]bool) error {
	for _, f := range fieldsOf(t) {
		inner := f.Type
		for k := inner.Kind(); f.key != "" && (k == reflect.Pointer || k == reflect.Slice || k == reflect.Array); k = inner.Kind() {
			inner = inner.Elem()
		}
		err := checkTag(f, inner)
		switch {
		case err != nil:
		case seen[f.key]:
			err = fmt.Errorf("the key %s is used twice", f.key)
		case f.key != "" && isSection(inner):
			err = checkTags(inner, map[string]bool{})
		case f.Anonymous && isSection(inner):
			err = checkTags(inner, seen)
		}
		if err != nil {
			return fmt.Errorf("field %s: %w", f.Name, err)
		}
		seen[f.key] = f.key != ""
	}
	return nil
}

// checkTag checks one field, whose values or items have the type inner.
func checkTag(f structField, inner reflect.Type) error {
	ours, err := tagNames(string(f.Tag))
	has := func(name string) bool { return slices.Contains(ours, name) }
	switch {
	case err != nil || len(ours) == 0:
		return err
	case !f.IsExported():
		return errors.New("a parameter's field must be exported")
	case f.key == "":
		return errors.New("it needs a key tag")
	case f.decl.Help == "":
		return errors.New("it needs a help tag")
	case (has("range") || has("slider")) && !isNumber(inner.Kind()) && inner != vecType:
		return errors.New("only numbers have a range or a slider")
	case (has("choices") || has("path")) && inner.Kind() != reflect.String:
		return errors.New("only strings have choices or are paths")
	case has("label") && isNumber(inner.Kind()):
		return checkSlider(f.decl)
	}
	return nil
}

func checkSlider(d *Declaration) error {
	switch s := d.Slider; {
	case s.Min == s.Max:
		return errors.New("its slider has no length")
	case d.Log && s.Min <= 0:
		return errors.New("a logarithmic slider must start above 0")
	case s.Min < d.Range.Min || s.Max > d.Range.Max:
		return errors.New("its slider goes beyond its range")
	}
	return nil
}

// tagNames lists the names in a tag that are this package's.
func tagNames(tag string) (names []string, err error) {
	for strings.TrimSpace(tag) != "" {
		pair := tagPair.FindStringSubmatch(tag)
		switch {
		case pair == nil:
			return nil, fmt.Errorf(`its tags must be name:"value" pairs with spaces between, unlike %s`, tag)
		case slices.Contains(knownTags, pair[1]):
			names = append(names, pair[1])
		case !slices.Contains(otherTags, pair[1]):
			return nil, fmt.Errorf("unknown tag %s; the nearest is %s", pair[1], Nearest(pair[1], knownTags))
		}
		tag = tag[len(pair[0]):]
	}
	return names, nil
}
