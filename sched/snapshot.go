package sched

import "fmt"

// NewSnapshot returns a scheduler in the style of Quake 3 and Source, which ranks nothing. Every
// entity that is due goes in one snapshot, and the whole snapshot waits until the budget has saved
// up enough for it. It is a [Scanner] and a [Saver].
func NewSnapshot() Scheduler { return new(snapshot) }

type snapshot struct {
	present     []bool
	due         []int
	waitedTicks int
}

func (*snapshot) Scans() {}
func (*snapshot) Saves() {}

func (s *snapshot) Join(id int) {
	s.present, s.due = reach(s.present, id), reach(s.due[:cap(s.due)], id)[:0]
	s.present[id] = true
}

func (s *snapshot) Leave(id int) { s.present[id] = false }

func (s *snapshot) Schedule(t *Turn) {
	s.due = s.due[:0]
	for id, present := range s.present {
		if present && t.look(id).Due {
			s.due = append(s.due, id)
		}
	}
	s.waitedTicks++
	if t.SendAll(s.due) {
		s.waitedTicks = 0
	}
}

func (s *snapshot) Explain(int) string {
	return fmt.Sprintf("goes with everyone else; the snapshot has waited %d ticks", s.waitedTicks)
}
