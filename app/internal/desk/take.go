package desk

import (
	"context"
	"reflect"
	"sort"
	"strconv"
	"strings"
	"time"

	"github.com/throngsim/throng/app/internal/capture"
	"github.com/throngsim/throng/app/internal/demo"
	"github.com/throngsim/throng/app/internal/player"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// MaxClipLength is the longest that the window records.
const MaxClipLength = time.Hour

// A take is a clip before it is rendered: a stretch of a run, and how it was looked at along the way.
// It holds no frames. They come from replaying the run on a second desk.
type take struct {
	film    capture.Film
	path    string
	player  *player.Player
	speed   float64
	caption string

	from, to float64 // the playhead, in ticks
	cuts     []cut
}

// A cut is the pose from one place of the playhead on.
type cut struct {
	at float64
	pose
}

func (d *Desk) newTake(film capture.Film, extension string, from, to float64) *take {
	p := d.stage.Player
	return &take{
		film: film, path: d.capturePath(extension, d.views[d.shown].Name(), strconv.Itoa(int(from))),
		player: p, speed: p.Speed, caption: strings.TrimSpace(d.studio.clip.caption), from: from, to: to, cuts: []cut{{from, d.pose()}},
	}
}

func (t *take) seconds() float64 { return (t.to - t.from) * t.player.Record().TickSeconds / t.speed }

// followTake keeps the recording up with the window. Rewinding records over what came later.
func (d *Desk) followTake() {
	t := d.studio.take
	if t == nil {
		return
	}
	if t.player != d.stage.Player || d.files.Quitting() || t.seconds() >= MaxClipLength.Seconds() {
		d.stopTake()
		return
	}
	t.to = t.player.Playhead()
	t.from = min(t.from, t.to)
	t.cuts = t.cuts[:sort.Search(len(t.cuts), func(i int) bool { return t.cuts[i].at >= t.to })]
	if now := d.pose(); len(t.cuts) == 0 || !reflect.DeepEqual(now, t.cuts[len(t.cuts)-1].pose) {
		t.cuts = append(t.cuts, cut{t.to, now})
	}
}

func (d *Desk) stopTake() {
	t := d.studio.take
	d.studio.take = nil
	d.renderTake(t)
}

func (d *Desk) renderTake(t *take) {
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
	d.studio.clips.Add(capture.Job{Path: t.path, Write: func(ctx context.Context, path string, progress func(float64)) error {
		err := t.render(ctx, record, path, frames, progress)
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		return err
	}})
}

func (t *take) render(ctx context.Context, record *scenario.Scenario, path string, frames int, progress func(float64)) error {
	d := New(record.Catalog)
	defer d.Close()
	if d.Patient = true; t.caption != "" {
		d.footer = demo.CaptionHeight()
	}
	if err := d.Start(ctx, record); err != nil {
		return err
	}
	p, cuts := d.stage.Player, t.cuts
	p.KeepLittle()
	p.Speed = t.speed
	p.Cue(t.from)
	p.Play()
	return t.film.Write(ctx, path, frames, func(frame int, c canvas.Canvas) error {
		in := nowhere
		in.Time = t.film.Time(frame)
		for at := t.from + in.Time.Seconds()*t.speed/record.TickSeconds; len(cuts) > 0 && (cuts[0].at <= at || len(cuts) == len(t.cuts)); {
			d.strike(cuts[0].pose)
			cuts = cuts[1:]
		}
		p.Look(d.stage.Focus())
		p.Settle()
		p.Messages() // the user saw these the first time
		if d.Frame(in, c); t.caption != "" {
			demo.DrawCaption(d.magnified(c), d.theme, t.caption)
		}
		progress(float64(frame+1) / float64(frames))
		return p.Status().Err
	})
}
