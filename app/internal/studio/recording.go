package studio

import (
	"context"
	"reflect"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/player"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// MaxClipLength is the longest that the window records.
const MaxClipLength = time.Hour

// A recording is a clip before it is rendered: a stretch of a run, and how it was looked at along the way.
// It holds no frames. They come from replaying the run on a second desk.
type recording struct {
	film    Film
	path    string
	player  *player.Player
	speed   float64
	caption string // the one in force

	from, to float64 // the playhead, in ticks
	cuts     []cut
}

// A cut is the state of the view, and the caption, from one place of the playhead on.
type cut struct {
	at      float64
	state   view.State
	caption string
}

func (c *clips) newRecording(film Film, extension string, from, to float64) *recording {
	d := c.studio.Desk
	p, caption := d.Player(), strings.TrimSpace(c.form.caption)
	return &recording{
		film: film, path: c.studio.path(extension, d.View().Name(), strconv.Itoa(int(from))),
		player: p, speed: p.Speed, caption: caption, from: from, to: to, cuts: []cut{{from, d.Stage.Clone(), caption}},
	}
}

func (t *recording) seconds() float64 {
	return (t.to - t.from) * t.player.Record().TickSeconds / t.speed
}

// follow keeps the recording up with the window. Rewinding records over what came later.
func (c *clips) follow() {
	d := c.studio.Desk
	t := c.recording
	if t == nil {
		return
	}
	if t.player != d.Player() || d.Files.Quitting() || t.seconds() >= MaxClipLength.Seconds() {
		c.stop()
		return
	}
	t.to = t.player.Playhead()
	t.from = min(t.from, t.to)
	t.cuts = t.cuts[:sort.Search(len(t.cuts), func(i int) bool { return t.cuts[i].at >= t.to })]
	last := len(t.cuts) - 1
	if now := d.Stage.Clone(); last < 0 || t.caption != t.cuts[last].caption || !reflect.DeepEqual(now, t.cuts[last].state) {
		t.cuts = append(t.cuts, cut{t.to, now, t.caption})
	}
}

func (c *clips) stop() {
	t := c.recording
	c.recording = nil
	c.studio.Desk.Footer = 0
	c.render(t)
}

func (c *clips) render(t *recording) {
	d := c.studio.Desk
	switch {
	case t.to <= t.from:
		d.Kit.Toast(ui.Warning, "Nothing was recorded, since no simulated time passed.")
		return
	case t.seconds() > MaxClipLength.Seconds()+1:
		d.Kit.Toast(ui.Failure, "A clip lasts at most an hour. Mark fewer ticks, or raise the speed.")
		return
	}
	record, frames := t.player.Record(), t.film.Frames(time.Duration(t.seconds()*float64(time.Second)).Round(time.Microsecond))
	t.player = nil // its snapshots need not outlive it
	c.rendering.Add(writing(t.path, func(ctx context.Context, path string, progress func(float64)) error {
		err := t.write(ctx, record, path, frames, progress)
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		return err
	}))
}

// write replays the run on a desk of its own.
func (t *recording) write(ctx context.Context, record *scenario.Scenario, path string, frames int, progress func(float64)) error {
	s := New(ctx, record.Catalog)
	defer s.Close()
	d := s.Desk
	d.Synchronous = true
	captioned := slices.ContainsFunc(t.cuts, func(c cut) bool { return c.caption != "" })
	if err := d.Start(record); err != nil {
		return err
	}
	p := d.Player()
	p.KeepLittle()
	p.Speed = t.speed
	p.Cue(t.from)
	p.Play()
	return t.film.Write(ctx, path, frames, func(frame int, c canvas.Canvas) error {
		in := desk.NoInput
		in.Time = t.film.Time(frame)
		now := t.cutAt(t.from + in.Time.Seconds()*t.speed/record.TickSeconds)
		d.Stage.State = now.state.Clone()
		d.Stage.Panels = t.film.Panels
		caption(d, now.caption, captioned)
		p.Watch(d.Focus())
		p.Settle()
		p.Messages() // the user saw these the first time
		d.Frame(in, c)
		progress(float64(frame+1) / float64(frames))
		return p.Status().Err
	})
}

func (t *recording) cutAt(playhead float64) cut {
	later := sort.Search(len(t.cuts), func(i int) bool { return t.cuts[i].at > playhead })
	return t.cuts[max(later-1, 0)]
}
