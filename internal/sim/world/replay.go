package world

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/sim/world/trace"
)

// A replay is the source that plays a trace. The world begins at the trace's first moment, so the
// warm-up uses up the start of it. Each avatar has a cursor, which is at the world's tick between
// steps and is touched only by the chunk that moves that avatar.
type replay struct {
	*World
	settings  Trace
	trace     *trace.Trace
	slots     slots
	playing   []int32 // by avatar: its present track
	cursors   []trace.Cursor
	known     []traits // by avatar
	kinds     []Class  // the trace's classes, and last one for avatars that have none
	firstTick int
	loop      par.Loop
	moveChunk func(chunk, lo, hi int)
}

func newReplay(ctx context.Context, w *World, c Config) (source, error) {
	s, g := *c.Settings.Trace, c.Ground
	if c.LoadTrace == nil {
		c.LoadTrace = trace.Load
	}
	t, err := c.LoadTrace(ctx, s)
	if err != nil {
		return nil, err
	}
	for _, text := range t.Warnings {
		w.Warn(text)
	}
	if g.Mesh == nil {
		if t.NotMetres != "" {
			w.Warn(t.NotMetres)
		}
		if g, err = openGround(around(t.Bounds)); err != nil {
			return nil, fmt.Errorf("%s: no open ground fits around the trace: %w", s.Source, err)
		}
	}
	if err := g.check(); err != nil {
		return nil, err
	}
	r := &replay{World: w, settings: s, trace: t, slots: newSlots(t, w.TickSeconds), kinds: classesOf(t, s), firstTick: w.Tick}
	r.moveChunk = r.moveAll
	r.playing, r.known = slices.Clone(r.slots.first), make([]traits, len(r.slots.first))
	for _, track := range r.playing {
		r.cursors = append(r.cursors, t.Tracks[track].Cursor())
	}
	if ticks, _ := r.ticks(); ticks < 1 {
		w.Warn(fmt.Sprintf("%s lasts %s s, so it ends before the first measured tick; shorten warmup_ticks or tick_seconds",
			s.Source, human.Number(t.Seconds)))
	}
	if err := r.setGround(ctx, g, func() bool { return w.adopt(g) }); err != nil {
		return nil, err
	}
	r.step()
	return r, nil
}

func classesOf(t *trace.Trace, s Trace) []Class {
	var classes []Class
	for _, name := range append(slices.Clip(t.Classes), "") {
		class := trace.DefaultClass()
		if i := slices.IndexFunc(s.Classes, func(c Class) bool { return strings.EqualFold(c.Name, name) }); i >= 0 {
			class = s.Classes[i]
		}
		class.Name = name
		classes = append(classes, class)
	}
	return classes
}

// around returns a box with a margin round another, which may be a line or a point.
func around(b r2.Box) r2.Box {
	margin := 0.05 * max(b.Size().X, b.Size().Y)
	if margin == 0 {
		margin = 1
	}
	return r2.NewBox(b.Min.X-margin, b.Min.Y-margin, b.Max.X+margin, b.Max.Y+margin)
}

func (r *replay) name(avatar int) string {
	if avatar < 0 || avatar >= len(r.playing) {
		return ""
	}
	return r.trace.Tracks[r.playing[avatar]].ID
}

func (r *replay) traits(avatar int) traits { return r.known[avatar] }
func (r *replay) classes() []Class         { return r.kinds }
func (r *replay) recording() *replay       { return r }

func (r *replay) recorded(avatar int, seconds float64) (r2.Vec, bool) {
	track := r.playing[avatar]
	for r.slots.previous[track] >= 0 && r.trace.Tracks[track].Begins() > seconds+r.slack() {
		track = r.slots.previous[track]
	}
	pose, present := r.trace.Tracks[track].At(seconds, r.slack())
	return pose.At, present
}

func (r *replay) ticks() (int, bool) {
	return max(int(min((r.trace.Seconds+r.slack())/r.TickSeconds, math.MaxInt32))+r.firstTick, 0), true
}

// slack is how near in time a sample must be to count as taken exactly on a tick.
func (r *replay) slack() float64 { return 1e-4 * r.TickSeconds }

func (r *replay) seconds() float64 { return float64(r.Tick-r.firstTick) * r.TickSeconds }

func (*replay) setOff() {}

func (r *replay) step() {
	// The slices grow as they would have in a run that exported the trace.
	due := r.seconds() + r.slack()
	for n := len(r.cursors); n > len(r.Present); n-- {
		if r.slots.begins[n-1] <= due {
			r.grow(n)
		}
	}
	r.loop.Run(len(r.Present), avatarsPerChunk, r.moveChunk)
}

func (r *replay) moveAll(_, lo, hi int) {
	seconds, slack := r.seconds(), r.slack()
	for i := lo; i < hi; i++ {
		for next := r.slots.next[r.playing[i]]; next >= 0 && r.trace.Tracks[next].Begins() <= seconds+slack; next = r.slots.next[next] {
			r.playing[i], r.cursors[i] = next, r.trace.Tracks[next].Cursor()
		}
		if pose, present := r.cursors[i].Advance(seconds, slack); present {
			r.move(i, pose)
		} else {
			r.setPresent(i, false)
		}
	}
}

// move puts an avatar in its pose. Its velocity is that of the tick just gone, since a server
// cannot see ahead; only after a join or a jump does it come from the samples that follow.
func (r *replay) move(i int, pose trace.Pose) {
	velocity := pose.Velocity
	switch {
	case !r.Present[i]:
		r.setPresent(i, true)
	case pose.Jumped:
		r.marks[i] |= teleported
	default:
		velocity = r2.Scale(1/r.TickSeconds, r2.Sub(pose.At, r.Position[i]))
	}
	if speed := length(velocity); math.Abs(speed-r.Speed[i]) > 1e-9*speed {
		r.setSpeed(i, speed)
	}
	r.setVelocity(i, velocity)
	r.learn(i, pose)
	r.Position[i], r.Rate[i] = pose.At, 1
	r.locate(i, int(max(r.Triangle[i], 0)))
}

func (r *replay) learn(i int, pose trace.Pose) {
	k := &r.known[i]
	k.team, k.class = pose.Team, pose.Class
	if k.class < 0 {
		k.class = len(r.kinds) - 1
	}
	if !math.IsNaN(pose.Yaw) {
		k.yaw = pose.Yaw
	} else if r.Speed[i] > 0 {
		k.yaw = heading(r.Velocity[i])
	}
}

func (r *replay) locate(i, hint int) {
	t, ok := r.Mesh.LocateFrom(r.Position[i], hint)
	if !ok {
		t = -1
	}
	r.Triangle[i] = int32(t)
}

func (*replay) configure(Settings) error { return nil }

func (r *replay) setGround(_ context.Context, _ Ground, adopt func() bool) error {
	first := r.Mesh == nil
	adopt()
	for i := range r.Triangle {
		r.locate(i, 0)
	}
	if !first {
		return nil
	}
	if fit := FitOf(r.trace, r.settings, r.Mesh); fit.Warning != "" {
		r.Warn(fit.Warning)
	}
	return nil
}

func (r *replay) describe(s *Snapshot, f Focus) {
	s.SpeedRange = [2]float64{0, r.trace.BriskSpeed}
	route := func(i int) []r2.Vec {
		const shownSamples = 100
		return r.cursors[i].Ahead([]r2.Vec{r.Position[i]}, shownSamples)
	}
	s.addRoutes(f, route)
	if s.Present(f.Selected) {
		s.SelectedID = r.Name(f.Selected)
	}
}
