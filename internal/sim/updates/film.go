package updates

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/sim/updates/meter"
)

// A Film is the frames that one client drew between the last tick and this one, under each rival.
type Film struct {
	// Times says how far through the tick each frame was drawn, from 0 to 1.
	Times []float64
	// Avatars are some of those in view, in ascending order.
	Avatars []int32
	// Truth has, for each frame, where each of them was at the moment shown. It is NaN if that is not known.
	Truth [][]r2.Vec
	// Drawn is parallel to the snapshot's Rivals, and has for each frame where each avatar was drawn, less
	// the truth. It is NaN for one that had not arrived.
	Drawn      [][][]Offset
	BodyRadius float64
	LagMs      float64
}

// A film holds about mostFilmed avatars in frames, and mostFilmFrames frames, so that a window's past stays small.
const mostFilmed, mostFilmFrames = 3000, 60

func (f *Film) bytes() int {
	if f == nil {
		return 0
	}
	return len(f.Avatars) * (4 + len(f.Times)*(16+8*len(f.Drawn)))
}

// A film records one lane's frames in a tick, and changes no figure. It belongs to its lane, and may be nil.
type film struct {
	tick   int // when it was last shot
	slots  []int32
	frames int // in this tick so far, recorded or not
	times  []float64
	truth  [][]r2.Vec
	drawn  [][]Offset
}

// rewind starts a tick. What was recorded is left to any snapshot that has it.
func (f *film) rewind() {
	if f != nil {
		*f = film{}
	}
}

func (f *film) shoot(l *lane, frame *meter.Frame) {
	if f == nil || frame.Opening() {
		return
	}
	perTick := 1 / l.rules.meter.FrameTicks
	f.frames++
	if f.frames == 1 {
		f.cast(l, min(max(perTick, 1), mostFilmFrames))
	}
	if (f.frames-1)%int(math.Ceil(perTick/mostFilmFrames)) == 0 {
		f.record(l, frame)
	}
}

// cast chooses the nearest of the scored slots, as many as so many frames leave room for.
func (f *film) cast(l *lane, frames float64) {
	f.tick = l.world.Tick
	for _, b := range l.set.Blocks {
		f.slots = append(f.slots, b.Scored...)
	}
	if most := int(mostFilmed / frames); len(f.slots) > most {
		distance := func(slot int32) float64 {
			return r2.Norm2(r2.Sub(l.world.Position[l.set.Avatar(int(slot))], l.set.Eye))
		}
		slices.SortFunc(f.slots, func(a, b int32) int { return cmp.Compare(distance(a), distance(b)) })
		f.slots = f.slots[:most]
	}
	slices.SortFunc(f.slots, func(a, b int32) int { return l.set.Avatar(int(a)) - l.set.Avatar(int(b)) })
}

func (f *film) record(l *lane, frame *meter.Frame) {
	nowhere := r2.Vec{X: math.NaN(), Y: math.NaN()}
	truth, drawn := make([]r2.Vec, len(f.slots)), make([]Offset, len(f.slots))
	for i, slot := range f.slots {
		p, known := l.camera.Truth(l.set.Avatar(int(slot)), frame)
		if !known {
			p = nowhere
		}
		d := r2.Sub(l.display.At(int(slot), frame.Shown), p)
		if l.display.Newest[slot].Missing {
			d = nowhere
		}
		truth[i], drawn[i] = p, Offset{float32(d.X), float32(d.Y)}
	}
	f.times = append(f.times, frame.At-float64(f.tick-1))
	f.truth, f.drawn = append(f.truth, truth), append(f.drawn, drawn)
}

// develop returns what a client drew in the last step, if it was being filmed. It then films that client
// alone if frames are wanted, and otherwise none.
func (q *Question) develop(c *client, wanted bool) *Film {
	wanted = wanted && q.rules.displayed()
	for _, v := range q.roster.Rivals {
		if q.filmed != nil && (q.filmed != c || !wanted) && v.State.laneOf(q.filmed) != nil {
			v.State.laneOf(q.filmed).film = nil
		}
	}
	q.filmed = nil
	if !wanted {
		return nil
	}
	q.filmed = c
	result := &Film{BodyRadius: q.rules.meter.BodyRadius, LagMs: q.rules.LagMs(q.rules.tickSeconds)}
	for _, v := range q.roster.Rivals {
		l := v.State.laneOf(c)
		if l == nil {
			return nil
		}
		if l.film == nil {
			l.film = new(film)
		}
		if f := l.film; result.Times == nil && f.times != nil {
			result.Times, result.Truth = f.times, f.truth
			for _, slot := range f.slots {
				result.Avatars = append(result.Avatars, int32(c.set.Avatar(int(slot))))
			}
		}
		result.Drawn = append(result.Drawn, l.film.drawn)
	}
	return result
}
