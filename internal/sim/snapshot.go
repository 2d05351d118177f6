package sim

import (
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/servers"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/internal/sim/world"
)

// Focus is what the user is looking at. It decides what a snapshot holds, and nothing else.
type Focus struct {
	// Avatar is the one being inspected, or -1.
	Avatar int
	// Client is the one whose picture of the world is shown.
	Client int
	// Routes and Volumes ask for overlays that are too costly to keep always.
	Routes, Volumes bool
	// Frames asks for the frames that the client draws, and Players for the drawn error of every client.
	Frames, Players bool
	// Queues asks for the schedulers' queues.
	Queues bool
}

// A Snapshot is all that can be drawn of one tick. Nothing changes it, so any goroutine may read it.
type Snapshot struct {
	Tick   int
	Focus  Focus
	Digest string
	// Scenario holds the settings in force.
	Scenario *scenario.Scenario
	Unit     string
	Marks    []Mark
	// Early is how many of the next tick's events it already shows.
	Early int

	World *world.Snapshot
	// Each of these is nil when its question is not asked.
	Updates *updates.Snapshot
	Servers *servers.Snapshot
	Voice   *voice.Snapshot

	// Queues holds, if the focus asks for them, each scheduler's queues by its name.
	Queues map[string][]updates.Queue

	// Latest has the figures of this tick, and Summary those of the run so far.
	Latest, Summary Reports
	// Notes are about the inspected avatar.
	Notes [Questions][]figures.Note
}

// Snapshot returns a picture of the run.
func (r *Run) Snapshot(f Focus) *Snapshot {
	s := &Snapshot{
		Tick: r.Tick(), Focus: f, Digest: r.Digest(), Scenario: r.now, Unit: r.unit, Marks: r.marks, Early: r.early(),
		World:  r.World.Snapshot(world.Focus{Routes: f.Routes, Selected: f.Avatar}),
		Latest: r.Latest().clone(), Summary: r.Summary(),
	}
	if r.Updates != nil {
		s.Updates = r.Updates.Snapshot(updates.Focus{Client: f.Client, Volumes: f.Volumes, Frames: f.Frames, Players: f.Players})
	}
	if r.Updates != nil && f.Queues {
		s.Queues = r.Updates.Queues(s.Updates.Client)
	}
	if r.Servers != nil {
		s.Servers = r.Servers.Snapshot()
	}
	if r.Voice != nil {
		s.Voice = r.Voice.Snapshot(voice.Focus{Avatar: f.Avatar})
	}
	for q, asked := range r.questions {
		if asked != nil && s.World.Present(f.Avatar) {
			s.Notes[q] = asked.Inspect(f.Avatar)
		}
	}
	if s.Notes[Updates] != nil && f.Client > 0 {
		s.Notes[Updates] = r.Updates.InspectFor(s.Updates.Client, f.Avatar)
	}
	return s
}

// Bytes estimates the memory that the snapshot holds, apart from what it shares with others.
func (s *Snapshot) Bytes() int {
	const perFigure, perWaiting = 16, 32
	total := s.World.Bytes()
	for _, queues := range s.Queues {
		for _, q := range queues {
			total += perWaiting * len(q.Waiting)
		}
	}
	for _, reports := range []Reports{s.Latest, s.Summary} {
		for _, report := range reports {
			if report != nil {
				total += perFigure * report.Len()
			}
		}
	}
	if s.Updates != nil {
		total += s.Updates.Bytes()
	}
	if s.Servers != nil {
		total += s.Servers.Bytes()
	}
	if s.Voice != nil {
		total += s.Voice.Bytes()
	}
	return total
}
