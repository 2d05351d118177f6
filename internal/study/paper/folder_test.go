package paper

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/interval"
)

func TestAFolderHoldsEveryFigureAndAPageThatStandsAlone(t *testing.T) {
	measured, missing := interval.Mean([]float64{69, 71}), interval.Mean(nil)
	report := &Report{Seeds: 2, Papers: []*Paper{{
		Name: "prr", Scenarios: []string{"prr-1"}, Own: "wheel",
		Claims: []*Claim{{Text: "a < b", Paper: [2]float64{72, 72}, Ours: measured, Own: &measured}, {Text: "lost", Ours: missing}},
		Figures: []Figure{
			{Name: "line", Title: "x <y> & z", Series: []Series{{Name: "rr", X: []float64{1, 2}, Y: []interval.Estimate{measured, missing}}}},
			{Name: "dots", Crowds: []Crowd{{Name: "ccp", Bounds: r2.NewBox(0, 0, 9, 9), Positions: []r2.Vec{{X: 1, Y: 2}}}}},
		},
		Tables: []Table{{Name: "loads", Columns: []string{"Server", "R1", "L1"}, Rows: []Row{
			{Label: "S0", Values: []float64{100.25, math.NaN()}, Full: 100},
		}}},
	}}}
	dir := t.TempDir()
	if err := (Folder{Dir: dir}).Write(report); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{
		manifestName: "prr-dots.svg",
		"claims.csv": "a < b,,72,72,70,", "prr-loads.csv": "S0,100.25,", "index.html": `<td class="full">100</td><td>–</td>`,
		"prr-line.csv": "rr,1,70,", "prr-line.svg": "seeds 1 to 2", "prr-line.pdf": "%PDF",
		"prr-dots.csv": "ccp,1,2", "prr-dots.svg": "<circle", "prr-dots.pdf": "%PDF",
	}
	if entries, err := os.ReadDir(dir); len(entries) != len(want) {
		t.Errorf("got %v: %v", entries, err)
	}
	for name, text := range want {
		if !strings.Contains(read(t, dir, name), text) {
			t.Errorf("%s lacks %q", name, text)
		}
	}
	page := read(t, dir, Index)
	if fault := regexp.MustCompile(`src=|href="[^#]|url\([^#]|NaN|ZgotmplZ|<y>|a < b`).FindString(page); fault != "" || strings.Count(page, "<svg") != 2 {
		t.Errorf("the page has %q, or not two figures", fault)
	}
}

func read(t *testing.T, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
