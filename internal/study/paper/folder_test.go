package paper

import (
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/interval"
	"github.com/throngsim/throng/internal/sim/scenario"
)

func TestAFolderHoldsEveryFigureAndAPageThatStandsAlone(t *testing.T) {
	measured, missing := interval.Mean([]float64{69, 71}), interval.Mean(nil)
	report := &Report{Options: Options{Seeds: 2}, Papers: []*Paper{{
		Name: "prr", Presets: []string{"prr-1"}, Own: "wheel",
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
		manifestName: "prr-dots.svg", "prr-readings.csv": ",",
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

func reportOn(papers ...string) *Report {
	r := &Report{Options: Options{Seeds: 1}}
	for _, name := range papers {
		r.Papers = append(r.Papers, &Paper{
			Name: name, Claims: []*Claim{{Text: "a claim of " + name}},
			Tables: []Table{{Name: "loads", Columns: []string{"Server"}}},
		})
	}
	return r
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, e := range entries {
		files[e.Name()] = read(t, dir, e.Name())
	}
	return files
}

func TestAFolderLosesNothingWithoutForce(t *testing.T) {
	for name, c := range map[string]struct {
		earlier []string // the papers of a report that is there already
		edited  string   // a file that the user then wrote
		next    []string
		refusal string
	}{
		"the user's page":          {nil, Index, []string{"prr"}, "index.html is not as"},
		"in other letters":         {nil, "Index.HTML", []string{"prr"}, "Index.HTML is not as"},
		"the user's claims":        {nil, claimsName, []string{"prr"}, "claims.csv is not as"},
		"a file named as our list": {nil, manifestName, []string{"prr"}, manifestName},
		"an edited table":          {[]string{"prr"}, "prr-loads.csv", []string{"prr"}, "prr-loads.csv is not as"},
		"an edited page":           {[]string{"prr"}, Index, []string{"prr"}, "index.html is not as"},
		"another paper":            {[]string{"fgalb"}, "", []string{"asc"}, "verdicts on fgalb"},
		"the same again":           {[]string{"prr"}, "", []string{"prr"}, ""},
		"more papers":              {[]string{"fgalb"}, "", []string{"fgalb", "asc"}, ""},
		"the user's notes":         {[]string{"prr"}, "prr-notes.txt", []string{"prr"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			folder := Folder{Dir: t.TempDir()}
			if c.earlier != nil {
				must(t, folder.Write(reportOn(c.earlier...)))
			}
			if c.edited != "" {
				must(t, os.WriteFile(filepath.Join(folder.Dir, c.edited), []byte("mine"), 0o600))
			}
			before := contents(t, folder.Dir)
			checked, written := folder.Check(c.next), folder.Write(reportOn(c.next...))
			if c.refusal == "" {
				must(t, errors.Join(checked, written))
				if c.edited != "" && read(t, folder.Dir, c.edited) != "mine" {
					t.Error("the user's file has changed")
				}
				return
			}
			for _, err := range []error{checked, written} {
				if !errors.Is(err, scenario.ErrWouldReplace) || !strings.Contains(err.Error(), c.refusal) {
					t.Errorf("got %v, want a refusal with %q", err, c.refusal)
				}
			}
			if !maps.Equal(before, contents(t, folder.Dir)) {
				t.Error("the folder has changed")
			}
			must(t, Folder{Dir: folder.Dir, Force: true}.Write(reportOn(c.next...)))
			if !strings.Contains(read(t, folder.Dir, claimsName), "a claim of "+c.next[0]) {
				t.Error("force wrote no claims")
			}
		})
	}
}

func TestAReportThatStoppedHalfWayCanBeWrittenAgain(t *testing.T) {
	folder := Folder{Dir: t.TempDir()}
	must(t, folder.Write(reportOn("prr")))
	oldPage := read(t, folder.Dir, Index)
	must(t, folder.Write(reportOn("prr", "asc")))
	must(t, os.WriteFile(filepath.Join(folder.Dir, Index), []byte(oldPage), 0o600))
	must(t, folder.Check([]string{"prr", "asc"}))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
