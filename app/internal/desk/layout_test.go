package desk_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/desk/desktest"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
)

var sizes = []r2.Vec{{X: 1024, Y: 640}, {X: 1280, Y: 720}, {X: 1440, Y: 900}, {X: 1100, Y: 1400}, {X: 2560, Y: 1440}}

// A page is a recorder that also notes where boxes were painted.
type page struct {
	*recorder.Canvas
	boxes []canvas.Rect
}

func (p *page) Box(r canvas.Rect, _ float64, _ canvas.Colour) { p.boxes = append(p.boxes, r) }

// eachLook shows a paused run in every view, layout, theme and size, and in presentation.
func eachLook(t *testing.T, s *scenario.Scenario, tick int, check func(name string, u *desktest.User, p *page)) {
	t.Helper()
	u, p := desktest.Open(t, s, 1024, 640), new(page)
	u.Window = func(in ui.Input, _ canvas.Canvas) {
		*p = page{Canvas: u.Screen}
		u.Desk.Frame(in, p)
	}
	u.Input.Pointer = r2.Vec{X: -1, Y: -1}
	u.Desk.Stage.Overlays["Priority levels"] = s.Name == "small"
	state := &u.Desk.Stage.State
	for _, state.Avatar = range []int{-1, 3} {
		for _, state.Mechanism = range []bool{false, true} {
			u.GoTo(tick)
			for _, size := range sizes {
				u.Screen = recorder.New(size.X, size.Y)
				for _, state.View = range []string{"updates", "servers", "voice", "plan"} {
					for _, look := range []string{"dark", "light", "presenting"} {
						state.ThemeName, state.Presenting = look, look == "presenting"
						u.Send()
						check(fmt.Sprintf("%s at %v, %s, %s, mechanism %v, avatar %d", s.Name, size, state.View, look, state.Mechanism, state.Avatar), u, p)
					}
				}
			}
		}
	}
}

// place returns where a widget is on the screen, whatever the magnification.
func place(u *desktest.User, id string) canvas.Rect {
	r, _ := u.Kit.Where(id)
	by := u.Desk.Magnification()
	return canvas.Rect{X: r.X * by, Y: r.Y * by, W: r.W * by, H: r.H * by}
}

var (
	// dataLabel matches what a map writes as part of its data: letters, numbers and flashes.
	dataLabel = regexp.MustCompile(`^([A-Z]|[+×]?[\d,]+|sent)$`)
	jargon    = regexp.MustCompile(`\b(EPU|gap|ccp|hpa|hpn)\b|O\([kN]\)`)
	// openDialogs are the buttons that end in an ellipsis by design.
	openDialogs = []string{"Find a budget…", "Advise…"}
)

func TestNothingCoversDataAndNoTextIsClipped(t *testing.T) {
	runs := map[*scenario.Scenario]int{desktest.Small(t): 40}
	for name, tick := range map[string]int{"default": 125, "classroom": 40, "classroom-servers": 15, "classroom-voice": 12} {
		s, err := scenario.Open(scenario.Builtin(), name)
		if name == "default" { // a tenth of it, with its events
			s, err = scenario.Open(scenario.Builtin(), name, scenario.Set("crowd.0.count", 750), scenario.Set("crowd.1.count", 200), scenario.Set("crowd.2.count", 50), scenario.Set("servers.starting_load", 0.8))
		}
		if err != nil {
			t.Fatal(err)
		}
		runs[s] = tick
	}
	told := map[string]bool{}
	for s, tick := range runs {
		eachLook(t, s, tick, func(name string, u *desktest.User, p *page) {
			for _, fault := range slices.Concat(textFaults(u), coverFaults(u, p)) {
				if !told[fault] {
					t.Errorf("%s: %s", name, fault)
				}
				told[fault] = true
			}
		})
	}
}

func textFaults(u *desktest.User) (faults []string) {
	var scrolling []canvas.Rect
	for _, id := range u.Kit.IDs() {
		if strings.HasPrefix(id, "sidebar/") || id == "inspector/notes" {
			scrolling = append(scrolling, place(u, id))
		}
	}
	for _, text := range u.Screen.Texts {
		scrolled := slices.ContainsFunc(scrolling, func(r canvas.Rect) bool { return text.Bounds().X >= r.X && text.Bounds().Right() <= r.Right() })
		switch {
		case !text.Whole() && !scrolled:
			faults = append(faults, fmt.Sprintf("%q is cut off", text.Text))
		case strings.Contains(text.Text, "…") && !slices.Contains(openDialogs, text.Text):
			faults = append(faults, fmt.Sprintf("%q is shortened", text.Text))
		case jargon.MatchString(text.Text):
			faults = append(faults, fmt.Sprintf("%q is jargon", text.Text))
		}
	}
	for _, pair := range u.Screen.Overlaps() {
		if utf8.RuneCountInString(pair[0].Text) > 2 && utf8.RuneCountInString(pair[1].Text) > 2 { // avatars and servers on a map may meet
			faults = append(faults, fmt.Sprintf("%q runs into %q", pair[0].Text, pair[1].Text))
		}
	}
	return faults
}

