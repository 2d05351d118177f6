package balance_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
	"pgregory.net/rapid"

	"github.com/throngsim/throng/balance"
	"github.com/throngsim/throng/balance/balancetest"
	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/rng"
)

var balancers = map[string]func() balance.Balancer{
	"static":        balance.NewStatic,
	"arps":          with(balance.NewARPS, balance.DefaultARPS()),
	"alb":           with(balance.NewALB, balance.DefaultALB()),
	"fgalb":         with(balance.NewFGALB, balance.DefaultFGALB()),
	"fgalb literal": with(balance.NewFGALB, balance.FGALBSettings{Literal: true, MaxTriggers: 20}),
	"heaviest":      with(balance.NewHeaviest, balance.DefaultHeaviest()),
	"rcb":           balance.NewRCB,
	"lean":          with(balance.NewLean, balance.DefaultLean()),
	"lean extra":    with(balance.NewLean, balance.LeanSettings{Ceiling: 0.97, LookAhead: 2, ExtraMoves: 0.1}),
}

func with[S any](build func(S) (balance.Balancer, error), settings S) func() balance.Balancer {
	return func() balance.Balancer {
		b, err := build(settings)
		if err != nil {
			panic(err)
		}
		return b
	}
}

// settle balances once and applies the result.
func settle(t rapid.TB, b balance.Balancer, in *balance.Input) []balance.Migration {
	t.Helper()
	migrations, err := b.Balance(in)
	if err == nil {
		err = in.Apply(migrations)
	}
	if err != nil {
		t.Fatal(err)
	}
	return migrations
}

// cpus returns each server's share of its capacity, with the cost of the migrations just applied.
func cpus(in *balance.Input, migrations []balance.Migration) []float64 {
	cpu := make([]float64, len(in.Servers))
	for _, e := range in.Entities {
		cpu[e.Server] += e.Load / in.Servers[e.Server].Capacity
	}
	for _, m := range migrations {
		for _, s := range []int{m.From, m.To} {
			if m.From != balance.None && !in.Servers[s].Down {
				cpu[s] += in.MigrationCost / in.Servers[s].Capacity
			}
		}
	}
	return cpu
}

// town is a crowd of uneven density whose servers have sizes from 1 to 2, and the given mean load.
func town(seed uint64, entities, servers int, mean float64) *balance.Input {
	r := rng.New(seed, "town")
	in := &balance.Input{MigrationCost: 3, Radius: 50}
	load, size := 0.0, 0.0
	for range entities {
		x := r.Float64()
		in.Entities = append(in.Entities, balance.Entity{Position: r2.Vec{X: 1000 * x * x, Y: r.Between(0, 1000)}, Load: 5 + 40*(1-x), Server: balance.None})
		load += 5 + 40*(1-x)
	}
	for s := range servers {
		in.Servers = append(in.Servers, balance.Server{Capacity: r.Between(1, 2)})
		size += in.Servers[s].Capacity
	}
	for s := range servers {
		in.Servers[s].Capacity *= load / size / mean
	}
	return in
}

