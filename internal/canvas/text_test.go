package canvas

import (
	"math"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"
)

func TestFitNeverOverflows(t *testing.T) {
	f := Font{Size: 13}
	for _, text := range []string{"Priority round-robin", "AVATAR To · 4.1× Σδ → café", "日本語\xff\n"} {
		full := Measure(text, f)
		for width := -1.0; width < full; width += 0.37 {
			got := Fit(text, f, width)
			if got == "" && width < Measure(ellipsis, f) {
				continue
			}
			kept, cut := strings.CutSuffix(got, ellipsis)
			if !cut || !strings.HasPrefix(text, kept) || Measure(got, f) > width+1e-6 || Measure(got, f) < width-2*f.Size {
				t.Fatalf("Fit(%q, %g) = %q", text, width, got)
			}
			if utf8.ValidString(text) && !utf8.ValidString(got) {
				t.Fatalf("Fit(%q, %g) split a character", text, width)
			}
		}
		if got := Fit(text, f, full); got != text {
			t.Errorf("%q does not fit its own width: %q", text, got)
		}
	}
	if got := Fit("a", f, math.NaN()); got != "" {
		t.Errorf("got %q in no width", got)
	}
}

func TestMeasureKernsAndKeepsDigitsInColumns(t *testing.T) {
	f := Font{Size: 13}
	if Measure("To", f) >= Measure("T", f)+Measure("o", f) {
		t.Error("To is not kerned")
	}
	if Measure("1171", f) != Measure("8080", f) {
		t.Error("a changing number would jitter")
	}
}

func TestMeasureIsSharedAndFree(t *testing.T) {
	const text = "Łódź √µ ↑ 18,040"
	f := Font{Size: 12, Bold: true}
	var widths [4]float64
	var group sync.WaitGroup
	for i := range widths {
		group.Go(func() { widths[i] = Measure(text, f) })
	}
	group.Wait()
	if w := Measure(text, f); widths != [4]float64{w, w, w, w} {
		t.Errorf("widths %v differ from %g", widths, w)
	}
	if n := testing.AllocsPerRun(10, func() { Measure(text, f) }); n != 0 {
		t.Errorf("%g allocations", n)
	}
}
