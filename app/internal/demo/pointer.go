package demo

import (
	"fmt"
	"math"
	"strings"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/param"
)

// How long the hand takes.
const (
	reachTime = 600 * time.Millisecond
	clickTime = time.Second // reaching included
	dragTime  = time.Second // reaching left out
	keyTime   = 500 * time.Millisecond
)

var offStage = r2.Vec{X: -1e6, Y: -1e6}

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

// find returns where a target is, scrolling to it if need be.
func (d *Director) find(t target) (r2.Vec, error) {
	const framesToShow = 2
	u := d.stage.Widgets()
	r, shown := u.Where(t.id)
	for i := 0; i < framesToShow && !shown; i++ {
		u.Reveal(t.id)
		d.settle()
		r, shown = u.Where(t.id)
	}
	switch {
	case !shown:
		return r2.Vec{}, fmt.Errorf("the window shows no %.80q now; the nearest id is %q", t.id, nearest(t.id, u.IDs()))
	case t.avatar != nil:
		world := d.stage.Player().Status().Now.World
		if !world.Present(*t.avatar) {
			return r2.Vec{}, fmt.Errorf("there is no avatar %d now", *t.avatar)
		}
		return d.stage.Locate(t.id, world.At(*t.avatar))
	case t.world != nil:
		return d.stage.Locate(t.id, *t.world)
	}
	return r2.Vec{X: r.X + 0.5 + t.across*(r.W-1), Y: r.Centre().Y}, nil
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
	if from == offStage {
		from = r2.Scale(0.5, d.hand.screen)
	}
	for share := range d.easing(length) {
		d.input.Pointer = between(from, to, share)
	}
	d.input.Pointer, err = d.find(t) // it may have moved
	return err
}

func (d *Director) press() {
	d.input.Buttons, d.hand.pressed, d.hand.pressedAt = ui.Primary, d.now, d.input.Pointer
	d.frame()
}

func (d *Director) release() {
	d.input.Buttons = 0
	d.frame()
}

func readPoint(_ *Script, w *words) step {
	if w.take("away") {
		return step{play: func(d *Director) error { d.input.Pointer = offStage; return nil }}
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
		d.input.Keys, d.hand.key, d.hand.keyed = []ui.Key{key}, key, d.now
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
