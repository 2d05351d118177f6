package studio

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/demo"
	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/raster"
	"github.com/throngsim/throng/internal/canvas/tape"
	"github.com/throngsim/throng/internal/canvas/video"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

var clipFormats = []string{"MP4", "WebM", "GIF"}

const gifFormat = 2

// A clipForm is the Record dialog. It keeps its choices for the next time.
type clipForm struct {
	open    bool
	format  int
	size    [2]int
	ranged  int      // 1 to render a range of ticks, 0 to record from now on
	panels  []string // none for the whole window
	caption string
	problem string
	preview preview
}

func (f *clipForm) extension() string { return "." + strings.ToLower(clipFormats[f.format]) }

func (f *clipForm) film() Film {
	film := NewFilm(f.extension(), f.size[0], f.size[1], Page(f.size[0], f.size[1], false).Scale)
	film.Panels = slices.Clone(f.panels)
	return film
}

func (c *clips) dialog() {
	const previewWidth, rows = 400, 11
	u, f, pressed := &c.studio.Desk.Kit, c.form, -1
	dismissed := u.Dialog("clip", "Record a clip", r2.Vec{X: formWidth + theme.Wide + previewWidth, Y: rows * formRow}, func(body canvas.Rect) {
		pressed = u.Actions("clip", &body, ui.Button{Text: "Cancel"}, ui.Button{Text: "Start", Primary: true})
		right := body.CutRight(previewWidth)
		body.CutRight(theme.Wide)
		c.choices(body)
		f.preview.draw(c.studio.Desk, f, right.CutTop(previewWidth*9/16))
		right.CutTop(theme.Pad)
		u.Paragraph(&right, c.length(), theme.Strong, u.Theme.Text)
		right.CutTop(theme.Tight)
		switch {
		case f.problem != "":
			u.Paragraph(&right, f.problem, theme.Body, u.Theme.Warning)
		case f.ranged == 1:
			u.Paragraph(&right, "You can also mark the range by dragging along the timeline with Shift held.", theme.Body, u.Theme.Muted)
		default:
			u.Paragraph(&right, "Press F9 to stop. Pauses are left out, so you can pause to type the next caption under the window.", theme.Body, u.Theme.Muted)
		}
	})
	f.open = !dismissed && pressed != 0
	if pressed == 1 {
		c.check(c.start)
	}
}

func (c *clips) choices(body canvas.Rect) {
	d, f := c.studio.Desk, c.form
	u := &d.Kit
	if u.Tabs("clip/format", formLine(u, &body, "Format"), &f.format, ui.Options(clipFormats...)) {
		f.problem = ""
		c.check(func() {})
	}
	pairFields(u, [2]string{"clip/width", "clip/height"}, formLine(u, &body, "Pixels"), &f.size, "×", video.MaxSide)
	c.studio.folderField("clip/folder", &body)
	captionField(u, "clip/caption", formLine(u, &body, "Caption"), &f.caption)
	u.Tabs("clip/what", formLine(u, &body, "Record"), &f.ranged, ui.Options("From now on", "A range"))
	if f.ranged == 1 {
		if c.marked[0] == 0 {
			c.marked = [2]int{1, d.Stage.Tick}
		}
		pairFields(u, [2]string{"clip/from", "clip/to"}, formLine(u, &body, "Ticks"), &c.marked, "to", math.MaxInt32)
	}
	f.choosePanels(d, body)
}

func captionField(u *ui.Kit, id string, r canvas.Rect, caption *string) ui.Edit {
	edit := u.Field(id, r, caption, ui.Field{Placeholder: "None", Tip: "Shown under the clip. You can change it while you record."})
	if letters := []rune(*caption); len(letters) > demo.MaxCaption {
		*caption = string(letters[:demo.MaxCaption])
	}
	return edit
}

