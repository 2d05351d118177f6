package param

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// largestWhole is the last whole number that a float64, and so JSON, holds exactly.
const largestWhole = 1<<53 - 1

func decodeScalar(dst reflect.Value, d *Declaration, v Value) error {
	if v.kind == list || v.kind == table || v.kind == absent {
		return fmt.Errorf("this takes one value, but it is given %s", v.brief())
	}
	switch dst.Kind() {
	case reflect.Bool:
		return decodeBool(dst, v)
	case reflect.String:
		return decodeString(dst, d, v)
	}
	return decodeNumber(dst, d, v)
}

func decodeBool(dst reflect.Value, v Value) error {
	switch strings.ToLower(v.text) {
	case "true", "on", "yes", "1":
		dst.SetBool(true)
	case "false", "off", "no", "0":
		dst.SetBool(false)
	default:
		return fmt.Errorf("%s is neither true nor false", v.brief())
	}
	return nil
}

func decodeString(dst reflect.Value, d *Declaration, v Value) error {
	text := v.text
	if v.kind == loose && len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		text = text[1 : len(text)-1]
	}
	if d.Choices != nil && (text != "" || d.Auto == "") {
		i := slices.IndexFunc(d.Choices, func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(text)) })
		if i < 0 {
			return fmt.Errorf("%s is not one of %s", v.brief(), strings.Join(d.Choices, ", "))
		}
		text = d.Choices[i]
	}
	dst.SetString(text)
	return nil
}

func decodeNumber(dst reflect.Value, d *Declaration, v Value) error {
	n, err := v.Number()
	if d.Top != "" && strings.EqualFold(v.resolved().text, d.Top) {
		n, err = d.Range.Max, nil
	}
	if bits, ok := bitsOf(v); ok && d.Bits && dst.Kind() == reflect.Uint64 {
		dst.SetUint(bits)
		return nil
	}
	switch {
	case err != nil:
		return err
	case !d.Range.Contains(n):
		return fmt.Errorf("%s is out of range (%s)", formatNumber(n), d.Range)
	case dst.CanFloat() && !dst.OverflowFloat(n):
		dst.SetFloat(n)
	case n != math.Trunc(n):
		return fmt.Errorf("%s is not a whole number", formatNumber(n))
	case math.Abs(n) <= largestWhole && dst.CanInt() && !dst.OverflowInt(int64(n)):
		dst.SetInt(int64(n))
	case n >= 0 && n <= largestWhole && dst.CanUint() && !dst.OverflowUint(uint64(n)):
		dst.SetUint(uint64(n))
	default:
		return fmt.Errorf("%s is out of range", formatNumber(n))
	}
	return nil
}

// bitsOf reads a signed or unsigned 64-bit integer exactly, which a float64 cannot.
func bitsOf(v Value) (uint64, bool) {
	text := strings.ReplaceAll(strings.TrimSpace(v.resolved().text), "_", "")
	base := 10
	if strings.ContainsAny(text, "xob") {
		base = 0 // the prefix decides
	}
	if n, err := strconv.ParseInt(text, base, 64); err == nil {
		return uint64(n), true
	}
	n, err := strconv.ParseUint(text, base, 64)
	return n, err == nil
}

// formatNumber writes the shortest text that reads back as n, with an exponent only at the extremes.
func formatNumber(n float64) string {
	if size := math.Abs(n); size != 0 && (size < 1e-6 || size > largestWhole) {
		return strconv.FormatFloat(n, 'g', -1, 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// Number returns n as a value.
func Number(n float64) Value { return Value{kind: bare, text: formatNumber(n)} }

func encodeScalar(v reflect.Value) Value {
	switch {
	case v.Kind() == reflect.String:
		return Value{kind: quoted, text: v.String()}
	case v.Kind() == reflect.Bool:
		return Value{kind: bare, text: strconv.FormatBool(v.Bool())}
	case v.CanInt():
		return Value{kind: bare, text: strconv.FormatInt(v.Int(), 10)}
	case v.CanUint() && v.Uint() > math.MaxInt64: // TOML has no such integer
		return Value{kind: quoted, text: strconv.FormatUint(v.Uint(), 10)}
	case v.CanUint():
		return Value{kind: bare, text: strconv.FormatUint(v.Uint(), 10)}
	}
	return Number(v.Float())
}
