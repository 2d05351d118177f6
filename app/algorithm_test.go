package app

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/app/internal/cli"
	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/ui/uitest"
	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/balance"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/sched"
)

const threeQuestions = `ticks = 8
[[crowd]]
count = 40
[updates]
algorithms = ["rr", "fragile"]
per_tick = 5
clients = 3
[servers]
algorithms = ["static", "fragile"]
count = 2
period_seconds = 1
[voice]
algorithms = ["central", "fragile"]
upload_cut = 0
range = 200
period_seconds = 1
`

// A fuse panics in the place that its settings name.
type fuse struct {
	Blows string `key:"blows" label:"Blows" choices:"never|validating|building|running|extra" help:"Where it panics." json:"blows"`
	calls int
}

func (f *fuse) at(place string) {
	if f.Blows == place {
		panic("the fuse blew")
	}
}

func (f *fuse) Validate() error { f.at("validating"); return nil }

func (f *fuse) step() {
	if f.calls++; f.calls == 3 {
		f.at("running")
	}
}

// fragile is an algorithm of every kind.
type fragile struct {
	fuse
	sched.Scheduler
	balancer balance.Balancer
}

func newFragile[A any](f fuse) (A, error) {
	f.at("building")
	return any(&fragile{f, sched.NewRR(), balance.NewStatic()}).(A), nil
}

func (f *fragile) Schedule(t *sched.Turn) { f.step(); f.Scheduler.Schedule(t) }
func (f *fragile) Explain(int) string     { f.at("extra"); return "fine" }
func (f *fragile) Levels() []sched.Level  { f.at("extra"); return nil }
func (f *fragile) IgnoresBudget() bool    { f.at("extra"); return false }

func (f *fragile) Balance(in *balance.Input) ([]balance.Migration, error) {
	f.step()
	return f.balancer.Balance(in)
}

func (f *fragile) Assign(ctx context.Context, p *assign.Problem) (assign.Result, error) {
	f.step()
	return assign.NewCentral().Assign(ctx, p)
}

func withFragile(t *testing.T) (c scenario.Catalog, path string) {
	t.Helper()
	info, defaults := Info{Name: "fragile", Title: "Fragile", About: "Breaks on request"}, fuse{Blows: "never"}
	c, err := catalogWith([]Option{
		WithScheduler(info, defaults, newFragile[sched.Scheduler]), {},
		WithBalancer(info, defaults, newFragile[balance.Balancer]),
		WithAssigner(info, defaults, newFragile[assign.Assigner]),
	})
	if err != nil {
		t.Fatal(err)
	}
	return c, file(t, "three.toml", threeQuestions)
}

