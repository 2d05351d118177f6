package world

// Population returns how many avatars have been numbered, counting those of a trace that have yet to join.
func (w *World) Population() int { return w.source.population() }

func (c *crowd) population() int  { return len(c.Present) }
func (r *replay) population() int { return len(r.trace.Tracks) }
