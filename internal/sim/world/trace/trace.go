// Package trace reads recorded movement from delimited text. Start at [Load].
//
// Each row gives an id, a frame or time, x and y. An avatar is present from its first row to its
// last and moves in straight lines between them. A row with no position says that it has left.
package trace

import (
	"context"
	"fmt"
	"iter"
	"math"
	"os"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/memory"
	"github.com/throngsim/throng/internal/table"
	"github.com/throngsim/throng/internal/textfile"
)

// A Trace is the tracks of a file. Its time starts at the earliest row. Nothing changes it once
// it is loaded.
type Trace struct {
	// Tracks are in order of id: whole numbers by value, then names.
	Tracks  []Track
	Seconds float64
	Bounds  r2.Box
	// BriskSpeed is the speed that 95% of moves do not exceed.
	BriskSpeed float64
	Warnings   []string
}

// A Track is one avatar's rows, in order of time.
type Track struct {
	ID      string
	samples []sample
}

type sample struct {
	seconds float64
	at      r2.Vec
	line    int32
	arrival arrival
}

// arrival is how an avatar comes to a sample from the one before.
type arrival uint8

const (
	walks arrival = iota
	jumps         // it waits at the one before
	joins         // it was absent
	gone          // it is absent, and the sample has no position
)

// Load reads the trace that the settings name. Errors and warnings begin with the file's path.
func Load(ctx context.Context, s Settings) (*Trace, error) {
	if info, err := os.Stat(s.Source); err == nil && info.Size() <= MaxBytes {
		if err := memory.Check(2 * float64(info.Size())); err != nil { // as it is, and decoded
			return nil, fmt.Errorf("%s: reading the file %w", s.Source, err)
		}
	}
	text, err := textfile.Read(s.Source, MaxBytes)
	if err != nil {
		return nil, err
	}
	const bytesPerRow = 100
	if err := memory.Check(float64(len(text)) + bytesPerRow*float64(strings.Count(text, "\n"))); err != nil {
		return nil, fmt.Errorf("%s: the trace %w; keep fewer rows", s.Source, err)
	}
	t, err := formatOf(s.Source).read(ctx, table.Text(text), s)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Source, err)
	}
	for i, warning := range t.Warnings {
		t.Warnings[i] = s.Source + ": " + warning
	}
	return t, nil
}

// Positions yields every position with its line in the file.
func (t *Trace) Positions() iter.Seq2[int, r2.Vec] {
	return func(yield func(int, r2.Vec) bool) {
		for _, track := range t.Tracks {
			for _, s := range track.samples {
				if s.arrival != gone && !yield(int(s.line), s.at) {
					return
				}
			}
		}
	}
}

// Begins returns when the avatar first joins, which is infinite if it never does.
func (t Track) Begins() float64 {
	for _, s := range t.samples {
		if s.arrival != gone {
			return s.seconds
		}
	}
	return math.Inf(1)
}

// Cursor returns a cursor at the start of the track.
func (t Track) Cursor() Cursor { return Cursor{samples: t.samples} }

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
	pose, late := Pose{At: from.at, Jumped: jumped}, seconds-from.seconds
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