func file(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAddedAlgorithmsAppearInTheCommands(t *testing.T) {
	c, path := withFragile(t)
	for q := range sim.Questions {
		key, dir := q.String()+".fragile.blows", t.TempDir()
		for _, try := range []struct {
			args           []string
			status         int
			stdout, stderr string
		}{
			{[]string{"list"}, cli.Done, "Breaks on request (keys under " + q.String() + ".fragile: blows)", ""},
			{[]string{"run", path, "--json"}, cli.Done, `"fragile": {`, ""},
			{[]string{"run", path, "--set", key + "=running"}, cli.Failed, "fragile", "fragile panicked at algorithm_test.go"},
			{[]string{"run", path, "--set", key + "=building"}, cli.BadInput, "", "fragile panicked at algorithm_test.go"},
			{[]string{"run", path, "--set", key + "=validating"}, cli.BadInput, "", "fragile: the Validate method"},
			{[]string{"sweep", path, "--vary", key + "=never,running", "--seeds", "1", "-o", dir}, cli.Failed, "", "blows=running: seed 1: the algorithm fragile panicked"},
		} {
			var stdout, stderr strings.Builder
			status := cli.Main(t.Context(), c, try.args, &stdout, &stderr)
			if status != try.status || !strings.Contains(stdout.String(), try.stdout) || !strings.Contains(stderr.String(), try.stderr) {
				t.Errorf("%q gave status %d\n%s%s", try.args, status, &stdout, &stderr)
			}
		}
	}
}

func TestAPanicDoesNotTakeTheWindowDown(t *testing.T) {
	c, path := withFragile(t)
	for q := range sim.Questions {
		for _, place := range []string{"validating", "building", "running", "extra"} {
			if q == sim.Servers && place == "extra" {
				continue // a balancer's optional method is called as it runs
			}
			t.Run(q.String()+"/"+place, func(t *testing.T) {
				s, err := scenario.Open(c, path)
				if err != nil {
					t.Fatal(err)
				}
				d, page := desk.New(t.Context(), c), recorder.New(1440, 900)
				defer d.Close()
				d.Synchronous = true
				if err := cmp.Or(d.Start(s), d.ShowView(q.String()), d.Still(1)); err != nil {
					t.Fatal(err)
				}
				user := uitest.User{T: t, Kit: &d.Kit, Frame: func(in ui.Input) { page.Reset(); d.Frame(in, page) }}
				d.Stage.Avatar = 3
				user.Send()
				user.Click(q.String() + ".fragile.blows")
				user.Click(q.String() + ".fragile.blows/" + place)
				if err := d.Still(8); err != nil {
					t.Fatal(err)
				}
				user.Send()
				told := slices.ContainsFunc(d.Kit.Toasts(), func(text string) bool {
					return strings.Contains(text, "fragile") && strings.Contains(text, "the fuse blew")
				}) || slices.ContainsFunc(page.Texts, func(t recorder.Text) bool { return strings.Contains(t.Text, "Explain method panicked") })
				if now := d.Player().Status().Now; !told || now.Tick != 8 || len(now.Latest[q].Rows) == 0 {
					t.Errorf("at tick %d, the toasts are %q", now.Tick, d.Kit.Toasts())
				}
			})
		}
	}
}

func named[S any](name string, defaults S) Option {
	return WithScheduler(Info{Name: name, About: "A test"}, defaults, func(S) (sched.Scheduler, error) { return sched.NewRR(), nil })
}

func TestMistakesInAnAlgorithmsEntryAreRefused(t *testing.T) {
	type none = struct{}
	for want, o := range map[string]Option{
		`"Mine": a name has`:         named("Mine", none{}),
		`"a.b": a name has`:          named("a.b", none{}),
		`"": a name has`:             named("", none{}),
		"cannot be a name":           named("none", none{}),
		"already a scheduler":        named("prr", none{}),
		"updates.culling, which is":  named("culling", none{}),
		"updates.link, which is":     named("link", none{}),
		"updates.algorithms, which ": named("algorithms", none{}),
		"say what it does":           WithBalancer[none](Info{Name: "a"}, none{}, nil),
		"one line":                   WithBalancer[none](Info{Name: "a", About: "a\nb"}, none{}, nil),
		"constructor is nil":         WithAssigner[none](Info{Name: "a", About: "a"}, none{}, nil),
		"must be a struct":           named("a", &none{}),
		"not interface":              named[any]("a", nil),
		"field A: it needs a help": named("a", struct {
			A int `key:"a"`
		}{}),
		"nearest is range": named("a", struct {
			A int `key:"a" help:"." rnage:"0..1"`
		}{}),
		"needs a key": named("a", struct {
			A int `help:"."`
		}{}),
		"must be exported": named("a", struct {
			a int `key:"a" help:"."`
		}{}),
		"used twice": named("a", struct {
			A, B int `key:"a" help:"."`
		}{}),
		"lo..hi": named("a", struct {
			A int `key:"a" help:"." range:"0-1"`
		}{}),
		"cannot have the type": named("a", struct {
			A map[int]int `key:"a" help:"."`
		}{}),
		"above 0": named("a", struct {
			A int `key:"a" help:"." label:"A" slider:"0..9 log"`
		}{}),
		"the default of a": named("a", struct {
			A int `key:"a" help:"." range:"0..1"`
		}{2}),
	} {
		if _, err := catalogWith([]Option{o}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOurOwnSettingsWouldBeAccepted(t *testing.T) {
	if _, err := catalogWith([]Option{
		WithScheduler(Info{Name: "twin", About: "."}, sched.DefaultPRR(), sched.NewPRR),
		WithBalancer(Info{Name: "twin", About: "."}, balance.DefaultLean(), balance.NewLean),
		WithAssigner(Info{Name: "twin", About: "."}, assign.DefaultOptimised(), assign.NewOptimised),
	}); err != nil {
		t.Error(err)
	}
}

func TestEachAlgorithmHasAColourOfItsOwn(t *testing.T) {
	c, err := catalogWith([]Option{named("a", struct{}{}), named("b", struct{}{}), named("c", struct{}{})})
	colours := map[int]bool{}
	for _, a := range c.Schedulers {
		colours[a.Colour] = true
	}
	if err != nil || len(colours) != len(c.Schedulers) {
		t.Errorf("%d colours for %d schedulers; %v", len(colours), len(c.Schedulers), err)
	}
}
