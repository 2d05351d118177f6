package demo

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/files"
	"github.com/throngsim/throng/app/internal/player"
	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// A command reads the words after its name.
type command struct {
	usage string
	read  func(*Script, *words) step
}

var commands = map[string]command{
	"open":         {"SCENARIO [KEY=VALUE ...]", readOpen},
	"set":          {"KEY=VALUE ...", readSet},
	"view":         {"NAME", readView},
	"overlay":      {"NAME on|off", readOverlay},
	"theme":        {"dark|light", readTheme},
	"present":      {"on|off", readPresent},
	"play":         {"[TIME]", readPlay},
	"pause":        {"[TIME]", readPause},
	"wait":         {"TIME", readWait},
	"speed":        {"NUMBER", readSpeed},
	"seek":         {"TICK", readSeek},
	"caption":      {"[TEXT]", readCaption},
	"panels":       {"ID ...|all", readPanels},
	"show":         {"PANEL ALGORITHM", readShow},
	"select":       {"AVATAR|none", readSelect},
	"hop":          {"NUMBER|all", readHop},
	"step":         {"", readStep},
	"try":          {"KEY [LEAST MOST]|hops", readTry},
	"camera":       {"fit|X,Y X,Y [TIME]", readCamera},
	"point":        {"TARGET|away [TIME]", readPoint},
	"click":        {"TARGET", readClicks(1)},
	"double-click": {"TARGET", readClicks(2)},
	"drag":         {"TARGET TARGET [TIME]", readDrag},
	"wheel":        {"NOTCHES", readWheel},
	"key":          {"KEY", readKey},
	"type":         {"TEXT", readType},
	"expect":       {"[no] text TEXT | [no] widget ID | VALUE <|<=|=|!=|>=|> [NUMBER *] VALUE", readExpect},
}

func readOpen(s *Script, w *words) step {
	name, changes, index := w.next(), w.changes(), s.opens
	s.opens++
	_, preset := assets.Scenarios.Find(name)
	if _, plan := assets.Plans.Find(name); !preset && !plan && !filepath.IsAbs(name) {
		name = filepath.Join(s.dir, name)
	}
	return step{
		check: func(c *checker) (err error) {
			c.now, err = scenario.OpenContext(c.ctx, c.catalog, name, changes...)
			c.opened = append(c.opened, c.now)
			return err
		},
		play: func(d *Director) error {
			before := d.desk.Player()
			d.desk.Show(files.Opened{Scenario: d.opened[index]})
			d.prepare()
			if d.desk.Player() == before {
				return errors.New("the scenario did not start")
			}
			return nil
		},
	}
}

func readSet(_ *Script, w *words) step {
	changes := w.changes()
	if len(changes) == 0 {
		w.fail("something is missing")
	}
	return step{
		check: func(c *checker) (err error) {
			if i := slices.IndexFunc(changes, scenario.Change.NeedsRestart); i >= 0 {
				return fmt.Errorf("%s cannot change during a run; give it to open", changes[i].Key)
			}
			c.now, err = c.now.With(changes...)
			return err
		},
		play: func(d *Director) error { return d.desk.Player().Change(changes...) },
	}
}

// showing is a step that only changes how things are shown, and so can be tried on a desk with nothing open.
func showing(set func(*desk.Desk) error) step {
	return step{check: func(c *checker) error { return set(c.desk) }, play: func(d *Director) error { return set(d.desk) }}
}

func readView(_ *Script, w *words) step {
	name := w.next()
	return showing(func(d *desk.Desk) error { return d.ShowView(name) })
}

func readOverlay(_ *Script, w *words) step {
	name, on := w.next(), w.oneOf("on", "off") == "on"
	return showing(func(d *desk.Desk) error { return d.SetOverlay(name, on) })
}

func readTheme(_ *Script, w *words) step {
	name := w.oneOf("dark", "light")
	return showing(func(d *desk.Desk) error { d.Stage.ThemeName = name; return nil })
}

func readPresent(_ *Script, w *words) step {
	on := w.oneOf("on", "off") == "on"
	return showing(func(d *desk.Desk) error { d.Stage.Presenting = on; return nil })
}

// playing is a step that works the player, and then lets time pass.
func playing(length time.Duration, act func(*player.Player)) step {
	return step{length: length, play: func(d *Director) error { act(d.desk.Player()); return nil }}
}

func readPlay(_ *Script, w *words) step  { return playing(w.durationOr(0), (*player.Player).Play) }
func readPause(_ *Script, w *words) step { return playing(w.durationOr(0), (*player.Player).Pause) }
func readWait(_ *Script, w *words) step  { return playing(w.duration(), func(*player.Player) {}) }

func readSpeed(_ *Script, w *words) step {
	speed := w.number(w.next(), slices.Min(player.Speeds), slices.Max(player.Speeds))
	return playing(0, func(p *player.Player) { p.Speed = speed })
}

func readSeek(_ *Script, w *words) step {
	tick := w.whole(w.next(), 1, MaxTick)
	return playing(0, func(p *player.Player) { p.Seek(tick) })
}

func readCaption(s *Script, w *words) step {
	text := w.text()
	if n := utf8.RuneCountInString(text); n > MaxCaption {
		w.fail("it has %d characters, and the limit is %d", n, MaxCaption)
	}
	s.captioned = true
	return step{play: func(d *Director) error { d.caption = text; return nil }}
}
