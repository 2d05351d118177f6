package servers_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/balance"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/servers"
	"github.com/throngsim/throng/internal/sim/world"
)

var all = []string{"static", "arps", "alb", "fgalb", "rcb", "heaviest", "lean"}

// A rig is a crowd that rushes to hot points on open ground, with a question about it.
type rig struct {
	testing.TB
	*servers.Question
	side     float64
	world    *world.World
	crowd    world.Settings
	settings servers.Settings
}

func newRig(t testing.TB, avatars int, list catalog.List[balance.Balancer], change func(*rig)) *rig {
	t.Helper()
	g := world.DefaultGroup()
	g.Count, g.Speed, g.Pattern = avatars, [2]float64{2, 6}, world.PatternHPA
	r := &rig{TB: t, side: 1000, crowd: world.Settings{Crowd: []world.Group{g}}, settings: servers.Defaults(list)}
	r.settings.Algorithms = all
	if change != nil {
		change(r)
	}
	var err error
	r.world, err = world.New(t.Context(), world.Config{Seed: 1, TickSeconds: 2, Ground: world.Open(r.side), Settings: r.crowd})
	r.must(err)
	r.Question, err = servers.New(r.settings, list, r.world)
	r.must(err)
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) step(ticks int) {
	r.Helper()
	for range ticks {
		r.must(r.world.Step())
		r.must(r.Step(r.Context()))
	}
}

func (r *rig) apply() {
	r.Helper()
	r.must(r.world.Configure(r.Context(), r.crowd))
	r.must(r.Configure(r.settings))
}

func (r *rig) near(what string, got, want float64) {
	r.Helper()
	if !(math.Abs(got-want) <= 1e-9*max(1, math.Abs(want))) {
		r.Fatalf("tick %d: %s is %g, want %g", r.world.Tick, what, got, want)
	}
}

// audit works every figure of the tick out again from positions and owners, by the slowest route.
func (r *rig) audit(name string, before []int16) {
	r.Helper()
	s, w, row := r.Snapshot(), r.world, r.Tick().Row(name)
	rival := s.Rival(name)
	load, pairs, cross, changed := make([]float64, len(rival.Servers)), 0.0, 0.0, 0.0
	for i, owner := range rival.Owner {
		if !w.Present[i] {
			continue
		}
		if owner < 0 || rival.Servers[owner].Lost {
			r.Fatalf("tick %d: %s has avatar %d on server %d", w.Tick, name, i, owner)
		}
		load[owner] += float64(w.Rate[i]) * 5
		for j, other := range rival.Owner {
			if w.Present[j] && j != i && r2.Norm2(r2.Sub(w.Position[i], w.Position[j])) <= s.Radius*s.Radius {
				load[owner] += float64(w.Rate[i])
				if pairs++; other != owner {
					cross++
					load[owner] += r.settings.MirrorCost
				}
			}
		}
		if i < len(before) && before[i] != owner {
			changed++
		}
	}
	moved := 0.0
	for _, f := range rival.Flows {
		moved += float64(f.Avatars)
		for _, server := range []int{f.From, f.To} {
			if server < len(load) {
				load[server] += 3 * float64(f.Avatars)
			}
		}
	}
	var cpus []float64
	mean, sigma, waiting := 0.0, 0.0, 0.0
	for i, server := range rival.Servers {
		if !server.Lost {
			cpus = append(cpus, load[i]/server.Capacity)
			waiting += max(load[i]/server.Capacity-1, 0) * float64(server.Avatars) / float64(w.Count())
			r.near(name+" "+servers.CPU.Numbered(i).Key, row.Get(servers.CPU.Numbered(i)), load[i]/server.Capacity)
		}
	}
	for _, cpu := range cpus {
		mean += cpu / float64(len(cpus))
	}
	for _, cpu := range cpus {
		sigma += 400 * math.Abs(cpu-mean)
	}
	for column, want := range map[*figures.Column]float64{
		servers.PeakCPU: slices.Max(cpus), servers.SigmaDelta: sigma, servers.CrossShare: cross / pairs, servers.Moved: moved, servers.ResponseMs: 100 + 2000*waiting,
	} {
		r.near(name+" "+column.Key, row.Get(column), want)
	}
	if len(w.Joined) == 0 && before != nil {
		r.near(name+" moved_net", row.Get(servers.MovedNet), changed)
	}
}

