package updates

import (
	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/prefetch"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/updates/meter"
	"github.com/throngsim/throng/sched"
)

// A rival is one algorithm, with a lane for each client. Rivals share nothing that they write, so they step at once.
type rival struct {
	*common
	build func() (sched.Scheduler, error)

	// These are indexed by client. A lane is nil while its client is away, and its account stays.
	lanes    []*lane
	accounts []account
	order    []int32 // in which the lanes are stepped

	tick  pool
	total meter.Tally // of the measured ticks
	ticks float64     // how many those are

	chunks    []chunk
	loop      par.Loop
	step      func() error
	stepChunk func(chunk, lo, hi int)
}

// An account is what is kept of one client apart from the rest.
type account struct {
	ticks  float64
	errors meter.Histogram // of the measured ticks
	// drawnSum and drawnCount forget the past at a steady rate, and bytes is of the latest tick.
	drawnSum, drawnCount float64
	bytes                float64
}

// recentSeconds is about how long an account remembers drawn errors: long enough for the meter's
// samples to go round most of the slots.
const recentSeconds = 5

// A pool is one tick of some clients.
type pool struct {
	meter.Tally
	worst worst
}

// worst is the highest summed error and the highest p99 of any client.
type worst struct{ sum, p99 float64 }

func (w *worst) include(other worst) {
	w.sum, w.p99 = greater(w.sum, other.sum), greater(w.p99, other.p99)
}

func (w *worst) includeClient(sum float64, errors *meter.Histogram) {
	w.sum = greater(w.sum, sum)
	if !(errors.Max <= w.p99) { // or its p99 could not be the highest
		w.p99 = greater(w.p99, errors.P99())
	}
}

func (p *pool) reset() {
	p.Reset()
	p.worst = worst{figures.None(), figures.None()}
}

// A chunk is one piece of parallel work: the lanes of some clients.
type chunk struct {
	pool
	one meter.Tally // of the lane being stepped
	err error
}

func newRival(c *common, build func() (sched.Scheduler, error)) *rival {
	v := &rival{common: c, build: build}
	v.tick.reset()
	v.step, v.stepChunk = v.stepAll, v.stepSome
	return v
}

// serve gives the rival a lane for each client that there is, and no more.
func (v *rival) serve(clients []*client, order []int32) {
	n := len(clients)
	v.order = order
	clear(v.lanes[min(len(v.lanes), n):])
	v.lanes, v.accounts = flat.Lengthen(v.lanes, n)[:n], flat.Lengthen(v.accounts, n)[:n]
	for _, i := range order {
		if c := clients[i]; c == nil {
			v.lanes[i] = nil
		} else if v.lanes[i] == nil || v.lanes[i].client != c {
			v.lanes[i] = newLane(c, v.common)
		}
	}
}

// follow adjusts what cannot carry over a change of rules.
func (v *rival) follow(old, next *rules) {
	if old.Metric != next.Metric { // errors in two units cannot be summed
		v.total.Reset()
		v.ticks = 0
		clear(v.accounts)
	}
	for _, l := range v.lanes {
		if l != nil && old.DeadReckoning && !next.DeadReckoning {
			l.halt()
		}
	}
}

func (v *rival) stepAll() error {
	n := len(v.lanes)
	chunks := par.Chunks(n, clientsPerChunk(n))
	v.chunks = flat.Lengthen(v.chunks, chunks)
	v.loop.Run(n, clientsPerChunk(n), v.stepChunk)
	v.tick.reset()
	for i := range chunks {
		c := &v.chunks[i]
		if c.err != nil {
			return c.err
		}
		v.tick.Add(&c.Tally)
		v.tick.worst.include(c.worst)
	}
	if v.world.Tick > 0 {
		v.total.Add(&v.tick.Tally)
		v.ticks++
	}
	return nil
}

func (v *rival) stepSome(index, lo, hi int) {
	defer catalog.KeepPlace()
	c := &v.chunks[index]
	c.reset()
	memory := max(1-v.rules.tickSeconds/recentSeconds, 0)
	for at, i := range v.order[lo:hi] {
		v.prefetch(v.order[lo+at+1 : hi])
		l, a, t := v.lanes[i], &v.accounts[i], &c.one
		a.bytes = 0
		if l == nil || int(l.began) == v.world.Tick {
			continue
		}
		t.Reset()
		if c.err = l.step(v.build, t); c.err != nil {
			return
		}
		c.Add(t)
		c.worst.includeClient(t.Errors.Sum, &t.Errors)
		a.bytes = t.Bytes
		a.drawnSum, a.drawnCount = memory*a.drawnSum+t.Drawn.Sum, memory*a.drawnCount+t.Drawn.Count
		if v.world.Tick > 0 {
			a.ticks++
			a.errors.Merge(&t.Errors)
		}
	}
}

// prefetch starts loading the lanes that come next. Among thousands, none is in the cache when its turn comes.
func (v *rival) prefetch(next []int32) {
	if len(next) > 2 {
		prefetch.Whole(v.lanes[next[2]])
		prefetch.Whole(&v.accounts[next[2]])
	}
	if len(next) > 1 && v.lanes[next[1]] != nil {
		v.lanes[next[1]].prefetchParts()
	}
	if len(next) > 0 && v.lanes[next[0]] != nil {
		v.lanes[next[0]].prefetchState()
		v.accounts[next[0]].errors.Prefetch()
	}
}

// worstOverall returns the worst of the clients over the measured ticks.
func (v *rival) worstOverall() worst {
	w := worst{figures.None(), figures.None()}
	for i := range v.accounts {
		a := &v.accounts[i]
		w.includeClient(mean(a.errors.Sum, a.ticks), &a.errors)
	}
	return w
}

func (v *rival) recentErrors() []float32 {
	errors := make([]float32, len(v.accounts))
	for i := range errors {
		errors[i] = float32(mean(v.accounts[i].drawnSum, v.accounts[i].drawnCount))
	}
	return errors
}
