package dxf

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/internal/textfile"
)

// maxRecords bounds the entities, vertices and table entries of a file.
const maxRecords = 2_000_000

// A tag is a group code and its value. Number is the value too, for the codes that hold one.
type tag struct {
	code   int
	text   string
	number float64
}

// A record is the tags from one of code 0 up to the next.
type record struct {
	kind string
	line int
	tags []tag
}

func (r record) find(code int) (tag, bool) {
	for _, t := range r.tags {
		if t.code == code {
			return t, true
		}
	}
	return tag{}, false
}

func (r record) text(code int) string {
	t, _ := r.find(code)
	return t.text
}

func (r record) number(code int, otherwise float64) float64 {
	if t, ok := r.find(code); ok {
		return t.number
	}
	return otherwise
}

func (r record) flag(code, bit int) bool { return int(r.number(code, 0))&bit != 0 }

var (
	oldVersion = regexp.MustCompile(`\$ACADVER\s+1\s+AC10[01]`)
	codePage   = regexp.MustCompile(`(?i)\$DWGCODEPAGE\s+3\s+ANSI_(\d+)`)
	escaped    = regexp.MustCompile(`\\U\+[0-9A-Fa-f]{4}`)
)

// decode returns a file's text. Before 2007 the header declared a code page, and since then it is UTF-8.
func decode(data []byte) (string, error) {
	const advice = "save it as DXF in text form, as any CAD program or the free ODA File Converter can"
	switch {
	case bytes.HasPrefix(data, []byte("AutoCAD Binary DXF")):
		return "", errors.New("this is a binary DXF drawing; " + advice)
	case bytes.HasPrefix(data, []byte("AC10")):
		return "", errors.New("this is a DWG drawing; " + advice)
	}
	header := data[:min(len(data), 4096)]
	if page := codePage.FindSubmatch(header); page != nil && oldVersion.Match(header) {
		eastern := map[string]string{"932": "shift_jis", "936": "gbk", "949": "euc-kr", "950": "big5"}
		if encoding, _ := charset.Lookup(cmp.Or(eastern[string(page[1])], "windows-"+string(page[1]))); encoding != nil {
			data, _ = encoding.NewDecoder().Bytes(data) // a bad byte becomes U+FFFD
		}
	}
	return textfile.Decode(data)
}

func unescape(name string) string {
	if !strings.Contains(name, `\U+`) {
		return name
	}
	return escaped.ReplaceAllStringFunc(name, func(code string) string {
		r, _ := strconv.ParseInt(code[3:], 16, 32) // four digits
		return string(rune(r))
	})
}

// holdsNumber reports whether a code is one of those for numbers that geometry uses.
func holdsNumber(code int) bool { return code >= 10 && code < 100 || code >= 210 && code < 240 }

// eachRecord visits a file's records up to its end mark. A record's tags last only for the visit.
func eachRecord(ctx context.Context, text string, visit func(record) error) error {
	var r record
	line, records := 0, 0
	for {
		codeLine, rest, _ := strings.Cut(text, "\n")
		value, rest, _ := strings.Cut(rest, "\n")
		text, line = rest, line+2
		t := tag{text: strings.TrimSpace(value)}
		var err error
		t.code, err = strconv.Atoi(strings.TrimSpace(codeLine))
		switch {
		case err != nil && records == 0:
			return errors.New("this is not a DXF drawing")
		case text == "" && t.text != "EOF":
			return errors.New("the file is cut short")
		case err != nil:
			return fmt.Errorf("line %d: %.30q is not a group code", line-1, codeLine)
		case holdsNumber(t.code):
			t.number, err = strconv.ParseFloat(strings.Replace(t.text, ",", ".", 1), 64)
			if err != nil || math.IsNaN(t.number) || math.IsInf(t.number, 0) {
				return fmt.Errorf("line %d: %.30q is not a finite number", line, t.text)
			}
		}
		if t.code != 0 {
			if len(r.tags) == 4*drawing.MaxPoints {
				return drawing.ErrTooDetailed
			}
			r.tags = append(r.tags, t)
			continue
		}
		records++
		if records > maxRecords {
			return fmt.Errorf("the file has more than the limit of %d records", maxRecords)
		}
		if err := cmp.Or(ctx.Err(), visit(r)); err != nil || t.text == "EOF" {
			return err
		}
		r = record{strings.ToUpper(t.text), line, r.tags[:0]}
	}
}