// coverFaults finds words and plates that lie on a map or between a graph's axes.
func coverFaults(u *desktest.User, p *page) (faults []string) {
	for _, id := range u.Kit.IDs() {
		panel, part, _ := strings.Cut(id, "/")
		if part != "map" && part != "plot" || panel == "plan" { // the editor's words are its data
			continue
		}
		data, by := place(u, id).Inset(1, 1), u.Desk.Magnification()
		if data.W < 60 || data.H < 40 {
			faults = append(faults, id+" has next to no room")
		}
		for _, text := range u.Screen.Texts {
			if !text.Shown().Intersect(data).Empty() && (part == "plot" || !dataLabel.MatchString(text.Text)) {
				faults = append(faults, fmt.Sprintf("%q covers %s", text.Text, id))
			}
		}
		for _, box := range p.boxes {
			const widestMark = 50 // a bar, a badge or an arrow's count
			if over := box.Intersect(data); !over.Empty() && over != data && box.W > widestMark*by && (over.W < data.W-1 || over.H < data.H-1) {
				faults = append(faults, "a plate covers "+id)
			}
		}
	}
	return faults
}

func TestPresentingMakesTheMapsLarger(t *testing.T) {
	s, err := scenario.Open(scenario.Builtin(), "default", scenario.Set("crowd.0.count", 50), scenario.Set("crowd.1.count", 9), scenario.Set("crowd.2.count", 9))
	if err != nil {
		t.Fatal(err)
	}
	u := desktest.Open(t, s, 1024, 640)
	metre := func(panel string) float64 {
		u.Send()
		return u.Desk.Magnification() * (u.Desk.Stage.Locate(panel, r2.Vec{X: 1}).X - u.Desk.Stage.Locate(panel, r2.Vec{}).X)
	}
	for _, size := range []r2.Vec{{X: 1024, Y: 640}, {X: 1280, Y: 720}, {X: 1440, Y: 900}, {X: 1920, Y: 1080}, {X: 2560, Y: 1440}} {
		u.Screen = recorder.New(size.X, size.Y)
		for view, panel := range map[string]string{"updates": "client-1", "servers": "cluster-1", "voice": "voices", "plan": "plan"} {
			u.Desk.Stage.View = view
			before := metre(panel)
			u.Press("f5")
			if after := metre(panel); after < before {
				t.Errorf("at %v, a metre of %s shrinks from %.2f pixels to %.2f", size, panel, before, after)
			}
			u.Press("f5")
		}
	}
}

func TestTheSmallestWindowKeepsWhatMatters(t *testing.T) {
	s, err := scenario.Open(scenario.Builtin(), "default", scenario.Set("crowd.0.count", 750), scenario.Set("crowd.1.count", 200), scenario.Set("crowd.2.count", 50), scenario.Set("servers.starting_load", 0.8))
	if err != nil {
		t.Fatal(err)
	}
	u := desktest.Open(t, s, 1024, 640)
	u.GoTo(30)
	says := func(id, part string) bool {
		return slices.ContainsFunc(u.Screen.Texts, func(t recorder.Text) bool { return place(u, id).Contains(t.At) && strings.Contains(t.Text, part) })
	}
	if !says("client-1/title", " m") || !says("client-2/title", " m") {
		t.Error("a client does not give its error")
	}
	u.Press("3")
	u.Desk.Stage.Picks["voices"] = "optimised"
	u.Send()
	voice := u.Now().Voice
	listeners := make([]int, len(voice.Topology.Sites))
	for _, a := range voice.Rivals {
		for _, site := range a.Site {
			if a.Name == "optimised" {
				listeners[site]++
			}
		}
	}
	busiest := voice.Topology.Nodes[voice.Topology.Sites[slices.Index(listeners, slices.Max(listeners))]].Name
	if !says("network", busiest) || !says("deviation", "the talks begin") {
		t.Errorf("the network does not name %s, or the graph its event", busiest)
	}
}
