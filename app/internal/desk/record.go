package desk

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/capture"
	"github.com/throngsim/throng/app/internal/demo"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/video"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/render/theme"
)

var clipFormats = []string{"MP4", "WebM", "GIF"}

const gifFormat = 2

// A clipForm is the Record dialog. It keeps its choices for the next time.
type clipForm struct {
	open    bool
	format  int
	size    [2]int
	ranged  int // 1 to render a range of ticks, 0 to record from now on
	caption string
	problem string
}

func (d *Desk) recordButton(bar *canvas.Rect, wordy bool) {
	b := ui.Button{Text: "Record", Icon: ui.IconDot, IconColour: d.theme.Bad, Tip: "Record a clip (F9)"}
	r := barRoom(bar, &b, wordy)
	if t := d.studio.take; t != nil {
		b.Icon, b.Selected, b.Tip = ui.IconStop, true, "Stop recording, and save the clip (F9)"
		if seconds := int(t.seconds()); wordy {
			b.Text = fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
		}
	}
	if d.Kit.Button("record", r, b) {
		d.toggleRecording()
	}
}

func (d *Desk) toggleRecording() {
	s := &d.studio
	switch {
	case s.take != nil:
		d.stopTake()
	case d.canCapture():
		if s.clip == nil {
			s.clip = &clipForm{size: [2]int{1280, 720}}
		}
		if s.clip.open, s.clip.ranged = true, 0; s.marked[0] < s.marked[1] {
			s.clip.ranged = 1
		}
		d.vetClip(func() {})
	}
}

func (f *clipForm) extension() string { return "." + strings.ToLower(clipFormats[f.format]) }

func (f *clipForm) film() capture.Film {
	return capture.NewFilm(f.extension(), f.size[0], f.size[1], Page(f.size[0], f.size[1], false).Scale)
}

// vetClip tries the encoder and the folder in the background, so that nobody performs for a
// recording that cannot be made. It calls then if all is well.
func (d *Desk) vetClip(then func()) {
	f := d.studio.clip
	path, film := d.capturePath(f.extension()), f.film()
	d.studio.vetting.Start(func() (func(), error) {
		err := video.Check(context.Background(), path, film.Settings)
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

func (d *Desk) clipDialog() {
	const noteLines = 3
	s, f, pressed := &d.studio, d.studio.clip, -1
	size := r2.Vec{X: formWidth, Y: 7*formRow + noteLines*theme.LineHeight(theme.Body) + theme.Gap}
	dismissed := d.Kit.Dialog("clip", "Record a clip", size, func(body canvas.Rect) {
		if d.Kit.Tabs("clip/format", d.formLine(&body, "Format"), &f.format, ui.Options(clipFormats...)) {
			f.problem = ""
			d.vetClip(func() {})
		}
		d.pairFields([2]string{"clip/width", "clip/height"}, d.formLine(&body, "Pixels"), &f.size, "×", video.MaxSide)
		d.folderField("clip/folder", &body)
		d.Kit.Field("clip/caption", d.formLine(&body, "Caption"), &f.caption, ui.Field{Placeholder: "None", Tip: "Shown under the whole clip. For captions that change, write a demo."})
		if letters := []rune(f.caption); len(letters) > demo.MaxCaption {
			f.caption = string(letters[:demo.MaxCaption])
		}
		d.Kit.Tabs("clip/what", d.formLine(&body, "Record"), &f.ranged, ui.Options("From now on", "A range"))
		note, ink := "Click Record again, or press F9, to stop. The clip follows simulated time at the present speed, so pauses are left out.", d.theme.Muted
		if f.ranged == 1 {
			if s.marked[0] == 0 {
				s.marked = [2]int{1, d.stage.Tick}
			}
			d.pairFields([2]string{"clip/from", "clip/to"}, d.formLine(&body, "Ticks"), &s.marked, "to", math.MaxInt32)
			note = "You can also mark the range by dragging along the timeline with Shift held."
		}
		if f.problem != "" {
			note, ink = f.problem, d.theme.Warning
		}
		pressed = d.Kit.Actions("clip", &body, ui.Button{Text: "Cancel"}, ui.Button{Text: "Start", Primary: true})
		d.Kit.Paragraph(&body, note, theme.Body, ink)
	})
	if f.open = !dismissed && pressed != 0; pressed == 1 {
		d.vetClip(d.startClip)
	}
}

func (d *Desk) startClip() {
	s, f, p := &d.studio, d.studio.clip, d.stage.Player
	if f.ranged == 0 {
		s.take = d.newTake(f.film(), f.extension(), p.Playhead(), p.Playhead())
		p.Play()
	} else {
		d.renderTake(d.newTake(f.film(), f.extension(), float64(min(s.marked[0], s.marked[1])), float64(max(s.marked[0], s.marked[1]))))
	}
	f.open, f.problem, s.marked = false, "", [2]int{}
}

// markRange lets a drag with Shift mark a range of the timeline, which x maps ticks onto. It shows
// that range, or the one being recorded.
func (d *Desk) markRange(r canvas.Rect, x func(tick int) float64) {
	s := &d.studio
	if d.Kit.Input.Mods&ui.Shift != 0 {
		tickAt := func(p r2.Vec) int { return min(max(int(math.Round((p.X-x(0))/(x(1)-x(0)))), 1), d.stage.Span()) }
		if g := d.Kit.Area("timeline/range", r); g.Held {
			a, b := tickAt(g.Origin), tickAt(g.Pointer)
			s.marked = [2]int{min(a, b), max(a, b)}
		}
	}
	ends, colour := s.marked, d.theme.Accent
	if s.take != nil {
		ends, colour = [2]int{int(s.take.from), int(s.take.to)}, d.theme.Bad
	}
	if ends[0] < ends[1] {
		band := canvas.Rect{X: x(ends[0]), Y: r.Y, W: x(ends[1]) - x(ends[0]), H: r.H}.Intersect(r).Inset(0, theme.Radius)
		d.Kit.Canvas.Box(band, theme.Tight, canvas.Fade(colour, 0.3))
	}
}
