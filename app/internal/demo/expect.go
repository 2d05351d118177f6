package demo

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/throngsim/throng/app/internal/player"
	"github.com/throngsim/throng/internal/sim"
)

func readExpect(_ *Script, w *words) step {
	var verify func(*Director) error
	switch wanted := !w.take("no"); {
	case w.take("text"):
		verify = expectText(w, wanted)
	case w.take("widget"):
		verify = expectWidget(w, wanted)
	case wanted:
		verify = expectComparison(w)
	default:
		w.fail("only text or widget can follow no")
	}
	return step{watches: true, play: func(d *Director) error {
		d.catchUp()
		if d.Screen == nil {
			return nil
		}
		return verify(d)
	}}
}

func expectText(w *words, wanted bool) func(*Director) error {
	text := w.text()
	if text == "" {
		w.fail("something is missing")
	}
	return func(d *Director) error {
		_, shown := d.Screen.Find(text)
		return expectShown(text, shown, wanted)
	}
}

func expectWidget(w *words, wanted bool) func(*Director) error {
	id := w.next()
	return func(d *Director) error {
		_, shown := d.desk.Kit.Where(id)
		if !shown && wanted { // it may be folded away in the sidebar
			_, shown = d.desk.Stage.Field(id)
			shown = shown && !d.desk.Stage.Presenting && strings.HasPrefix(id, d.desk.Stage.View+".")
		}
		return expectShown(id, shown, wanted)
	}
}

func expectShown(what string, shown, wanted bool) error {
	switch {
	case shown == wanted:
		return nil
	case wanted:
		return fmt.Errorf("expected %.200q, but the window does not show it", what)
	}
	return fmt.Errorf("expected no %.200q, but the window shows it", what)
}

func expectComparison(w *words) func(*Director) error {
	left, sign, right, factor := w.next(), w.oneOf("<", "<=", "=", "!=", ">=", ">"), w.next(), 1.0
	if w.take("*") {
		factor, right = w.number(right, -maxNumber, maxNumber), w.next()
	}
	return func(d *Director) error {
		a, err := valueOf(d.desk.Player(), left)
		if err != nil {
			return err
		}
		b, err := valueOf(d.desk.Player(), right)
		if err != nil {
			return err
		}
		b *= factor
		if holds := map[string]bool{"<": a < b, "<=": a <= b, "=": a == b, "!=": a != b, ">=": a >= b, ">": a > b}; !holds[sign] {
			return fmt.Errorf("expected %s %s %.6g, but it is %.6g at tick %d", left, sign, b, a, d.desk.Player().Status().Tick)
		}
		return nil
	}
}

// valueOf reads a number, or the name of one.
func valueOf(p *player.Player, word string) (float64, error) {
	if v, err := strconv.ParseFloat(word, 64); err == nil && !math.IsNaN(v) {
		return v, nil
	}
	var names []string
	for name, v := range values(p) {
		if strings.EqualFold(name, word) && !math.IsNaN(v) {
			return v, nil
		}
		names = append(names, name)
	}
	return 0, fmt.Errorf("%.80q has no value now; the nearest name is %s", word, nearest(word, names))
}

// values lists all that can be compared: the tick, its figures, those of the run so far, and the settings.
func values(p *player.Player) func(yield func(string, float64) bool) {
	return func(yield func(string, float64) bool) {
		now := p.Status().Now
		going := yield("tick", float64(now.Tick)) && yield("avatars", float64(now.World.Count)) &&
			yield("regions", float64(len(now.World.Mesh.Regions()))) &&
			figures("", now.Latest, yield) && figures("run.", now.Summary, yield)
		for _, f := range p.Settings().Fields() {
			if v, err := f.Value().Number(); going && err == nil {
				going = yield(f.Key, v)
			}
		}
	}
}

func figures(prefix string, reports sim.Reports, yield func(string, float64) bool) bool {
	for q, report := range reports {
		if report == nil {
			continue
		}
		for algorithm, f := range report.All {
			if !yield(strings.Replace(prefix+sim.Question(q).String()+"."+algorithm+"."+f.Key, "..", ".", 1), f.Value) {
				return false
			}
		}
	}
	return true
}
