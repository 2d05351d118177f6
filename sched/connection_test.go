package sched_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/sched"
)

const tickTime = 50 * time.Millisecond

// counters is a world whose entities are numbers that only grow.
type counters map[int]int

func (w counters) Describe(id int) int { return w[id] }

func (w counters) Compare(id int, assumed *int) sched.State {
	return sched.State{Error: float64(w[id] - *assumed), EPU: 1}
}

// A session is both ends of a connection, and a network that delays by ticks.
type session struct {
	tb    rapid.TB
	world counters
	*sched.Connection[int]
	receiver sched.Receiver
	held     counters
	heardIn  map[int]uint32

	now     int
	fate    func() (delayTicks int, lost bool)
	arrival map[int][]func()
	sent    []sched.Update[int]
}

func newSession(tb rapid.TB, s sched.Scheduler, fate func() (int, bool)) *session {
	world := counters{}
	return &session{
		tb: tb, world: world, Connection: sched.NewConnection(s, world), held: counters{}, heardIn: map[int]uint32{},
		fate: fate, arrival: map[int][]func(){},
	}
}

func (s *session) carry(deliver func()) {
	if delay, lost := s.fate(); !lost {
		s.arrival[s.now+1+delay] = append(s.arrival[s.now+1+delay], deliver)
	}
}

func (s *session) spawn(id, value int) {
	s.world[id] = value
	if err := s.Spawn(id, 0); err != nil {
		s.tb.Fatal(err)
	}
}

func (s *session) tick(b sched.Budget) {
	s.now++
	for _, deliver := range s.arrival[s.now] {
		deliver()
	}
	out, err := s.Send(b, time.Duration(s.now)*tickTime)
	if err != nil {
		s.tb.Fatal(err)
	}
	for _, p := range out.Packets {
		p.Updates = slices.Clone(p.Updates)
		s.sent = append(s.sent, p.Updates...)
		s.carry(func() { s.receive(p) })
	}
	ack := s.receiver.AppendAck(nil)
	s.carry(func() {
		if err := s.Acknowledge(ack, time.Duration(s.now)*tickTime); err != nil {
			s.tb.Fatal(err)
		}
	})
}

func (s *session) receive(p sched.Packet[int]) {
	s.receiver.Receive(p.Seq)
	for _, u := range p.Updates {
		if p.Seq < s.heardIn[u.ID] {
			continue
		}
		if _, known := s.held[u.ID]; u.Kind == sched.Change && !known {
			s.tb.Fatalf("a change to entity %d, which the client has not heard of", u.ID)
		}
		s.held[u.ID], s.heardIn[u.ID] = u.State, p.Seq
		if u.Kind == sched.Despawn {
			delete(s.held, u.ID)
		}
	}
}

func TestTheClientEndsWithTheWorldWhateverTheNetworkDoes(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		r := rng.New(rapid.Uint64().Draw(t, "seed"), "network")
		loss, jitter := rapid.SampledFrom([]float64{0, 0.1, 0.5}).Draw(t, "loss"), rapid.IntRange(0, 6).Draw(t, "jitter")
		m := rapid.SampledFrom(slices.Concat(schedulers, engines)).Draw(t, "scheduler")
		s := newSession(t, m.build(), func() (int, bool) { return r.IntN(jitter + 1), r.Float64() < loss })
		s.SpawnBytes, s.DespawnBytes = 20, 2
		s.RoundTrip = time.Duration(rapid.IntRange(0, 14).Draw(t, "round trip")) * tickTime // estimated, too short, or right
		budget := sched.Budget{Bytes: rapid.IntRange(15, 200).Draw(t, "bytes"), Packing: sched.Packing{UpdateBytes: 8, HeaderBytes: 10, MTU: 60}}
		if s.RoundTrip > 0 {
			s.RoundTrip = max(s.RoundTrip, 2*tickTime) // less would give up on every packet
		}
		for value := 1; value < 400; value++ {
			id := r.IntN(6) * 1_000_003
			switch _, present := s.world[id]; {
			case !present:
				s.spawn(id, value)
			case r.IntN(3) == 0:
				delete(s.world, id)
				s.Despawn(id)
			default:
				s.world[id] = value
			}
			if r.IntN(2) == 0 {
				s.tick(budget)
			}
		}
		for range 600 {
			s.tick(budget)
		}
		if !maps.Equal(s.held, s.world) {
			t.Fatalf("the client holds %v of %v", s.held, s.world)
		}
	})
}

