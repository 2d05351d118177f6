package updates

import (
	"errors"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/updates/interest"
	"github.com/throngsim/throng/internal/sim/world"
)

// A plainClient is the slow twin of an interest set: it keeps everyone, and tests each in every tick.
type plainClient struct {
	relevant []bool
	keptAt   []int
}

func (c *plainClient) flags(w *world.World, i Interest, own, avatar int) interest.Flags {
	to := r2.Sub(w.Position[avatar], w.Position[own])
	distance, radius := r2.Norm(to), or(i.Radius, math.Inf(1))
	inLine := !i.Walls || w.Mesh.Clear(w.Position[own], w.Position[avatar])
	teammate := i.Teams && w.Team(own) >= 0 && w.Team(own) == w.Team(avatar)
	if teammate || inLine && distance <= radius+*i.Margin {
		c.keptAt[avatar] = w.Tick
	}
	lingers := c.relevant[avatar] && float64(w.Tick-c.keptAt[avatar]) <= i.LingerSeconds
	c.relevant[avatar] = avatar != own && (teammate || inLine && distance <= radius || lingers)
	bearing := math.Abs(math.Remainder(math.Atan2(to.Y, to.X)-w.Facing(own), 2*math.Pi))
	switch {
	case !c.relevant[avatar]:
		return 0
	case inLine && distance <= radius && bearing <= i.FieldOfView*math.Pi/360:
		return interest.Held | interest.Sendable | interest.Scored
	}
	return interest.Held | interest.Sendable
}

func TestSlotsHoldWhomATwinThatKeepsEveryoneFindsRelevant(t *testing.T) {
	const n = 60
	for seed := range uint64(12) {
		random := rng.New(seed, "test")
		red, loners := walkers(n/4, 0.5, 6), walkers(n-n/4, 0.5, 6)
		red.Team = "red"
		s, w := Defaults(Catalog()), newWorld(t, seed, twoRooms(t), red, loners)
		s.Algorithms, s.Clients = nil, AllClients
		i := &s.Interest
		i.Walls, i.Teams = seed%3 > 0, seed%2 == 0
		if seed%3 < 2 {
			i.Radius = new(random.Between(5, 40))
		}
		i.Margin, i.LingerSeconds = new(random.Between(0, 8)), random.Between(0, 4)
		i.FieldOfView = min(random.Between(60, 450), 360)
		q, twins := ask(t, s, w), make([]plainClient, n)
		for range 40 {
			for own, c := range q.clients {
				if twins[own].relevant == nil {
					twins[own] = plainClient{make([]bool, n), make([]int, n)}
				}
				for avatar := range n {
					var got interest.Flags
					if slot, ok := c.set.Slot(avatar); ok {
						got = c.set.Flags[slot]
					}
					if want := twins[own].flags(w, *i, own, avatar); got != want {
						t.Fatalf("seed %d, tick %d: client %d has the flags %b for avatar %d, want %b", seed, w.Tick, own, got, avatar, want)
					}
				}
			}
			step(t, q, 1)
		}
	}
}

func TestSlotsGiveTheFiguresOfKeepingEveryone(t *testing.T) {
	// Both send all that a client can see in each tick, so they agree whatever the order of the slots.
	run := func(change func(*Settings)) *figures.Report {
		s := Defaults(Catalog())
		s.Algorithms, s.Clients, s.Display.FramesPerSecond = []string{"max-weight"}, AllClients, 2 // few enough to need no sample
		change(&s)
		q := ask(t, s, newWorld(t, 1, twoRooms(t), walkers(60, 0.5, 4)))
		step(t, q, 60)
		return q.Summary()
	}
	slots := run(func(s *Settings) {
		s.Interest.Radius, s.Interest.Walls = new(20.0), true
		s.Interest.Margin, s.Interest.LingerSeconds = new(0.0), 0
	})
	all := run(func(s *Settings) { s.Culling, s.ViewRadius = true, new(20.0) })
	for _, column := range []*figures.Column{DrawnError, DrawnP99Error, DrawnMaxError, MissShare, FrozenShare, Snaps, PopIn, OverallError, Sent} {
		if got, want := slots.Rows[0].Get(column), all.Rows[0].Get(column); !near(got, want, 1e-9) {
			t.Errorf("%s is %v with slots, and %v with everyone", column.Key, got, want)
		}
	}
}

