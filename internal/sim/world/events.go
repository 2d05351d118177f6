package world

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// A mark is a set of things that happened to an avatar. Marking touches only the avatar's own byte,
// so any goroutine that moves an avatar may mark it.
type mark uint8

const (
	joined mark = 1 << iota
	left
	teleported
	turned
	speedChanged
)

// listEvents turns the marks into the world's lists, and clears them.
func (w *World) listEvents() {
	w.Joined = w.Joined[:0]
	w.Left = w.Left[:0]
	w.Teleported = w.Teleported[:0]
	w.Turned, w.SpeedChanged = w.Turned[:0], w.SpeedChanged[:0]
	for i, m := range w.marks {
		if m != 0 {
			w.list(int32(i), m)
			w.marks[i] = 0
		}
	}
	w.count += len(w.Joined) - len(w.Left)
}

func (w *World) list(i int32, m mark) {
	if m&left != 0 {
		w.Left = append(w.Left, i)
		return
	}
	if m&(joined|teleported) != 0 {
		w.life[i] = w.life[i]%math.MaxUint8 + 1
	}
	if m&joined != 0 {
		w.Joined = append(w.Joined, i)
		return
	}
	if m&teleported != 0 {
		w.Teleported = append(w.Teleported, i)
	}
	if m&turned != 0 {
		w.Turned = append(w.Turned, i)
	}
	if m&speedChanged != 0 {
		w.SpeedChanged = append(w.SpeedChanged, i)
	}
}

// setPresent makes an avatar join or leave, unless it is already so.
func (w *World) setPresent(i int, present bool) {
	switch {
	case w.Present[i] == present:
	case present:
		w.marks[i] |= joined
	default:
		w.marks[i] |= left
	}
	w.Present[i] = present
}

func (w *World) setSpeed(i int, speed float64) {
	if w.Speed[i] != speed {
		w.Speed[i] = speed
		w.marks[i] |= speedChanged
	}
}

func (w *World) setVelocity(i int, v r2.Vec) {
	if veers(w.Velocity[i], v) {
		w.marks[i] |= turned
	}
	w.Velocity[i] = v
}

// veers reports whether two velocities differ in heading by more than rounding, or only one is still.
func veers(a, b r2.Vec) bool {
	return a != b && math.Abs(r2.Cross(a, b)) >= 1e-6*r2.Dot(a, b)
}
