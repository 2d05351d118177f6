package meter

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/sim/updates/interest"
)

// A watcher is a Meter's state for frames. It is empty while none are drawn.
type watcher struct {
	// scoredFrom is, by slot, the tick in which it came into view. Frames that show an earlier moment pass it over.
	scoredFrom []int32
	// before is where each slot of the sample was in the frame before.
	before []sighting
	// popping has the slots that came into view, and have yet to be drawn near the truth.
	popping []popIn
}

type sighting struct{ drawn, truth r2.Vec }

// A popIn stands for weight avatars that came into view, since only a sample of them may be followed.
type popIn struct {
	slot, weight int32
	late         bool // a frame has been drawn without it
}

func (m *Meter) beginFrames() {
	if m.camera.rules.FrameTicks == 0 {
		m.watcher = watcher{}
		return
	}
	for len(m.scoredFrom) < m.set.Len() {
		m.scoredFrom = append(m.scoredFrom, m.now)
	}
	// One that leaves view before it is ever drawn well has kept the player waiting all that time.
	waiting := m.popping[:0]
	for _, p := range m.popping {
		if m.set.Flags[p.slot]&interest.Scored != 0 {
			waiting = append(waiting, p)
		} else if p.late {
			m.notePopIn(p, float64(m.now))
		}
	}
	m.popping = waiting
	// Entries are few, and hold the worst errors, so more of them are followed than of the slots.
	stride := m.camera.last.stride/8 + 1
	for _, b := range m.set.Blocks {
		for _, c := range b.Changes {
			if !c.Gains(interest.Scored) {
				continue
			}
			m.scoredFrom[c.Slot] = m.now
			if (int(c.Slot)+int(m.now)+m.client)%stride == 0 {
				m.popping = append(m.popping, popIn{slot: c.Slot, weight: int32(stride)})
			}
		}
	}
}

func (m *Meter) notePopIn(p popIn, at float64) {
	m.tally.PopIns += float64(p.weight)
	if p.late {
		m.tally.PopInTicks += float64(p.weight) * (at - float64(m.scoredFrom[p.slot]))
	}
}

// Draw measures a frame. The display must have all that arrived before it, and nothing later.
func (m *Meter) Draw(f *Frame) {
	first := (f.turn + m.client) % f.stride
	m.before = flat.Lengthen(m.before, m.set.Len()/f.stride+1)
	for i, slot := 0, first; slot < len(m.set.Flags); i, slot = i+1, slot+f.stride {
		if m.set.Flags[slot]&interest.Scored != 0 && float64(m.scoredFrom[slot]) <= f.Shown {
			m.drawSlot(f, slot, &m.before[i])
		}
	}
	if !f.opening && len(m.popping) > 0 {
		m.watchPopIns(f)
	}
}

func (m *Meter) drawSlot(f *Frame, slot int, before *sighting) {
	avatar := m.set.Avatar(slot)
	truth, known := m.camera.Truth(avatar, f)
	now := sighting{m.display.At(slot, f.Shown), truth}
	missing := m.display.Newest[slot].Missing
	if known && !f.opening {
		t, weight := m.tally, float64(f.stride)
		distance := distance(now.drawn, truth)
		t.Drawn.add(distance*m.set.Weight(avatar, truth), f.stride)
		if missing || distance > m.camera.rules.BodyRadius {
			t.Misses += weight
		}
		if !math.IsNaN(before.truth.X) && float64(m.scoredFrom[slot]) <= f.shownBefore {
			m.step(before, &now, weight)
		}
	}
	if !known || missing {
		now.truth.X = math.NaN()
	}
	*before = now
}

func (m *Meter) step(before, now *sighting, weight float64) {
	t := m.tally
	t.Steps += weight
	still := now.drawn == before.drawn
	if now.truth != before.truth {
		t.MovingSteps += weight
		if still {
			t.Frozen += weight
		}
	}
	radius := m.camera.rules.BodyRadius
	if squared := r2.Norm2(r2.Sub(now.drawn, before.drawn)); squared > radius*radius && math.Sqrt(squared) > distance(now.truth, before.truth)+radius {
		t.Snaps += weight
	}
}

func (m *Meter) watchPopIns(f *Frame) {
	waiting := m.popping[:0]
	for _, p := range m.popping {
		slot := int(p.slot)
		if f.At > float64(m.scoredFrom[slot]) {
			avatar := m.set.Avatar(slot)
			truth, known := m.camera.Truth(avatar, f)
			off := distance(m.display.At(slot, f.Shown), truth)
			if known && f.Shown >= float64(m.scoredFrom[slot]) { // in case the sample lacks it
				m.tally.Drawn.Max = max(m.tally.Drawn.Max, off*m.set.Weight(avatar, truth))
			}
			if known && !m.display.Newest[slot].Missing && off <= m.camera.rules.BodyRadius {
				m.notePopIn(p, f.At)
				continue
			}
			p.late = true
		}
		waiting = append(waiting, p)
	}
	m.popping = waiting
}

func distance(a, b r2.Vec) float64 { return math.Sqrt(r2.Norm2(r2.Sub(a, b))) }
