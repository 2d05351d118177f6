package updates_test

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/sim/scenario"
)

func TestAClickOnAPlayerShowsItsClientAndItsFrames(t *testing.T) {
	d := openDesk(t, scenario.Set("updates.clients", "all"), scenario.Set("updates.interest.radius", 8), scenario.Set("updates.algorithms", "rr"))
	if !d.reads("what each player sees") && !d.reads("Mbit/s") || !d.reads("as drawn") {
		t.Fatal("the players are not coloured by error, or the second panel repeats the first")
	}
	const avatar = 77
	d.ClickAt(d.Stage.Locate("server", d.Stage.Now.World.At(avatar)))
	d.Until("the client", func() bool { return d.Stage.Now.Updates.Follows == avatar })
	u := d.Stage.Now.Updates
	if u.Film == nil || len(u.Film.Avatars) != len(u.Seen) {
		t.Errorf("the client sees %d avatars, and its film is %+v", len(u.Seen), u.Film)
	}
	d.Send()
	eye := d.Stage.Locate("client-1", u.Eye)
	edge := d.Stage.Locate("client-1", r2.Add(u.Eye, r2.Vec{Y: 8}))
	if pixels := r2.Norm(r2.Sub(eye, edge)); pixels < 50 {
		t.Errorf("its radius is only %v pixels", pixels)
	}
}
