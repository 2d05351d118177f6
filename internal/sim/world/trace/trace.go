// Package trace reads recorded movement from delimited text, JSON and Parquet. Start at [Load].
//
// Each format gives a sheet of named columns, and one parser makes tracks of it. A row gives an id,
// a frame or time, x and y. An avatar is present from its first row to its last and moves in
// straight lines between them. A row that has no position, or is of the dead, says that it has left.
package trace

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// A Trace is the tracks of a file. Its time starts at the earliest row. Nothing changes it once
// it is loaded.
type Trace struct {
	// Tracks are in order of id: whole numbers by value, then names. Where frames list their
	// players by name, that order is kept.
	Tracks  []Track
	Seconds float64
	Bounds  r2.Box
	// StepSeconds is the median time between an avatar's rows, or 0 if nobody has two.
	StepSeconds float64
	// BriskSpeed is the speed that 95% of moves do not exceed.
	BriskSpeed float64
	// Scale is the one that was given, or that follows from the header.
	Scale float64
	// Teams and Classes are the names that the rows give, in order.
	Teams, Classes []string
	// Rows counts those that were used, and SkippedRows the others. A row of a wide table counts
	// once for each avatar.
	Rows, SkippedRows int
	Layout            Layout
	Warnings          []string
	// NotMetres is a further warning, or empty, for when no plan says what the unit is.
	NotMetres string
}

// A Layout is how a file's columns are understood.
type Layout struct {
	Format string
	// Names has one for each column, which is its number if the file has no header.
	Names []string
	// Columns gives the name of the column that holds each of id, frame or time, x, y, yaw, team,
	// class, alive and teleport, where there is one. In a wide table they are the first avatar's.
	Columns map[string]string
	// FirstRows are as the file has them.
	FirstRows [][]string

	place string // what a row's number counts: "line" or "row"
}

// Place names a row for people.
func (t *Trace) Place(line int32) string { return fmt.Sprintf("%s %d", t.Layout.place, line) }

// A Track is one avatar's rows, in order of time.
type Track struct {
	ID      string
	samples []sample
}

type sample struct {
	seconds     float64
	at          r2.Vec
	line        int32
	yaw         float32
	team, class int16
	arrival     arrival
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
// After an error the trace holds only as much of its Layout as was learnt.
func Load(ctx context.Context, s Settings) (*Trace, error) {
	in, err := openInput(ctx, s.Source)
	t := new(Trace)
	if err == nil {
		t, err = parse(ctx, in, s)
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return &Trace{Layout: t.Layout}, fmt.Errorf("%s: %w", s.Source, err)
	}
	for i, warning := range t.Warnings {
		t.Warnings[i] = s.Source + ": " + warning
	}
	if t.NotMetres != "" {
		t.NotMetres = s.Source + ": " + t.NotMetres
	}
	return t, nil
}

// samples yields every sample, track by track.
func (t *Trace) samples() iter.Seq[*sample] {
	return func(yield func(*sample) bool) {
		for _, track := range t.Tracks {
			for i := range track.samples {
				if !yield(&track.samples[i]) {
					return
				}
			}
		}
	}
}

// Positions yields every position with its line in the file.
func (t *Trace) Positions() iter.Seq2[int32, r2.Vec] {
	return func(yield func(int32, r2.Vec) bool) {
		for s := range t.samples() {
			if s.arrival != gone && !yield(s.line, s.at) {
				return
			}
		}
	}
}

// Paths returns the lines that avatars walk, thinned to about the given number of points in all.
func (t *Trace) Paths(points int) [][]r2.Vec {
	stride := t.Rows/points + 1
	var paths [][]r2.Vec
	for i := 0; i < len(t.Tracks); i += 10*len(t.Tracks)/points + 1 {
		samples := t.Tracks[i].samples
		for k, s := range samples {
			switch {
			case s.arrival == gone:
			case s.arrival != walks:
				paths = append(paths, []r2.Vec{s.at})
			case k%stride == 0 || k+1 == len(samples) || samples[k+1].arrival != walks:
				paths[len(paths)-1] = append(paths[len(paths)-1], s.at)
			}
		}
	}
	return paths
}

// Fullest returns the earliest time at which most avatars are present, and how many they are.
func (t *Trace) Fullest() (seconds float64, count int) {
	var comings, goings []float64
	for _, track := range t.Tracks {
		for i, s := range track.samples {
			if s.arrival == joins {
				comings = append(comings, s.seconds)
			}
			if s.arrival != gone && (i+1 == len(track.samples) || track.samples[i+1].arrival >= joins) {
				goings = append(goings, s.seconds)
			}
		}
	}
	slices.Sort(comings)
	slices.Sort(goings)
	left := 0
	for i, at := range comings {
		for goings[left] < at {
			left++
		}
		if present := i + 1 - left; present > count {
			seconds, count = at, present
		}
	}
	return seconds, count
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

// Ends returns the time of the avatar's last row.
func (t Track) Ends() float64 { return t.samples[len(t.samples)-1].seconds }
