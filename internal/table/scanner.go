package table

import (
	"slices"
	"strings"
)

// blanks stands for any run of spaces and tabs as the separator.
const blanks = ' '

// A scanner splits text into rows. A copy carries on from the same place.
// It stands in for encoding/csv, which cannot split at runs of blanks.
type scanner struct {
	rest      string
	line      int // of the start of rest
	separator byte
}

// newScanner obeys a spreadsheet's "sep=;" line, or else tries each separator on the first rows.
func newScanner(text string) scanner {
	if first, rest, _ := strings.Cut(text, "\n"); len(first) == 5 && strings.EqualFold(first[:4], "sep=") {
		return scanner{rest, 2, first[4]}
	}
	var best scanner
	most, runTogether := -1, false
	for _, separator := range []byte{'\t', ';', '|', ',', blanks} {
		s := scanner{text, 1, separator}
		numbers, together := s.try()
		// Blanks also part the words of a name, so they win only where the others have plainly failed.
		if separator == blanks && (most == 0 || runTogether && numbers >= most) || separator != blanks && numbers > most {
			best, most, runTogether = s, numbers, together
		}
	}
	return best
}

// try counts the numbers in the first rows, and reports whether most rows have a cell that holds
// several numbers with blanks between them, or are not split at all.
func (s scanner) try() (numbers int, runTogether bool) {
	rows, together := 0, 0
	var cells []string
	for rows < sampleRows {
		row, ok, err := s.next(cells[:0])
		if !ok || err != nil {
			numbers += row.numbers() // so that a faulty first row is reported for what it is
			break
		}
		if cells = row.Cells; row.Comment {
			continue
		}
		rows++
		if len(cells) > 1 {
			numbers += row.numbers()
		}
		if slices.ContainsFunc(cells, func(c string) bool { return !IsNumber(c) && count(strings.Fields(c), IsNumber) > 1 }) {
			together++
		}
	}
	return numbers, 2*together >= rows
}

// next appends the next row that is not blank to cells, or reports false at the end.
func (s *scanner) next(cells []string) (Row, bool, error) {
	for s.rest != "" {
		row := Row{Line: s.line, Cells: cells}
		if text, ok := s.comment(); ok {
			// A comment may hold a header, and its faults are of no concern.
			inner := scanner{text, row.Line, s.separator}
			row.Comment = true
			_ = inner.split(&row)
		} else if err := s.split(&row); err != nil {
			return row, false, err
		}
		if row.Width() > 0 {
			return row, true, nil
		}
	}
	return Row{}, false, nil
}

// comment takes the next line if it is a comment. A lone # before a separator is a column's name.
func (s *scanner) comment() (text string, ok bool) {
	start := strings.TrimLeft(s.rest, " \t")
	if start == "" || start[0] != '#' && start[0] != '%' && !strings.HasPrefix(start, "//") {
		return "", false
	}
	if len(start) > 1 && start[1] == s.separator && s.separator != blanks {
		return "", false
	}
	text, s.rest, _ = strings.Cut(start, "\n")
	s.line++
	return strings.TrimLeft(text, "#%/ "), true
}

// split appends the cells up to the end of the line.
func (s *scanner) split(row *Row) error {
	for {
		s.skipPadding()
		if s.separator == blanks && (s.rest == "" || s.rest[0] == '\n' || strings.HasPrefix(s.rest, "# ")) {
			_, s.rest, _ = strings.Cut(s.rest, "\n")
			s.line++
			return nil
		}
		if len(row.Cells) == MaxColumns {
			return row.Errorf("the row has more than the limit of %d cells", MaxColumns)
		}
		cell, ok := s.cell()
		if !ok {
			return row.Errorf("a quote opens here and never closes")
		}
		row.Cells = append(row.Cells, cell)
		if s.rest == "" {
			return nil
		}
		end := s.rest[0]
		if s.rest = s.rest[1:]; end == '\n' {
			s.line++
			return nil
		}
	}
}

func (s *scanner) skipPadding() {
	for s.rest != "" && (s.rest[0] == ' ' || s.rest[0] == '\t' && s.separator != '\t') {
		s.rest = s.rest[1:]
	}
}

// cell takes one cell and stops at the separator or line end after it.
func (s *scanner) cell() (cell string, ok bool) {
	if strings.HasPrefix(s.rest, `"`) {
		if cell, ok = s.quoted(); !ok {
			return "", false
		}
	}
	n := 0
	for ; n < len(s.rest); n++ {
		if c := s.rest[n]; c == s.separator || c == '\n' || c == '\t' && s.separator == blanks {
			break
		}
	}
	cell, s.rest = cell+s.rest[:n], s.rest[n:]
	return strings.TrimSpace(cell), true
}

// quoted takes text in double quotes, within which a doubled quote stands for one.
func (s *scanner) quoted() (string, bool) {
	for end := 1; ; end++ {
		n := strings.IndexByte(s.rest[end:], '"')
		if n < 0 {
			return "", false
		}
		if end += n + 1; !strings.HasPrefix(s.rest[end:], `"`) {
			text := s.rest[1 : end-1]
			s.rest, s.line = s.rest[end:], s.line+strings.Count(text, "\n")
			return strings.ReplaceAll(text, `""`, `"`), true
		}
	}
}
