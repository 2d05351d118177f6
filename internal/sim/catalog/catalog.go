// Package catalog lists algorithms. Ours and a user's enter the same way, through [Add], and
// commands, sidebars and legends learn of them only from here.
package catalog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/param"
)

// Info describes an algorithm.
type Info struct {
	Name   string // in scenarios and output: "prr"
	Title  string // in the sidebar: "Priority round-robin"
	Short  string // on graphs: "PRR"
	About  string // one line
	Source string // the paper, or who made it
	Tag    string // a word or two beside the title: "O(N)", "coarse"
	Colour int    // its place in the theme's palette, the same everywhere
}

// An Entry is an algorithm of the kind A, such as sched.Scheduler.
type Entry[A any] struct {
	Info
	defaults any // points to its settings struct
	build    func(settings any) (A, error)
}

// A List is the algorithms of one kind.
type List[A any] []Entry[A]

// Add returns the list with one more algorithm.
func Add[A, S any](l List[A], info Info, defaults S, build func(S) (A, error)) List[A] {
	return append(slices.Clip(l), Entry[A]{info, &defaults, func(settings any) (A, error) {
		return build(*param.Clone(settings.(*S)))
	}})
}

// AddPlain is [Add] for an algorithm with no settings.
func AddPlain[A any](l List[A], info Info, build func() A) List[A] {
	return Add(l, info, struct{}{}, func(struct{}) (A, error) { return build(), nil })
}

// Infos describes every algorithm.
func (l List[A]) Infos() []Info {
	infos := make([]Info, len(l))
	for i, e := range l {
		infos[i] = e.Info
	}
	return infos
}

// Find returns the algorithm of that name, in any letter case.
func (l List[A]) Find(name string) (Entry[A], error) {
	var names []string
	for _, e := range l {
		if strings.EqualFold(e.Name, name) {
			return e, nil
		}
		names = append(names, e.Name)
	}
	return Entry[A]{}, fmt.Errorf("unknown algorithm %q; the nearest is %s, and the choices are %s",
		name, param.Nearest(name, names), strings.Join(names, ", "))
}

// A Choice is the part of a scenario's section that picks algorithms and holds their own settings,
// such as updates.prr.levels.
type Choice struct {
	Algorithms []string `key:"algorithms" help:"The rivals to run, by the names that 'throng list' gives."`
	Tuning     param.Named
}

// Choose returns a choice of the named algorithms, with every algorithm's settings at their defaults.
func (l List[A]) Choose(names ...string) Choice {
	c := Choice{Algorithms: names}
	for _, e := range l {
		c.Tuning = append(c.Tuning, param.Group{Name: e.Name, Settings: param.Clone(e.defaults)})
	}
	return c
}

func (e Entry[A]) settingsIn(c Choice) any {
	for _, g := range c.Tuning {
		if g.Name == e.Name {
			return g.Settings
		}
	}
	return e.defaults
}

// Build makes a new instance with the settings that the choice holds for it.
func (e Entry[A]) Build(c Choice) (algorithm A, err error) {
	if failure := Try(e.Name, func() { algorithm, err = e.build(e.settingsIn(c)) }); failure != nil {
		return algorithm, failure
	}
	return algorithm, param.Under(e.Name, err)
}

// Check reports the first mistake in a choice, without running anything.
func (l List[A]) Check(c Choice) error {
	seen := make([]string, 0, len(c.Algorithms))
	for _, name := range c.Algorithms {
		e, err := l.Find(name)
		if err != nil {
			return param.Under("algorithms", err)
		}
		if slices.Contains(seen, e.Name) {
			return param.Errorf("algorithms", "%s is listed twice", e.Name)
		}
		if _, err := e.Build(c); err != nil {
			return err
		}
		seen = append(seen, e.Name)
	}
	return nil
}

// Chosen describes the algorithms of a choice that has been checked, in its order.
func (l List[A]) Chosen(c Choice) (infos []Info) {
	for _, name := range c.Algorithms {
		if e, err := l.Find(name); err == nil {
			infos = append(infos, e.Info)
		}
	}
	return infos
}
