package player

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
)

const small = `
tick_seconds = 0.1
warmup_ticks = 3
ticks = 60
plan.source = "office"
crowd = [{count = 60}, {count = 10, speed = [4, 6]}]
updates = {per_tick = 5, culling = true}
servers = {count = 3, period_seconds = 0.5}
voice = {voices = 10, range = 30, upload_cut = 0, period_seconds = 1, network = {model = "cities", sites = 4}}
event = [{tick = 30, updates.per_tick = 9}]
`

func parse(t *testing.T, text string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse(scenario.Builtin(), "test", "", text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// start returns a player whose history holds about so many snapshots, or all of them for 0.
func start(t *testing.T, snapshots int) *Player {
	t.Helper()
	p := New(t.Context(), parse(t, small))
	if first := seek(t, p, 1); snapshots > 0 {
		p.w.look(func(s *state) { s.store.budget = snapshots * first.Bytes() })
	}
	return p
}

func seek(t *testing.T, p *Player, tick int) *sim.Snapshot {
	t.Helper()
	p.Seek(tick)
	p.Settle()
	s := p.Status()
	if s.Err != nil || s.Now.Tick != tick {
		t.Fatalf("asked for tick %d, got %d: %v", tick, s.Now.Tick, s.Err)
	}
	return s.Now
}

func change(t *testing.T, p *Player, c scenario.Change) {
	t.Helper()
	if err := p.Change(c); err != nil {
		t.Fatal(err)
	}
	p.Settle()
}

// savedDigest runs the text of the player's record with no player, as 'throng run' would.
func savedDigest(t *testing.T, p *Player, tick int) string {
	t.Helper()
	r, err := sim.New(t.Context(), parse(t, p.Record().Text("")))
	if err == nil {
		err = r.RunTo(t.Context(), tick, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r.Digest()
}

func figuresOf(s *sim.Snapshot) (all []string) {
	for _, report := range slices.Concat(s.Latest[:], s.Summary[:]) {
		for algorithm, f := range report.All {
			all = append(all, fmt.Sprint(algorithm, f.Key, f.Value))
		}
	}
	return append(all, s.Digest)
}

func TestRewindingShowsTheSameFigures(t *testing.T) {
	for _, snapshots := range []int{0, 6} { // from the store, and by replay
		p, first := start(t, snapshots), map[int][]string{}
		for tick := 1; tick <= 60; tick++ {
			if first[tick] = figuresOf(seek(t, p, tick)); tick == 20 {
				change(t, p, scenario.Set("crowd.0.count", 80))
			}
		}
		for _, tick := range []int{45, 3, 21, 59, 30, 29, 1, 20, 60} {
			if got := figuresOf(seek(t, p, tick)); !slices.Equal(got, first[tick]) {
				t.Errorf("keeping %d snapshots, tick %d has other figures the second time", snapshots, tick)
			}
		}
	}
}

func TestHistoryKeepsToItsCap(t *testing.T) {
	p := start(t, 10)
	for tick := 1; tick <= 200; tick++ {
		seek(t, p, tick)
		p.w.look(func(s *state) {
			held := 0
			for _, k := range s.store.kept {
				held += k.Bytes()
			}
			if held > s.store.budget || held != s.store.bytes {
				t.Errorf("tick %d: %d bytes held, %d counted, %d allowed", tick, held, s.store.bytes, s.store.budget)
			}
		})
	}
}

func TestSnapshotsMakeRoomForTheGraphs(t *testing.T) {
	p := start(t, 100)
	for tick := 2; tick <= 150; tick++ {
		seek(t, p, tick)
	}
	graphs := p.Status().History.Bytes()
	seek(t, p, 160)
	p.w.look(func(s *state) {
		if graphs == 0 || s.store.bytes+graphs > s.store.budget {
			t.Errorf("snapshots take %d bytes and graphs %d, of %d", s.store.bytes, graphs, s.store.budget)
		}
	})
}

func TestAChangeInThePastReplacesTheFuture(t *testing.T) {
	p := start(t, 0)
	seek(t, p, 40)
	change(t, p, scenario.Set("servers.count", 4))
	old := seek(t, p, 50).Digest
	seek(t, p, 10)
	change(t, p, scenario.Set("updates.per_tick", 2))
	if s := p.Status(); s.Head != 10 || s.Rewound {
		t.Errorf("the latest tick is %d, and rewound is %v", s.Head, s.Rewound)
	}
	var ticks []int
	for _, e := range p.Record().Events {
		ticks = append(ticks, e.Tick)
	}
	if !slices.Equal(ticks, []int{11, 30}) {
		t.Errorf("there are events at %v; the scenario's own should stay, and the later live one go", ticks)
	}
	if now := seek(t, p, 50).Digest; now == old || now != savedDigest(t, p, 50) {
		t.Errorf("the digest is %s; it was %s, and the saved scenario gives %s", now, old, savedDigest(t, p, 50))
	}
}

// The player is worked with no waiting, as the window does, so that requests overtake each other.
func TestWhateverIsDoneTheSavedScenarioGivesTheSameDigest(t *testing.T) {
	for seed := range uint64(12) {
		random, p := rand.New(rand.NewPCG(seed, 0)), start(t, 8*int(seed%2))
		for range 60 {
			switch random.IntN(7) {
			case 0:
				p.Seek(1 + random.IntN(50))
			case 1:
				p.Pause()
			case 2:
				p.Play()
			case 3:
				p.Watch(sim.Focus{Avatar: random.IntN(70), Routes: true, Volumes: random.IntN(2) == 0})
			case 4:
				key := []string{"updates.per_tick", "crowd.1.count", "servers.count"}[random.IntN(3)]
				if err := p.Change(scenario.Set(key, 2+random.IntN(8))); err != nil {
					t.Fatal(err)
				}
			case 5:
				p.Settle()
			}
			p.Advance(150 * time.Millisecond)
		}
		p.Pause()
		p.Settle()
		for _, tick := range []int{p.Status().Head + 5, 7} {
			if got, want := seek(t, p, tick).Digest, savedDigest(t, p, tick); got != want {
				t.Errorf("seed %d, tick %d: the player has %s, and the saved scenario %s", seed, tick, got, want)
			}
		}
	}
}

func TestAdvanceExactlyFollowsSimulatedTime(t *testing.T) {
	p := start(t, 0)
	p.Speed = 2
	p.Play()
	for range 25 {
		p.AdvanceExactly(50 * time.Millisecond / 4)
	}
	if s := p.Status(); s.Now.Tick != 8 || s.Before.Tick != 7 || s.Share != 0.25 {
		t.Errorf("6.25 ticks after the first, it shows %v of the way to tick %d", s.Share, s.Now.Tick)
	}
}

func TestAClosedPlayerSaysSoAndNeverBlocks(t *testing.T) {
	p := start(t, 0)
	p.Close()
	p.Seek(1_000_000)
	if p.Settle(); p.Status().Err == nil {
		t.Error("no error")
	}
}
