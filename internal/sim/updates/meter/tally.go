package meter

// A Tally sums what happened over some avatars, clients and ticks.
type Tally struct {
	Counts
	// Errors are those of the visible avatars just after each tick's updates.
	Errors Histogram
}

// Counts are sums, but for MaxWait.
type Counts struct {
	ClientTicks                        float64
	Missing, MaxWait                   float64
	Sent, Looks, Lost, Bytes, AckBytes float64
	Entries, EntryTicks, EntriesMissed float64
}

// Reset empties the tally.
func (t *Tally) Reset() {
	t.Counts = Counts{}
	t.Errors.reset()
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
	t.Entries += u.Entries
	t.EntryTicks += u.EntryTicks
	t.EntriesMissed += u.EntriesMissed
	t.Errors.merge(&u.Errors)
}
