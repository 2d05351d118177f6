package studio

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/throngsim/throng/app/internal/demo"
	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

const (
	tour         = "tour"
	lessonPrefix = "lesson-"
)

// lessons are in the order of the views.
var lessons = []string{"updates", "servers", "voice"}

// demos is the window's state for choosing a demo or a lesson.
type demos struct {
	studio  *Studio
	offered bool
	reading job.Latest[demo.Checked]
	playing *showing // nil unless one is
	resume  bool     // the user's own run was playing
}

// demoOptions lists the lessons, the tour, and then the other demos. Each row's id is the script's name.
var demoOptions = sync.OnceValue(func() []ui.Option {
	row := func(name string) ui.Option {
		a, _ := assets.Demos.Find(name)
		return ui.Option{ID: name, Text: a.About, Note: name, Icon: ui.IconPlay}
	}
	options := []ui.Option{{Text: "Lessons, a step at a time", Heading: true}}
	for _, name := range lessons {
		options = append(options, row(lessonPrefix+name))
	}
	options = append(options, ui.Option{Text: "Demos", Heading: true}, row(tour))
	for _, name := range assets.Demos.Names() {
		if name != tour && !strings.HasPrefix(name, lessonPrefix) {
			options = append(options, row(name))
		}
	}
	return slices.Clip(options)
})

func (t *demos) menu(bar *canvas.Rect, wordy bool) {
	d := t.studio.Desk
	b := ui.Button{Text: "Lessons", Icon: ui.IconPlay, Tip: "Lessons, captioned demos, and presentation mode"}
	r := barRoom(bar, &b, wordy)
	commands := append(demoOptions(), ui.Option{Text: "Presentation mode", Note: "F5", Icon: ui.IconFit})
	switch i, picked := d.Kit.MenuButton("demos", r, b, commands); {
	case picked && i == len(demoOptions()):
		d.Stage.Presenting = true
	case picked:
		t.open(commands[i].ID)
	}
}

// OfferLessons shows a small card in a corner that offers the lessons, until it is answered.
func (s *Studio) OfferLessons() { s.demos.offered = true }

func (t *demos) offer() {
	const width, height = theme.SidebarWidth - 2*theme.Gap, 2*theme.ControlHeight + 2*theme.Gap + theme.Tight
	u := &t.studio.Desk.Kit
	r := canvas.Rect{X: theme.Gap, Y: u.Canvas.Size().Y - t.studio.Desk.Footer - theme.BarHeight - theme.Gap - height, W: width, H: height}
	u.Card("offer", r)
	r = r.Inset(theme.Gap, theme.Gap)
	title := r.CutTop(theme.ControlHeight)
	if u.Button("offer/close", title.CutRight(title.H), ui.Button{Icon: ui.IconClose, Bare: true, Tip: "Not now. They are in the Lessons menu too."}) {
		t.offered = false
	}
	u.Label(title.Inset(theme.Tight, 0), "New here? Take a lesson.", theme.Strong, canvas.Left, u.Theme.Text)
	row := r.CutBottom(theme.ControlHeight)
	each := row.W / float64(len(lessons))
	for _, name := range lessons {
		b := ui.Button{Text: strings.ToUpper(name[:1]) + name[1:], Bare: true, Selected: true, Tip: "A minute or two, a step at a time."}
		if u.Button("offer/"+name, row.CutLeft(each).Inset(theme.LineWidth, 0), b) {
			t.offered = false
			t.open(lessonPrefix + name)
		}
	}
}

func (t *demos) open(name string) {
	catalog := t.studio.catalog
	t.reading.Start(func(ctx context.Context, _ func(demo.Checked)) (demo.Checked, error) {
		script, err := demo.Open(name)
		if err != nil {
			return demo.Checked{}, err
		}
		return script.Check(ctx, catalog)
	})
}

// PlayDemo plays a script in the window. The user's run waits, and is back when it ends.
func (s *Studio) PlayDemo(script demo.Checked) {
	s.demos.stop()
	s.demos = demos{studio: s, playing: newShowing(s, script)}
	if own := s.Desk.Player(); own != nil && own.Playing() {
		s.demos.resume = true
		own.Pause()
	}
}

func (t *demos) update() {
	d := t.studio.Desk
	if t.offered && !d.Stage.Presenting {
		t.offer()
	}
	switch r, ready := t.reading.Poll(); {
	case d.Files.ReadOnly: // a demo does not start another
	case ready && r.Err != nil:
		d.Kit.Toast(ui.Failure, r.Err.Error())
	case ready:
		t.studio.PlayDemo(r.Value)
	}
}

// frame draws a frame of the demo, unless it has ended or the user stops it.
func (t *demos) frame(in ui.Input, c canvas.Canvas) bool {
	going, err := t.playing.frame(in, c)
	if err != nil {
		t.studio.Desk.Kit.Toast(ui.Failure, err.Error())
	}
	if !going {
		t.stop()
	}
	return going
}

func (t *demos) stop() {
	if t.playing == nil {
		return
	}
	t.playing.close()
	t.playing = nil
	if t.resume {
		t.studio.Desk.Player().Play()
	}
}