func TestConformance(t *testing.T) {
	for name, build := range balancers {
		if err := balancetest.Check(build); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnyValidClusterEndsOnLiveServers(t *testing.T) {
	amount := rapid.OneOf(rapid.Float64Range(0, 10), rapid.SampledFrom([]float64{0, 1e-300, 1, 1e30}))
	coordinate := rapid.OneOf(rapid.Float64Range(-100, 100), rapid.SampledFrom([]float64{0, 1e-300, -1e30, 1e30}))
	fixture.Property(t, func(t *rapid.T) {
		start := balance.Input{MigrationCost: amount.Draw(t, "cost"), MirrorCost: amount.Draw(t, "mirror"), Radius: amount.Draw(t, "radius")}
		for s := range rapid.IntRange(1, 6).Draw(t, "servers") {
			start.Servers = append(start.Servers, balance.Server{Capacity: max(amount.Draw(t, "capacity"), 1e-30), Down: s > 0 && rapid.Bool().Draw(t, "down")})
		}
		for range rapid.IntRange(0, 30).Draw(t, "entities") {
			start.Entities = append(start.Entities, balance.Entity{
				Position: r2.Vec{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y")},
				Load:     amount.Draw(t, "load"), Growth: coordinate.Draw(t, "growth"),
				Server: rapid.IntRange(balance.None, len(start.Servers)-1).Draw(t, "server"),
			})
		}
		for _, build := range balancers {
			in := start
			in.Entities = slices.Clone(start.Entities)
			settle(t, build(), &in)
		}
	})
}

func TestAServerOverloadedByMigrationAloneHasNothingToShed(t *testing.T) {
	for _, build := range balancers {
		in := balance.Input{MigrationCost: 1, Radius: 1, Servers: []balance.Server{{Capacity: 1}, {Capacity: 1e-30}, {Capacity: 1}}}
		for _, e := range [][4]float64{{1, 1, 1, 0}, {1, 1, 1, 0}, {1, 1, 1, 0}, {0, 0, 0, 0}, {1, 0, 1, 0}, {0, 0, 1, 1}, {1, 1, 1.0000000000000007, 1}} {
			in.Entities = append(in.Entities, balance.Entity{Position: r2.Vec{X: e[0], Y: e[1]}, Load: e[2], Server: int(e[3])})
		}
		settle(t, build(), &in)
	}
}

func TestLoadIsDividedByCapacity(t *testing.T) {
	for name, build := range balancers {
		in := town(1, 3000, 7, 0.6)
		if cpu := cpus(in, settle(t, build(), in)); name != "lean extra" && (slices.Min(cpu) < 0.57 || slices.Max(cpu) > 0.63) {
			t.Errorf("%s starts with loads of %.2f, want all near 0.6", name, cpu)
		}
	}
}

func TestAnAddedServerTakesLoad(t *testing.T) {
	for name, build := range balancers {
		in, b := town(1, 3000, 4, 0.99), build()
		settle(t, b, in)
		in.Servers = append(in.Servers, balance.Server{Capacity: 2 * in.Servers[0].Capacity})
		settle(t, b, in)
		if cpu := cpus(in, nil); (slices.Max(cpu) < 0.97) != (name != "static") {
			t.Errorf("%s leaves loads of %.3f", name, cpu)
		}
	}
}

func TestLeanSaturatesNoSurvivorOfALoss(t *testing.T) {
	for seed := range uint64(200) {
		in, lean := town(seed, 1500, 3+int(seed%8), 0.5), balancers["lean"]()
		settle(t, lean, in)
		// The survivors' mean, with the cost of taking in the lost server's entities, is set to 95%.
		lost, load, capacity := int(seed)%len(in.Servers), 0.0, 0.0
		for _, e := range in.Entities {
			if load += e.Load; e.Server == lost {
				load += in.MigrationCost
			}
		}
		for s, server := range in.Servers {
			if s != lost {
				capacity += server.Capacity
			}
		}
		for s := range in.Servers {
			in.Servers[s].Capacity *= load / capacity / 0.95
		}
		in.Servers[lost].Down = true
		if cpu := cpus(in, settle(t, lean, in)); slices.Max(cpu) >= 1 {
			t.Errorf("seed %d: loads of %.3f", seed, cpu)
		}
	}
}

func TestLeanLooksAheadOnlyWhenAsked(t *testing.T) {
	for ahead, want := range map[float64]int{0: 0, 2: 7} {
		in := row(80, 10)
		in.AgePeriods = new(0.0)
		for i := range 80 {
			in.Entities[i].Growth = 0.15 // 104 in two periods, and each that goes takes 1.3 of it
		}
		lean := with(balance.NewLean, balance.LeanSettings{Ceiling: 0.97, LookAhead: ahead})()
		if moves := len(settle(t, lean, in)); moves != want {
			t.Errorf("looking %g periods ahead it makes %d moves, want %d", ahead, moves, want)
		}
	}
}

func TestStaticGivesARegionBackToItsServer(t *testing.T) {
	in, static := town(1, 500, 4, 0.5), balance.NewStatic()
	settle(t, static, in)
	first := slices.Clone(in.Entities)
	for _, down := range []bool{true, false} {
		in.Servers[2].Down = down
		settle(t, static, in)
	}
	if !slices.Equal(in.Entities, first) {
		t.Error("the owners differ from the first assignment")
	}
}

func TestBalancingAgainAllocatesNothing(t *testing.T) {
	in := town(1, 1000, 5, 0.9)
	settle(t, balance.NewStatic(), in)
	in.Servers[0].Capacity *= 0.8
	for name, build := range balancers {
		b := build()
		_, _ = b.Balance(in) // the first call divides the ground
		if n := testing.AllocsPerRun(3, func() { _, _ = b.Balance(in) }); n > 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}

func TestBadInputIsNamed(t *testing.T) {
	for want, spoil := range map[string]func(*balance.Input){
		"server 1 has capacity 0":                    func(in *balance.Input) { in.Servers[1].Capacity = 0 },
		"the target (0.99) is above the trigger":     func(in *balance.Input) { in.Target = 0.99 },
		"the trigger (NaN)":                          func(in *balance.Input) { in.Trigger = math.NaN() },
		"no live server":                             func(in *balance.Input) { in.Servers = nil },
		"the limit is 1024":                          func(in *balance.Input) { in.Servers = make([]balance.Server, 1025) },
		"entity 2 has load -1":                       func(in *balance.Input) { in.Entities[2].Load = -1 },
		"entity 2 has growth NaN":                    func(in *balance.Input) { in.Entities[2].Growth = math.NaN() },
		"entity 0 is at {+Inf":                       func(in *balance.Input) { in.Entities[0].Position.X = math.Inf(1) },
		"entity 0 is on server 2, but there are 2 s": func(in *balance.Input) { in.Entities[0].Server = 2 },
		"the migration cost is -3":                   func(in *balance.Input) { in.MigrationCost = -3 },
		"the radius is +Inf":                         func(in *balance.Input) { in.Radius = math.Inf(1) },
		"are not a box":                              func(in *balance.Input) { in.Bounds.Min.X = 1 },
	} {
		for name, build := range balancers {
			in := row(2, 2)
			spoil(in)
			if _, err := build().Balance(in); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want an error with %q", name, err, want)
			}
		}
	}
}

func TestZeroSettingsAreRefused(t *testing.T) {
	_, arps := balance.NewARPS(balance.ARPSSettings{})
	_, alb := balance.NewALB(balance.ALBSettings{})
	_, fgalb := balance.NewFGALB(balance.FGALBSettings{})
	_, lean := balance.NewLean(balance.LeanSettings{})
	if errs := []error{arps, alb, fgalb, lean}; slices.Contains(errs, nil) {
		t.Errorf("got %v, want four errors", errs)
	}
}

func TestAFailedApplyChangesNothing(t *testing.T) {
	in := row(2, 2)
	err := in.Apply([]balance.Migration{{Entity: 0, From: 0, To: 1}, {Entity: 1, From: 0, To: 7}})
	if err == nil || !slices.Equal(in.Entities, row(2, 2).Entities) {
		t.Errorf("got %v and %v", err, in.Entities)
	}
}
