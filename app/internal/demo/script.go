// Package demo reads demo scripts, and plays them on a desk as a user would, with a pointer that
// can be seen and a caption. Start at [Open] and [NewDirector].
package demo

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/textfile"
)

// The limits of a script.
const (
	MaxBytes  = 1 << 20
	MaxSteps  = 10_000
	MaxLength = time.Hour
	// MaxOpens bounds its scenarios, which are all held from the start.
	MaxOpens = 100
	// MaxTick is the furthest that it may seek.
	MaxTick = 1_000_000
	// MaxPages bounds a lesson's steps, each of which has a dot in the footer.
	MaxPages = 40
	// MaxCaption is in characters. Two lines hold that many.
	MaxCaption = 160
	// MinFramesPerSecond is the slowest rate at which two presses still make a double click.
	MinFramesPerSecond = 5
)

// A Script is a demo that has been read. Playing does not change it.
type Script struct {
	// Name is the built-in demo's, or the file's path.
	Name string
	// Length is how long it plays.
	Length time.Duration

	title     string // the comment on its first line
	steps     []step
	pages     []page
	dir       string
	opens     int
	captioned bool
	// openingPanels are chosen before any time passes, and so stand while the first scenario opens.
	openingPanels []string
}

// A step is one line of a script.
type step struct {
	line    int
	length  time.Duration
	watches bool // it changes nothing
	// check, if set, finds the faults that need the catalogue, a file or a desk, but no run.
	check func(*checker) error
	play  func(*Director) error
}

// An Error is a fault in a script.
type Error struct {
	Script string
	Line   int
	Err    error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.Script, e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Open reads a built-in demo or a script's file.
func Open(name string) (*Script, error) {
	if builtin, ok := assets.Demos.Find(name); ok {
		return Parse(builtin.Name, "", builtin.Text)
	}
	if _, err := os.Stat(name); err != nil && filepath.Ext(name) == "" {
		return nil, fmt.Errorf("%s is neither a file nor a demo; the demos are %s", name, strings.Join(assets.Demos.Names(), ", "))
	}
	if strings.EqualFold(filepath.Ext(name), ".toml") {
		return nil, fmt.Errorf("%[1]s is a scenario, not a demo script; name a file with the two lines 'open %[1]s' and 'play 10s'", name)
	}
	text, err := textfile.Read(name, MaxBytes)
	if err != nil {
		return nil, err
	}
	return Parse(name, filepath.Dir(name), text)
}

// Parse reads a script's text. Errors begin with name, and relative paths start from dir.
func Parse(name, dir, text string) (*Script, error) {
	s := &Script{Name: name, dir: dir}
	if first, _, _ := strings.Cut(text, "\n"); strings.HasPrefix(first, "#") {
		s.title = strings.Trim(first, "# \r")
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if err := s.add(number, line); err != nil {
			return nil, &Error{name, number, err}
		}
	}
	if s.Length == 0 {
		return nil, &Error{name, max(number, 1), errors.New("the script takes no time; add a line such as: play 5s")}
	}
	return s, nil
}

func (s *Script) add(number int, line string) error {
	w := &words{rest: line}
	verb := strings.ToLower(w.next())
	c, known := commands[verb]
	if !known {
		verbs := slices.Sorted(maps.Keys(commands))
		return fmt.Errorf("%.40q is not a command; the nearest is %s", verb, param.Nearest(verb[:min(len(verb), 40)], verbs))
	}
	if s.opens == 0 && verb != "open" && verb != "step" {
		_ = s.add(number, "open default") // this cannot fail
	}
	next := c.read(s, w)
	if w.more() {
		w.fail("%.40q is more than it takes", w.rest)
	}
	if w.err != nil {
		return fmt.Errorf("%s: %w; write: %s %s", verb, w.err, verb, c.usage)
	}
	next.line = number
	s.steps, s.Length = append(s.steps, next), s.Length+next.length
	if len(s.steps) > MaxSteps || s.Length > MaxLength || s.opens > MaxOpens {
		return fmt.Errorf("a script has at most %d commands, opens at most %d scenarios and lasts at most %.0f minutes",
			MaxSteps, MaxOpens, MaxLength.Minutes())
	}
	return nil
}
