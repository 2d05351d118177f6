package updates_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/app/internal/desk/desktest"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render"
)

func classroom(t *testing.T, schedulers ...string) *desktest.User {
	t.Helper()
	s, err := scenario.Open(scenario.Builtin(), "classroom", scenario.Set("updates.algorithms", schedulers))
	if err != nil {
		t.Fatal(err)
	}
	return desktest.Open(t, s, 1440, 900)
}

func textsIn(u *desktest.User, id string, keep func(string) bool) (texts []string) {
	r, _ := u.Kit.Where(id)
	for _, text := range slices.SortedStableFunc(slices.Values(u.Screen.Texts), func(a, b recorder.Text) int { return int(a.At.X - b.At.X) }) {
		if r.Contains(text.At) && keep(text.Text) {
			texts = append(texts, text.Text)
		}
	}
	return texts
}

func TestTheScoreboardAndTheClientsShowOneMeanOfTheLeaderAndTheBaseline(t *testing.T) {
	u := classroom(t, "prr", "rr", "accumulator")
	sums := map[string]float64{}
	for tick := 21; tick <= 40; tick++ {
		u.GoTo(tick)
		for _, row := range u.Now().Latest[sim.Updates].Rows {
			sums[row.Algorithm] += row.Figures[0].Value
		}
	}
	leader := "prr"
	if sums["accumulator"] < sums[leader] {
		leader = "accumulator"
	}
	for panel, scheduler := range map[string]string{"client-1": leader, "client-2": "rr"} {
		says := func(text string) bool { return strings.Contains(text, human.Number(sums[scheduler]/20)) }
		if len(textsIn(u, panel+"/title", says)) != 1 || len(textsIn(u, "updates-score/"+scheduler, says)) != 1 {
			t.Errorf("%s and the scoreboard do not both give %s its mean of %g", panel, scheduler, sums[scheduler]/20)
		}
	}
	if !u.Reads("over the last 10 s") {
		t.Error("the scoreboard does not say over what time")
	}
}

func TestThoseShownNextInLineAreTheNextSent(t *testing.T) {
	u := classroom(t, "rr")
	u.Press("h")
	for tick := 5; tick < 12; tick++ {
		u.GoTo(tick)
		line := textsIn(u, "queues-1", func(text string) bool { return len(text) == 1 })
		u.GoTo(tick + 1)
		var sent []string
		for k, avatar := range u.Now().Updates.Seen {
			if u.Now().Updates.Rivals[0].Fresh[k] {
				sent = append(sent, render.Letter(int(avatar)))
			}
		}
		if len(line) != 12 || !slices.Equal(slices.Sorted(slices.Values(line[:2])), sent) {
			t.Fatalf("at tick %d the line is %v, and then %v are sent", tick, line, sent)
		}
	}
}

func TestEveryQueueHoldsEachAvatarOnce(t *testing.T) {
	schedulers := []string{"prr", "prr-visible", "rr-visible", "wheel"}
	u := classroom(t, schedulers...)
	u.Press("h")
	u.GoTo(9)
	for _, u.Desk.Stage.Picks["client-1"] = range schedulers {
		u.Send()
		letters := textsIn(u, "queues-1", func(text string) bool { return len(text) == 1 })
		if slices.Sort(letters); strings.Join(letters, "") != "ABCDEFGHIJKL" {
			t.Errorf("%s shows %v", u.Desk.Stage.Picks["client-1"], letters)
		}
	}
}
