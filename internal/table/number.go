package table

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// ErrDecimalMark is in the error for a number whose comma could be a decimal mark or part thousands.
var ErrDecimalMark = errors.New("no other number shows whether the comma is a decimal mark")

// Number returns the finite number in a cell, which may have either decimal mark and grouped digits.
func (t *Table) Number(cell string) (float64, error) {
	withPoint, withComma := cell, ""
	if t.Decimal != '.' || !isPlain(cell, '.') {
		withPoint, withComma = readings(cell)
	}
	text := withPoint
	switch {
	case withPoint == "" && withComma == "":
		return 0, fmt.Errorf("%s is not a number", Quote(cell))
	case withPoint == "":
		text = withComma
	case withComma == "" || withComma == withPoint:
	case t.decimalMark() == ',':
		text = withComma
	case t.decimalMark() == 0 && strings.Contains(cell, ","):
		return 0, fmt.Errorf("%s could be %s or %s: %w", Quote(cell), withComma, withPoint, ErrDecimalMark)
	}
	v, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, fmt.Errorf("%s is too large a number", Quote(cell))
	}
	return v, nil
}

// IsNumber reports whether a cell is written as a number.
func IsNumber(cell string) bool {
	withPoint, withComma := readings(cell)
	return withPoint != "" || withComma != ""
}

// decimalMark returns the mark that the table's numbers use, or 0 if they show neither or both.
// It reads past the first rows only until a number shows one.
func (t *Table) decimalMark() byte {
	if t.Decimal != 0 || t.soughtDecimal {
		return t.Decimal
	}
	t.soughtDecimal = true
	points, commas := false, false
	rows := 0
	for row, err := range t.Rows() {
		if err != nil || rows >= sampleRows && (points || commas) {
			break // the caller's own pass reports an error
		}
		rows++
		for _, cell := range row.Cells {
			withPoint, withComma := readings(cell)
			points = points || withPoint != "" && withComma == ""
			commas = commas || withComma != "" && withPoint == ""
		}
	}
	switch {
	case points && !commas:
		t.Decimal = '.'
	case commas && !points:
		t.Decimal = ','
	}
	return t.Decimal
}

var (
	typography     = strings.NewReplacer("−", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", " ", "'", " ")
	groupedByComma = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}((,\d{3})+|( \d{3})+)(\.\d*)?$`)
	groupedByPoint = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}((\.\d{3})+|( \d{3})+)(,\d*)?$`)
)

// readings returns a cell in Go's notation if its decimal mark is a point, and if it is a comma.
// A reading that is not a number is empty.
func readings(cell string) (withPoint, withComma string) {
	if isPlain(cell, '.') { // nearly always, so keep it quick
		switch mark := strings.IndexByte(cell, '.'); {
		case mark < 0:
			return cell, cell
		case mark != len(cell)-4:
			return cell, ""
		case mark >= 1 && mark <= 3 && cell[0] > '0' && !strings.ContainsAny(cell, "eE"):
			return cell, cell[:mark] + cell[mark+1:]
		}
	}
	cell = typography.Replace(width.Fold.String(strings.TrimPrefix(cell, "'"))) // a spreadsheet marks text with an apostrophe
	if isPlain(cell, '.') {
		withPoint = cell
	} else if groupedByComma.MatchString(cell) {
		withPoint = without(without(cell, ","), " ")
	}
	if isPlain(cell, ',') && cell[0] != ',' && cell[len(cell)-1] != ',' {
		withComma = cell
	} else if groupedByPoint.MatchString(cell) {
		withComma = without(without(cell, "."), " ")
	}
	return withPoint, strings.Replace(withComma, ",", ".", 1)
}

func without(s, part string) string { return strings.ReplaceAll(s, part, "") }

// isPlain reports whether s is a sign, digits with at most one mark, and an exponent.
func isPlain(s string, mark byte) bool {
	s, whole := skipDigits(skipSign(s))
	fraction := false
	if s != "" && s[0] == mark {
		s, fraction = skipDigits(s[1:])
	}
	exponent := true
	if s != "" && (s[0] == 'e' || s[0] == 'E') {
		s, exponent = skipDigits(skipSign(s[1:]))
	}
	return s == "" && (whole || fraction) && exponent
}

func skipSign(s string) string {
	if s != "" && (s[0] == '+' || s[0] == '-') {
		return s[1:]
	}
	return s
}

func skipDigits(s string) (rest string, found bool) {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return s[n:], n > 0
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
