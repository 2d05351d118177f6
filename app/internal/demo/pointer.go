package demo

import (
	"fmt"
	"math"
	"strings"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/param"
)

// How long input takes.
const (
	reachTime = 600 * time.Millisecond
	clickTime = time.Second // reaching included
	dragTime  = time.Second // reaching left out
	keyTime   = 500 * time.Millisecond
)

// A target is a place for the pointer: ID, ID@40% for a share of the way across, PANEL@X,Y for a point
// of the world, or PANEL@avatar=N.
type target struct {
	id     string
	across float64
	world  *r2.Vec
	avatar *int
}

func (w *words) target() target {
	id, place, placed := strings.Cut(w.next(), "@")
	t := target{id: id, across: 0.5}
	if percent, ok := strings.CutSuffix(place, "%"); ok {
		t.across = w.number(percent, 0, 100) / 100
	} else if number, ok := strings.CutPrefix(place, "avatar="); ok {
		t.avatar = new(w.whole(number, 0, math.MaxInt32))
	} else if placed {
		t.world = new(w.point(place))
	}
	if id == "" {
		w.fail("a target needs an id")
	}
	return t
}

// reveal brings a widget on show if it can: by scrolling, by unfolding, or by going offstage.
func (d *Director) reveal(id string) (canvas.Rect, bool) {
	const framesToShow = 3
	u := &d.desk.Kit
	if d.offstage && d.input.Buttons == 0 {
		d.offstage = false
		d.settle()
	}
	r, shown := u.Where(id)
	if !shown && len(d.desk.Stage.Panels) > 0 {
		d.offstage = true
	}
	for i := 0; i < framesToShow && !shown; i++ {
		u.Reveal(id)
		d.settle()
		r, shown = u.Where(id)
	}
	return r, shown
}

// find returns where a target is, scrolling to it if need be.
func (d *Director) find(t target) (r2.Vec, error) {
	u := &d.desk.Kit
	r, shown := d.reveal(t.id)
	switch {
	case !shown:
		return r2.Vec{}, fmt.Errorf("the window shows no %.80q now; the nearest id is %q", t.id, nearest(t.id, u.IDs()))
	case t.avatar != nil:
		world := d.desk.Player().Status().Now.World
		if !world.Present(*t.avatar) {
			return r2.Vec{}, fmt.Errorf("there is no avatar %d now", *t.avatar)
		}
		return d.locate(t.id, world.At(*t.avatar))
	case t.world != nil:
		return d.locate(t.id, *t.world)
	}
	return r2.Vec{X: r.X + 0.5 + t.across*(r.W-1), Y: r.Centre().Y}, nil
}

// locate returns where a panel's map shows a point of the world.
func (d *Director) locate(panel string, at r2.Vec) (r2.Vec, error) {
	r, ok := d.desk.Kit.Where(panel + "/map")
	if !ok {
		return r2.Vec{}, fmt.Errorf("%s is not a panel with a map", panel)
	}
	place := d.desk.Stage.Locate(panel, at)
	if !r.Contains(place) {
		return r2.Vec{}, fmt.Errorf("%s does not show the point %g,%g", panel, at.X, at.Y)
	}
	return place, nil
}

func nearest(word string, known []string) string {
	const longest = 80
	return param.Nearest(word[:min(len(word), longest)], known)
}

// reach glides the pointer to a target.
func (d *Director) reach(t target, length time.Duration) error {
	d.catchUp()
	from := d.input.Pointer
	to, err := d.find(t)
	if err != nil {
		return err
	}
	if from == desk.NoInput.Pointer {
		from = r2.Scale(0.5, d.shown.screen)
	}
	for share := range d.easing(length) {
		d.input.Pointer = between(from, to, share)
	}
	d.input.Pointer, err = d.find(t) // it may have moved
	return err
}

func (d *Director) press() {
	d.input.Buttons = ui.Primary
	d.shown.pressed = d.now
	d.shown.pressedAt = d.input.Pointer
	d.frame()
}

func (d *Director) release() {
	d.input.Buttons = 0
	d.frame()
}

func readPoint(_ *Script, w *words) step {
	if w.take("away") {
		return step{play: func(d *Director) error { d.leave(); return nil }}
	}
	t, length := w.target(), w.durationOr(reachTime)
	return step{length: length, play: func(d *Director) error { return d.reach(t, length) }}
}

func readClicks(clicks int) func(*Script, *words) step {
	return func(_ *Script, w *words) step {
		t := w.target()
		return step{length: clickTime, play: func(d *Director) error {
			if err := d.reach(t, reachTime); err != nil {
				return err
			}
			for range clicks {
				d.press()
				d.release()
			}
			d.settle()
			return nil
		}}
	}
}

func readDrag(_ *Script, w *words) step {
	from, to, length := w.target(), w.target(), w.durationOr(dragTime)
	return step{length: clickTime + length, play: func(d *Director) error {
		if err := d.reach(from, reachTime); err != nil {
			return err
		}
		d.press()
		if err := d.reach(to, length); err != nil {
			return err
		}
		d.frame()
		d.release()
		d.settle()
		return nil
	}}
}

func readWheel(_ *Script, w *words) step {
	const mostNotches = 100
	notches := w.number(w.next(), -mostNotches, mostNotches)
	return step{length: keyTime, play: func(d *Director) error {
		turned := 0.0
		for share := range d.easing(keyTime / 2) {
			d.input.Wheel.Y, turned = notches*share-turned, notches*share
		}
		d.input.Wheel.Y = notches - turned
		d.frame()
		return nil
	}}
}

func readKey(_ *Script, w *words) step {
	key, err := ui.ParseKey(w.next())
	if err != nil {
		w.fail("%.200v", err)
	}
	return step{length: keyTime, play: func(d *Director) error {
		d.input.Keys = []ui.Key{key}
		d.shown.key = key
		d.shown.keyed = d.now
		d.frame()
		d.settle()
		return nil
	}}
}

func readType(_ *Script, w *words) step {
	text := []rune(w.text())
	if len(text) == 0 || len(text) > MaxCaption {
		w.fail("it takes 1 to %d characters", MaxCaption)
	}
	return step{length: keyTime, play: func(d *Director) error {
		typed := 0
		for share := range d.easing(keyTime / 2) {
			next := int(share * float64(len(text)))
			d.input.Text, typed = string(text[typed:next]), next
		}
		d.input.Text = string(text[typed:])
		d.frame()
		return nil
	}}
}

// leave takes the pointer away.
func (d *Director) leave() {
	d.input.Pointer = desk.NoInput.Pointer
	d.offstage = false
}
