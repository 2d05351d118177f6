package paper

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// A Choice is something that a paper leaves open.
type Choice struct {
	ID string `toml:"id"`
	// Where is the section that leaves it open.
	Where string `toml:"where"`
	Text  string `toml:"text"`
	// Presets, if set, are the only ones that its options change.
	Presets []string `toml:"presets"`
	// Options begins with the one that the presets take.
	Options []Option `toml:"options"`
}

// An Option is one way to settle a choice.
type Option struct {
	Name string `toml:"name"`
	Text string `toml:"text"`
	// Set holds the changes to the presets, as KEY=VALUE. An option about what to measure has none,
	// and its experiment asks for it by name.
	Set []string `toml:"set"`
}

func (c *Choice) optionNames() (names []string) {
	for _, o := range c.Options {
		names = append(names, o.Name)
	}
	return names
}

// A reading settles every choice of one paper. Nothing changes it once a run has begun.
type reading struct {
	choices []Choice
	picked  []int // by choice, the index of its option
	// changes are the user's own, and come after those of the options.
	changes []scenario.Change
}

// presetsReading takes the first option of every choice.
func presetsReading(choices []Choice) reading {
	return reading{choices: choices, picked: make([]int, len(choices))}
}

func (r reading) choiceIndex(id string) int {
	return slices.IndexFunc(r.choices, func(c Choice) bool { return c.ID == id })
}

// option names the option picked for a choice, which must exist.
func (r reading) option(id string) string {
	i := r.choiceIndex(id)
	return r.choices[i].Options[r.picked[i]].Name
}

func (r reading) changesTo(preset string) (changes []scenario.Change) {
	for i, c := range r.choices {
		if c.Presets != nil && !slices.Contains(c.Presets, preset) {
			continue
		}
		for _, pair := range c.Options[r.picked[i]].Set {
			key, value, _ := strings.Cut(pair, "=")
			changes = append(changes, scenario.Change{Key: key, Value: param.Text(value)})
		}
	}
	return append(changes, r.changes...)
}

// readingPrefix begins the key of a change that picks an option.
const readingPrefix = "reading."

// fixedKeys are those that the experiments set for themselves, or cannot do with changed.
var fixedKeys = []string{
	"seed", "event", "updates", "servers", "voice", "updates.algorithms", "servers.algorithms", "voice.algorithms",
	"servers.lost", "voice.upload_cut", "voice.upload_budget", "voice.period_seconds",
}

// readingsFor gives each paper those of the user's changes that concern it.
func readingsFor(papers []*Paper, changes []scenario.Change) ([]reading, error) {
	var readings []reading
	for _, p := range papers {
		readings = append(readings, presetsReading(p.Choices))
	}
	for _, c := range changes {
		var err error
		if id, picks := strings.CutPrefix(c.Key, readingPrefix); picks {
			err = pick(readings, id, c.Value.Plain())
		} else {
			err = passOn(readings, papers, c)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Key, err)
		}
	}
	return readings, nil
}

func pick(readings []reading, id, option string) error {
	var known []string
	for _, r := range readings {
		for i, c := range r.choices {
			known = append(known, c.ID)
			if !strings.EqualFold(c.ID, id) {
				continue
			}
			r.picked[i] = slices.IndexFunc(c.Options, func(o Option) bool { return strings.EqualFold(o.Name, option) })
			if r.picked[i] < 0 {
				return fmt.Errorf("there is no option %q; choose from %s", option, strings.Join(c.optionNames(), ", "))
			}
			return nil
		}
	}
	return fmt.Errorf("there is no such choice; choose from %s", strings.Join(known, ", "))
}

// passOn gives a change in a question's section to the paper on that question, and any other to all.
func passOn(readings []reading, papers []*Paper, c scenario.Change) error {
	if slices.Contains(fixedKeys, c.Key) {
		return errors.New("the experiments do not allow this key to be changed")
	}
	section, _, _ := strings.Cut(c.Key, ".")
	ofAQuestion, taken := false, false
	for q := range sim.Questions {
		ofAQuestion = ofAQuestion || section == q.String()
	}
	for i, p := range papers {
		if !ofAQuestion || strings.EqualFold(section, p.Heading) {
			readings[i].changes, taken = append(readings[i].changes, c), true
		}
	}
	if !taken {
		return fmt.Errorf("none of the papers being rerun has a [%s] section", section)
	}
	return nil
}
