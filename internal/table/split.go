package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// blanks stands for any run of spaces and tabs as the separator.
const blanks = ' '

// maxRowBytes is the length of the longest row.
const maxRowBytes = 16 << 20

// findSeparator tries each separator on the first rows.
func findSeparator(source Source) (best byte) {
	most, runTogether := -1, false
	for _, separator := range []byte{'\t', ';', '|', ',', blanks} {
		numbers, together := trySeparator(source, separator)
		wins := numbers > most
		if separator == blanks { // they also part the words of a name, so the others must plainly fail
			wins = most == 0 || runTogether && numbers >= most
		}
		if wins {
			best = separator
			most, runTogether = numbers, together
		}
	}
	return best
}

// trySeparator counts the numbers in the first rows, and reports whether most rows have a cell that
// holds several numbers with blanks between them.
func trySeparator(source Source, separator byte) (numbers int, runTogether bool) {
	rows, together := 0, 0
	for row, err := range split(source, separator) {
		if row.Comment {
			continue
		}
		if len(row.Cells) > 1 { // even in a faulty row, so that it is reported for what it is
			numbers += row.numbers()
		}
		if err != nil || rows == sampleRows {
			break
		}
		rows++
		if slices.ContainsFunc(row.Cells, func(c string) bool { return !IsNumber(c) && count(strings.Fields(c), IsNumber) > 1 }) {
			together++
		}
	}
	return numbers, 2*together >= rows
}

// split yields every row that is not blank, comments included, until an error. A spreadsheet's
// first line, such as "sep=;", overrules the separator.
func split(source Source, separator byte) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		text, err := source()
		if err != nil {
			yield(Row{}, err)
			return
		}
		defer text.Close()
		s := splitter{lines: bufio.NewScanner(text)}
		s.lines.Buffer(nil, maxRowBytes)
		s.setSeparator(separator)
		for s.scan() {
			if line := s.lines.Bytes(); s.line == 1 && len(line) == 5 && bytes.EqualFold(line[:4], []byte("sep=")) {
				s.setSeparator(line[4])
				continue
			}
			row, err := s.row()
			if (err != nil || row.Width() > 0) && (!yield(row, err) || err != nil) {
				return
			}
		}
		if err := s.lines.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(Row{}, fmt.Errorf("line %d is longer than the limit of %d MB", s.line+1, maxRowBytes>>20))
		} else if err != nil {
			yield(Row{}, err)
		}
	}
}

// A splitter turns lines into rows, for one pass over a text. Only rows with quotes go through
// encoding/csv, which would make a million plain ones a fifth slower to load.
type splitter struct {
	lines     *bufio.Scanner
	line      int // the last one scanned
	separator byte
	cells     []string // of the last row
	unframed  bool     // a row has had no bars around it, so those of later rows part empty cells
	pending   bytes.Buffer
	csv       *csv.Reader // reads pending

	openQuote, paddedQuote *regexp.Regexp
}

func (s *splitter) setSeparator(separator byte) {
	s.separator = separator
	s.csv = csv.NewReader(&s.pending)
	s.csv.Comma = rune(separator)
	s.csv.FieldsPerRecord = -1
	s.csv.LazyQuotes = true
	s.csv.ReuseRecord = true
	s.csv.TrimLeadingSpace = separator != '\t'
	s.openQuote = regexp.MustCompile(fmt.Sprintf(`(^|\x%02x) *"([^"]|"")*$`, separator))
	s.paddedQuote = regexp.MustCompile(fmt.Sprintf(`" +(\x%02x|$)`, separator))
}

func (s *splitter) scan() bool {
	if !s.lines.Scan() {
		return false
	}
	s.line++
	return true
}

