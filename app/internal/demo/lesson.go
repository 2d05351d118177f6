package demo

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
)

// A page is one step of a lesson, as indices of the script's commands.
type page struct {
	start int
	// handover is where the viewer's turn begins, or 0. What follows on the page stands in for the viewer in a clip.
	handover int
}

// Pages is the number of a lesson's steps. It is 0 for a plain demo.
func (s *Script) Pages() int { return len(s.pages) }

// span returns the commands of a page that are played before the viewer has it.
func (s *Script) span(n int) (from, to int) {
	switch p := s.pages[n]; {
	case p.handover > 0:
		return p.start, p.handover
	case n+1 < len(s.pages):
		return p.start, s.pages[n+1].start
	default:
		return p.start, len(s.steps)
	}
}

func readStep(s *Script, w *words) step {
	n, start := len(s.pages), len(s.steps)
	if n == 0 {
		start = 0 // whatever sets the scene belongs to the first
	}
	if n == MaxPages {
		w.fail("a lesson has at most %d steps", MaxPages)
	}
	s.pages = append(s.pages, page{start: start})
	return step{play: func(d *Director) error {
		d.page = n
		d.caption = ""
		d.control = nil
		d.leave()
		return nil
	}}
}

// A control is what a lesson's footer offers the viewer: a setting, or a panel of buttons.
type control struct {
	name string
	// slider, if it is bounded, takes the place of the setting's own range.
	slider param.Interval
}

func readTry(s *Script, w *words) step {
	c := &control{name: w.next()}
	if w.more() {
		least := w.number(w.next(), -maxNumber, maxNumber)
		c.slider = param.Interval{Min: least, Max: w.number(w.next(), math.Nextafter(least, maxNumber), maxNumber)}
	}
	if len(s.pages) == 0 {
		w.fail("it belongs to a lesson, so put a step before it")
	} else if last := &s.pages[len(s.pages)-1]; last.handover == 0 {
		last.handover = len(s.steps) + 1
	}
	return step{play: func(d *Director) error {
		d.catchUp()
		f, setting := d.desk.Stage.Field(c.name)
		p, err := d.desk.Panel(c.name)
		switch {
		case setting && (f.Label == "" || f.Type == param.Span):
			return fmt.Errorf("%s has no control that fits in a lesson's footer", f.Key)
		case !setting && (err != nil || p.Kind != view.ControlPanel):
			return fmt.Errorf("%.80q is neither a setting of this scenario nor a row of buttons such as hops", c.name)
		}
		d.control = c
		return nil
	}}
}

func readPanels(s *Script, w *words) step {
	var ids []string
	for all := w.take("all"); !all && (ids == nil || w.more()); {
		ids = append(ids, PanelIDs(w.next())...)
	}
	if s.Length == 0 && s.opens == 1 {
		s.openingPanels = ids
	}
	return step{play: func(d *Director) error {
		d.desk.Stage.Panels = ids
		d.leave()
		return d.desk.CheckPanels(ids)
	}}
}

// PanelIDs splits a list at its commas. The result is never nil.
func PanelIDs(list string) []string {
	return append([]string{}, strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return r == ',' || r == ' ' })...)
}

func readShow(_ *Script, w *words) step {
	panel, algorithm := strings.ToLower(w.next()), strings.ToLower(w.next())
	return step{play: func(d *Director) error {
		d.catchUp()
		for q := range sim.Questions {
			if slices.ContainsFunc(d.desk.Stage.Running(q), func(a catalog.Info) bool { return a.Name == algorithm }) {
				d.desk.Stage.Picks[panel] = algorithm
				return d.desk.CheckPanels([]string{panel})
			}
		}
		return fmt.Errorf("no algorithm called %.80q is running", algorithm)
	}}
}

func readSelect(_ *Script, w *words) step {
	avatar := -1
	if !w.take("none") {
		avatar = w.whole(w.next(), 0, math.MaxInt32)
	}
	return step{play: func(d *Director) error {
		if avatar >= 0 && !d.desk.Player().Status().Now.World.Present(avatar) {
			return fmt.Errorf("there is no avatar %d now", avatar)
		}
		d.desk.Stage.Avatar = avatar
		return nil
	}}
}

func readHop(_ *Script, w *words) step {
	all, hop := w.take("all"), 0
	if !all {
		hop = w.whole(w.next(), 0, math.MaxInt32)
	}
	return step{play: func(d *Director) error {
		d.catchUp()
		s := &d.desk.Stage
		if s.Now.Servers == nil {
			return errors.New("no balancer has run yet")
		}
		s.Hop, s.HopTick = hop, s.Now.Servers.Tick
		if all {
			s.HopTick = 0
		}
		return nil
	}}
}