func TestFiguresMatchASlowAuditThroughEveryKindOfChange(t *testing.T) {
	r := newRig(t, 400, servers.Catalog(), func(r *rig) {
		r.settings.Count, r.settings.Sizes, r.settings.Noise, r.settings.LatePeriods = 5, []float64{2, 0.5}, 0.03, 2
		r.crowd.Crowd[0].Rate = 1.5
	})
	events := map[int]func(){
		3:  func() { r.settings.Lost = []int{1} },
		5:  func() { r.crowd.Crowd[0].Count = 300 },
		7:  func() { r.settings.Count, r.settings.LatePeriods = 7, 0 },
		9:  func() { r.crowd.Crowd[0].Count, r.settings.Lost = 450, []int{0} },
		11: func() { r.settings.MirrorCost = 0.5 },
		12: func() { r.settings.Count, r.settings.LatePeriods = 4, 3 },
		20: func() { r.settings.MirrorCost = 0 },
	}
	for tick := 1; tick <= 25; tick++ {
		if event := events[tick]; event != nil {
			event()
			r.apply()
		}
		before := r.Snapshot()
		r.step(1)
		for _, name := range all {
			var owners []int16
			if before != nil {
				owners = before.Rival(name).Owner
			}
			r.audit(name, owners)
		}
	}
	if limit := r.Summary().Shared.Get(servers.LimitTick); math.IsNaN(limit) || len(r.Failures()) > 0 {
		t.Errorf("the limit came at %v, with failures %v; want every server to end full", limit, r.Failures())
	}
}

func TestTotalsAreTheTicksBeforeTheLimit(t *testing.T) {
	r := newRig(t, 1500, servers.Catalog(), func(r *rig) { r.settings.PeriodSeconds = 4 })
	moved, saturated, limit := map[string]float64{}, map[string]float64{}, 0.0
	for tick := 1.0; tick <= 50; tick++ {
		r.step(1)
		report := r.Tick()
		if limit == 0 && report.Shared.Get(servers.MeanCPU) >= 1 {
			limit = tick
		}
		for _, row := range report.Rows {
			if limit == 0 {
				moved[row.Algorithm] += row.Get(servers.Moved)
			}
			if saturated[row.Algorithm] == 0 && row.Get(servers.PeakCPU) >= 1 {
				saturated[row.Algorithm] = tick
			}
		}
	}
	summary := r.Summary()
	r.near("limit_tick", summary.Shared.Get(servers.LimitTick), limit)
	bound := summary.Shared.Get(servers.MovedBound)
	for _, row := range summary.Rows {
		r.near(row.Algorithm+" moved", row.Get(servers.Moved), moved[row.Algorithm])
		r.near(row.Algorithm+" saturated_tick", row.Get(servers.SaturatedTick), saturated[row.Algorithm])
		if bound == 0 || saturated[row.Algorithm] == limit && row.Get(servers.MovedNet) < bound {
			t.Errorf("%s moved %v, and the lower bound is %v", row.Algorithm, row.Get(servers.MovedNet), bound)
		}
	}
}

func TestCapacityAndAreaOfInterestSuitTheCrowd(t *testing.T) {
	for _, start := range []string{world.StartUniform, world.StartClustered} {
		r := newRig(t, 3000, servers.Catalog(), func(r *rig) { r.crowd.Crowd[0].Start = start })
		r.step(1)
		shared := r.Tick().Shared
		if cpu, presence := shared.Get(servers.MeanCPU), shared.Get(servers.MeanPresence); math.Abs(cpu-0.5) > 0.01 || math.Abs(presence-20) > 2 {
			t.Errorf("%s: a mean load of %.3f and %.1f neighbours, want 0.5 and 20", start, cpu, presence)
		}
		for _, row := range r.Tick().Rows {
			r.near(row.Algorithm+" moved", row.Get(servers.Moved), 0)
		}
	}
}

// A spy keeps the last input that it was given.
type spy struct {
	balance.Balancer
	seen *[]balance.Entity
}

func (s spy) Balance(in *balance.Input) ([]balance.Migration, error) {
	*s.seen = slices.Clone(in.Entities)
	return s.Balancer.Balance(in)
}

