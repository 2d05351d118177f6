package param

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"
)

// A Declaration is what a field's tags say.
type Declaration struct {
	Label, Group, Unit, Help, Auto string
	Top                            string
	Choices                        []string
	Range, Slider                  Interval
	Log, Path, Bits                bool
	items                          int // the most in a list; 0 stands for MaxItems
}

// An Interval is a range of numbers; a missing end is infinite.
type Interval struct {
	Min, Max   float64
	ExcludeMin bool
}

// Contains reports whether n is in range.
func (i Interval) Contains(n float64) bool {
	return n <= i.Max && (n > i.Min || n == i.Min && !i.ExcludeMin)
}

// Bounded reports whether both ends are finite.
func (i Interval) Bounded() bool { return !math.IsInf(i.Min, 0) && !math.IsInf(i.Max, 0) }

// String describes the range in words, or is empty when there is no bound.
func (i Interval) String() string {
	lo, hi := formatNumber(i.Min), formatNumber(i.Max)
	hasMin, hasMax := !math.IsInf(i.Min, 0), !math.IsInf(i.Max, 0)
	switch {
	case i.ExcludeMin && hasMax:
		return "above " + lo + ", up to " + hi
	case i.ExcludeMin:
		return "above " + lo
	case hasMin && hasMax:
		return lo + " to " + hi
	case hasMin:
		return lo + " or more"
	case hasMax:
		return hi + " or less"
	}
	return ""
}

func parseInterval(text string) (i Interval, err error) {
	i = Interval{Min: math.Inf(-1), Max: math.Inf(1)}
	text, i.ExcludeMin = strings.CutPrefix(text, ">")
	lo, hi, ok := strings.Cut(text, "..")
	if lo != "" {
		i.Min, err = strconv.ParseFloat(lo, 64)
	}
	if hi != "" && err == nil {
		i.Max, err = strconv.ParseFloat(hi, 64)
	}
	if err != nil || (!ok && text != "") || i.Min > i.Max {
		return i, fmt.Errorf("%q is not of the form lo..hi", text)
	}
	return i, nil
}

// Named holds settings whose keys are known only at run time. As a field, it needs no tag.
type Named []Group

// A Group is one settings struct, held by pointer, under a name.
type Group struct {
	Name     string
	Settings any
}

// A Custom type reads and writes its own values. Its contents are never changed in place, so
// copies share them.
type Custom interface {
	FromValue(Value) error
	ToValue() Value
}

var (
	vecType    = reflect.TypeFor[r2.Vec]()
	namedType  = reflect.TypeFor[Named]()
	customType = reflect.TypeFor[Custom]()
	undeclared = &Declaration{Range: Interval{Min: math.Inf(-1), Max: math.Inf(1)}}
)

func isCustom(t reflect.Type) bool {
	return t.PkgPath() != "" && reflect.PointerTo(t).Implements(customType) // only declared types have methods
}

// isSection reports whether a type is a struct of parameters.
func isSection(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t != vecType && !isCustom(t)
}

// A member is one key of a struct.
type member struct {
	key   string
	value reflect.Value
	decl  *Declaration
	named bool
}

// members lists the keys of a struct, with embedded structs and named groups spread out.
func members(v reflect.Value) (all []member) {
	all = make([]member, 0, v.NumField())
	for i, f := range fieldsOf(v.Type()) {
		switch {
		case f.Type == namedType:
			for _, g := range v.Field(i).Interface().(Named) {
				all = append(all, member{g.Name, reflect.ValueOf(g.Settings).Elem(), undeclared, true})
			}
		case f.key != "":
			all = append(all, member{f.key, v.Field(i), f.decl, false})
		case f.Anonymous && isSection(f.Type):
			all = append(all, members(v.Field(i))...)
		}
	}
	return all
}

type structField struct {
	reflect.StructField
	key  string
	decl *Declaration
	err  error
}

var fieldCache sync.Map // reflect.Type to []structField

func fieldsOf(t reflect.Type) []structField {
	if cached, ok := fieldCache.Load(t); ok {
		return cached.([]structField)
	}
	fields := make([]structField, t.NumField())
	for i := range fields {
		f := &fields[i]
		f.StructField = t.Field(i)
		if f.IsExported() {
			f.key = f.Tag.Get("key")
			f.decl, f.err = declare(f.Tag)
		}
	}
	fieldCache.Store(t, fields)
	return fields
}

func declare(tag reflect.StructTag) (d *Declaration, err error) {
	d = &Declaration{
		Label: tag.Get("label"), Group: tag.Get("group"), Unit: tag.Get("unit"),
		Help: tag.Get("help"), Auto: tag.Get("auto"), Top: tag.Get("top"), Path: tag.Get("path") == "true", Bits: tag.Get("bits") == "true",
	}
	if choices := tag.Get("choices"); choices != "" {
		d.Choices = strings.Split(choices, "|")
	}
	if items := tag.Get("items"); items != "" {
		if d.items, err = strconv.Atoi(items); err != nil {
			return d, err
		}
	}
	if d.Range, err = parseInterval(tag.Get("range")); err != nil {
		return d, err
	}
	slider, log := strings.CutSuffix(tag.Get("slider"), " log")
	d.Slider, d.Log = d.Range, log
	if slider != "" {
		d.Slider, err = parseInterval(slider)
	}
	return d, err
}

// CheckDeclarations reports the first mistake in the tags of a settings struct.
func CheckDeclarations(settings any) error { return checkType(reflect.TypeOf(settings), 0) }

func checkType(t reflect.Type, depth int) error {
	switch k := t.Kind(); {
	case depth > MaxDepth:
		return fmt.Errorf("the type %s contains itself", t)
	case t == vecType, isCustom(t), k == reflect.String, k == reflect.Bool, isNumber(k):
		return nil
	case k == reflect.Pointer, k == reflect.Slice, k == reflect.Array:
		return checkType(t.Elem(), depth+1)
	case k != reflect.Struct:
		return fmt.Errorf("a parameter cannot have the type %s", t)
	}
	for _, f := range fieldsOf(t) {
		err := f.err
		if err == nil && (f.key != "" || f.Anonymous && isSection(f.Type)) {
			err = checkType(f.Type, depth+1)
		}
		if err == nil && f.key != "" && !ValidName(f.key) {
			err = fmt.Errorf("a key has only lower-case letters, digits, _ and -")
		}
		if err != nil {
			return Under(f.key, err)
		}
	}
	return nil
}

// ValidName reports whether a name can be a part of a dotted key.
func ValidName(name string) bool {
	return name != "" && name[0] >= 'a' && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}

func isWhole(k reflect.Kind) bool { return k >= reflect.Int && k <= reflect.Uint64 }

func isNumber(k reflect.Kind) bool { return isWhole(k) || k == reflect.Float32 || k == reflect.Float64 }
