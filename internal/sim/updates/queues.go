package updates

import (
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/sched"
)

// A Queue is one of a scheduler's queues, with some of those who wait in it.
type Queue struct {
	sched.Level
	// Booked says that each avatar has a time of its own, as on a wheel.
	Booked bool
	// Waiting is in order, and holds the same sample of a large crowd in every tick.
	Waiting []Waiting
}

// Waiting is an avatar in a queue.
type Waiting struct {
	Avatar int
	// Ahead is how many stand before it.
	Ahead int
	sched.Booking
}

// Queues returns each scheduler's queues for a client, by name. One that has only levels gives those,
// with nobody in them, and so does any in a crowd too large to go through for each snapshot.
func (q *Question) Queues(client int) map[string][]Queue {
	const sample, largestCrowd = 240.0, 50_000
	all := map[string][]Queue{}
	for _, v := range q.roster.Rivals {
		if client >= len(v.State.lanes) || v.State.lanes[client] == nil { // no avatar is present to be one
			continue
		}
		l := v.State.lanes[client]
		// Looking at a run must not change it, so a panic here costs only the answer.
		err := catalog.Try(v.Name, func() {
			if queuer, ok := l.scheduler.(sched.Queuer); ok && l.set.Len() <= largestCrowd {
				all[v.Name] = l.sampleQueues(queuer.Queues(), sample/float64(max(l.set.Len(), 1)))
			} else if leveller, ok := l.scheduler.(sched.Leveller); ok {
				for _, level := range leveller.Levels() {
					all[v.Name] = append(all[v.Name], Queue{Level: level})
				}
			}
		})
		if err != nil {
			q.world.Warn(err.Error() + "; its queues are not shown")
		}
	}
	return all
}

func (l *lane) sampleQueues(queues []sched.Queue, share float64) (sample []Queue) {
	for _, queue := range queues {
		kept := Queue{Level: queue.Level, Booked: queue.Bookings != nil}
		for i, slot := range queue.IDs {
			w := Waiting{Avatar: l.set.Avatar(slot), Ahead: i}
			if kept.Booked {
				w.Booking = queue.Bookings[i]
			}
			if sampled(w.Avatar, share) && l.world.Present[w.Avatar] {
				kept.Waiting = append(kept.Waiting, w)
			}
		}
		sample = append(sample, kept)
	}
	return sample
}

// Rival returns the named scheduler's client, or nil.
func (s *Snapshot) Rival(name string) *Rival {
	for i := range s.Rivals {
		if s.Rivals[i].Name == name {
			return &s.Rivals[i]
		}
	}
	return nil
}
