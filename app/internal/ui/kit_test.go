package ui_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/ui/uitest"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/render/theme"
)

// drive returns a user in front of a window that draw fills.
func drive(t *testing.T, draw func(u *ui.Kit)) (*uitest.User, *recorder.Canvas) {
	kit, c := &ui.Kit{}, recorder.New(1024, 640)
	user := &uitest.User{T: t, Kit: kit, Frame: func(in ui.Input) {
		c.Reset()
		kit.Begin(in, c, theme.Dark())
		draw(kit)
		kit.End()
	}}
	user.Send()
	return user, c
}

func row(i float64) canvas.Rect { return canvas.Rect{X: 20, Y: 20 + 50*i, W: 213, H: 46} }

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func count(n *int, happened bool) {
	if happened {
		*n++
	}
}

func TestButtonsByPointerAndKeyboard(t *testing.T) {
	var presses, disabled, spaces, tab int
	var on, ticked bool
	user, _ := drive(t, func(u *ui.Kit) {
		count(&spaces, u.Shortcut("space"))
		count(&presses, u.Button("go", row(0), ui.Button{Text: "Go"}))
		count(&disabled, u.Button("off", row(1), ui.Button{Text: "Off", Disabled: true}))
		u.Toggle("toggle", row(2), &on, ui.Toggle{})
		u.Check("check", row(3), &ticked, ui.Check{})
		u.Tabs("tabs", row(4), &tab, ui.Options("A", "B"))
	})
	user.Click("go")
	user.Click("off")
	user.Drag(user.Find("go"), user.Find("toggle"))
	want(t, "presses after a click and a press that slid off", presses, 1)
	user.Press("space")
	want(t, "shortcuts after a click", spaces, 1)
	user.Press("tab", "space", "tab", "enter", "tab", "space", "tab", "tab", "enter")
	want(t, "presses", presses, 2)
	want(t, "disabled presses", disabled, 0)
	want(t, "shortcuts while a button has the focus", spaces, 1)
	want(t, "toggle, check and tab", on && ticked && tab == 1, true)
	user.Press("tab", "shift+tab")
	want(t, "focus", user.Kit.Focused(), "tabs/B")
}

func TestSliderDragsStepsAndTakesTypedValues(t *testing.T) {
	value, share, done := 100.0, 0.5, 0
	user, _ := drive(t, func(u *ui.Kit) {
		u.Slider("share", row(0), &share, ui.Slider{Label: "Share", Max: 1, Percent: true})
		count(&done, u.Slider("n", row(1), &value, ui.Slider{Label: "N", Unit: "ms", Min: 1, Max: 10000, Log: true, Whole: true}).Done)
	})
	middle := user.Find("n")
	user.Drag(middle, r2.Add(middle, r2.Vec{X: 50}))
	want(t, "three quarters along", value, 1000)
	want(t, "finished edits", done, 1)
	user.Drag(middle, r2.Vec{})
	want(t, "dragged past the left end", value, 1)
	user.Kit.Focus("n")
	user.Press("right", "right")
	want(t, "two steps", value, 3)
	for text, typed := range map[string]float64{"20,500": 20500, "7 ms": 7, "1e3": 1000, "NaN": 3, "2.5": 3, "many": 3} {
		value = 3
		user.Click("n/value")
		user.Type(text)
		user.Press("enter")
		want(t, "typed "+text, value, typed)
	}
	want(t, "complaints", len(user.Kit.Toasts()), 3)
	user.Click("n/value")
	user.Type("9")
	user.Click("share/value")
	want(t, "left for an earlier field", value, 9)
	user.Type("12,5")
	user.Press("tab")
	want(t, "percentage", share, 0.125)
	user.Click("n/value")
	user.Type("1")
	user.Press("escape")
	want(t, "escaped", value, 9)
}

