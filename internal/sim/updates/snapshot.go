package updates

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/updates/interest"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/sched"
)

// Focus says what a snapshot should hold.
type Focus struct {
	// Client is the one whose picture is wanted; it is clamped to those that there are.
	Client int
	// Volumes asks for temporal bounding volumes.
	Volumes bool
}

// A Snapshot is what the Updates view draws of one tick. Nothing changes it.
type Snapshot struct {
	// Client is the one shown, and Viewpoints has one for each client.
	Client     int
	Viewpoints []r2.Vec
	// Follows is the avatar that the client's viewpoint follows, or -1 when it can be dragged.
	Follows int

	// Culling says that only some avatars count. Polygon is then the exact visible area, and
	// Triangles the potentially visible ones; ByTriangles says that these decide what is visible.
	Culling, ByTriangles bool
	Polygon              []r2.Vec
	Triangles            []int32
	// Visible is indexed by avatar. Seen lists the visible ones in ascending order, or an even
	// sample of them when there are more than MostSeen.
	Visible      []bool
	VisibleCount int
	Seen         []int32

	Rivals  []Rival
	Volumes []Volume
}

// MostSeen is as many error circles as a panel can usefully show.
const MostSeen = 12_000

// A Rival is one scheduler's client.
type Rival struct {
	Name string
	// Offset is parallel to Seen: where the client believes each avatar to be, less where it is.
	Offset []Offset
	// Levels is nil unless the scheduler has them.
	Levels []sched.Level
}

// An Offset is a small vector. It is NaN for an avatar that the client has never been told of.
type Offset struct{ X, Y float32 }

// A Volume is the circle that a hidden avatar must leave before it can be seen.
type Volume struct {
	Avatar int
	Radius float64
}

// Bytes returns the memory that the snapshot holds.
func (s *Snapshot) Bytes() int {
	return len(s.Visible) + (4+8*len(s.Rivals))*len(s.Seen) + 4*len(s.Triangles) + 16*(len(s.Polygon)+len(s.Viewpoints)+len(s.Volumes))
}

// Snapshot pictures one client. It uses the settings and plan as they are now, so a change made
// between steps shows at once.
func (q *Question) Snapshot(f Focus) *Snapshot {
	s := &Snapshot{Client: q.aimPreview(f.Client), Culling: q.rules.Culling, ByTriangles: q.rules.interest.ByTriangles}
	for i, c := range q.clients {
		eye, follows := c.viewpoint()
		s.Viewpoints = append(s.Viewpoints, eye)
		if i == s.Client {
			s.Follows = follows
		}
	}
	if s.Culling {
		s.Polygon, s.Triangles = slices.Clone(q.preview.View().Polygon()), slices.Clone(q.preview.View().Triangles())
	}
	s.findVisible(q.world, &q.preview)
	if f.Volumes && s.Culling {
		s.findVolumes(q.world, &q.preview)
	}
	for _, v := range q.roster.Rivals {
		s.Rivals = append(s.Rivals, v.State.lanes[s.Client].picture(v.Name, s.Seen))
	}
	return s
}

// aimPreview aims the preview from the nearest client that exists, and returns that client.
func (q *Question) aimPreview(client int) int {
	client = min(max(client, 0), len(q.clients)-1)
	q.spots.refresh(q.world, &q.rules.Settings)
	eye, _ := q.clients[client].viewpoint()
	q.preview.Aim(q.world, &q.rules.interest, eye)
	return client
}

// sampled picks a share of the avatars, and the same ones in every tick so that none flickers.
func sampled(avatar int, share float64) bool {
	return share >= 1 || float64(rng.Mix(uint64(avatar)+1)>>11) < share*(1<<53)
}

func (s *Snapshot) findVisible(w *world.World, from *interest.Sight) {
	s.Visible = make([]bool, len(w.Present))
	for avatar := range s.Visible {
		if from.Sees(avatar) {
			s.Visible[avatar] = true
			s.VisibleCount++
		}
	}
	const margin = 0.95 // keeps a sample that is larger than expected within MostSeen
	share := 1.0
	if s.VisibleCount > MostSeen {
		share = margin * MostSeen / float64(s.VisibleCount)
	}
	s.Seen = make([]int32, 0, min(s.VisibleCount, MostSeen))
	for avatar, visible := range s.Visible {
		if visible && len(s.Seen) < MostSeen && sampled(avatar, share) {
			s.Seen = append(s.Seen, int32(avatar))
		}
	}
}

func (s *Snapshot) findVolumes(w *world.World, from *interest.Sight) {
	const wanted = 40
	for avatar, present := range w.Present {
		if present && !s.Visible[avatar] && sampled(avatar, wanted/float64(w.Count())) {
			if radius := from.Clearance(avatar); !math.IsInf(radius, 1) {
				s.Volumes = append(s.Volumes, Volume{avatar, radius})
			}
		}
	}
}

func (l *lane) picture(name string, seen []int32) Rival {
	v := Rival{Name: name, Offset: make([]Offset, len(seen))}
	for i, avatar := range seen {
		u := &l.display.Newest[l.set.Slot(int(avatar))]
		d := r2.Sub(u.At(int32(l.world.Tick)), l.world.Position[avatar])
		if u.Missing {
			d = r2.Vec{X: math.NaN(), Y: math.NaN()}
		}
		v.Offset[i] = Offset{float32(d.X), float32(d.Y)}
	}
	if leveller, ok := l.scheduler.(sched.Leveller); ok {
		// Looking at a run must not change it, so a panic here costs only the answer.
		if err := catalog.Try(name, func() { v.Levels = leveller.Levels() }); err != nil {
			l.world.Warn(err.Error() + "; its levels are not shown")
		}
	}
	return v
}
