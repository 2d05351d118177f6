package scenario_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
)

func TestASmallPlanGivesBalancersAChoiceOfReceiver(t *testing.T) {
	path := filepath.Join(t.TempDir(), "room.wkt")
	if err := os.WriteFile(path, []byte("POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))"), 0o644); err != nil {
		t.Fatal(err)
	}
	s, err := scenario.Open(scenario.Builtin(), path)
	if err != nil {
		t.Fatal(err)
	}
	if s.Servers.Count < 3 {
		t.Errorf("it has %d servers", s.Servers.Count)
	}
}

func TestATraceOpensAloneOrOnAPlan(t *testing.T) {
	path := filepath.Join(t.TempDir(), "walk.TXT")
	if err := os.WriteFile(path, []byte("1 43 7.5 7\n1 44 7.5 8\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := scenario.Open(scenario.Builtin(), path); err == nil || !strings.Contains(err.Error(), "trace.frames_per_second") {
		t.Errorf("got %v, want the missing key named", err)
	}
	for _, name := range []string{path, "office"} {
		s, err := scenario.Open(scenario.Builtin(), name, scenario.Set("trace.source", path), scenario.Set("trace.frames_per_second", 16))
		if err != nil {
			t.Fatal(err)
		}
		if s.Trace == nil || s.Updates == nil || s.Ticks != 0 {
			t.Errorf("%s: trace %v, updates %v and %d ticks; want updates for the whole trace", name, s.Trace, s.Updates, s.Ticks)
		}
	}
}

func saved(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestATraceGetsItsOwnTick(t *testing.T) {
	for step, want := range map[float64]float64{0.125: 0.125, 0.033: 1.0 / 30, 0.001: 0.008, 10: 1, 2.4: 0.8} {
		path := saved(t, "a.csv", fmt.Sprintf("map = dust\nid,t,x,y\na,0,0,0\na,%g,1,0\n", step))
		for _, name := range []string{path, "office"} {
			s, err := scenario.Open(scenario.Builtin(), name, scenario.Set("trace.source", path))
			if err != nil || math.Abs(s.TickSeconds-want) > 1e-9 || s.WarmupTicks != 0 {
				t.Fatalf("a step of %g s gave %+v, %v", step, s, err)
			}
		}
	}
}

func TestCapacitySuitsATracesFullestMoment(t *testing.T) {
	text := "id,t,x,y\n"
	for id := range 200 {
		text += fmt.Sprintf("%d,%d,%d,%d\n%[1]d,30,%[3]d,%[4]d\n", id, id/10, 30+id%20, 30+id/20)
	}
	s, err := scenario.Open(scenario.Builtin(), "open", scenario.Set("trace.source", saved(t, "a.csv", text)))
	if err != nil {
		t.Fatal(err)
	}
	r, err := sim.New(t.Context(), s)
	for range 25 {
		if err == nil {
			err = r.Step(t.Context())
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	if got := r.Snapshot(sim.Focus{}).Servers.MeanCPU; math.Abs(got/s.Servers.StartingLoad-1) > 0.01 {
		t.Errorf("the full crowd loads the servers to %g, want %g", got, s.Servers.StartingLoad)
	}
}

func TestFilesAreNamedForWhatTheyAre(t *testing.T) {
	for _, c := range [][3]string{
		{"a.db", "SQLite format 3\x00", "an SQLite database"},
		{"a.h5", "\x89HDF\r\n\x1a\n", "an HDF5 file"},
		{"a.pdf", "%PDF-1.7", "a PDF document"},
		{"a.png", "RIFF\xc3\xa9\x00\x00WEBPVP8", "a WebP picture"},
		{"a.dwg", "AC1027\x00", "a DWG drawing"},
		{"a.dxf", "AutoCAD Binary DXF\r\n", "a binary DXF"},
		{"a.csv", "(\xb5/\xfd", "an archive"},
		{"a.xlsx", "PK\x03\x04", "a spreadsheet"},
		{"a.xyz", "1 2 3", "no kind of file that Throng knows"},
	} {
		_, err := scenario.Open(scenario.Builtin(), saved(t, c[0], c[1]))
		if err == nil || !strings.Contains(err.Error(), c[2]) || !strings.Contains(err.Error(), ".parquet") {
			t.Errorf("%s gave %v", c[0], err)
		}
	}
	if s, err := scenario.Open(scenario.Builtin(), saved(t, "a.txt", "seed = 7\n[[crowd]]\ncount = 5\n")); err != nil || s.Seed != 7 {
		t.Errorf("a scenario saved as text gave %v", err)
	}
}
