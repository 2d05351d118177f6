package ui

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

// A Number is a field for one finite value.
type Number struct {
	Unit, Tip string
	Whole     bool
	Percent   bool   // the value is a share, shown and typed as a percentage
	Text      string // shown in place of the value, such as "auto"
	Disabled  bool

	bare bool
}

// Number reports whether the user gave a new value, by pressing Enter or leaving the field.
// Escape keeps the old value; text that is no number keeps it too, and a toast says why.
func (u *Kit) Number(id string, r canvas.Rect, value *float64, n Number) bool {
	c := u.control(id, r, n.Tip, n.Disabled, tabStop|clickFocuses|takesText)
	if c.focused {
		fresh := u.editing.begin(id, n.plain(*value))
		if entered := u.editing.apply(u, c, r.Inset(theme.Gap, 0), fresh); entered {
			u.keyboard.focus = ""
		}
	}
	c.fieldBox(u, r, n.bare)
	switch {
	case c.focused:
		u.editing.draw(u, r.Inset(theme.Gap, 0))
	case n.bare:
		u.Label(r.Inset(theme.Tight, 0), n.shown(*value), theme.Body, canvas.Right, c.ink(u.Theme.Muted))
	default:
		u.Label(r.Inset(theme.Gap, 0), n.shown(*value), theme.Body, canvas.Left, c.ink(u.Theme.Text))
	}
	text, changed := u.editing.end(u, id)
	if !changed {
		return false
	}
	typed, err := n.parse(text)
	if err != nil {
		u.Toast(Failure, err.Error())
		return false
	}
	*value = typed
	return true
}

func (n Number) shown(value float64) string {
	switch {
	case n.Text != "":
		return n.Text
	case n.Percent:
		return human.Percent(value)
	}
	return human.WithUnit(human.Significant(value, 4), n.Unit)
}

func (n Number) plain(value float64) string {
	if n.Percent {
		value *= 100
	}
	return strconv.FormatFloat(value, 'g', 12, 64)
}

// A comma is read as a thousands separator only where it can be nothing else to an English reader.
var thousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)

func (n Number) parse(text string) (float64, error) {
	if n.Percent {
		n.Unit = "%"
	}
	digits := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), n.Unit))
	if thousands.MatchString(digits) {
		digits = strings.ReplaceAll(digits, ",", "")
	}
	value, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	switch {
	case err != nil || math.IsNaN(value) || math.IsInf(value, 0):
		return 0, fmt.Errorf("%q is not a number", text)
	case n.Percent:
		return value / 100, nil
	case n.Whole && value != math.Trunc(value):
		return 0, fmt.Errorf("%q is not a whole number", text)
	}
	return value, nil
}
