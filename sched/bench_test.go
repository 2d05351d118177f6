package sched_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/sched"
)

// walkers go in straight lines, so that their positions can be worked out when asked for. A look
// reads as much memory as a real server's would, but a tick does nothing for those not looked at.
type walkers struct {
	now                     float64
	start, velocity, client []r2.Vec
	speed                   []float64
}

func newWalkers(n int) *walkers {
	w := &walkers{speed: clustered(n, 1), start: make([]r2.Vec, n), velocity: make([]r2.Vec, n), client: make([]r2.Vec, n)}
	r := rng.New(1, "walkers")
	for id, v := range w.speed {
		sin, cos := math.Sincos(r.Between(0, 2*math.Pi))
		w.start[id], w.velocity[id] = r2.Vec{X: r.Between(0, 1000), Y: r.Between(0, 1000)}, r2.Vec{X: v * cos, Y: v * sin}
	}
	return w
}

func (w *walkers) at(id int) r2.Vec { return r2.Add(w.start[id], r2.Scale(w.now, w.velocity[id])) }

func (w *walkers) Observe(id int) sched.State {
	return sched.State{Error: math.Sqrt(r2.Norm2(r2.Sub(w.at(id), w.client[id]))), EPU: w.speed[id]}
}

func (w *walkers) Reach() float64 { return 1000 }

// Locate is from a viewer at the origin who faces along x.
func (w *walkers) Locate(id int) (distance, bearing float64) {
	p := w.at(id)
	return math.Sqrt(r2.Norm2(p)), math.Atan2(p.Y, p.X)
}

func (w *walkers) tick(b *testing.B, c *sched.Client, sends int) (sent int) {
	w.now++
	batch, err := c.Tick(sched.Budget{Sends: sends})
	if err != nil {
		b.Fatal(err)
	}
	for _, id := range batch.IDs {
		w.client[id] = w.at(id)
	}
	return len(batch.IDs)
}

// BenchmarkUpdate times choosing and recording one update, at 1,000 a tick.
func BenchmarkUpdate(b *testing.B) {
	for _, m := range slices.Concat(schedulers, engines) {
		for _, n := range []int{10_000, 100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%d", m.name, n), func(b *testing.B) {
				w, s := newWalkers(n), m.build()
				c := sched.NewClient(s, w)
				for id := range n {
					if err := c.Join(id); err != nil {
						b.Fatal(err)
					}
				}
				// Ten rounds undo the order of joining, which would flatter the cache.
				warmupTicks, sent := 100, 0
				if _, scans := s.(sched.Scanner); scans {
					warmupTicks = 15
				}
				for range warmupTicks {
					w.tick(b, c, n/10)
				}
				b.ReportAllocs()
				for b.Loop() {
					sent += w.tick(b, c, 1000)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(sent), "ns/update")
			})
		}
	}
}
