package schedtest

import (
	"errors"
	"math"
	"slices"

	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/sched"
)

// A crowd is the server of one trial.
type crowd struct {
	trial
	scheduler sched.Scheduler
	client    *sched.Client
	random    rng.Stream
	states    []sched.State
	present   []bool
	observed  int // calls of Observe in this tick
}

func newCrowd(t trial, s sched.Scheduler, random rng.Stream) *crowd {
	c := &crowd{trial: t, scheduler: s, random: random, states: make([]sched.State, t.entities), present: make([]bool, t.entities)}
	c.client = sched.NewClient(s, c)
	c.client.EPUWeight = t.epuWeight
	for id := range slices.Backward(c.states) { // ids need not come in order
		c.join(id)
	}
	return c
}

func (c *crowd) Observe(id int) sched.State {
	c.observed++
	return c.states[id]
}

func (c *crowd) HiddenTicks(id int) float64 { return [...]float64{0, 3, 40, math.Inf(1)}[id%4] }

func (c *crowd) join(id int) {
	c.present[id] = true
	c.states[id] = sched.State{EPU: c.speed(), Tolerance: c.tolerance, Missing: true, Bytes: c.random.IntN(24)}
	_ = c.client.Join(id) // the ids of a trial are small
}

func (c *crowd) speed() float64 {
	if c.wild {
		speeds := [...]float64{0, 1e-300, 1e-9, 1, 1e9, 1e300, math.Inf(1), math.NaN(), -1}
		return speeds[c.random.IntN(len(speeds))]
	}
	return math.Pow(10, c.random.Between(-1, 1))
}

// tick returns the updates of one tick. Unless it is busy, nothing moves and nothing is lost.
func (c *crowd) tick(busy bool) ([]int, error) {
	budget := c.budget
	if busy {
		for id := range c.states {
			c.disturb(id)
		}
		if c.happens() {
			budget = sched.Budget{}
		}
	}
	c.observed = 0
	batch, err := c.client.Tick(budget)
	if err != nil {
		return nil, err
	}
	if batch.Looks > c.observed {
		return nil, errors.New("it spent a look on an entity that is not present")
	}
	for _, id := range batch.IDs {
		c.states[id].Error, c.states[id].Missing = 0, false
		if busy && c.happens() {
			c.states[id].Missing = true
			c.client.Notify(id, sched.Lost)
		}
	}
	return batch.IDs, nil
}

func (c *crowd) happens() bool { return c.random.Float64() < c.churn }

func (c *crowd) disturb(id int) {
	s := &c.states[id]
	if c.happens() && c.present[id] {
		c.present[id] = false
		c.client.Leave(id)
	}
	if c.happens() && !c.present[id] {
		c.join(id)
	}
	if c.happens() {
		if s.Hidden = !s.Hidden; s.Hidden {
			c.client.Notify(id, sched.Exited)
		} else {
			c.client.Notify(id, sched.Entered)
		}
	}
	if c.happens() {
		s.EPU = c.speed()
		c.client.Notify(id, sched.SpeedChanged|sched.Turned)
	}
	if c.happens() {
		s.EPU = 0
		c.client.Notify(id, sched.Stopped)
	}
	if c.happens() {
		s.Error += 100
		c.client.Notify(id, sched.Teleported)
	}
	s.Error += s.EPU
}

// describe calls the methods that must change nothing.
func (c *crowd) describe() {
	if l, ok := c.scheduler.(sched.Leveller); ok {
		clear(l.Levels())
	}
	if e, ok := c.scheduler.(sched.Explainer); ok {
		for id := 0; id < c.entities; id += 1 + c.entities/8 {
			if c.present[id] {
				e.Explain(id)
			}
		}
	}
}

// firstDue returns an entity that needs an update, or -1.
func (c *crowd) firstDue() int {
	for id, s := range c.states {
		if c.present[id] && !s.Hidden && (s.Missing || s.Error > s.Tolerance) {
			return id
		}
	}
	return -1
}