// choosePanels offers the panels of the view on show. At first they are its last two maps and its first graph.
func (f *clipForm) choosePanels(d *desk.Desk, body canvas.Rect) {
	const perRow = 3
	u, screen := &d.Kit, canvas.Bounds(d.Kit.Canvas)
	offered := slices.DeleteFunc(d.View().Panels(&d.Stage, screen), func(p view.Panel) bool { return p.Kind == view.ControlPanel })
	f.panels = slices.DeleteFunc(f.panels, func(id string) bool {
		return !slices.ContainsFunc(offered, func(p view.Panel) bool { return p.ID == id })
	})
	chosen := min(len(f.panels), 1)
	if u.Tabs("clip/show", formLine(u, &body, "Show"), &chosen, ui.Options("The whole window", "Chosen panels")) {
		f.panels = nil
		if chosen == 1 {
			f.panels = usualPanels(offered)
		}
	}
	body.CutLeft(formLabelWidth)
	var row canvas.Rect
	for i := 0; i < len(offered) && chosen == 1; i++ {
		if i%perRow == 0 {
			row = body.CutTop(theme.RowHeight)
		}
		id := offered[i].ID
		on := slices.Contains(f.panels, id)
		if u.Check("clip/panel/"+id, row.CutLeft(body.W/perRow), &on, ui.Check{Label: id}) {
			was := f.panels
			f.panels = nil
			for _, p := range offered {
				if slices.Contains(was, p.ID) != (p.ID == id) {
					f.panels = append(f.panels, p.ID)
				}
			}
		}
	}
}

func usualPanels(offered []view.Panel) []string {
	var maps, graphs []string
	for _, p := range offered {
		switch {
		case p.Rect.Empty() || p.Kind == view.BannerPanel:
		case p.Kind == view.MapPanel:
			maps = append(maps, p.ID)
		default:
			graphs = append(graphs, p.ID)
		}
	}
	return append(maps[max(len(maps)-2, 0):], graphs[:min(len(graphs), 1)]...)
}

// length says how long the clip will be.
func (c *clips) length() string {
	p := c.studio.Desk.Player()
	tickSeconds := p.Record().TickSeconds / p.Speed
	if c.form.ranged == 0 {
		return fmt.Sprintf("Length: 10 s for every %s ticks, at the speed of %s×", human.Number(10/tickSeconds), human.Number(p.Speed))
	}
	seconds := min(math.Abs(float64(c.marked[1]-c.marked[0]))*tickSeconds, 2*MaxClipLength.Seconds())
	frames := c.form.film().Frames(time.Duration(seconds * float64(time.Second)).Round(time.Microsecond))
	if seconds > MaxClipLength.Seconds() {
		return "Length: over the limit of an hour"
	}
	return fmt.Sprintf("Length: %s s in %s, at the speed of %s×", human.Number(seconds), human.Count(frames, "frame"), human.Number(p.Speed))
}

// A preview is a small picture of a clip's frame. It is laid out whenever the choices change, and painted by a job.
type preview struct {
	of       previewed
	painting job.Latest[*canvas.Picture]
	picture  *canvas.Picture
}

type previewed struct {
	size    [2]int
	panels  []string
	caption string
	queues  bool // the snapshot holds the schedulers' queues
}

func (v *preview) draw(d *desk.Desk, f *clipForm, room canvas.Rect) {
	u, film := &d.Kit, f.film()
	shrink := min(room.W/film.Size().X, room.H/film.Size().Y)
	size := r2.Scale(shrink, film.Size())
	r := canvas.Rect{X: room.Centre().X - size.X/2, Y: room.Centre().Y - size.Y/2, W: size.X, H: size.Y}
	if now := (previewed{f.size, film.Panels, f.caption, d.Stage.Now.Focus.Queues}); !reflect.DeepEqual(now, v.of) {
		v.of = now
		scale := 2 * shrink * u.Canvas.Scale() // twice the pixels that it shows, so that thin lines survive
		marks, twin := tape.New(film.Size(), scale), d.Twin()
		attach(twin)
		twin.Stage.Panels = film.Panels
		caption(twin, f.caption, f.caption != "")
		twin.Draw(marks)
		v.painting.Start(func(context.Context, func(*canvas.Picture)) (*canvas.Picture, error) {
			c := raster.New(max(int(film.Size().X*scale), 1), max(int(film.Size().Y*scale), 1), scale)
			marks.Play(c)
			return &canvas.Picture{Image: c.Image()}, nil
		})
	}
	if result, ready := v.painting.Poll(); ready {
		v.picture = result.Value
	}
	u.Canvas.Box(r, 0, u.Theme.Background)
	if v.picture != nil {
		u.Canvas.Picture(v.picture, r, 1)
	}
	u.Canvas.Border(r, 0, theme.Hairline, u.Theme.Outline)
	u.Mark("clip/preview", r)
}

// caption gives a desk a band for a caption, if the clip has any.
func caption(d *desk.Desk, text string, captioned bool) {
	if captioned {
		d.Footer = demo.CaptionHeight(d)
		d.Hooks.Footer = func(r canvas.Rect) { demo.DrawCaption(d, r, 0, text) }
	}
}
