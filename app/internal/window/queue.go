package window

import (
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
)

// A sample is all that the devices did between two frames. Ebitengine gives one place for the
// pointer, and does not say in which order the buttons and keys were pressed.
type sample struct {
	time                    time.Duration
	pointer, wheel          r2.Vec
	held, pressed, released ui.Buttons
	mods                    ui.Mods
	spaceHeld               bool
	strokes                 []stroke
	dropped                 []string
}

// A stroke is one press of a key. It may type text, stand for a shortcut, or do both.
type stroke struct {
	text string
	key  ui.Key
}

// A queue spreads each sample over as many inputs as it has events, so that a click or a word
// that fits between two slow frames has the effect that it would have had at leisure.
// The loop fills it in Update and drains it in Draw.
type queue struct {
	state  ui.Input // what is held, with no events
	inputs []ui.Input
}

func (q *queue) add(s sample) {
	q.state.Time = s.time
	if s.pointer != q.state.Pointer || s.mods != q.state.Mods || s.spaceHeld != q.state.SpaceHeld {
		q.state.Pointer = s.pointer
		q.state.Mods = s.mods
		q.state.SpaceHeld = s.spaceHeld
		q.inputs = append(q.inputs, q.state)
	}
	for _, b := range []ui.Buttons{ui.Primary, ui.Secondary, ui.Middle} {
		if s.released&b != 0 {
			q.setButtons(q.state.Buttons &^ b)
		}
		if s.pressed&b != 0 {
			q.setButtons(q.state.Buttons | b)
		}
	}
	q.setButtons(s.held)
	if s.wheel != (r2.Vec{}) || len(s.dropped) > 0 {
		in := q.state
		in.Wheel = s.wheel
		in.Dropped = s.dropped
		q.inputs = append(q.inputs, in)
	}
	for _, each := range s.strokes {
		q.push(each)
	}
}

func (q *queue) setButtons(b ui.Buttons) {
	if b != q.state.Buttons {
		q.state.Buttons = b
		q.push(stroke{})
	}
}

// push queues an event, and then a quiet input in which whatever it opened can appear.
func (q *queue) push(s stroke) {
	in := q.state
	in.Text = s.text
	if s.key != "" {
		in.Keys = []ui.Key{s.key}
	}
	q.inputs = append(q.inputs, in, q.state)
}

// drain empties the queue. There is always a last input, which is the one to show.
func (q *queue) drain() (earlier []ui.Input, last ui.Input) {
	inputs := q.inputs
	q.inputs = nil
	if len(inputs) == 0 {
		return nil, q.state
	}
	return inputs[:len(inputs)-1], inputs[len(inputs)-1]
}
