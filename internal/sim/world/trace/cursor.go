package trace

import (
	"sort"

	"gonum.org/v1/gonum/spatial/r2"
)

// Cursor returns a cursor at the start of the track.
func (t Track) Cursor() Cursor { return Cursor{samples: t.samples} }

// At returns the pose at any time, as [Cursor.Advance] does.
func (t Track) At(seconds, slack float64) (Pose, bool) {
	next := sort.Search(len(t.samples), func(i int) bool { return t.samples[i].seconds > seconds+slack })
	c := Cursor{t.samples, next}
	return c.Advance(seconds, slack)
}

// A Cursor plays a track forwards, for one goroutine at a time.
type Cursor struct {
	samples []sample
	next    int // the first sample still to come
}

// A Pose is an avatar at one moment.
type Pose struct {
	At r2.Vec
	// Velocity is towards the next row.
	Velocity r2.Vec
	// Jumped says that it did not walk all the way from the last pose.
	Jumped bool
	// Yaw is in radians from x towards y, and NaN if the trace does not give it.
	Yaw float64
	// Team and Class index the trace's lists, and are -1 for none.
	Team, Class int
}

// Advance returns the pose at a time no earlier than the last, or false if the avatar is absent.
// A row within slack of that time gives its position exactly.
func (c *Cursor) Advance(seconds, slack float64) (Pose, bool) {
	jumped := false
	for ; c.next < len(c.samples) && c.samples[c.next].seconds <= seconds+slack; c.next++ {
		jumped = jumped || c.samples[c.next].arrival != walks
	}
	if c.next == 0 || c.samples[c.next-1].arrival == gone {
		return Pose{}, false
	}
	from, to := c.samples[c.next-1], sample{arrival: gone}
	if c.next < len(c.samples) {
		to = c.samples[c.next]
	}
	pose := Pose{At: from.at, Jumped: jumped, Yaw: float64(from.yaw), Team: int(from.team), Class: int(from.class)}
	late := seconds - from.seconds
	if to.arrival == walks {
		pose.Velocity = r2.Scale(1/(to.seconds-from.seconds), r2.Sub(to.at, from.at))
	}
	if late <= slack {
		return pose, true
	}
	pose.At = r2.Add(pose.At, r2.Scale(late, pose.Velocity))
	return pose, to.arrival == walks || to.arrival == jumps
}

// Ahead appends up to n positions that the avatar will walk through next.
func (c *Cursor) Ahead(points []r2.Vec, n int) []r2.Vec {
	for _, s := range c.samples[c.next:min(c.next+n, len(c.samples))] {
		if s.arrival != walks {
			break
		}
		points = append(points, s.at)
	}
	return points
}
