package balance_test

import (
	"fmt"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/balance"
)

// workedCase is four servers of capacity 100, so that loads read as percentages. Server 0 is in the
// middle. Of its avatars, a to c stand towards server 1, d to f towards server 2 and g to i towards
// server 3, nearest first, each with a load of 2. The rest of each server's load is one avatar.
func workedCase(loads [4]float64) *balance.Input {
	in := new(balance.Input)
	directions := []r2.Vec{{}, {X: -1}, {X: 1}, {Y: 1}}
	for _, direction := range directions[1:] {
		for _, distance := range []float64{30, 20, 10} {
			in.Entities = append(in.Entities, balance.Entity{Position: r2.Scale(distance, direction), Load: 2})
		}
	}
	loads[0] -= 18
	for s, load := range loads {
		in.Servers = append(in.Servers, balance.Server{Capacity: 100})
		in.Entities = append(in.Entities, balance.Entity{Position: r2.Scale(100, directions[s]), Load: load, Server: s})
	}
	return in
}

// The moves were worked out from section 3 of the paper.
func TestWorkedCases(t *testing.T) {
	for _, c := range []struct {
		story, balancer string
		loads           [4]float64
		want            string
	}{
		{"nothing starts below 95%", "fgalb", [4]float64{94, 60, 63, 80}, ""},
		{"95% starts it; server 1 passes server 2 at 64, which takes over until 10 points have gone",
			"fgalb literal", [4]float64{95, 60, 63, 80}, "a1 b1 d2 e2 f2"},
		{"the same, stopping at 90%", "fgalb", [4]float64{96, 60, 63, 80}, "a1 b1 d2"},
		{"a target that only draws level with the next goes on", "fgalb", [4]float64{96, 60, 64, 80}, "a1 b1 c1"},
		{"the targets are taken by load, not by number", "fgalb", [4]float64{96, 80, 63, 60}, "g3 h3 d2"},
		{"the last target takes what is left", "fgalb literal", [4]float64{100, 86, 87, 88}, "a1 d2 g3 h3 i3"},
		{"sorted again at 88, 88, 89, they fill until the next move would lift one above the source",
			"fgalb", [4]float64{100, 86, 87, 88}, "a1 d2 b1 g3"},
		{"ALB gives it all to one server", "alb", [4]float64{96, 60, 63, 80}, "a1 b1 c1"},
	} {
		migrations, err := balancers[c.balancer]().Balance(workedCase(c.loads))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, m := range migrations {
			got = append(got, fmt.Sprintf("%c%d", 'a'+m.Entity, m.To))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", c.story, got, c.want)
		}
	}
}

// row puts loads[s] avatars of load 1 on server s, of capacity 100, in a line.
func row(loads ...int) *balance.Input {
	in := new(balance.Input)
	for s, load := range loads {
		in.Servers = append(in.Servers, balance.Server{Capacity: 100})
		for range load {
			in.Entities = append(in.Entities, balance.Entity{Position: r2.Vec{X: float64(len(in.Entities))}, Load: 1, Server: s})
		}
	}
	return in
}

func TestALBCascadesWhereFGALBDoesNot(t *testing.T) {
	for name, want := range map[string]bool{"alb": true, "fgalb": false} {
		migrations, err := balancers[name]().Balance(row(99, 90, 91, 92))
		if err != nil {
			t.Fatal(err)
		}
		passedOn := false
		for _, m := range migrations {
			passedOn = passedOn || m.From != 0
		}
		if passedOn != want || len(migrations) == 0 {
			t.Errorf("%s made %d moves; a target passed load on: %v, want %v", name, len(migrations), passedOn, want)
		}
	}
}

func TestARPSShedsOnlyToANeighbour(t *testing.T) {
	in := &balance.Input{Servers: make([]balance.Server, 9)}
	for s := range in.Servers {
		in.Servers[s].Capacity = 200
	}
	for i := range 900 {
		in.Entities = append(in.Entities, balance.Entity{Position: r2.Vec{X: float64(i / 30), Y: float64(i % 30)}, Load: 1, Server: balance.None})
	}
	arps := balancers["arps"]()
	settle(t, arps, in)
	for i, e := range in.Entities {
		in.Entities[i].Load = []float64{2, 1, 1, 1.2, 1.2, 1, 1, 1, 0.1}[e.Server] // server 8, in the far corner, is idlest
	}
	migrations := settle(t, arps, in)
	if len(migrations) != 10 {
		t.Errorf("%d moves, want the 10 that bring server 0 to 90%%", len(migrations))
	}
	for _, m := range migrations {
		if at := in.Entities[m.Entity].Position; m.From != 0 || m.To != 1 || at.Y != 9 || arps.(balance.Regional).ServerAt(at) != 1 {
			t.Errorf("%+v at %v, want only the border of server 0 given to server 1", m, at)
		}
	}
}
