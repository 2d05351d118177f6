package updates

import (
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/prefetch"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/sched"
)

// A lane is one rival serving one client. It is the scheduler's sched.Source.
type lane struct {
	client *client
	world  *world.World
	rules  *rules
	now    int32

	scheduler sched.Scheduler // nil until the first step, where its panics can be caught
	server    *sched.Client
	listens   sched.Event
	forecast  sight // a view of its own, since distances are worked out on demand
	aimed     bool  // the forecast is from this tick's viewpoint
	credit    float64
	link      *link // nil while the link is ideal
	err       error

	// These are indexed by avatar.
	held     []replica
	okAt     []int32 // the last tick in which it was updated, hidden or within the tolerance
	entering []bool  // it came into view out of date, and has had no update since

	tick, total tally
	parts       []tally // one for each of the client's blocks
	loop        par.Loop
	measure     func(block, _, _ int)
}

func newLane(c *client) *lane {
	w := c.world
	l := &lane{client: c, world: w, rules: c.rules, now: int32(w.Tick)}
	l.measure = l.measureBlock
	l.grow()
	for avatar := range l.held {
		l.held[avatar], l.okAt[avatar] = l.replicate(avatar), l.now
	}
	return l
}

func (l *lane) grow() {
	n := len(l.world.Present)
	l.held, l.okAt, l.entering = lengthen(l.held, n), lengthen(l.okAt, n), lengthen(l.entering, n)
	if k := l.link; k != nil {
		k.assumed, k.acked = lengthen(k.assumed, n), lengthen(k.acked, n)
	}
}

func (l *lane) step(build func() (sched.Scheduler, error)) {
	l.now, l.aimed = int32(l.world.Tick), false
	l.tick.reset()
	l.grow()
	l.chooseLink()
	l.spawn()
	if l.server == nil {
		l.err = l.start(build)
	} else {
		l.err = l.tell()
	}
	if l.err == nil {
		l.err = l.send()
	}
	l.measureErrors()
}

// spawn gives the avatars that joined a replica that the client has yet to be sent.
func (l *lane) spawn() {
	for _, avatar := range l.world.Joined {
		r := replica{position: l.world.Position[avatar], tick: l.now - 1, missing: true}
		l.held[avatar], l.okAt[avatar] = r, l.now-1
		if l.link != nil {
			l.link.assumed[avatar], l.link.acked[avatar] = r, r
		}
	}
}

