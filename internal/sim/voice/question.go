// Package voice asks which server should mix each listener's audio.
//
// A [Question] gives some of the crowd a voice and follows who hears whom. Once
// a period it poses the same problem to every assigner; in between, it measures
// their assignments as they go stale. A [Study] compares stale assignments with
// fresh ones, and [Advise] turns that into a period.
package voice

import (
	"cmp"
	"context"
	"slices"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/world"
)

// Question runs rival assigners on one world. The run that made it owns it, and calls it from one
// goroutine at a time. Between steps, the links and every rival's sites describe the latest tick.
type Question struct {
	settings Settings
	catalog  catalog.List[assign.Assigner]
	roster   catalog.Roster[assign.Assigner, *rivalState]
	world    *world.World
	topology *Topology

	voiced    voiceSet
	scene     assign.Scene
	blocked   func(a, b int) bool
	links     assign.Links
	lastPairs pairRecord

	opened   []int // the sites in order of first use; it only grows, so snapshots share it
	last     reassignment
	outdated bool // the problem has changed too much to wait for the period
	totals   totals
	report   figures.Report
}

type rival = catalog.Rival[*rivalState]

// rivalState is one assigner with its assignment. Only its [Question] touches it.
type rivalState struct {
	assigner assign.Assigner
	// These are noted at each solve, where a panic in the assigner is caught.
	ignoresBudget, keepsBudget bool
	// By voice; site is nil until the assigner has been asked.
	site, before []int
	note         string
	answer       *Answer // of the last solve
	gap          float64 // above the lower bound, when it was asked
	handovers    int     // in this tick
	score        assign.Score
	totals       rivalTotals
}

// New prepares the question. The first assignment is made at tick 1.
func New(s Settings, c catalog.List[assign.Assigner], w *world.World) (*Question, error) {
	return newQuestion(s, c, w, nil)
}

func newQuestion(s Settings, c catalog.List[assign.Assigner], w *world.World, t *Topology) (*Question, error) {
	q := &Question{catalog: c, world: w, topology: t, voiced: voiceSet{draws: rng.New(w.Seed, "voice cast")}}
	q.blocked = func(a, b int) bool { return !w.Mesh.Clear(q.scene.Voices[a].Position, q.scene.Voices[b].Position) }
	if err := q.Configure(s); err != nil {
		return nil, err
	}
	return q, nil
}

// Configure changes the settings from the next tick on. On error nothing has changed.
func (q *Question) Configure(s Settings) error {
	topology, err := newTopology(s.Network, q.world.Seed, q.topology)
	if err != nil {
		return param.Under("network", err)
	}
	roster, err := q.roster.Next(q.catalog, s.Choice, func(_ catalog.Info, build func() (assign.Assigner, error)) (*rivalState, error) {
		assigner, err := build()
		return &rivalState{assigner: assigner}, err
	})
	if err != nil {
		return err
	}
	if q.topology == nil || topology.Network != q.topology.Network {
		for _, note := range topology.Notes {
			q.world.Warn(topology.Description + ": " + note)
		}
	}
	if topology != q.topology {
		q.opened = nil
		q.voiced.placeAfresh(topology)
		for _, r := range roster.Rivals {
			r.State.site, r.State.answer = nil, nil // the old site numbers mean nothing now
		}
	}
	q.outdated = q.outdated || topology != q.topology || !s.posesSameProblem(&q.settings)
	q.settings = param.Clone(s)
	q.roster, q.topology = roster, topology
	return nil
}

// Step follows the world's latest tick. It does nothing in the warm-up.
func (q *Question) Step(ctx context.Context) error {
	if q.world.Tick < 1 {
		return nil
	}
	q.followVoices()
	if err := q.findLinks(); err != nil {
		return err
	}
	if err := q.reassign(ctx); err != nil {
		return err
	}
	if err := q.scoreAndRepair(ctx); err != nil {
		return err
	}
	q.measure()
	return nil
}

// Topology returns the network in use, with its sites and places.
func (q *Question) Topology() *Topology { return q.topology }

// Failures says why each assigner that was stopped was stopped.
func (q *Question) Failures() []error { return q.roster.Failures() }

// followVoices carries each assignment over joins and leaves.
func (q *Question) followVoices() {
	oldVoices := len(q.voiced.avatars)
	was := q.voiced.update(q.world, q.settings.Voices)
	if was == nil {
		return
	}
	if q.outdated { // the number of voices has been set anew, so the places must add up anew
		q.voiced.placeAfresh(q.topology)
	} else {
		q.voiced.placeNewcomers(q.topology, was)
	}
	q.lastPairs.renumber(was, oldVoices)
	q.outdated = q.outdated || oldVoices == 0
	for _, r := range q.roster.Rivals {
		if s := r.State; len(s.site) == 0 {
			s.site = nil // with no server in use, it must be asked afresh
		} else {
			q.carryOver(s, was)
		}
	}
}

// carryOver puts each newcomer on the nearest of the servers that are in use,
// until the next reassignment.
func (q *Question) carryOver(s *rivalState, was []int) {
	inUse := slices.Compact(slices.Sorted(slices.Values(s.site)))
	site, before := make([]int, len(was)), make([]int, len(was))
	for v, old := range was {
		if old != newcomer {
			site[v], before[v] = s.site[old], s.before[old]
			continue
		}
		access := q.topology.access[q.voiced.place[v]]
		site[v] = slices.MinFunc(inUse, func(a, b int) int {
			return cmp.Compare(access.UpMs[a]+access.DownMs[a], access.UpMs[b]+access.DownMs[b])
		})
		before[v] = site[v]
	}
	s.site, s.before = site, before
}

// findLinks finds who hears whom now.
func (q *Question) findLinks() error {
	q.scene = assign.Scene{Sites: len(q.topology.Sites), Voices: q.scene.Voices[:0], Hearing: q.settings.hearing()}
	if q.settings.WallsBlock {
		q.scene.Blocked = q.blocked
	}
	for v, avatar := range q.voiced.avatars {
		voice := q.topology.access[q.voiced.place[v]]
		voice.Position = q.world.Position[avatar]
		q.scene.Voices = append(q.scene.Voices, voice)
	}
	return param.Under("voices", q.links.Find(q.scene))
}
