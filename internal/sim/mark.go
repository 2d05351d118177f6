package sim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// A Mark notes on graphs and the timeline that something was changed.
type Mark struct {
	// Tick is the first that the change affected.
	Tick int
	Key  string
	Text string

	last int    // the tick of the latest change that this mark stands for
	from string // the value before the first
}

// Concerns reports whether the change can affect a question.
func (m Mark) Concerns(q Question) bool {
	part := partOf(scenario.Change{Key: m.Key})
	return part < firstQuestionPart || part == firstQuestionPart+int(q)
}

// Marks returns the changes made so far. The slice never changes.
func (r *Run) Marks() []Mark { return slices.Clip(r.marks) }

// mark notes an event. The many changes of one drag make one mark.
func (r *Run) mark(e scenario.Event, before *scenario.Scenario) {
	const dragTicks = 10
	if len(e.Changes) == 0 {
		return
	}
	key := strings.ToLower(e.Changes[0].Key)
	_, from := describe(before, key)
	m := Mark{Tick: e.Tick, Key: key, from: from}
	if n := len(r.marks); n > 0 && e.Label == "" && r.marks[n-1].Key == key && e.Tick-r.marks[n-1].last <= dragTicks {
		m, r.marks = r.marks[n-1], slices.Clip(r.marks[:n-1]) // snapshots share the old mark
	}
	name, to := describe(r.now, key)
	switch m.last = e.Tick; {
	case e.Label != "":
		m.Text = e.Label
	case e.Changes[0].Section() == "plan":
		m.Text = "plan edited"
	case strings.HasPrefix(to, ":"):
		m.Text = name + to
	case to == "" || m.from == "":
		m.Text = strings.TrimSpace(name + " " + cmp.Or(to, "changed"))
	default:
		m.Text = name + " from " + m.from + " to " + to
	}
	r.marks = append(r.marks, m)
}

// describe returns a key's name in words, and its value if that is short. A list's comes after a colon.
func describe(s *scenario.Scenario, key string) (name, value string) {
	const shortList = 10 // characters
	name = strings.ReplaceAll(key[strings.LastIndex(key, ".")+1:], "_", " ")
	for _, f := range s.Fields() {
		if f.Key != key {
			continue
		}
		name = cmp.Or(strings.ToLower(f.Label), name)
		n, err := f.Value().Number()
		switch {
		case f.Type == param.Switch:
			value = map[string]string{"true": "on", "false": "off"}[f.Value().Plain()]
		case f.Type == param.Word && !f.Path:
			value = f.Value().Plain()
		case f.Type == param.Many && len(f.Value().Plain()) <= shortList:
			value = ": " + cmp.Or(f.Value().Plain(), "none")
		case err == nil && f.Unit == "share":
			value = human.Percent(n)
		case err == nil:
			value = human.Number(n)
		}
	}
	return name, value
}