func TestFieldEditsAndSilencesShortcuts(t *testing.T) {
	text, shortcuts := "old", 0
	user, _ := drive(t, func(u *ui.Kit) {
		count(&shortcuts, u.Shortcut("f", "?"))
		u.Field("name", row(0), &text, ui.Field{})
	})
	user.Press("tab")
	user.Type("café hall?")
	user.Press("f", "backspace", "ctrl+left", "left", "shift+left")
	user.Type("e")
	user.Press("home", "delete")
	want(t, "text", text, "afe hall")
	want(t, "shortcuts while typing", shortcuts, 0)
	user.Press("escape")
	want(t, "text after Escape", text, "old")
	user.Type("?")
	want(t, "shortcuts", shortcuts, 1)
}

// A fakeClipboard stands for the system's. With an error it does nothing.
type fakeClipboard struct {
	text string
	err  error
}

func (f *fakeClipboard) Read() (string, error) { return f.text, f.err }

func (f *fakeClipboard) Write(text string) error {
	if f.err == nil {
		f.text = text
	}
	return f.err
}

func TestFieldsCutCopyAndPaste(t *testing.T) {
	var text string
	var value float64
	user, _ := drive(t, func(u *ui.Kit) {
		u.Field("name", row(0), &text, ui.Field{})
		u.Number("count", row(1), &value, ui.Number{})
	})
	system := &fakeClipboard{text: "大広間\r\n25\r\n"}
	user.Input.Clipboard = system
	user.Click("name")
	user.Press("ctrl+v", "shift+left", "shift+left", "ctrl+x", "ctrl+c")
	want(t, "left in the field", text, "大広間 ")
	want(t, "on the clipboard", system.text, "25")
	user.Click("count")
	user.Press("ctrl+v", "enter")
	want(t, "pasted as a number", value, 25)

	system.text = strings.Repeat("x", 5000)
	user.Click("name")
	user.Press("ctrl+v")
	*system = fakeClipboard{err: errors.New("install xclip")}
	user.Press("ctrl+v")
	want(t, "said", strings.Join(user.Kit.Toasts(), "; "), "nothing was pasted: a field holds at most 4,096 characters; install xclip")
	user.Press("ctrl+a", "ctrl+c", "ctrl+v", "ctrl+v")
	want(t, "with no system clipboard", text, "大広間 大広間 ")
}

func TestFieldKeepsTypingThatItsCallerIgnoresUntilDone(t *testing.T) {
	kept := "old"
	user, _ := drive(t, func(u *ui.Kit) {
		if text := kept; u.Field("name", row(0), &text, ui.Field{}).Done {
			kept = text
		}
	})
	user.Press("tab")
	user.Type("ne")
	user.Type("w")
	user.Press("enter")
	want(t, "text", kept, "new")
}

func TestPopUpsShieldTheMap(t *testing.T) {
	var chosen, clicks, doubles, shortcuts int
	var drag, wheel r2.Vec
	asking, answer := false, ""
	user, _ := drive(t, func(u *ui.Kit) {
		count(&shortcuts, u.Shortcut("f"))
		g := u.Area("map", canvas.Bounds(u.Canvas))
		count(&clicks, g.Clicked)
		count(&doubles, g.DoubleClicked)
		drag, wheel = r2.Add(drag, g.Drag), r2.Add(wheel, g.Wheel)
		u.Dropdown("pick", row(0), &chosen, ui.Dropdown{Options: []ui.Option{{Text: "a"}, {Text: "b"}, {Text: "c", Disabled: true}}})
		if asking {
			text, decided := u.Ask("ask", ui.Question{Answers: []string{"No", "Yes"}})
			answer, asking = text, !decided
		}
	})
	spot := r2.Vec{X: 900, Y: 100}
	user.Click("pick")
	user.Click("pick/c")
	user.Click("pick/b")
	want(t, "picked", chosen, 1)
	user.Click("pick")
	user.Press("f", "up", "enter")
	want(t, "picked by keys", chosen, 0)
	user.Click("pick")
	user.ClickAt(spot)
	want(t, "menu open after a click outside", user.Sees("pick/a"), false)
	asking = true
	user.Send()
	user.Input.Wheel.Y = 1
	user.ClickAt(spot)
	user.Press("f", "tab")
	want(t, "first focus in a dialog", user.Kit.Focused(), "ask/No")
	user.Press("tab", "enter")
	want(t, "answer", answer, "Yes")
	want(t, "input that leaked", clicks+shortcuts+int(wheel.Y), 0)

	user.Wait(time.Second)
	user.ClickAt(spot)
	user.ClickAt(spot)
	user.Drag(spot, r2.Vec{X: 30, Y: 30})
	want(t, "clicks, double clicks", [2]int{clicks, doubles}, [2]int{2, 1})
	want(t, "drag", drag, r2.Vec{X: -870, Y: -70})
}

