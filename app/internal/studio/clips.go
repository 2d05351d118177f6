package studio

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/video"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/render/theme"
)

// clips is the window's state for recording.
type clips struct {
	studio    *Studio
	form      *clipForm  // nil until the dialog is first opened
	recording *recording // nil unless the user is recording
	marked    [2]int     // the range of ticks on the timeline, if the second is larger
	checking  job.Latest[func()]
	rendering job.Queue[output]
}

// update passes on the news of work in the background, and draws the dialog.
func (c *clips) update() {
	d := c.studio.Desk
	announce(&d.Kit, &c.rendering)
	if r, ready := c.checking.Poll(); ready && r.Err != nil {
		d.Kit.Toast(ui.Failure, r.Err.Error())
	} else if ready {
		r.Value()
	}
	c.follow()
	if c.form != nil {
		d.AlwaysQueues = c.form.open && len(c.form.panels) > 0 // for the preview
	}
	if c.rendering.Busy() {
		c.progress()
	}
	if c.form != nil && c.form.open {
		c.dialog()
	}
}

func (c *clips) progress() {
	d := c.studio.Desk
	const width = 320
	share := c.rendering.SoFar().share
	text := "Rendering the clip: " + strconv.Itoa(int(100*share)) + " %"
	if d.Files.Quitting() {
		text = "Finishing the clip, then closing"
	}
	r := canvas.Rect{X: d.Kit.Canvas.Size().X - width - 2*theme.Pad, Y: theme.BarHeight + theme.TitleHeight + theme.Pad, W: width, H: desk.ProgressHeight}
	if desk.ProgressCard(&d.Kit, "clip/progress", r, text, share, true) {
		c.rendering.Cancel()
	}
}

func (c *clips) button(bar *canvas.Rect, wordy bool) {
	d := c.studio.Desk
	b := ui.Button{Text: "Record", Icon: ui.IconDot, IconColour: d.Theme().Bad, Tip: "Record a clip (F9)"}
	r := barRoom(bar, &b, wordy)
	if t := c.recording; t != nil {
		b.Icon = ui.IconStop
		b.Selected = true
		b.Tip = "Stop recording, and save the clip (F9)"
		if seconds := int(t.seconds()); wordy {
			b.Text = fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
		}
	}
	if d.Kit.Button("record", r, b) {
		c.toggle()
	}
}

func (c *clips) toggle() {
	switch {
	case c.recording != nil:
		c.stop()
	case c.studio.canSave():
		if c.form == nil {
			c.form = &clipForm{size: [2]int{1280, 720}}
		}
		c.form.open = true
		c.form.preview.of = previewed{}
		c.form.ranged = 0
		if c.marked[0] < c.marked[1] {
			c.form.ranged = 1
		}
		c.check(func() {})
	}
}

// check tries the encoder and the folder in the background, so that nobody performs for a
// recording that cannot be made. It calls then if all is well.
func (c *clips) check(then func()) {
	f := c.form
	path, film := c.studio.path(f.extension()), f.film()
	c.checking.Start(func(ctx context.Context, _ func(func())) (func(), error) {
		err := video.Check(ctx, path, film.Settings)
		if err == nil {
			err = safefile.Check(safefile.Unused(path))
		}
		return func() {
			switch {
			case errors.Is(err, video.ErrNoFFmpeg):
				f.format, f.problem = gifFormat, "MP4 and WebM need ffmpeg, which is missing or cannot make them. GIF needs nothing, so it has been chosen."
			case err != nil:
				f.problem = err.Error()
			case f.open:
				then()
			}
		}, nil
	})
}

func (c *clips) start() {
	f, p := c.form, c.studio.Desk.Player()
	if f.ranged == 0 {
		c.recording = c.newRecording(f.film(), f.extension(), p.Playhead(), p.Playhead())
		c.studio.Desk.Footer = theme.BarHeight
		p.Play()
	} else {
		c.render(c.newRecording(f.film(), f.extension(), float64(min(c.marked[0], c.marked[1])), float64(max(c.marked[0], c.marked[1]))))
	}
	f.open = false
	f.problem = ""
	c.marked = [2]int{}
}

// markRange lets a drag with Shift mark a range of the timeline, which x maps ticks onto. It shows
// that range, or the one being recorded.
func (c *clips) markRange(r canvas.Rect, x func(tick int) float64) {
	d := c.studio.Desk
	if d.Kit.Input.Mods&ui.Shift != 0 {
		tickAt := func(p r2.Vec) int { return min(max(int(math.Round((p.X-x(0))/(x(1)-x(0)))), 1), d.Stage.Span()) }
		if g := d.Kit.Area("timeline/range", r); g.Held {
			a, b := tickAt(g.Origin), tickAt(g.Pointer)
			c.marked = [2]int{min(a, b), max(a, b)}
		}
	}
	ends, colour := c.marked, d.Theme().Accent
	if c.recording != nil {
		ends, colour = [2]int{int(c.recording.from), int(c.recording.to)}, d.Theme().Bad
	}
	if ends[0] < ends[1] {
		band := canvas.Rect{X: x(ends[0]), Y: r.Y, W: x(ends[1]) - x(ends[0]), H: r.H}.Intersect(r).Inset(0, theme.Radius)
		d.Kit.Canvas.Box(band, theme.Tight, canvas.Fade(colour, 0.3))
	}
}

// captionBar lies under the window while it records. Enter puts the new caption in force.
func (c *clips) captionBar(r canvas.Rect) {
	u, t := &c.studio.Desk.Kit, c.recording
	u.Canvas.Box(r, 0, u.Theme.Surface)
	u.Canvas.Box(r.CutTop(theme.Hairline), 0, u.Theme.Border)
	if t == nil {
		return
	}
	r = r.Inset(theme.Wide, (r.H-theme.ControlHeight)/2)
	state, ink := "in the clip", u.Theme.Muted
	if strings.TrimSpace(c.form.caption) != t.caption {
		state, ink = "Enter shows it", u.Theme.Warning
	}
	u.Label(r.CutRight(2*formLabelWidth-theme.Wide), state, theme.Body, canvas.Right, ink)
	if captionField(u, "recording/caption", formLine(u, &r, "Caption"), &c.form.caption).Done {
		t.caption = strings.TrimSpace(c.form.caption)
	}
}
