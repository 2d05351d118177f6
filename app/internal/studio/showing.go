package studio

import (
	"context"
	"fmt"
	"slices"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/demo"
	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/canvas/zoom"
	"github.com/throngsim/throng/render/theme"
)

// The room at the right of the footer for a demo's button, and for a lesson's.
const (
	stopWidth  = 96
	pagerWidth = 176
)

// A showing is a script that plays in the window. It belongs to the drawing goroutine.
//
// Each step of a lesson begins from the state in which the script leaves it, whatever the viewer did
// before, so that its words are true. A job replays the earlier steps unseen on a new playback.
type showing struct {
	studio  *Studio
	script  demo.Checked
	now     *playback
	page    int // the one on show, or on its way
	turning job.Latest[*playback]
	cancel  context.CancelFunc // stops the playback that turning is making

	kit      ui.Kit // of the buttons, which must work while the script has the desk's pointer
	zoom     zoom.Canvas
	clock    time.Duration // of the last frame
	elapsed  time.Duration // of the script
	playhead float64       // at the last frame
	waiting  bool          // the page has been played
}

func newShowing(s *Studio, script demo.Checked) *showing {
	h := &showing{studio: s, script: script, cancel: func() {}}
	h.begin(h.newPlayback(s.ctx, s.Desk.Stage.State))
	return h
}

func (h *showing) newPlayback(ctx context.Context, from view.State) *playback {
	p := newPlayback(ctx, h.studio.catalog, h.script, nil)
	p.Desk.Stage.ThemeName = from.ThemeName
	p.Desk.Stage.Presenting = from.Presenting
	p.buttons = stopWidth
	if h.script.Pages() > 0 {
		p.buttons = pagerWidth
	}
	return p
}

func (h *showing) begin(p *playback) {
	h.now = p
	h.elapsed = p.director.Now()
	h.waiting = false
	p.Desk.Synchronous = false
	if h.script.Pages() > 0 {
		p.director.PlayPage(h.page)
	}
}

func (h *showing) close() {
	h.turning.Cancel()
	h.cancel()
	h.now.close()
}

// turnTo takes the place of any turn under way.
func (h *showing) turnTo(page int, size r2.Vec) {
	h.page = page
	h.cancel()
	ctx, cancel := context.WithCancel(h.studio.ctx)
	h.cancel = cancel
	p := h.newPlayback(ctx, h.now.Desk.Stage.State)
	h.turning.Start(func(context.Context, func(*playback)) (*playback, error) {
		p.director.PlayBefore(page)
		unseen := recorder.New(size.X, size.Y)
		for now := time.Duration(0); ctx.Err() == nil && p.show(now, unseen, nil); now += time.Second / demo.MinFramesPerSecond {
			unseen.Reset()
		}
		p.director.Close()
		return p, p.director.Err()
	})
}

// frame reports whether the showing goes on, and if not, whether that is for a fault.
func (h *showing) frame(in ui.Input, c canvas.Canvas) (going bool, err error) {
	if r, ready := h.turning.Poll(); ready && r.Err != nil {
		return false, r.Err
	} else if ready {
		h.now.close()
		h.cancel = func() {} // its context now lives as long as the playback
		h.begin(r.Value)
	}
	h.elapsed += h.pace(min(in.Time-h.clock, desk.LongestGap))
	h.clock = in.Time
	lesson := h.script.Pages() > 0
	var viewer *ui.Input
	if lesson {
		viewer = h.share(&in)
	}
	h.waiting = !h.now.show(h.elapsed, c, viewer)
	if err := h.now.director.Err(); err != nil {
		return false, err
	}
	return h.buttons(in, c) && (lesson || !h.waiting), nil
}

var (
	nextKeys = []ui.Key{"right", "pagedown"}
	backKeys = []ui.Key{"left", "pageup"}
)