func TestReadingsAreLateAndNoisy(t *testing.T) {
	var seen []balance.Entity
	list := catalog.AddPlain(servers.Catalog(), catalog.Info{Name: "spy"}, func() balance.Balancer { return spy{balance.NewStatic(), &seen} })
	r := newRig(t, 200, list, func(r *rig) {
		r.settings.Algorithms, r.settings.LatePeriods, r.settings.Noise = []string{"spy"}, 2, 0.1
	})
	var loads [][]float32
	squares, samples := 0.0, 0.0
	for tick := range 60 {
		r.step(1)
		loads = append(loads, r.Snapshot().Load)
		factor := map[int]float64{}
		for i, e := range seen {
			f := e.Load / float64(loads[max(tick-2, 0)][i])
			if _, known := factor[e.Server]; !known {
				factor[e.Server], squares, samples = f, squares+(f-1)*(f-1), samples+1
			}
			r.near("the error of a reading", f, factor[e.Server])
		}
	}
	if deviation := math.Sqrt(squares / samples); math.Abs(deviation-0.1) > 0.015 {
		t.Errorf("readings deviate by %.3f, want 0.1", deviation)
	}
}

type misbehaving func(*balance.Input) []balance.Migration

func (m misbehaving) Balance(in *balance.Input) ([]balance.Migration, error) { return m(in), nil }

func TestAFaultyBalancerIsNamedAndTheRestGoOn(t *testing.T) {
	for want, fault := range map[string]misbehaving{
		"panicked": func(*balance.Input) []balance.Migration { panic("oops") },
		"not live": func(in *balance.Input) []balance.Migration {
			in.Servers = append(in.Servers, balance.Server{Capacity: 1})
			return []balance.Migration{{From: in.Entities[0].Server, To: 9}}
		},
	} {
		list := catalog.AddPlain(servers.Catalog(), catalog.Info{Name: "faulty"}, func() balance.Balancer { return fault })
		r := newRig(t, 50, list, func(r *rig) { r.settings.Algorithms = []string{"faulty", "lean"} })
		r.step(3)
		if text := fmt.Sprint(r.Failures()); !strings.Contains(text, "faulty") || !strings.Contains(text, want) || len(r.Tick().Rows) != 1 {
			t.Errorf("got failures %s and %d rows, want %q and one row", text, len(r.Tick().Rows), want)
		}
	}
}

func TestTinyCasesWork(t *testing.T) {
	for _, c := range []struct{ avatars, servers int }{{0, 9}, {1, 9}, {3, 1000}, {200, 1}} {
		r := newRig(t, c.avatars, servers.Catalog(), func(r *rig) { r.settings.Count, r.settings.PeriodSeconds = c.servers, 6 })
		for _, avatars := range []int{c.avatars, 0, 40} {
			r.crowd.Crowd[0].Count = avatars
			r.apply()
			r.step(4)
			for _, row := range r.Tick().Rows {
				if peak := row.Get(servers.PeakCPU); !(peak >= 0) || (peak == 0) != (avatars == 0) {
					t.Errorf("%+v with %d avatars: %s peaks at %v", c, avatars, row.Algorithm, peak)
				}
			}
			if notes := r.Inspect(0); len(notes) != min(avatars, 1)*(1+len(all)) || len(r.Failures()) > 0 {
				t.Errorf("%+v with %d avatars: notes %v, failures %v", c, avatars, notes, r.Failures())
			}
		}
	}
}