func TestAClientsOwnAvatarIsNeitherSentNorScored(t *testing.T) {
	for _, radius := range []*float64{nil, new(1000.0)} {
		s := everyone()
		s.Follow, s.Interest.Radius = true, radius
		q := ask(t, s, newWorld(t, 1, world.Open(100), walkers(1, 5, 5), walkers(3, 0, 0)))
		step(t, q, 10)
		for _, row := range q.Summary().Rows {
			if row.Get(Sent) != 0 || row.Get(DrawnMaxError) != 0 || q.Summary().Shared.Get(Visible) != 3 {
				t.Errorf("%s: %s", row.Algorithm, printed(&row))
			}
		}
	}
}

func TestSpawnsAndDespawnsCostBytesAndAreSentAgainWhenLost(t *testing.T) {
	s, w := Defaults(Catalog()), newWorld(t, 1, world.Open(100), walkers(1, 0, 0))
	s.Algorithms, s.Interest.Radius = []string{"rr"}, new(1000.0)
	q := ask(t, s, w)
	for i, c := range []struct {
		avatars     int
		loss, bytes float64
	}{
		{3, 1, 40 + 2*(12+32)}, {3, 0, 0}, {3, 0, 40 + 2*(12+32)}, {3, 0, 0},
		{1, 1, 40 + 2*2}, {1, 0, 0}, {1, 0, 40 + 2*2}, {1, 0, 0},
	} {
		s.Link.Loss, s.Link.LatencyMs = c.loss, 1000
		configure(t, q, s)
		setCrowd(t, w, walkers(c.avatars, 0, 0))
		step(t, q, 1)
		if got := q.Tick().Rows[0].Get(Bandwidth) * bytesPerKbit; !near(got, c.bytes, 1e-9) {
			t.Errorf("step %d sent %v bytes, want %v", i, got, c.bytes)
		}
	}
}

func TestAClassHasItsOwnPriorityAndSize(t *testing.T) {
	boss := walkers(1, 1, 1)
	boss.Priority, boss.UpdateBytes = 5, 100
	s := Defaults(Catalog())
	s.Algorithms, s.Link.LatencyMs = []string{"max-weight"}, 1000
	q := ask(t, s, newWorld(t, 1, world.Open(1e6), boss, walkers(1, 1, 1)))
	step(t, q, 5)
	if row := q.Tick().Rows[0]; !near(row.Get(OverallError), 5+1, 1e-6) || !near(row.Get(Bandwidth)*bytesPerKbit, 40+100+12, 1e-9) {
		t.Error(printed(&row))
	}
}

func TestEachAvatarOfATraceIsAClientWhileItIsPresent(t *testing.T) {
	s := Defaults(Catalog())
	s.Clients = AllClients
	q := ask(t, s, replay(t, "id,time,x,y\na,0,0,0\na,1,1,0\na,2,2,0\nb,1,0,5\nb,2,1,5\nb,3,2,5\nb,4,3,5\nc,4,9,9\nc,5,9,8\n", world.Ground{}, 0))
	for tick, want := range []int{2, 2, 1, 2, 1, 0} {
		step(t, q, 1)
		q.Snapshot(Focus{Client: tick, Frames: true, Volumes: true, Players: true})
		q.InspectFor(tick, 0)
		q.Queues(tick)
		if q.census.clients != want {
			t.Errorf("tick %d has %d clients, want %d", tick+1, q.census.clients, want)
		}
	}
}

func TestARunWhoseCrowdGathersBeyondTheMemoryLimitStops(t *testing.T) {
	s, w := everyone(), newWorld(t, 1, world.Open(1e5), walkers(1000, 0, 0))
	s.Clients, s.Interest.Radius = AllClients, new(10.0)
	s.Display.Mode, s.Display.DelayMs = new(Interpolate), new(60_000.0)
	q := ask(t, s, w)
	gathered := walkers(1000, 0, 0)
	gathered.Area = []r2.Vec{{X: 1, Y: 1}, {X: 2, Y: 2}}
	setCrowd(t, w, gathered)
	if err := errors.Join(w.Step(), q.Step(t.Context())); err == nil || !strings.Contains(err.Error(), "the limit is 8 GB") {
		t.Errorf("got %v", err)
	}
}