// row splits the line just scanned, with any further lines that a quoted cell runs over.
func (s *splitter) row() (Row, error) {
	row := Row{Line: s.line}
	text := s.cutComment(&row, s.lines.Bytes())
	var quoteErr, err error
	switch {
	case bytes.IndexByte(text, '"') >= 0:
		if !row.Comment {
			text, quoteErr = s.closeQuote(text)
		}
		if quoteErr != nil { // its numbers still show the separator
			text = bytes.ReplaceAll(text, []byte(`"`), nil)
		}
		s.cells, err = s.splitQuoted(text)
	case s.separator == blanks:
		text, _, _ = bytes.Cut(text, []byte(" # "))
		s.cells = slices.AppendSeq(s.cells[:0], strings.FieldsFuncSeq(string(text), isBlank))
	default:
		s.cells = slices.AppendSeq(s.cells[:0], strings.SplitSeq(string(text), string(rune(s.separator))))
	}
	for i, cell := range s.cells {
		s.cells[i] = strings.TrimSpace(cell)
	}
	row.Cells = s.cells
	if s.separator == '|' {
		s.unframe(&row, bytes.TrimSpace(text))
	}
	switch {
	case quoteErr != nil:
		return row, row.Errorf("%w", quoteErr)
	case len(row.Cells) > MaxColumns:
		return row, row.Errorf("the row has more than the limit of %d cells", MaxColumns)
	case err != nil:
		return row, row.Errorf("%w", err)
	}
	return row, nil
}

// unframe takes the outer bars off a row of a Markdown table, and empties the rule beneath its header.
func (s *splitter) unframe(row *Row, text []byte) {
	framed := len(row.Cells) > 2 && text[0] == '|' && text[len(text)-1] == '|'
	s.unframed = s.unframed || !framed && !row.Comment && row.Width() > 1
	switch {
	case bytes.Contains(text, []byte("--")) && len(bytes.Trim(text, "|-:+ ")) == 0:
		row.Cells = nil
	case framed && !s.unframed:
		row.Cells = row.Cells[1 : len(row.Cells)-1]
	}
}

func isBlank(c rune) bool { return c == ' ' || c == '\t' }

// splitQuoted hands a row to encoding/csv, without the padding that it would take for text.
func (s *splitter) splitQuoted(text []byte) ([]string, error) {
	if s.separator == blanks {
		text = bytes.TrimSpace(bytes.ReplaceAll(text, []byte("\t"), []byte(" ")))
	} else if bytes.Contains(text, []byte(`" `)) {
		text = s.paddedQuote.ReplaceAll(text, []byte(`"$1`))
	}
	s.pending.Reset()
	s.pending.Write(text)
	s.pending.WriteByte('\n')
	return s.csv.Read()
}

// cutComment takes the marks off a comment, which may hold a header. A lone # before a separator
// is a column's name.
func (s *splitter) cutComment(row *Row, line []byte) []byte {
	start := bytes.TrimLeft(line, " \t")
	if len(start) == 0 || start[0] != '#' && start[0] != '%' && !bytes.HasPrefix(start, []byte("//")) {
		return line
	}
	if len(start) > 1 && start[1] == s.separator && s.separator != blanks {
		return line
	}
	row.Comment = true
	if text := bytes.TrimLeft(start, "#%/"); len(text) > 0 && !isBlank(rune(text[0])) {
		row.Marks = string(start[:len(start)-len(text)])
	}
	return bytes.TrimLeft(start, "#%/ ")
}

// closeQuote adds lines to one that ends within a quoted cell, until the quotes pair up. It refuses
// to add one that has the cells of a whole row, since two stray quotes would hide all between them.
func (s *splitter) closeQuote(line []byte) ([]byte, error) {
	quotes := bytes.Count(line, []byte(`"`))
	if quotes%2 == 0 || !s.openQuote.Match(line) {
		return line, nil
	}
	text := slices.Clone(line)
	separator := []byte{s.separator}
	separators := bytes.Count(line, separator)
	for quotes%2 == 1 && len(text) < maxRowBytes && s.scan() {
		next := s.lines.Bytes()
		if separators > 1 && separators >= len(s.cells)-1 && bytes.Count(next, separator) >= separators {
			break
		}
		text = append(append(text, '\n'), next...)
		quotes += bytes.Count(next, []byte(`"`))
	}
	if quotes%2 == 1 {
		return text, errors.New("a quote opens here and never closes within the row")
	}
	return text, nil
}
