package sched_test

import (
	"fmt"
	"log"
	"math"

	"github.com/throngsim/throng/sched"
	"github.com/throngsim/throng/sched/schedtest"
)

// A server has 100 entities on a line, one in ten of them fast, and room for 10 updates a tick.
func Example() {
	meanError := func(scheduler sched.Scheduler) float64 {
		var speed, position, lastSent [100]float64
		client := sched.NewClient(scheduler, sched.SourceFunc(func(id int) sched.State {
			return sched.State{Error: math.Abs(position[id] - lastSent[id]), EPU: speed[id]}
		}))
		for id := range speed {
			if speed[id] = 0.1; id%10 == 0 {
				speed[id] = 10
			}
			if err := client.Join(id); err != nil {
				log.Fatal(err)
			}
		}

		const ticks = 2000
		sum := 0.0
		for range ticks {
			for id := range position {
				sum += position[id] - lastSent[id]
				position[id] += speed[id]
			}
			batch, err := client.Tick(sched.Budget{Sends: 10})
			if err != nil {
				log.Fatal(err)
			}
			for _, id := range batch.IDs {
				lastSent[id] = position[id] // and write it to the connection
			}
		}
		return sum / ticks / 100
	}

	prr, err := sched.NewPRR(sched.DefaultPRR())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("round-robin: %.1f\n", meanError(sched.NewRR()))
	fmt.Printf("priority round-robin: %.1f\n", meanError(prr))
	// Output:
	// round-robin: 4.9
	// priority round-robin: 1.3
}

// A link of 256 kbit/s at 20 ticks a second has 1,600 bytes a tick, and headers take some of them.
func ExampleBudget_Updates() {
	b := sched.Budget{Bytes: 1600, Packing: sched.Packing{UpdateBytes: 16, HeaderBytes: 40, MTU: 1200}}
	fmt.Println(b.Updates(), "updates in", b.Packing.Bytes(b.Updates()), "bytes")
	// Output: 95 updates in 1600 bytes
}

// sweep is a scheduler of one's own, which goes round the ids in order.
type sweep struct {
	present []bool
	next    int
}

func (s *sweep) Join(id int) {
	for len(s.present) <= id {
		s.present = append(s.present, false)
	}
	s.present[id] = true
}

func (s *sweep) Leave(id int) { s.present[id] = false }

func (s *sweep) Schedule(t *sched.Turn) {
	for left := len(s.present); left > 0 && t.Open(); left-- {
		if s.next = (s.next + 1) % len(s.present); s.present[s.next] {
			t.Send(s.next)
		}
	}
}

func ExampleScheduler() {
	fmt.Println(schedtest.Check(func() sched.Scheduler { return new(sweep) }))
	// Output: <nil>
}
