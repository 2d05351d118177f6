package files_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/fixture"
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
	c.awaitText("How many frames make a second?")
	c.enter("import/frames_per_second", "10")
	c.enter("import/scale", "0.01")
	c.awaitText("3 avatars over 30 s, from (1; 5) to (19; 9)")
	c.Click("trace/" + where)
	c.Until("the trace", func() bool { return c.desk.Player().Record().Trace != nil })
}

func TestADroppedTraceReplaysToItsEnd(t *testing.T) {
	for where, ticks := range map[string]int{"On this plan": 30, "On open ground": 30} {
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
	c.enter("updates.link.latency_ms", "1500")
	if err := c.desk.Still(10); err != nil {
		t.Fatal(err)
	}
	c.Send()
	c.Click("client-1/worst")
	c.awaitText("Its id in the trace is bob.")
}

func (c *clerk) settle() { c.Until("the preview", func() bool { return !c.desk.Busy() }) }

func TestARoundPlaysOnItsRadarWithOnlyItsFrameRateAsked(t *testing.T) {
	c := start(t)
	for _, name := range []string{"cs2-round-01.json", "de_dust2.png", "de_dust2.txt"} {
		c.Input.Dropped = append(c.Input.Dropped, fixture.Path(t, "games/"+name))
	}
	c.await("trace/rate/64")
	c.Click("trace/rate/64")
	c.awaitText("100 % on the floor")
	c.Press("enter")
	c.awaitTitle("de_dust2.png")
	if s := c.desk.Player().Status(); s.Last != 984 || s.Now.World.Count != 10 || c.desk.Player().Record().Updates.PerTick != 1 {
		t.Errorf("%d avatars for %d ticks", s.Now.World.Count, s.Last)
	}
}

func TestColumnsAreChosenAndTracksDraggedIntoPlace(t *testing.T) {
	c := start(t)
	c.drop(c.write("walk.csv", "id,t,east,y\na,0,1,1\na,9,5,2\n"))
	c.awaitText("no column is named as the x")
	c.Click("trace/column/x")
	c.Click("trace/column/x/east")
	c.awaitText("from (1; 1) to (5; 2)")
	box, _ := c.desk.Kit.Where("trace/map")
	c.Drag(box.Centre(), r2.Add(box.Centre(), r2.Vec{X: 60}))
	c.settle()
	c.Click("trace/On this plan")
	c.Until("the trace", func() bool { return c.desk.Player().Record().Trace != nil })
	if s := c.desk.Player().Record().Trace; s.XColumn != "east" || s.Offset.X < 1 || s.Offset.Y != 0 {
		t.Errorf("it is read with %+v", s)
	}
}

func TestImportByEye(t *testing.T) {
	c := start(t)
	c.drop(c.write("hall.svg", `<svg viewBox="0 0 100 100"><g id="Faint" stroke="#ccc"><path d="M0 20H99.5"/></g><path stroke="#000" d="M50 0V100"/></svg>`))
	c.awaitText("2 regions")
	c.Click("import/layer/Faint")
	c.awaitText("3 regions")
	c.awaitText("1 near miss")
	c.Click("import/brush/Nothing")
	c.Click("import/map") // on the line down the middle
	c.awaitText("1 region")
	c.Click("import/Close them")
	c.awaitText("2 regions")
	c.Click("import/Import")
	c.awaitTitle("hall.svg")
	if p := c.desk.Player().Record().Plan; !slices.Equal(p.AsWall, []string{"Faint"}) || !slices.Equal(p.AsNothing, []string{"line 2"}) || p.CloseGaps < 0.5 {
		t.Errorf("it is read with %+v", p.Options)
	}
}
