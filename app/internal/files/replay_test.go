package files_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/canvas/recorder"
)

// In centimetres at 10 frames a second. Only bob moves.
const match = "id,frame,x,y\nann,0,500,500\nann,300,500,500\nbob,0,100,700\nbob,300,1900,700\ncat,0,900,900\ncat,300,900,900\n"

func (c *clerk) enter(id, text string) {
	c.Click(id + "/value")
	c.Press("ctrl+a")
	c.Type(text)
	c.Press("enter")
}

func (c *clerk) awaitText(part string) {
	c.T.Helper()
	c.Until("the text "+part, func() bool {
		return !c.desk.Busy() && slices.ContainsFunc(c.canvas.Texts, func(t recorder.Text) bool { return strings.Contains(t.Text, part) })
	})
}

func (c *clerk) replayMatch(where string) {
	c.drop(c.write("match.csv", match))
	c.awaitText("frames_per_second")
	c.enter("import/frames_per_second", "10")
	c.enter("import/scale", "0.01")
	c.awaitText("3 avatars over 30 s, from (1; 5) to (19; 9)")
	c.Click("trace/" + where)
	c.Until("the trace", func() bool { return c.desk.Player().Record().Trace != nil })
}

func TestADroppedTraceReplaysToItsEnd(t *testing.T) {
	for where, ticks := range map[string]int{"On this plan": 250, "On open ground": 300} {
		c := start(t)
		room := c.shapes()
		c.replayMatch(where)
		status := c.desk.Player().Status()
		if kept := reflect.DeepEqual(c.shapes(), room); status.Now.World.Count != 3 || status.Last != ticks || kept != (where == "On this plan") {
			t.Errorf("%s: %d avatars for %d ticks, want 3 for %d; the room was kept: %v", where, status.Now.World.Count, status.Last, ticks, kept)
		}
	}
}

func TestTheWorstAvatarIsNamedAsInItsTrace(t *testing.T) {
	c := start(t)
	c.replayMatch("On open ground")
	c.Press("1")
	c.enter("updates.link.latency_ms", "500")
	if err := c.desk.Still(100); err != nil {
		t.Fatal(err)
	}
	c.Send()
	c.Click("client-1/worst")
	c.awaitText("Its id in the trace is bob.")
}
