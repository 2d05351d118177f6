package cli

import (
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/fixture"
)

func TestTraceInfoSaysHowTheRoundLiesOnItsLevel(t *testing.T) {
	for level, most := range map[string]float64{"games/de_dust2.png": 0.01, "obj/de_dust2-navmesh.obj": 0.25} {
		got := decoded[traceReport](t, "trace", "info", fixture.Path(t, "games/cs2-round-01.json"),
			"--set", "trace.frames_per_second=64", "--set", "plan.source="+fixture.Path(t, level))
		if got.IDs != 10 || got.Rows != 9850 || got.Seconds != 123 || got.TickSeconds != 0.125 || got.Columns["team"] != "side" || *got.OffFloorShare > most {
			t.Errorf("on %s: %+v, with %g off the floor", level, got, *got.OffFloorShare)
		}
	}
}

func TestTraceInfoOffersTheScaleThatFits(t *testing.T) {
	trace := tempFile(t, "a.csv", "id,t,x,y\na,0,500,-500\na,90,9000,-1200\n")
	o := invokeIn(t.Context(), "trace", "info", tempFile(t, "a.wkt", "POLYGON ((0 0, 100 0, 100 20, 0 20))"), "--set", "trace.source="+trace)
	if !strings.Contains(o.stderr, "trace.scale = 0.01 and trace.flip_y = true") || !strings.Contains(o.stdout, "0.00% of positions") {
		t.Errorf("got %+v", o)
	}
	if o := invokeIn(t.Context(), "trace", "info", "prr-1"); o.status != BadInput {
		t.Errorf("a scenario with no trace gave %+v", o)
	}
}

func TestQueriesAreScaledAndCheckedAgainstTheirMap(t *testing.T) {
	o := invokeIn(t.Context(), "plan", "path", "testdata/small.map", "--queries", "testdata/other-size.scen", "--set", "plan.scale=2")
	if !strings.HasPrefix(o.stdout, "12\n") || !strings.Contains(o.stderr, "another map or size") {
		t.Errorf("got %+v", o)
	}
}
