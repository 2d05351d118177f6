package window

import "gonum.org/v1/gonum/spatial/r2"

// A listener reports each press and release in order, with the place where it happened.
// Ebitengine gives only one pointer position and a set of keys for each frame, which at a low
// frame rate moves the start of a drag and merges quick presses. Only X11 has a listener.
type listener interface {
	events() []event
}

// An event is a sample of one thing, with its pointer in device pixels.
type event struct {
	sample
	types bool // it is a key that should type a character
	late  bool // it has already waited a frame for that character
}

// A sequencer puts what Ebitengine sampled into the order that a listener heard.
// Typed characters still come from Ebitengine, which deals with layouts and dead keys.
type sequencer struct {
	listener listener
	waiting  []event
	last     sample
}

func (q *sequencer) split(s sample, scale float64) (samples []sample) {
	q.waiting = append(q.waiting, q.listener.events()...)
	if len(q.waiting) == 0 {
		q.last.pointer, q.last.mods = s.pointer, s.mods
	}
	for ; len(q.waiting) > 0; q.waiting = q.waiting[1:] {
		e := q.waiting[0]
		if e.types && len(s.text) > 0 {
			e.text, s.text = s.text[:1], s.text[1:]
		} else if e.types && !e.late {
			for i := range q.waiting {
				q.waiting[i].late = true
			}
			break
		}
		e.time, e.pointer = s.time, r2.Scale(1/scale, e.pointer)
		samples, q.last = append(samples, e.sample), e.sample
	}
	return append(samples, sample{
		time: s.time, pointer: q.last.pointer, mods: q.last.mods, held: q.last.held, text: s.text, dropped: s.dropped,
	})
}
