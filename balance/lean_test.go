package balance_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/balance"
	"github.com/throngsim/throng/internal/rng"
)

// cluster has servers of capacity 100, so that loads read as percentages.
func cluster(servers int) *balance.Input {
	return &balance.Input{
		Servers: slices.Repeat([]balance.Server{{Capacity: 100}}, servers),
		Radius:  10, Bounds: r2.Box{Max: r2.Vec{X: 100, Y: 100}},
	}
}

func addEntities(in *balance.Input, n int, e balance.Entity) {
	in.Entities = append(in.Entities, slices.Repeat([]balance.Entity{e}, n)...)
}

func TestLeanSpendsExtraMovesOnEntitiesAmongStrangers(t *testing.T) {
	in, left, right := cluster(2), r2.Vec{X: 10, Y: 50}, r2.Vec{X: 90, Y: 50}
	addEntities(in, 2, balance.Entity{Position: right, Load: 1, Server: 0})
	addEntities(in, 48, balance.Entity{Position: left, Load: 1, Server: 0})
	addEntities(in, 50, balance.Entity{Position: right, Load: 1, Server: 1})
	if moves := settle(t, balancers["lean"](), in); len(moves) != 0 {
		t.Errorf("with no extra moves it made %v", moves)
	}
	want := []balance.Migration{{Entity: 0, From: 0, To: 1, Cause: balance.Locality}, {Entity: 1, From: 0, To: 1, Cause: balance.Locality}}
	if moves := settle(t, balancers["lean extra"](), in); !slices.Equal(moves, want) {
		t.Errorf("got %v, want %v", moves, want)
	}
}

func TestLeanPacksTheLastOfTheRoom(t *testing.T) {
	in := cluster(2)
	addEntities(in, 201, balance.Entity{Load: 0.5, Server: 0})
	addEntities(in, 1, balance.Entity{Load: 98.2, Server: 1})
	moves := settle(t, balancers["lean"](), in)
	if cpu := cpus(in, moves); slices.Max(cpu) >= 1 {
		t.Errorf("%v left the servers at %v", moves, cpu)
	}
}

func TestLeanMovesNothingThatCostsMoreThanItWeighs(t *testing.T) {
	in := cluster(2)
	in.MigrationCost = 2
	addEntities(in, 98, balance.Entity{Load: 1, Server: 0})
	if moves := settle(t, balancers["lean"](), in); len(moves) != 0 {
		t.Errorf("it made %d moves, each of which added to the busy server's load", len(moves))
	}
}

func TestRCBLeavesEachPartWhereMostOfItIs(t *testing.T) {
	in := cluster(2)
	for i := range 100 {
		e := balance.Entity{Position: r2.Vec{X: float64(i)}, Load: 1.7, Server: 0}
		if i < 60 {
			e.Server = 1
		}
		in.Entities = append(in.Entities, e)
	}
	if moves := settle(t, balance.NewRCB(), in); len(moves) != 10 {
		t.Errorf("it made %d moves where 10 even the load", len(moves))
	}
}

func TestHeaviestMovesTheHeaviestOfItsBorderToTheEmptiest(t *testing.T) {
	in := cluster(3)
	for i, load := range []float64{2, 4, 3, 40, 47} { // the first three are the border with server 2
		addEntities(in, 1, balance.Entity{Position: r2.Vec{X: float64(50 - i)}, Load: load, Server: 0})
	}
	addEntities(in, 1, balance.Entity{Load: 30, Server: 1})
	addEntities(in, 1, balance.Entity{Position: r2.Vec{X: 100}, Load: 5, Server: 2})
	want := []balance.Migration{{Entity: 1, From: 0, To: 2}, {Entity: 2, From: 0, To: 2}}
	if moves := settle(t, balancers["heaviest"](), in); !slices.Equal(moves, want) {
		t.Errorf("got %v, want %v", moves, want)
	}
}

func TestLeanDoesNotChaseNoise(t *testing.T) {
	moved := map[string]int{}
	for _, name := range []string{"lean", "fgalb"} {
		in, b, r := cluster(6), balancers[name](), rng.New(1, "noise")
		for s := range in.Servers {
			addEntities(in, 360, balance.Entity{Position: r2.Vec{X: float64(15 * s)}, Server: s})
		}
		for period := range 100 {
			var noise [6]float64
			for s := range noise {
				noise[s] = 1 + r.Between(-0.07, 0.07)
			}
			for i := range in.Entities {
				e := &in.Entities[i]
				e.Load, e.Growth = 0.25*noise[e.Server], float64(min(period, 1))*(0.25*noise[e.Server]-e.Load)
			}
			if moves := settle(t, b, in); period >= 20 {
				moved[name] += len(moves)
			}
		}
	}
	if moved["fgalb"] == 0 || 2*moved["lean"] > moved["fgalb"] {
		t.Errorf("on a cluster that stays at 90%%, noise caused these moves: %v", moved)
	}
}

func TestLeanAllowsForTheAgeOfItsReadings(t *testing.T) {
	for age, wantMoves := range map[*float64]bool{new(0.0): false, new(1.0): true, nil: true} {
		in := cluster(2)
		in.AgePeriods = age
		addEntities(in, 90, balance.Entity{Load: 1, Growth: 0.1, Server: 0})
		if moves := settle(t, balancers["lean"](), in); len(moves) > 0 != wantMoves {
			t.Errorf("%d moves from a server that is at 99%% if its readings are late; their age is given: %v", len(moves), age != nil)
		}
	}
}
