package scenario_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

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
