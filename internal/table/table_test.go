package table

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
)

// read returns a table as "header / line: cells / ...", with numbers in Go's notation.
func read(text string) (string, error) {
	t, err := New(Text(text))
	if err != nil {
		return "", err
	}
	out := strings.Join(t.Header.Cells, "|")
	for row, err := range t.Rows() {
		if err != nil {
			return "", err
		}
		out += fmt.Sprintf(" / %d:", row.Line)
		for _, cell := range row.Cells[:row.Width()] {
			if IsNumber(cell) {
				v, err := t.Number(cell)
				if err != nil {
					return "", err
				}
				cell = fmt.Sprint(v)
			}
			out += " " + cell
		}
	}
	return out, nil
}

var layouts = map[string]string{
	"a,b\n1,2.5\n3,4":                                  "a|b / 2: 1 2.5 / 3: 3 4",
	"a;b\n1,5;2,5\n3;4\n":                              "a|b / 2: 1.5 2.5 / 3: 3 4",
	"sep=|\na|b\n1|2\n":                                "a|b / 3: 1 2",
	"1,5 2,5\n3,5 4,5\n":                               " / 1: 1.5 2.5 / 2: 3.5 4.5",
	"1, 2, 3\n4, 5, 6\n":                               " / 1: 1 2 3 / 2: 4 5 6",
	"  1   2\t3 \n 4 5 6 # why\n":                      " / 1: 1 2 3 / 2: 4 5 6",
	"Player 1\t2\t3\nPlayer 2\t\t6\n":                  " / 1: Player 1 2 3 / 2: Player 2  6",
	"Run 7,,\nfps,16,\n,,\na,b,c\n1,2,3\n,,\n4,5,6\n":  "a|b|c / 5: 1 2 3 / 7: 4 5 6",
	"# say \"hi\n// more\n1 2\n% end\n3 4":             " / 3: 1 2 / 5: 3 4",
	"\"a\",\"b\"\n\"1,5\",\"x\"\"\ny\"\n\"2\",\"z\"\n": "a|b / 2: 1.5 x\"\ny / 4: 2 z",
	"1.234;2,5\n1.234,5;−1 000\n":                      " / 1: 1234 2.5 / 2: 1234.5 -1000",
	"1,234;2.5\n1.234;1e3\n":                           " / 1: 1234 2.5 / 2: 1.234 1000",
	"1.234;2.345\n":                                    " / 1: 1.234 2.345",
	"\"a b\" , 1 , 2\n5\" nail,3,4\n":                  " / 1: a b 1 2 / 2: 5\" nail 3 4",
	"\"a  b\"  1\t2 \n\"c\" 3 4\n":                     " / 1: a  b 1 2 / 2: c 3 4",
	"#,a,b\n1,2,3\n":                                   "#|a|b / 2: 1 2 3",
	",A,B,C\nA,0,NA,\nB,1,0,2\nC,1,2,0\n":              "|A|B|C / 2: A 0 NA / 3: B 1 0 2 / 4: C 1 2 0",
	"A B C\nA 0 NA NA\nB 1 0 2\nC 1 2 0\n":             "A|B|C / 2: A 0 NA NA / 3: B 1 0 2 / 4: C 1 2 0",
	"A,0,NA,NA\nB,1,0,2\nC,1,2,0\n":                    " / 1: A 0 NA NA / 2: B 1 0 2 / 3: C 1 2 0",
	"1,2\n1,2,3,4\n1,2,3,4\n":                          " / 1: 1 2 / 2: 1 2 3 4 / 3: 1 2 3 4",
}

func TestLayouts(t *testing.T) {
	for text, want := range layouts {
		if got, err := read(text); got != want || err != nil {
			t.Errorf("%q gave %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"\n \n":                            "empty",
		"a,b\nc,d\n":                       "no row holds numbers",
		"1,2\n3,\"4\n":                     "line 2: a quote",
		"1;1e999\n":                        "too large",
		strings.Repeat("1,", MaxColumns+1): "limit",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q gave %v; want %q", text, err, want)
		}
	}
	if _, err := read("1,234;2\n3,456;7\n"); !errors.Is(err, ErrDecimalMark) {
		t.Errorf("an ambiguous comma gave %v", err)
	}
	for _, cell := range []string{"", ".", "-", "inf", "NaN", "0x10", "1_0", "1e", "1,2,3", "12 34", "1,", "'"} {
		if IsNumber(cell) {
			t.Errorf("%q passes for a number", cell)
		}
	}
}

func FuzzTable(f *testing.F) {
	for text := range layouts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, err := New(Text(text))
		if err != nil {
			return
		}
		line := 0
		for row, err := range table.Rows() {
			if err != nil {
				return
			}
			if row.Line <= line || row.Line > strings.Count(text, "\n")+1 {
				t.Fatalf("line %d follows line %d", row.Line, line)
			}
			line = row.Line
			for _, cell := range row.Cells {
				if v, err := table.Number(cell); err == nil && (math.IsNaN(v) || math.IsInf(v, 0) || IsMissing(cell)) {
					t.Fatalf("%q gave %g", cell, v)
				}
			}
		}
	})
}
