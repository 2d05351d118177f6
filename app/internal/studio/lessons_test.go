package studio

import (
	"bytes"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
)

const smallLesson = "panels client-1 error; step; caption One; play 1s; step; caption Two; set updates.per_tick=7; wait 1s; " +
	"try updates.per_tick 0 10; drag try@70% try@100%; step; caption Three; view voice; panels all"

func TestALessonWaitsForNextAndEachStepStartsAsWritten(t *testing.T) {
	s := sit(t, 1280, 720)
	script, _, err := smallScript(t, smallLesson)
	if err != nil {
		t.Fatal(err)
	}
	s.studio.PlayDemo(script)
	h := s.studio.demos.playing
	await := func(caption string, perTick int) {
		t.Helper()
		s.Until(caption, func() bool {
			s.Wait(100 * time.Millisecond)
			return s.Reads(caption) && h.waiting && !h.turning.Busy()
		})
		if got := h.now.Desk.Player().Settings().Updates.PerTick; got != perTick {
			t.Fatalf("at %s there are %d updates a tick, want %d", caption, got, perTick)
		}
	}
	button := func(id string) r2.Vec {
		r, _ := h.kit.Where(id)
		return r2.Scale(h.now.magnification, r.Centre())
	}
	await("One", 5)
	s.ClickAt(button("lesson/next"))
	await("Two", 7) // the viewer has the slider, so the script's drag is not played

	r, _ := h.now.Desk.Kit.Where("try")
	s.ClickAt(r2.Scale(h.now.magnification, r2.Vec{X: r.X + 1, Y: r.Centre().Y}))
	await("Two", 0)
	s.Press("pagedown")
	await("Three", 10)
	s.ClickAt(button("lesson/back"))
	s.Press("left") // before the first turn has arrived
	await("One", 5)
	if f, _ := s.Desk.Stage.Field("updates.per_tick"); f.Slider.Max == 10 {
		t.Error("the lesson changed the range of the user's own slider")
	}
	if s.Press("escape"); s.studio.demos.playing != nil || s.Now().Tick != 1 {
		t.Error("Escape did not bring the user's own run back")
	}
}

func TestTheLessonsAreOfferedUntilAnswered(t *testing.T) {
	s := sit(t, 1024, 640)
	s.studio.OfferLessons()
	s.Send()
	if s.Click("offer/close"); s.Sees("offer") {
		t.Error("the offer stayed")
	}
	s.studio.OfferLessons()
	s.Send()
	s.Click("offer/servers")
	s.Until("the lesson", func() bool { return s.Reads("Step 1 of") && s.Reads("Four servers") })
}

func TestAClipOfTwoMapsAndAGraphSuitsASlide(t *testing.T) {
	for _, panels := range []string{"client-1 client-2 error", "cluster-1 cluster-2 peak-load", "voices voices-2 deviation"} {
		ids := strings.Fields(panels)
		// The script chooses them, or the command line does. Either way it can still work the sidebar.
		for lines, forced := range map[string][]string{"panels " + panels + "; ": nil, "": ids} {
			script, _, err := smallScript(t, lines+"caption "+strings.Repeat("Long words. ", 13)+"; click updates.culling; expect updates.visible = 100")
			if err != nil {
				t.Fatal(err)
			}
			film := NewFilm(".gif", 1280, 720, 1)
			film.Panels = forced
			frames := 0
			err = Rehearse(t.Context(), scenario.Builtin(), script, film, func(_ *desk.Desk, frame *recorder.Canvas) {
				frames++
				for _, text := range frame.Texts {
					if text.Font.Size < 14 || slices.Contains([]string{"Restart", "Worst", "Updates a tick"}, text.Text) {
						t.Fatalf("%s: frame %d shows %q at %.1f pixels", panels, frames, text.Text, text.Font.Size)
					}
				}
				if _, captioned := frame.Find("Long words"); !captioned || len(frame.CutOff()) > 0 {
					t.Fatalf("%s: frame %d has no caption, or cuts off %v", panels, frames, frame.CutOff())
				}
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		s := sit(t, 1280, 720)
		s.Desk.Stage.Panels = ids
		caption(s.Desk, "A caption", true)
		s.Send()
		a, _ := s.Kit.Where(ids[0])
		b, _ := s.Kit.Where(ids[1])
		zoom := s.Desk.Magnification()
		share := (a.W*a.H + b.W*b.H) * zoom * zoom / (1280 * 720)
		if t.Logf("%s: the maps take %.3f", panels, share); share < 0.5 {
			t.Fail()
		}
	}
}

func TestACaptionCanChangeWhileRecording(t *testing.T) {
	p := photograph(t)
	p.openRecord("GIF")
	p.Click("clip/show/Chosen panels")
	p.Enter("clip/caption", "Before")
	p.Until("the preview", func() bool { return !p.studio.clips.form.preview.painting.Busy() })
	if p.Screen.Marks.Pictures == 0 || !p.Reads("Length: 10 s for every 100 ticks") {
		t.Error("the dialog has no preview, or gives no length")
	}
	p.start()
	p.GoTo(5)
	p.Click("recording/caption")
	p.Press("ctrl+a")
	p.Type("After")
	p.Press("enter")
	p.GoTo(9)
	clip := p.studio.clips.recording
	if clip.cutAt(4).caption != "Before" || clip.cutAt(6).caption != "After" || !slices.Equal(clip.film.Panels, []string{"client-1", "client-2", "error"}) {
		t.Errorf("it records %v with %+v", clip.film.Panels, clip.cuts)
	}
	p.Press("f9")
	p.saved("throng-small-updates-1.gif")
}

func TestASavedPanelIsALightFigureThatEndsWithItsData(t *testing.T) {
	p := photograph(t)
	p.GoTo(60)
	p.GoTo(33)
	p.Click("error/save")
	p.Click("error/save/PNG")
	picture, err := png.Decode(bytes.NewReader(p.saved("throng-small-error-33.png")))
	if err != nil {
		t.Fatal(err)
	}
	for x := range picture.Bounds().Dx() {
		if r, g, b, _ := picture.At(x, 0).RGBA(); min(r, g, b) < 0xffff {
			t.Fatalf("the top edge is not white at %d", x)
		}
	}
	draw, _ := Picture(p.Desk, "error", FigureTheme)
	page := recorder.New(800, 500)
	draw(page)
	plain := func(text string) bool {
		return slices.ContainsFunc(page.Texts, func(t recorder.Text) bool { return t.Text == text && t.At.Y > 450 })
	}
	if !plain("30") || plain("35") || plain("40") {
		t.Errorf("the axis does not end at tick 33: %v", page.Texts)
	}
}
