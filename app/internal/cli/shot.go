package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/studio"
	"github.com/throngsim/throng/internal/canvas/export"
	"github.com/throngsim/throng/internal/sim"
)

// look is the flags that say how the window is shown.
type look struct {
	View  string  `placeholder:"V" help:"The view to show: updates, servers, voice or plan."`
	Theme *string `enum:"dark,light" placeholder:"T" help:"The colours: dark or light."`
}

func (l look) apply(d *desk.Desk) error {
	if l.Theme != nil {
		d.Stage.ThemeName = *l.Theme
	}
	if l.View == "" {
		return nil
	}
	return blameInput(d.ShowView(l.View))
}

// A size is written WxH.
type size struct{ width, height int }

func (s *size) UnmarshalText(text []byte) error {
	w, h, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(string(text)), "×", "x"), "x")
	s.width, _ = strconv.Atoi(strings.TrimSpace(w))
	s.height, _ = strconv.Atoi(strings.TrimSpace(h))
	if s.width < 1 || s.height < 1 {
		return fmt.Errorf("%q is not a size such as 1440x900", text)
	}
	return nil
}

type shotCommand struct {
	scenarioArgs
	look
	Tick      *int     `placeholder:"N" help:"The tick to show; if left out, a screenshot's own or the scenario's last."`
	Size      size     `default:"1440x900" placeholder:"WxH" help:"The picture's size in pixels."`
	Panel     string   `placeholder:"ID" help:"Draw only this panel, such as server, error or client-1, as a figure: light unless --theme says otherwise."`
	Mechanism bool     `help:"Show the view's How it works panels."`
	Overlay   []string `placeholder:"NAME" help:"Switch on overlays, by their names in the sidebar."`
	Avatar    *int     `placeholder:"N" help:"Inspect this avatar."`
	Output    string   `short:"o" required:"" placeholder:"FILE" help:"The file to write: .png, .svg or .pdf."`
	forceFlag
}

func (*shotCommand) Help() string {
	return `Examples:

    throng shot --tick 300 -o window.png
    throng shot prr-4 --panel error --size 800x500 -o figure.pdf`
}

func (c *shotCommand) Run(e *env) error {
	page := studio.Page(c.Size.width, c.Size.height, c.Panel != "")
	if err := export.Check(c.Output, page); err != nil {
		return blameInput(err)
	}
	tick := 0
	if c.Tick != nil {
		if tick = *c.Tick; tick < 1 || tick > 1e9 {
			return blameInput(fmt.Errorf("--tick %d: ticks are numbered from 1 to 1000000000", tick))
		}
	}
	d := desk.New(e.ctx, e.catalog)
	defer d.Close()
	if err := c.apply(d); err != nil {
		return err
	}
	s, err := c.open(e)
	if err != nil {
		return err
	}
	if err := e.checkResults(c.guard(s), c.Output); err != nil {
		return err
	}
	if err := sim.CheckEvents(e.ctx, s); err != nil {
		return blameInput(err)
	}
	if err := d.Start(s); err != nil {
		return blameInput(err)
	}
	if err := c.aim(d); err != nil {
		return err
	}
	if err := d.Still(tick); err != nil {
		return err
	}
	for _, m := range d.Player().Messages() {
		if m.Failed {
			return errors.New(m.Text)
		}
		e.warn(m.Text)
	}
	if now := d.Player().Status().Now; c.Avatar != nil && *c.Avatar >= 0 && !now.World.Present(*c.Avatar) {
		e.warn(fmt.Sprintf("--avatar %d: there is no such avatar at this tick", *c.Avatar))
	}
	draw, err := studio.Picture(d, c.Panel, *cmp.Or(c.Theme, new(studio.FigureTheme)))
	if err != nil {
		return blameInput(err)
	}
	if page.Payload, err = studio.Payload(d)(filepath.Dir(c.Output)); err != nil {
		return err
	}
	return export.Write(c.Output, page, draw)
}

// aim sets the look, and checks the panel's name before the run takes its time.
func (c *shotCommand) aim(d *desk.Desk) error {
	if err := c.apply(d); err != nil {
		return err
	}
	d.AlwaysQueues = c.Panel != ""
	if c.Mechanism {
		d.Stage.ShowMechanism(true)
	}
	if c.Avatar != nil {
		d.Stage.Avatar = max(*c.Avatar, -1)
	}
	for _, name := range c.Overlay {
		if err := d.SetOverlay(name, true); err != nil {
			return blameInput(err)
		}
	}
	_, err := studio.Picture(d, c.Panel, *cmp.Or(c.Theme, new(studio.FigureTheme)))
	return blameInput(err)
}
