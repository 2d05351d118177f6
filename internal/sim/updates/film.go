package updates

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/updates/meter"
)

// A Film is the frames that one client drew between the last tick and this one, under each rival.
type Film struct {
	// Times says how far through the tick each frame was drawn, from 0 to 1.
	Times []float64
	// Avatars are the nearest of those InView, in ascending order.
	Avatars []int32
	InView  int
	// Truth has, for each frame, where each of them was at the moment shown. It is NaN if that is not known.
	Truth [][]r2.Vec
	// Drawn has, by rival and then by frame, where each avatar was drawn, less
	// the truth. It is NaN for one that had not arrived.
	Drawn      map[string][][]Offset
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
		f.cast(l)
	}
	if (f.frames-1)%int(math.Ceil(perTick/mostFilmFrames)) == 0 {
		f.record(l, frame)
	}
}

// cast chooses the nearest of the scored slots, as many as a tick's frames leave room for.
func (f *film) cast(l *lane) {
	frames := min(max(1/l.rules.meter.FrameTicks, 1), mostFilmFrames)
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

// develop returns what a client drew in the last step. If it was not being filmed, or drew nothing, that is
// the one frame which it would draw now. From then on that client alone is filmed, or none if frames are not wanted.
func (q *Question) develop(c *client, wanted bool) *Film {
	for _, v := range q.roster.Rivals {
		if q.filmed != nil && (q.filmed != c || !wanted) && v.State.laneOf(q.filmed) != nil {
			v.State.laneOf(q.filmed).film = nil
		}
	}
	q.filmed = c
	present, known := q.common.camera.Present()
	lacks := func(v *catalog.Rival[*rival]) bool { return v.State.laneOf(c) == nil }
	if !wanted || !known || len(q.roster.Rivals) == 0 || slices.ContainsFunc(q.roster.Rivals, lacks) {
		return nil
	}
	unfilmed := slices.ContainsFunc(q.roster.Rivals, func(v *catalog.Rival[*rival]) bool {
		f := v.State.laneOf(c).film
		return f == nil || f.times == nil
	})
	result := &Film{InView: c.set.Count(), Drawn: map[string][][]Offset{}, BodyRadius: q.rules.meter.BodyRadius, LagMs: q.rules.LagMs(q.rules.tickSeconds)}
	var slots []int32
	for _, v := range q.roster.Rivals {
		l := v.State.laneOf(c)
		if unfilmed {
			l.film = new(film)
			l.film.cast(l)
			l.film.record(l, &present)
		}
		result.Times, result.Truth = l.film.times, l.film.truth
		result.Drawn[v.Name], slots = l.film.drawn, l.film.slots
	}
	for _, slot := range slots {
		result.Avatars = append(result.Avatars, int32(c.set.Avatar(int(slot))))
	}
	return result
}
