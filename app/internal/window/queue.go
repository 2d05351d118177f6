package window

import (
	"time"
	"unicode"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
)

// A sample is all that the devices did between two frames, in no order.
type sample struct {
	time                    time.Duration
	pointer, wheel          r2.Vec
	held, pressed, released ui.Buttons
	mods                    ui.Mods
	chords                  []ui.Key // characters pressed with Ctrl or Alt
	text                    []rune
	repeated                bool     // the text comes from a key being held down
	keys                    []ui.Key // those that type nothing
	dropped                 []string
}

// A queue spreads each sample over as many inputs as it has events, so that a click or a word
// that fits between two slow frames has the effect that it would have had at leisure.
type queue struct {
	state  ui.Input // with no events
	inputs []ui.Input
}

func (q *queue) add(s sample) {
	q.state.Time = s.time
	if s.pointer != q.state.Pointer || s.mods != q.state.Mods {
		q.state.Pointer, q.state.Mods = s.pointer, s.mods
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
		in.Wheel, in.Dropped = s.wheel, s.dropped
		q.inputs = append(q.inputs, in)
	}
	for _, key := range s.chords {
		q.stroke("", key)
	}
	for _, r := range s.text {
		if s.repeated {
			q.stroke(string(r)) // holding Space must not flick between play and pause
		} else {
			q.stroke(string(r), keyOf(r))
		}
	}
	for _, key := range s.keys {
		q.stroke("", key)
	}
}

func (q *queue) setButtons(b ui.Buttons) {
	if b != q.state.Buttons {
		q.state.Buttons = b
		q.stroke("")
	}
}

// stroke queues an event, and then a quiet input in which whatever it opened can appear.
func (q *queue) stroke(text string, keys ...ui.Key) {
	in := q.state
	in.Text, in.Keys = text, keys
	q.inputs = append(q.inputs, in, q.state)
}

// keyOf names a key by what it typed, which is right in every keyboard layout.
func keyOf(r rune) ui.Key {
	if r == ' ' {
		return "space"
	}
	return ui.Key(unicode.ToLower(r))
}

// drain empties the queue. There is always a last input, which is the one to show.
func (q *queue) drain() (earlier []ui.Input, last ui.Input) {
	if len(q.inputs) == 0 {
		return nil, q.state
	}
	n := len(q.inputs) - 1
	earlier, last, q.inputs = q.inputs[:n], q.inputs[n], nil
	return earlier, last
}
