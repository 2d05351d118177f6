package meter

// A Tally sums what happened over some avatars, clients and ticks.
type Tally struct {
	Counts
	// Errors are those of the scored avatars just after each tick's updates, and Drawn those in each frame.
	Errors, Drawn Histogram
}

// Counts are sums, but for MaxWait. Times are in ticks.
type Counts struct {
	ClientTicks                        float64
	Missing, MaxWait                   float64
	Sent, Looks, Lost, Bytes, AckBytes float64
	Spawns                             float64
	Entries, EntryTicks, EntriesMissed float64

	// These are of avatars in frames. A step is from one frame to the next.
	Misses                            float64
	Steps, MovingSteps, Frozen, Snaps float64
	PopIns, PopInTicks                float64
}

// Reset empties the tally.
func (t *Tally) Reset() {
	t.Counts = Counts{}
	t.Errors.Reset()
	t.Drawn.Reset()
}

// Add adds another tally to t.
func (t *Tally) Add(u *Tally) {
	t.ClientTicks += u.ClientTicks
	t.Missing += u.Missing
	t.MaxWait = max(t.MaxWait, u.MaxWait)
	t.Sent += u.Sent
	t.Looks += u.Looks
	t.Lost += u.Lost
	t.Bytes += u.Bytes
	t.AckBytes += u.AckBytes
	t.Spawns += u.Spawns
	t.Entries += u.Entries
	t.EntryTicks += u.EntryTicks
	t.EntriesMissed += u.EntriesMissed
	t.Misses += u.Misses
	t.Steps += u.Steps
	t.MovingSteps += u.MovingSteps
	t.Frozen += u.Frozen
	t.Snaps += u.Snaps
	t.PopIns += u.PopIns
	t.PopInTicks += u.PopInTicks
	t.Errors.Merge(&u.Errors)
	t.Drawn.Merge(&u.Drawn)
}
