package desk

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/player"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

func (d bars) bottomBar(bar canvas.Rect) {
	const speedWidth = 58
	u, p := &d.Kit, d.Player()
	bar = bar.Inset(theme.Wide, 0)
	bar.Y += (theme.BarHeight-theme.ControlHeight)/2 - theme.Hairline
	bar.H = theme.ControlHeight
	next := func(width float64) canvas.Rect {
		r := bar.CutLeft(width)
		bar.CutLeft(theme.Gap)
		return r
	}
	if d.Stage.Presenting { // there is no top bar
		d.tabs(&bar)
		bar.CutLeft(theme.Wide)
		if barButton(u, "present/leave", &bar, ui.Button{Icon: ui.IconClose, Bare: true, Tip: "Leave presentation mode (F5)"}) {
			d.Stage.Presenting = false
		}
		if d.Hooks.BarButtons != nil {
			d.Hooks.BarButtons(&bar)
		}
	}
	play := ui.Button{Icon: ui.IconPlay, Primary: true, Tip: "Play (Space)"}
	if p.Playing() {
		play.Icon, play.Tip = ui.IconPause, "Pause (Space)"
	}
	if u.Button("play", next(theme.ControlHeight+theme.Radius), play) {
		p.Toggle()
	}
	if b := (ui.Button{Text: "Step", Tip: "Run one tick (.)"}); u.Button("step", next(b.Width()), b) {
		step(p, 1)
	}
	if b := (ui.Button{Text: "Restart", Tip: "Start again, with the settings as they are now (Home)"}); u.Button("restart", next(b.Width()), b) {
		d.startAgain()
	}
	speedMenu(u, p, next(speedWidth))
	status(&d.Stage, &bar)
	d.timeline(bar.Inset(theme.Pad, 0))
}

func step(p *player.Player, ticks int) {
	p.Pause()
	p.Seek(p.Status().Tick + ticks)
}

func (d *Desk) startAgain() { d.restart(d.Player().Record().Folded()) }

func changeSpeed(p *player.Player, by int) {
	i, _ := slices.BinarySearch(player.Speeds, p.Speed)
	p.Speed = player.Speeds[min(max(i+by, 0), len(player.Speeds)-1)]
}

func speedMenu(u *ui.Kit, p *player.Player, r canvas.Rect) {
	var options []ui.Option
	for _, speed := range player.Speeds {
		options = append(options, ui.Option{Text: human.Number(speed) + "×"})
	}
	button := ui.Button{Text: human.Number(p.Speed) + "×", Tip: "Simulated seconds in a real one (− and +)"}
	if i, picked := u.MenuButton("speed", r, button, options); picked {
		p.Speed = player.Speeds[i]
	}
}

// status cuts its room off the right of a bar.
func status(s *view.Stage, bar *canvas.Rect) {
	pace := human.Significant(s.TicksPerSecond, 2) + " ticks/s"
	switch {
	case s.Err != nil:
		pace = "stopped"
	case s.Rewound:
		pace = "rewound"
	case !s.Player.Playing():
		pace = "paused"
	}
	const roomForPace = 180
	seed := fmt.Sprint(" · seed ", s.Now.Scenario.Seed)
	if s.Presenting {
		seed = ""
	}
	r := bar.CutRight(roomForPace + canvas.Measure(seed, theme.Body))
	text := "tick " + human.Int(s.Now.Tick) + " · " + pace + seed
	s.UI.Label(r, text, theme.Body, canvas.Right, s.Theme.Muted)
	s.UI.Tip("status", r, fmt.Sprintf("%s s of simulated time\ndigest %s", human.Number(float64(s.Now.Tick)*s.Now.Scenario.TickSeconds), s.Now.Digest))
}

// timeline rewinds when dragged, and has a pointer above it at each change.
func (d bars) timeline(r canvas.Rect) {
	const knob, markSize = 7, 4
	s := &d.Stage
	span := float64(s.Span())
	x := func(tick int) float64 { return r.X + knob + (r.W-2*knob)*float64(tick)/span }
	at := float64(s.Tick)
	if d.Kit.Track("timeline", r, &at, ui.Slider{Max: span, Whole: true, Tip: "Drag to rewind. With Shift, mark a range to record."}).Changed {
		s.Player.PauseAt(min(int(at), max(s.Head, s.Last)))
	}
	if d.Hooks.Timeline != nil {
		d.Hooks.Timeline(r, x)
	}
	last := math.Inf(-1)
	for i, m := range s.Marks() {
		tip := r2.Vec{X: math.Round(x(m.Tick)), Y: r.Y + theme.Tight}
		if tip.X-last < markSize {
			continue
		}
		last = tip.X
		d.Kit.Canvas.Fill([][]r2.Vec{{tip, {X: tip.X - markSize, Y: tip.Y - 2*markSize}, {X: tip.X + markSize, Y: tip.Y - 2*markSize}}}, d.Kit.Theme.Event)
		box := canvas.Rect{X: tip.X - markSize, Y: tip.Y - 2*markSize, W: 2 * markSize, H: 2 * markSize}
		d.Kit.Tip(fmt.Sprint("timeline/mark/", i), box, fmt.Sprintf("tick %s: %s", human.Int(m.Tick), m.Text))
	}
}