func (l *lane) start(build func() (sched.Scheduler, error)) (err error) {
	if l.scheduler, err = build(); err != nil {
		return err
	}
	if listener, ok := l.scheduler.(sched.Listener); ok {
		l.listens = listener.Events()
	}
	l.server = sched.NewClient(l.scheduler, l)
	for avatar := range interleaved(len(l.world.Present)) {
		if l.world.Present[avatar] {
			if err := l.join(avatar); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *lane) join(avatar int) error {
	err := l.server.Join(avatar)
	if !l.client.visible[avatar] {
		l.server.Notify(avatar, sched.Exited)
	}
	return err
}

// tell passes on what happened in this tick.
func (l *lane) tell() error {
	w := l.world
	for _, avatar := range w.Left {
		l.server.Leave(int(avatar))
	}
	for _, avatar := range w.Joined {
		if err := l.join(int(avatar)); err != nil {
			return err
		}
	}
	for _, b := range l.client.blocks {
		for _, avatar := range b.exited {
			l.exit(int(avatar))
		}
		for _, avatar := range b.entered {
			l.enter(int(avatar))
		}
	}
	l.notify(w.Teleported, sched.Teleported)
	l.notify(w.SpeedChanged, sched.SpeedChanged)
	l.notify(w.Turned, sched.Turned)
	return nil
}

func (l *lane) enter(avatar int) {
	l.server.Notify(avatar, sched.Entered)
	r := &l.held[avatar]
	l.okAt[avatar] = l.now - 1
	l.entering[avatar] = r.missing || r.distance(l.now, l.world.Position[avatar]) > l.rules.tolerance
}

func (l *lane) exit(avatar int) {
	l.server.Notify(avatar, sched.Exited)
	if l.entering[avatar] {
		l.entering[avatar] = false
		l.tick.entriesMissed++
	}
}

func (l *lane) notify(avatars []int32, what sched.Event) {
	if l.listens&what == 0 {
		return
	}
	for _, avatar := range avatars {
		if l.client.visible[avatar] {
			l.server.Notify(int(avatar), what)
		}
	}
}

func (l *lane) send() error {
	r := l.rules
	if l.link != nil {
		l.link.readAcks(l)
	}
	l.server.EPUWeight = 0
	if r.DeadReckoning {
		l.server.EPUWeight = r.EPUWeight
	}
	budget := r.budget
	if r.bytesPerTick > 0 {
		l.credit += r.bytesPerTick
		budget.Bytes = int(l.credit)
		l.credit -= float64(budget.Bytes)
	}
	batch, err := l.server.Tick(budget)
	if err != nil {
		return err
	}
	l.tick.sent, l.tick.looks, l.tick.bytes = float64(len(batch.IDs)), float64(batch.Looks), float64(batch.Bytes)

	if l.link != nil {
		l.link.carry(l, batch)
		return nil
	}
	for _, avatar := range batch.IDs {
		l.receive(avatar, l.replicate(avatar))
	}
	return nil
}

// Observe tells the scheduler what the server can know: the error of what it has sent, not of what
// has arrived.
func (l *lane) Observe(avatar int) (s sched.State) {
	w, r := l.world, l.assumed(avatar)
	p := w.Position[avatar]
	weight := l.client.weight(p)
	s.Error, s.EPU = weight*r.distance(l.now, p), weight*w.Speed[avatar]*w.TickSeconds
	s.Tolerance, s.Hidden, s.Missing = weight*l.rules.tolerance, !l.client.visible[avatar], r.missing
	return s
}

// Prefetch starts loading what Observe will read.
func (l *lane) Prefetch(avatar int) {
	prefetch.At(l.assumed(avatar))
	prefetch.At(&l.client.visible[avatar])
	prefetch.At(&l.world.Position[avatar])
	prefetch.At(&l.world.Speed[avatar])
}

// HiddenTicks is how long the avatar would take to walk straight into view.
func (l *lane) HiddenTicks(avatar int) float64 {
	if !l.aimed {
		l.forecast.aim(l.world, l.rules, l.client.eye)
		l.aimed = true
	}
	return l.forecast.clearance(avatar) / (l.world.Speed[avatar] * l.world.TickSeconds)
}

func (l *lane) assumed(avatar int) *replica {
	if l.link != nil {
		return &l.link.assumed[avatar]
	}
	return &l.held[avatar]
}

func (l *lane) replicate(avatar int) replica {
	w := l.world
	r := replica{position: w.Position[avatar], tick: l.now}
	if l.rules.DeadReckoning {
		v := w.Velocity[avatar]
		r.dx, r.dy = float32(v.X*w.TickSeconds), float32(v.Y*w.TickSeconds)
	}
	return r
}

// receive is the client's side of an update.
func (l *lane) receive(avatar int, update replica) {
	if !l.held[avatar].accept(update) {
		return
	}
	if l.entering[avatar] {
		l.entering[avatar] = false
		l.tick.entries++
		l.tick.entryTicks += float64(l.now - l.okAt[avatar] - 1)
	}
	l.okAt[avatar] = l.now
}

// stopExtrapolating halts every replica where it now appears.
func (l *lane) stopExtrapolating() {
	halt := func(r *replica) { r.position, r.dx, r.dy = r.at(l.now), 0, 0 }
	for avatar := range l.held {
		halt(&l.held[avatar])
		if k := l.link; k != nil {
			halt(&k.assumed[avatar])
			halt(&k.acked[avatar])
		}
	}
	if k := l.link; k != nil {
		for i := range k.messages {
			halt(&k.messages[i].replica)
		}
	}
}
