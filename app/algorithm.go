package app

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/balance"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
	"github.com/throngsim/throng/sched"
)

// Info describes an algorithm. Name its fields when you write one, as it may gain more.
type Info struct {
	// Name is what scenarios, flags and results call it: up to 32 lower-case letters, digits, - and _,
	// beginning with a letter.
	Name string
	// Title is what the window and figures call it; the name if left out.
	Title string
	// About describes it in one line.
	About string
	// Source is its paper, or who made it. It may be left out.
	Source string
}

const maxNameLength = 32

// WithScheduler adds a scheduler. build is called for each client of each run, from any goroutine.
//
// S is a struct whose tagged fields are the scheduler's parameters, or struct{} if it has none:
//
//	Power float64 `key:"power" help:"One sentence." range:"0..4" label:"Power"`
//
// That becomes the scenario key updates.NAME.power and, because it has a label, a control in the
// window. docs/extending.md lists the tags. [Main] reports any mistake in them or in info, and exits.
func WithScheduler[S any](info Info, defaults S, build func(S) (sched.Scheduler, error)) Option {
	return Option{func(c *scenario.Catalog) error { return add(c, sim.Updates, &c.Schedulers, info, defaults, build) }}
}

// WithBalancer adds a balancer, whose parameters go under servers.NAME. See [WithScheduler].
func WithBalancer[S any](info Info, defaults S, build func(S) (balance.Balancer, error)) Option {
	return Option{func(c *scenario.Catalog) error { return add(c, sim.Servers, &c.Balancers, info, defaults, build) }}
}

// WithAssigner adds an assigner, whose parameters go under voice.NAME. See [WithScheduler].
func WithAssigner[S any](info Info, defaults S, build func(S) (assign.Assigner, error)) Option {
	return Option{func(c *scenario.Catalog) error { return add(c, sim.Voice, &c.Assigners, info, defaults, build) }}
}

func add[A, S any](c *scenario.Catalog, q sim.Question, list *catalog.List[A], info Info, defaults S, build func(S) (A, error)) error {
	err := cmp.Or(info.check(), info.checkUnused(*c, q), param.CheckForeign(&defaults))
	if err == nil && build == nil {
		err = errors.New("its constructor is nil")
	}
	if err != nil {
		return fmt.Errorf("cannot add the %s %q: %w", q.Kind(), info.Name, err)
	}
	title := cmp.Or(info.Title, info.Name)
	*list = catalog.Add(*list, catalog.Info{
		Name: info.Name, Title: title, Short: title, About: info.About, Source: info.Source,
		Colour: freeColour(list.Infos()),
	}, defaults, func(settings S) (A, error) {
		algorithm, err := build(settings)
		if err == nil && !reflect.ValueOf(algorithm).IsValid() {
			err = errors.New("its constructor returned nil")
		}
		return algorithm, err
	})
	return nil
}

func (i Info) check() error {
	switch {
	case !param.ValidName(i.Name) || len(i.Name) > maxNameLength:
		return fmt.Errorf("a name has up to %d lower-case letters, digits, - and _, and begins with a letter", maxNameLength)
	case i.Name == "none" || i.Name == "auto":
		return errors.New("that word leaves a key out, so it cannot be a name")
	case strings.TrimSpace(i.About) == "":
		return errors.New("say what it does, in Info.About")
	case strings.ContainsFunc(i.Title+i.About+i.Source, unicode.IsControl):
		return errors.New("its title, description and source must each be one line")
	}
	return nil
}

func (i Info) checkUnused(c scenario.Catalog, q sim.Question) error {
	if slices.ContainsFunc(q.Algorithms(c), func(a catalog.Info) bool { return a.Name == i.Name }) {
		return fmt.Errorf("there is already a %s of that name", q.Kind())
	}
	key := q.String() + "." + i.Name
	if slices.ContainsFunc(scenario.Reference(c), func(f param.Field) bool { return strings.HasPrefix(f.Key+".", key+".") }) {
		return fmt.Errorf("its parameters would go under %s, which is already a scenario key", key)
	}
	return nil
}

// freeColour returns the place in the palette that the fewest algorithms have. Of those it takes the
// first after ours, since they stand out best beside them.
func freeColour(taken []catalog.Info) int {
	const afterOurs = 13
	var uses [theme.Algorithms]int
	for _, a := range taken {
		uses[a.Colour%theme.Algorithms]++
	}
	best := afterOurs
	for i := range uses {
		if colour := (afterOurs + i) % theme.Algorithms; uses[colour] < uses[best] {
			best = colour
		}
	}
	return best
}
