// Package desktest seats a user at a desk, for the tests of the desk and of all that is built on it.
package desktest

import (
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/ui/uitest"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// SmallWorld asks all three questions of a few avatars in two rooms.
const SmallWorld = `
tick_seconds = 0.1
warmup_ticks = 2
plan.shape = [
  {kind = "room", points = [[0, 0], [20, 0], [20, 20], [0, 20]], label = "West"},
  {kind = "room", points = [[20, 0], [40, 0], [40, 20], [20, 20]]},
  {kind = "door", points = [[20, 8], [20, 12]], depth = 0.2},
]
crowd = [{count = 90}, {count = 10, speed = [4, 6]}]
updates = {per_tick = 5, culling = true, viewpoint = [10, 10]}
servers = {count = 3, period_seconds = 0.5}
voice = {voices = 12, range = 15, upload_cut = 0, network = {model = "cities", sites = 4}}
`

// A User sits at a desk whose frames wait for the simulation.
type User struct {
	*uitest.User
	Desk *desk.Desk
	// Screen holds the marks of the last frame.
	Screen *recorder.Canvas
	// Window draws each frame. It is the desk's own Frame unless a test puts another in its place.
	Window func(ui.Input, canvas.Canvas)
}

// Sit seats a user at a desk, which is closed when the test ends.
func Sit(t testing.TB, d *desk.Desk, width, height float64) *User {
	u := &User{Desk: d, Screen: recorder.New(width, height), Window: d.Frame}
	t.Cleanup(d.Close)
	d.Synchronous = true
	u.User = &uitest.User{T: t, Kit: &d.Kit, Frame: func(in ui.Input) {
		u.Screen.Reset()
		u.Window(in, u.Screen)
	}}
	return u
}

// Open seats a user at a new desk that shows a scenario, paused at its first tick.
func Open(t testing.TB, s *scenario.Scenario, width, height float64) *User {
	t.Helper()
	u := Sit(t, desk.New(t.Context(), s.Catalog), width, height)
	u.Start(s)
	return u
}

// Small returns [SmallWorld].
func Small(t testing.TB) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse(scenario.Builtin(), "small", "", SmallWorld)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Start shows a scenario, paused at its first tick.
func (u *User) Start(s *scenario.Scenario) {
	u.T.Helper()
	if err := u.Desk.Start(s); err != nil {
		u.T.Fatal(err)
	}
	u.Send()
}

// GoTo pauses at a tick.
func (u *User) GoTo(tick int) {
	u.T.Helper()
	if err := u.Desk.Still(tick); err != nil {
		u.T.Fatal(err)
	}
	u.Send()
}

// Now returns the snapshot on show.
func (u *User) Now() *sim.Snapshot { return u.Desk.Player().Status().Now }

// Reads reports whether some text on the screen holds part.
func (u *User) Reads(part string) bool {
	return slices.ContainsFunc(u.Screen.Texts, func(t recorder.Text) bool { return strings.Contains(t.Text, part) })
}

// Toasted reports whether some toast holds part.
func (u *User) Toasted(part string) bool {
	return slices.ContainsFunc(u.Kit.Toasts(), func(text string) bool { return strings.Contains(text, part) })
}

// Enter types a new value into a field.
func (u *User) Enter(id, text string) {
	u.T.Helper()
	u.Click(id)
	u.Press("ctrl+a")
	u.Type(text)
	u.Press("tab")
}
