package tidy

import (
	"io"
	"math"
	"strings"
	"testing"
)

func TestFormulasStayTextAndNumbersStayNumbers(t *testing.T) {
	var out strings.Builder
	w := NewWriter(&out, "=name", "value")
	w.Row(Text("=1+1"), Number(-2.5))
	w.Row(Text("-fast"), Number(math.NaN()))
	w.Row(Text("\t@sum"), Number(1e6))
	w.Row(Text("-1.5"), Number(-1e-9))
	w.Row(Text("-1+2"), Number(math.Inf(-1)))
	w.Row(Text(`a "b", c`), Int(-3))
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	want := "'=name,value\n'=1+1,-2.5\n'-fast,\n'\t@sum,1000000\n-1.5,-1e-09\n'-1+2,\n\"a \"\"b\"\", c\",-3\n"
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}

func TestFlushReportsFaults(t *testing.T) {
	w := NewWriter(io.Discard, "a", "b")
	w.Row(Int(1))
	if w.Flush() == nil {
		t.Error("a short row was accepted")
	}
	reader, closed := io.Pipe()
	_ = reader.Close()
	if NewWriter(closed, "a").Flush() == nil {
		t.Error("a failed write went unreported")
	}
}
