package updates

import "math"

// measureErrors tallies the errors of the visible avatars, after the tick's updates.
func (l *lane) measureErrors() {
	blocks := len(l.client.blocks)
	l.parts = lengthen(l.parts, blocks)
	l.loop.Run(blocks, 1, l.measure)
	for i := range l.parts {
		l.tick.add(&l.parts[i])
	}
	l.tick.clientTicks = 1
	if l.now > 0 {
		l.total.add(&l.tick)
	}
}

func (l *lane) measureBlock(block, _, _ int) {
	t, c := &l.parts[block], l.client
	t.reset()
	seen, positions, held, okAt := c.blocks[block].seen, l.world.Position, l.held, l.okAt
	now, tolerance, angular := l.now, l.rules.tolerance, l.rules.angular
	sum, missing, oldest := 0.0, 0, now
	var largest uint64 // the bits of numbers that are not negative order as the numbers do
	for _, avatar := range seen {
		r, p := &held[avatar], positions[avatar]
		e := r.distance(now, p)
		if r.missing {
			missing++
		} else if e <= tolerance {
			okAt[avatar], l.entering[avatar] = now, false
		}
		if angular {
			e *= c.weight(p)
		}
		bits := math.Float64bits(e)
		sum, largest, oldest = sum+e, max(largest, bits), min(oldest, okAt[avatar])
		t.errors[binOf(bits)]++
	}
	t.visible, t.missing, t.errorSum = float64(len(seen)), float64(missing), sum
	t.maxError, t.maxWait = math.Float64frombits(largest), float64(now-oldest)
}
