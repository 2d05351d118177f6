package desk_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/desk/desktest"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
)

var (
	actions   = flag.Int("actions", 1500, "how many things the random user does")
	firstSeed = flag.Uint64("first-seed", 1, "the seed of the random user's first sitting")
)

// TestARandomUser clicks, drags, types, resizes, draws and rewinds, in sittings of a few hundred
// actions. Half of them do not wait for the simulation, so that it races with the user.
func TestARandomUser(t *testing.T) {
	const sitting = 250
	for seed := *firstSeed; int(seed-*firstSeed)*sitting < *actions; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Chdir(t.TempDir()) // whatever is saved goes here
			t.Setenv("HOME", t.TempDir())
			t.Setenv("USERPROFILE", t.TempDir()) // the home on Windows
			u := &randomUser{User: sit(t, 1280, 800), Rand: rand.New(rand.NewPCG(seed, 0))}
			u.Desk.Synchronous = seed%2 == 1
			for range sitting {
				u.act()
				u.checkFrame(t)
			}
			u.checkReplay(t)
		})
	}
}

type randomUser struct {
	*desktest.User
	*rand.Rand
	checked *sim.Snapshot
}

var (
	randomKeys = strings.Fields(`1 2 3 4 4 space space . , home end f t ? escape escape escape enter tab shift+tab left right up down delete
		backspace v r g w d o p e i c h m u a l b x y z alt+h ctrl+shift+left ctrl+c ctrl+x ctrl+v [ ] ctrl+z ctrl+z ctrl+y ctrl+d ctrl+a ctrl+s ctrl+n - +`)
	randomTexts = []string{"0", "1", "7", "-3", "0.5", "1,5", "1e99", "NaN", "é<&\"", " ", "none"}
	// These open large scenarios, start long work or browse the disk, which other tests cover.
	avoided = []string{"scenario", "open", "chooser", "record", "demo", "tour", "budget/", "advise", ".count", "speed/", "voice.voices"}
)

func pick[T any](u *randomUser, from []T) T { return from[u.IntN(len(from))] }

func (u *randomUser) within(r canvas.Rect) r2.Vec {
	return r2.Vec{X: r.X + u.Float64()*r.W, Y: r.Y + u.Float64()*r.H}
}

// somewhere is a point on a widget, and half the time on a map or the timeline.
func (u *randomUser) somewhere() r2.Vec {
	ids := slices.DeleteFunc(u.Kit.IDs(), func(id string) bool {
		return slices.ContainsFunc(avoided, func(part string) bool { return strings.Contains(id, part) }) || strings.HasPrefix(id, "sidebar")
	})
	maps := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !strings.HasSuffix(id, "/map") && id != "timeline" })
	if u.IntN(2) == 0 && len(maps) > 0 {
		ids = maps
	}
	id := pick(u, ids)
	u.Kit.Reveal(id)
	u.Send()
	r, _ := u.Kit.Where(id)
	return u.within(r)
}

func (u *randomUser) act() {
	switch n := u.IntN(100); {
	case n < 35:
		u.ClickAt(u.somewhere())
	case n < 55:
		from := u.somewhere()
		u.Drag(from, r2.Add(from, r2.Vec{X: 90 * u.NormFloat64(), Y: 90 * u.NormFloat64()}))
	case n < 80:
		u.Press(ui.Key(pick(u, randomKeys)))
	case n < 85:
		u.Type(pick(u, randomTexts))
	case n < 90:
		u.Frame(ui.Input{Time: u.Input.Time, Pointer: u.somewhere(), Wheel: r2.Vec{Y: 3 * u.NormFloat64()}})
	case n < 92:
		u.Screen = recorder.New(float64(1024+u.IntN(1000)), float64(640+u.IntN(700)))
		u.Send()
	default:
		u.Wait(time.Duration(u.IntN(400)) * time.Millisecond)
	}
}

func (u *randomUser) checkFrame(t *testing.T) {
	status := u.Desk.Player().Status()
	if status.Err != nil || status.Now == nil {
		t.Fatalf("the run stopped: %v", status.Err)
	}
	for _, text := range u.Screen.Texts {
		if strings.Contains(text.Text, "%!") || strings.Contains(text.Text, "panicked") || strings.Contains(text.Text, "internal error") {
			t.Fatalf("the window says %q", text.Text)
		}
	}
	if status.Now == u.checked {
		return
	}
	w := status.Now.World
	if u.checked == nil || u.checked.World.Mesh != w.Mesh {
		if err := w.Mesh.Validate(); err != nil {
			t.Fatal(err)
		}
	}
	u.checked = status.Now
	for i := 0; i < len(w.Life); i += 1 + len(w.Life)/100 {
		if near, _ := w.Mesh.Nearest(w.At(i), -1); w.Present(i) && r2.Norm(r2.Sub(near, w.At(i))) > 1e-5*r2.Norm(w.Mesh.Bounds().Size()) {
			t.Fatalf("tick %d: avatar %d is off the floor at %v", status.Now.Tick, i, w.At(i))
		}
	}
}

// checkReplay saves the run and runs the file with no window.
func (u *randomUser) checkReplay(t *testing.T) {
	p := u.Desk.Player()
	p.Pause()
	p.Settle()
	shown := p.Status().Now
	saved, err := scenario.Parse(scenario.Builtin(), "saved", "", p.Record().Text(""))
	if err == nil {
		saved, err = saved.With(scenario.Set("ticks", shown.Tick))
	}
	var again *sim.Run
	if err == nil {
		again, err = sim.Complete(t.Context(), saved)
	}
	if err != nil || again.Digest() != shown.Digest {
		t.Fatalf("tick %d does not replay (%v) from\n%s", shown.Tick, err, p.Record().Text(""))
	}
}