func TestBadSettingsAreNamedAndChangeNothing(t *testing.T) {
	r := newRig(t, 50, servers.Catalog(), nil)
	for want, spoil := range map[string]func(*servers.Settings){
		"lower the target":     func(s *servers.Settings) { s.Target = 0.97 },
		"there is no server 9": func(s *servers.Settings) { s.Lost = []int{9} },
		"must stay in service": func(s *servers.Settings) { s.Count, s.Lost = 1, []int{0} },
		"the nearest is fgalb": func(s *servers.Settings) { s.Algorithms = []string{"fglab"} },
	} {
		s := r.settings
		spoil(&s)
		if err := r.Configure(s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
		if r.step(1); len(r.Snapshot().Rivals) != len(all) || len(r.Snapshot().Rivals[0].Servers) != 9 {
			t.Errorf("%s: the run changed", want)
		}
	}
}

func TestALostServerIsEmptiedAtOnce(t *testing.T) {
	r := newRig(t, 300, servers.Catalog(), func(r *rig) { r.settings.PeriodSeconds = 100 })
	r.step(3)
	r.settings.Lost = []int{4}
	r.apply()
	r.step(1)
	for _, rival := range r.Snapshot().Rivals {
		if slices.Contains(rival.Owner, 4) || !math.IsNaN(r.Tick().Row(rival.Name).Get(servers.CPU.Numbered(4))) {
			t.Errorf("%s still uses server 4", rival.Name)
		}
	}
}

func TestRivalsAndOnlookersChangeNoResult(t *testing.T) {
	run := func(names []string, look bool) []figures.Figure {
		r := newRig(t, 600, servers.Catalog(), func(r *rig) { r.settings.Algorithms, r.settings.Noise = names, 0.02 })
		for range 15 {
			if r.step(1); look {
				r.Snapshot()
				r.Inspect(7)
			}
		}
		return r.Summary().Row("lean").Figures
	}
	if alone, watched := fmt.Sprint(run([]string{"lean"}, false)), fmt.Sprint(run(all, true)); alone != watched {
		t.Errorf("alone: %s\nwatched: %s", alone, watched)
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	r := newRig(t, 500, servers.Catalog(), func(r *rig) {
		r.crowd.Crowd[0].Speed, r.crowd.Crowd[0].Pattern, r.settings.PeriodSeconds = [2]float64{}, world.PatternRandom, 4
	})
	r.step(6)
	if n := testing.AllocsPerRun(10, func() { r.world.Tick++; _ = r.Step(t.Context()); r.Tick() }); n > 0 {
		t.Errorf("%v allocations a tick", n)
	}
}

// BenchmarkIteration counts, balances and measures once. The crowd has all but filled the servers.
func BenchmarkIteration(b *testing.B) {
	for _, c := range []struct {
		name           string
		avatars, ticks int
		capacity       float64
		algorithms     []string
	}{
		{"avatars=6000/paper", 6000, 13, 21e3, []string{"arps", "alb", "fgalb"}},
		{"avatars=6000/lean", 6000, 13, 21e3, []string{"lean"}},
		{"avatars=60000/paper", 60_000, 140, 15e6, []string{"arps", "alb", "fgalb"}},
		{"avatars=60000/lean", 60_000, 140, 15e6, []string{"lean"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				// The first assignment is far behind the crowd, so the timed iteration has much to move.
				r := newRig(b, c.avatars, servers.Catalog(), func(r *rig) {
					s := &r.settings
					s.Algorithms, s.Capacity, s.AreaOfInterest, s.PeriodSeconds = c.algorithms, &c.capacity, new(20.0), float64(2*c.ticks)
				})
				r.step(c.ticks)
				r.must(r.world.Step())
				b.StartTimer()
				r.must(r.Step(b.Context()))
				b.ReportMetric(r.Tick().Shared.Get(servers.MeanCPU), "mean_cpu")
				b.ReportMetric(r.Tick().Rows[0].Get(servers.Moved), "moved")
			}
		})
	}
}

// BenchmarkScale times the question, without the world, over the first ten iterations of a rush.
// The larger crowd is either as dense as the smaller, or on the same ground with the same radius.
func BenchmarkScale(b *testing.B) {
	for _, name := range []string{"static", "fgalb", "lean"} {
		for _, c := range []struct{ avatars, side int }{{10_000, 1000}, {100_000, 3162}, {100_000, 1000}} {
			b.Run(fmt.Sprintf("%s/avatars=%d/side=%d", name, c.avatars, c.side), func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					r := newRig(b, c.avatars, servers.Catalog(), func(r *rig) {
						r.side = float64(c.side)
						r.crowd.Crowd[0].Speed = [2]float64{r.side / 1000, r.side / 400}
						r.settings.Algorithms, r.settings.StartingLoad = []string{name}, 0.85
						r.settings.AreaOfInterest = new(25.0)
					})
					for range 10 {
						r.must(r.world.Step())
						b.StartTimer()
						r.must(r.Step(b.Context()))
						b.StopTimer()
					}
					b.StartTimer()
					b.ReportMetric(r.Tick().Shared.Get(servers.MeanPresence), "neighbours")
				}
			})
		}
	}
}