func TestOnlyALostLatestUpdateIsSentAgain(t *testing.T) {
	lose := false
	s := newSession(t, sched.NewWheel(), func() (int, bool) {
		lost := lose
		lose = false // a tick's packet goes before its acknowledgement
		return 0, lost
	})
	s.RoundTrip = 2 * tickTime
	run := func(ticks int, want ...sched.Update[int]) {
		t.Helper()
		s.sent = nil
		for range ticks {
			s.tick(sched.Budget{Sends: 5})
		}
		if !slices.Equal(s.sent, want) {
			t.Fatalf("by tick %d it sent %v, want %v", s.now, s.sent, want)
		}
	}
	s.spawn(7, 1)
	run(5, sched.Update[int]{ID: 7, State: 1, Kind: sched.Spawn})

	s.world[7], lose = 2, true
	run(2, sched.Update[int]{ID: 7, State: 2})
	if acked, seq := s.Acked(7); *acked != 1 || seq != 1 {
		t.Errorf("the acknowledged state is %d, of packet %d", *acked, seq)
	}
	run(1, sched.Update[int]{ID: 7, State: 2})
	run(5)

	s.world[7], lose = 3, true
	run(1, sched.Update[int]{ID: 7, State: 3})
	s.world[7] = 4
	run(6, sched.Update[int]{ID: 7, State: 4})

	s.spawn(8, 1)
	s.Despawn(8)
	s.Despawn(7)
	lose = true
	run(9, sched.Update[int]{ID: 7, Kind: sched.Despawn}, sched.Update[int]{ID: 7, Kind: sched.Despawn})
}

func TestTheRoundTripIsLearntEvenWhenItIsLong(t *testing.T) {
	s := newSession(t, sched.NewRR(), func() (int, bool) { return 15, false }) // 1.6 s there and back
	s.spawn(1, 1)
	for range 200 {
		s.tick(sched.Budget{Sends: 1})
	}
	s.sent, s.world[1] = nil, 2
	for range 200 {
		s.tick(sched.Budget{Sends: 1})
	}
	if len(s.sent) != 1 {
		t.Errorf("one change on a link that loses nothing was sent as %v", s.sent)
	}
}

func TestWithNoAcknowledgementsAtAllAPacketIsGivenUp(t *testing.T) {
	for noAcks, want := range map[bool]int{false: 3, true: 1} {
		s := newSession(t, sched.NewRR(), func() (int, bool) { return 0, true })
		s.NoAcks = noAcks
		s.spawn(1, 1)
		for range 100 {
			s.tick(sched.Budget{Sends: 1})
		}
		if len(s.sent) != want {
			t.Errorf("NoAcks = %v: sent %v", noAcks, s.sent)
		}
	}
}

func TestAFalseAcknowledgementIsRefused(t *testing.T) {
	var r sched.Receiver
	r.Receive(5)
	for _, message := range [][]byte{nil, {1, 0, 0, 0}, r.AppendAck(nil)} {
		if err := sched.NewConnection(sched.NewRR(), counters{}).Acknowledge(message, 0); err == nil {
			t.Errorf("%v was accepted", message)
		}
	}
}

func TestAnAcknowledgementListsItsWindow(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		r := sched.Receiver{Window: rapid.IntRange(1, 70).Draw(t, "window")}
		arrived := rapid.SliceOfN(rapid.Uint32Range(1, 200), 1, 100).Draw(t, "arrived")
		for _, seq := range arrived {
			r.Receive(seq)
		}
		newest := slices.Max(arrived)
		want := append([]byte{byte(newest), 0, 0, 0}, make([]byte, (r.Window+7)/8)...)
		for _, seq := range arrived {
			if back := int(newest - seq); back < r.Window {
				want[4+back/8] |= 1 << (back % 8)
			}
		}
		if got := r.AppendAck(nil); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

// A peeker looks at entity 0 and sends nothing.
type peeker struct{ saw sched.Look }

func (*peeker) Join(int)                 {}
func (*peeker) Leave(int)                {}
func (p *peeker) Schedule(t *sched.Turn) { p.saw = t.Look(0) }

func TestALookAfterASpawnInTheSameTickFindsNothingToSend(t *testing.T) {
	p := &peeker{}
	s := newSession(t, p, func() (int, bool) { return 0, false })
	s.SpawnBytes = 20
	s.spawn(0, 7)
	s.tick(sched.Budget{Sends: 5, Packing: sched.Packing{UpdateBytes: 8}})
	if want := []sched.Update[int]{{State: 7, Kind: sched.Spawn}}; !slices.Equal(s.sent, want) {
		t.Errorf("sent %v, not %v", s.sent, want)
	}
	if want := (sched.State{EPU: 1}); p.saw.State != want || p.saw.Due {
		t.Errorf("the scheduler saw %+v", p.saw)
	}
}