// share splits the keys: those that turn pages stay in in, unless a slider wants the arrows, and the desk gets the rest.
func (h *showing) share(in *ui.Input) *ui.Input {
	ours := func(key ui.Key) bool {
		if h.now.Desk.Kit.Focused() == "try" && (key == "left" || key == "right") || h.now.Desk.Kit.Typing() {
			return false
		}
		return key == "escape" || slices.Contains(nextKeys, key) || slices.Contains(backKeys, key)
	}
	viewer := *in
	viewer.Dropped = nil
	viewer.Keys = slices.DeleteFunc(slices.Clone(in.Keys), ours)
	in.Keys = slices.DeleteFunc(slices.Clone(in.Keys), func(key ui.Key) bool { return !ours(key) })
	return &viewer
}

// buttons draws Stop, or Back and Next, at the right of the footer, and reports whether the viewer stays.
func (h *showing) buttons(in ui.Input, c canvas.Canvas) bool {
	u := &h.kit
	h.zoom.Under, h.zoom.By = c, h.now.magnification
	in.Pointer = r2.Scale(1/h.zoom.By, in.Pointer)
	u.Begin(in, &h.zoom, h.now.Desk.Theme())
	defer u.End()
	r := canvas.Bounds(u.Canvas)
	r = r.CutBottom(h.now.footer)
	if h.script.Pages() == 0 {
		r = r.Inset(theme.Gap, (r.H-theme.ControlHeight)/2)
		return !u.Button("demo/stop", r.CutRight(stopWidth), ui.Button{Text: stopText}) && !u.Shortcut("escape")
	}
	r.CutBottom(theme.Gap)
	r = r.Inset(theme.Gap+theme.Pad, theme.Gap)
	r = r.CutRight(pagerWidth - theme.Pad)
	back, next := view.Halves(r.CutBottom(theme.ControlHeight))
	r.CutBottom(theme.Tight)
	left := u.Button("lesson/leave", r.CutRight(r.H), ui.Button{Icon: ui.IconClose, IconColour: u.Theme.Muted, Bare: true, Tip: "Leave the lesson (Escape)"})
	u.Label(r, fmt.Sprintf("Step %d of %d", h.page+1, h.script.Pages()), theme.Note, canvas.Left, u.Theme.Muted)
	if u.Button("lesson/back", back, ui.Button{Text: "Back", Disabled: h.page == 0, Tip: "Left arrow, or Page Up"}) || u.Shortcut(backKeys...) {
		h.turnTo(max(h.page-1, 0), c.Size())
	}
	onwards, last := ui.Button{Text: "Next", Primary: true, Tip: "Right arrow, or Page Down"}, h.page == h.script.Pages()-1
	if last {
		onwards.Text = "Done"
	}
	if u.Button("lesson/next", next, onwards) || u.Shortcut(nextKeys...) {
		if last {
			return false
		}
		h.turnTo(h.page+1, c.Size())
	}
	return !left && !u.Shortcut("escape")
}

const stopText = "Stop (Esc)"

// pace turns real time into the script's, which waits for a slow simulation so that the captions stay true.
func (h *showing) pace(elapsed time.Duration) time.Duration {
	const slowest = 8 // times, so that a jump of the playhead cannot stall it
	p := h.now.Desk.Player()
	if h.waiting {
		return elapsed
	}
	if p == nil || h.now.Desk.Busy() || p.Status().Task != "" {
		return 0
	}
	ticks := p.Playhead() - h.playhead
	h.playhead = p.Playhead()
	if p.Playing() && ticks >= 0 {
		return min(max(time.Duration(ticks*p.Record().TickSeconds/p.Speed*float64(time.Second)), elapsed/slowest), 2*elapsed)
	}
	return elapsed
}

// needsFrame lets the window rest while a paused lesson waits for the viewer.
func (h *showing) needsFrame(now time.Duration) bool {
	return !h.waiting || h.turning.Busy() || h.kit.NeedsFrame(now) || h.now.Desk.NeedsFrame(h.elapsed+now-h.clock)
}
