package voice_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/ui/uitest"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// voiceDesk is the Voice view of a small crowd, paused after a reassignment.
type voiceDesk struct {
	*desk.Desk
	uitest.User
	page *recorder.Canvas
}

func openVoiceDesk(t *testing.T, width, height float64, changes ...scenario.Change) *voiceDesk {
	t.Helper()
	changes = append([]scenario.Change{
		scenario.Set("warmup_ticks", 0), scenario.Set("plan.scale", 0.09), scenario.Set("crowd.0.count", 40),
		scenario.Set("voice.period_seconds", 4), scenario.Set("voice.upload_cut", 0.2),
	}, changes...)
	s, err := scenario.Open(scenario.Builtin(), "asc-15", changes...)
	if err != nil {
		t.Fatal(err)
	}
	v := &voiceDesk{Desk: desk.New(t.Context(), s.Catalog), page: recorder.New(width, height)}
	t.Cleanup(v.Close)
	v.Synchronous = true
	for _, err := range []error{v.Start(s), v.ShowView("voice"), v.Still(7)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	v.User = uitest.User{T: t, Kit: &v.Desk.Kit, Frame: func(in ui.Input) {
		v.page.Reset()
		v.Desk.Frame(in, v.page)
	}}
	v.Send()
	return v
}

func (v *voiceDesk) reads(part string) bool {
	return slices.ContainsFunc(v.page.Texts, func(t recorder.Text) bool { return strings.Contains(t.Text, part) })
}

func TestVoiceViewIsTidyWithAndWithoutAListener(t *testing.T) {
	for _, size := range [][2]float64{{1024, 640}, {1440, 900}} {
		for _, model := range []string{"transit-stub", "cities"} {
			v := openVoiceDesk(t, size[0], size[1], scenario.Set("voice.network.model", model))
			for _, avatar := range []int{-1, 3} {
				v.Stage.Avatar = avatar
				v.Send()
				v.Send()
				if overlaps := v.page.Overlaps(); len(overlaps) > 0 {
					t.Errorf("%v, %s, avatar %d: %v", size, model, avatar, overlaps)
				}
				if v.reads("threshold") != (avatar >= 0) || !v.reads("Ideal") || !v.reads("Budget") || !v.reads("model") {
					t.Errorf("%v, %s, avatar %d: a label is missing", size, model, avatar)
				}
			}
		}
	}
}

func TestVoiceViewSurvivesEmptyCases(t *testing.T) {
	for want, change := range map[string]scenario.Change{
		"nobody hears anybody": scenario.Set("voice.voices", 0),
		"in the sidebar":       scenario.Set("voice.algorithms", []string{}),
		"· hears nobody":       scenario.Set("voice.range", 0.001),
	} {
		v := openVoiceDesk(t, 1920, 1080, change)
		v.Stage.Avatar = 3
		if v.Send(); !v.reads(want) {
			t.Errorf("with %s changed, the view does not say %q", change.Key, want)
		}
	}
}

func TestTheAdviserSetsThePeriod(t *testing.T) {
	v := openVoiceDesk(t, 1440, 900, scenario.Set("voice.tolerance", 0.05))
	v.Click("advise")
	v.Click("adviser/Cancel")
	if v.Sees("adviser/Cancel") {
		t.Fatal("the dialog stayed open")
	}
	v.Click("advise")
	v.Until("advice", func() bool { return v.reads("to keep optimised within 5") })
	if !v.reads("2   site ") {
		t.Error("the best two sites are not named")
	}
	v.Click("adviser/Use this period")
	if periodSeconds := v.Player().Settings().Voice.PeriodSeconds; periodSeconds == 4 {
		t.Error("the period has not changed")
	}
}

func TestTheSitesPanelNamesSitesPlacesAndCost(t *testing.T) {
	for _, size := range [][2]float64{{1024, 640}, {1440, 900}} {
		v := openVoiceDesk(t, size[0], size[1], scenario.Set("voice.algorithms", []string{"central"}), scenario.Set("voice.site_price", 320),
			scenario.Set("voice.network.model", "cities"),
			scenario.Set("voice.network.place_names", []string{"Perth", "Lima"}), scenario.Set("voice.network.players", []float64{27, 13}))
		for _, want := range []string{"listeners", "Perth", "27", "p95", "320"} {
			if !v.reads(want) || len(v.page.Overlaps()) > 0 {
				t.Errorf("%v: no %q, or texts overlap: %v", size, want, v.page.Overlaps())
			}
		}
	}
}

func TestAPresetShowsThePapersNumbers(t *testing.T) {
	if v := openVoiceDesk(t, 1440, 900); !v.reads("54 to 58 %") || !v.reads("Greedy's excess") {
		t.Error("the sidebar lacks the paper's numbers")
	}
}

func TestTheScoreboardRemembersAnOverrunForAsLongAsItsScore(t *testing.T) {
	v := openVoiceDesk(t, 1440, 900, scenario.Set("voice.algorithms", []string{"optimised"}), scenario.Set("voice.period_seconds", 15))
	if err := v.Still(16); err != nil {
		t.Fatal(err)
	}
	v.Send()
	if !v.reads("is within budget") || !slices.ContainsFunc(v.page.Texts, func(t recorder.Text) bool { return t.Text == "over budget" }) {
		t.Error("just after a reassignment, the score no longer says that it was made over budget")
	}
}