func TestScrollingFollowsWheelAndFocus(t *testing.T) {
	chosen, opened := -1, 0
	names := strings.Split("abcdefghijklmnopqrstuvwxyz", "")
	user, _ := drive(t, func(u *ui.Kit) {
		count(&opened, u.List("list", canvas.Rect{X: 300, W: 200, H: 100}, &chosen, ui.Options(names...)).Done)
		u.Scroll("side", canvas.Rect{W: 200, H: 100}, func(column *canvas.Rect) {
			for _, name := range names {
				u.Button(name, column.CutTop(30), ui.Button{Text: name})
			}
		})
	})
	want(t, "z at first", user.Sees("z"), false)
	user.Press("shift+tab")
	want(t, "z when focused", user.Sees("z") && !user.Sees("a"), true)
	user.Input.Wheel.Y = 100
	user.Point(user.Find("z"))
	want(t, "a after the wheel", user.Sees("a"), true)
	user.Click("list/b")
	user.Press("end", "up", "enter")
	want(t, "chosen", chosen, 24)
	user.Click("list/z")
	user.Click("list/z")
	want(t, "opened", opened, 2)
}

func TestIdleUntilATipOrToastIsDue(t *testing.T) {
	user, c := drive(t, func(u *ui.Kit) { u.Button("b", row(0), ui.Button{Tip: "Helpful"}) })
	due := func(d time.Duration) bool { return user.Kit.NeedsFrame(user.Input.Time + d) }
	want(t, "idle", due(time.Hour), false)
	user.Point(user.Find("b"))
	_, early := c.Find("Helpful")
	want(t, "due later but not now", due(time.Second) && !due(0), true)
	user.Wait(time.Second)
	_, late := c.Find("Helpful")
	want(t, "tip only after a pause", late && !early, true)
	user.Kit.Toast(ui.Success, "Saved")
	want(t, "toast due", due(0), true)
	user.Send()
	user.Wait(time.Minute)
	user.Send()
	want(t, "idle again", due(time.Hour) || user.Sees("toast/Saved"), false)
}

func TestWrapKeepsEveryCharacterWithinTheWidth(t *testing.T) {
	text := "Saved to /a/very/long/path/with/no/spaces/in/it/at/all.toml just now.\nSecond line."
	for width := 20.0; width < 600; width += 17 {
		lines := canvas.Wrap(text, theme.Body, width)
		if slices.ContainsFunc(lines, func(l string) bool { return canvas.Measure(l, theme.Body) > width }) {
			t.Errorf("a line of %q is wider than %v", lines, width)
		}
		want(t, "characters", strings.ReplaceAll(strings.Join(lines, ""), " ", ""), strings.Join(strings.Fields(text), ""))
	}
}

func TestParseKey(t *testing.T) {
	for text, key := range map[string]ui.Key{"Shift+Ctrl+Z": "ctrl+shift+z", "ctrl++": "ctrl++", "F11": "f11", "ctrl+": "", "bang": ""} {
		got, err := ui.ParseKey(text)
		want(t, text, got, key)
		want(t, text+" fails", err != nil, key == "")
	}
}
