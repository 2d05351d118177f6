// Package sender is the server's side of one client: its scheduler, and what the server believes has
// been sent and acknowledged. It never sees the client. Start at [Sender].
package sender

import (
	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/sim/updates/interest"
	"github.com/throngsim/throng/internal/sim/updates/wire"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/sched"
)

// Rules say what may be sent in a tick.
type Rules struct {
	Budget        sched.Budget // without Bytes, which differ from tick to tick
	BytesPerTick  float64      // 0 unless the link has a bandwidth
	DeadReckoning bool
	Tolerance     float64
	EPUWeight     float64
}

// A Sender serves one client with one scheduler. Its lane calls Follow and then Send in every tick,
// from one goroutine at a time.
type Sender struct {
	world *world.World
	set   *interest.Set
	rules *Rules
	now   int32

	client  *sched.Client // nil until Start
	listens sched.Event
	credit  float64 // bytes carried over

	// assumed is what the client will hold if all that is on its way arrives, and acked what it is
	// known to hold. Both are indexed by slot. While nothing can be late or lost, acked is nil.
	assumed, acked []wire.Update

	forecast interest.Sight // a view of its own, since distances are worked out on demand
	aimed    bool           // the forecast is from this tick's viewpoint
}

// New returns a sender whose client starts with the true positions of everyone in the set.
func New(w *world.World, set *interest.Set, r *Rules) *Sender {
	s := &Sender{world: w, set: set, rules: r, now: int32(w.Tick), assumed: make([]wire.Update, set.Len())}
	for slot := range s.assumed {
		s.describe(slot)
	}
	return s
}

// Assumed returns what the server takes the client to hold in a slot, once all that was sent has arrived.
func (s *Sender) Assumed(slot int) *wire.Update { return &s.assumed[slot] }

// Follow takes in what happened in the world's latest tick.
func (s *Sender) Follow() error {
	w, set := s.world, s.set
	s.now, s.aimed = int32(w.Tick), false
	s.assumed = flat.Lengthen(s.assumed, set.Len())
	for _, slot := range set.Joined {
		s.assumed[slot] = wire.StandIn(w.Position[set.Avatar(int(slot))], s.now)
	}
	if s.acked != nil {
		s.acked = flat.Lengthen(s.acked, set.Len())
		for _, slot := range set.Joined {
			s.acked[slot] = s.assumed[slot]
		}
	}
	if s.client == nil {
		return nil
	}
	return s.tellScheduler()
}

// Start gives the sender its scheduler, between the first Follow and the first Send.
func (s *Sender) Start(scheduler sched.Scheduler) error {
	if listener, ok := scheduler.(sched.Listener); ok {
		s.listens = listener.Events()
	}
	s.client = sched.NewClient(scheduler, (*source)(s))
	s.client.Reserve(s.set.Len())
	for slot := range interleaved(s.set.Len()) {
		if s.set.Holds(slot) {
			if err := s.join(slot); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Sender) join(slot int) error {
	err := s.client.Join(slot)
	if !s.set.Visible[slot] {
		s.client.Notify(slot, sched.Exited)
	}
	return err
}

func (s *Sender) tellScheduler() error {
	for _, slot := range s.set.Left {
		s.client.Leave(int(slot))
	}
	for _, slot := range s.set.Joined {
		if err := s.join(int(slot)); err != nil {
			return err
		}
	}
	for _, b := range s.set.Blocks {
		for _, slot := range b.Exited {
			s.client.Notify(int(slot), sched.Exited)
		}
		for _, slot := range b.Entered {
			s.client.Notify(int(slot), sched.Entered)
		}
	}
	s.notify(s.world.Teleported, sched.Teleported)
	s.notify(s.world.SpeedChanged, sched.SpeedChanged)
	s.notify(s.world.Turned, sched.Turned)
	return nil
}

func (s *Sender) notify(avatars []int32, what sched.Event) {
	if s.listens&what == 0 {
		return
	}
	for _, avatar := range avatars {
		if slot := s.set.Slot(int(avatar)); s.set.Visible[slot] {
			s.client.Notify(slot, what)
		}
	}
}

// Send runs the scheduler. The ids of the batch are slots, and Assumed has the update for each.
func (s *Sender) Send() (sched.Batch, error) {
	r := s.rules
	s.client.EPUWeight = r.EPUWeight
	budget := r.Budget
	if r.BytesPerTick > 0 {
		s.credit += r.BytesPerTick
		budget.Bytes = int(s.credit)
		s.credit -= float64(budget.Bytes)
	}
	batch, err := s.client.Tick(budget)
	for _, slot := range batch.IDs {
		s.describe(slot)
	}
	return batch, err
}

// describe assumes that the client has a slot's avatar as it is now.
func (s *Sender) describe(slot int) {
	w, avatar, u := s.world, s.set.Avatar(slot), &s.assumed[slot]
	*u = wire.Update{Position: w.Position[avatar], Tick: s.now}
	if s.rules.DeadReckoning {
		v := w.Velocity[avatar]
		u.DX, u.DY = float32(v.X*w.TickSeconds), float32(v.Y*w.TickSeconds)
	}
}

// AwaitAcks says whether updates may be late or lost from now on. If so, each must be settled.
func (s *Sender) AwaitAcks(await bool) {
	s.acked = nil
	if await {
		s.acked = append([]wire.Update{}, s.assumed...)
	}
}

// Settle learns the fate of a packet. An avatar whose latest update was lost is due again.
func (s *Sender) Settle(packet []wire.Message, arrived bool) {
	for i := range packet {
		m := &packet[i]
		switch assumed := &s.assumed[m.Slot]; {
		case arrived:
			s.acked[m.Slot].Accept(&m.Update)
		case assumed.Tick == m.Tick: // otherwise a newer update has already taken its place
			*assumed = s.acked[m.Slot]
			assumed.Missing = true
			if s.set.Visible[m.Slot] {
				s.client.Notify(int(m.Slot), sched.Lost)
			}
		}
	}
}

// Halt stops every avatar where the client is taken to show it, for when dead reckoning ends.
func (s *Sender) Halt() {
	for slot := range s.assumed {
		s.assumed[slot].Halt(s.now)
	}
	for slot := range s.acked {
		s.acked[slot].Halt(s.now)
	}
}
