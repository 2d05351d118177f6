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
	// Frames asks for the frames that the client draws, from the next step on.
	Frames bool
	// Players asks, if every avatar is a client, for the drawn error of each, and for Frames.
	Players bool
}

// A Snapshot is what the Updates view draws of one tick. Nothing changes it.
type Snapshot struct {
	// Client is the one shown, of Clients, and Eye is where it looks from. When every avatar is a
	// client they share their numbers, and Viewpoints is nil; otherwise it has one for each.
	Client, Clients int
	Eye             r2.Vec
	Viewpoints      []r2.Vec
	// Follows is the avatar that the client's viewpoint follows, or -1 when it can be dragged.
	Follows int

	// Culling says that only some avatars count. Polygon is then the area in which they do, and
	// Triangles the potentially visible ones, if walls matter; ByTriangles says that these decide what is visible.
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
	// Film is nil unless frames were asked for and the display is on.
	Film *Film
}

// MostSeen is as many error circles as a panel can usefully show.
const MostSeen = 12_000

// A Rival is one scheduler's client.
type Rival struct {
	Name string
	// Offset is parallel to Seen: where the client believes each avatar to be, less where it is.
	Offset []Offset
	// Fresh is parallel to Seen too, and marks the avatars for which an update arrived in this tick.
	Fresh []bool
	// PlayerErrors has each avatar's client's mean drawn error over the last few seconds, or NaN. It is nil
	// unless it was asked for, every avatar is a client and the display is on.
	PlayerErrors []float32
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
	players := 0
	for _, v := range s.Rivals {
		players += 4 * len(v.PlayerErrors)
	}
	return players + s.Film.bytes() + len(s.Visible) + (4+9*len(s.Rivals))*len(s.Seen) + 4*len(s.Triangles) + 16*(len(s.Polygon)+len(s.Viewpoints)+len(s.Volumes))
}

// Snapshot pictures one client. It uses the settings and plan as they are now, so a change made
// between steps shows at once.
func (q *Question) Snapshot(f Focus) *Snapshot {
	r := &q.rules.interest
	c, viewer := q.aimPreview(f.Client)
	s := &Snapshot{
		Client: c.index, Clients: len(q.clients), Eye: viewer.Eye, Follows: viewer.Avatar,
		Culling: r.Occluded || r.Radius > 0, ByTriangles: r.Occluded && r.ByTriangles,
	}
	for i := 0; i < len(q.clients) && q.rules.Clients != AllClients; i++ {
		s.Viewpoints = append(s.Viewpoints, q.viewer(q.clients[i]).Eye)
	}
	s.Polygon = q.preview.Outline()
	if r.Occluded {
		s.Triangles = slices.Clone(q.preview.View().Triangles())
	}
	s.findVisible(q.world, &q.preview)
	if f.Volumes && r.Culling {
		s.findVolumes(q.world, &q.preview)
	}
	slots := c.slotsOf(s.Seen)
	for _, v := range q.roster.Rivals {
		picture := v.State.laneOf(c).picture(v.Name, slots)
		if f.Players && q.rules.Clients == AllClients && q.rules.displayed() {
			picture.PlayerErrors = v.State.recentErrors()
		}
		s.Rivals = append(s.Rivals, picture)
	}
	s.Film = q.develop(c, f.Frames || f.Players && q.rules.Clients == AllClients)
	return s
}

// aimPreview aims the preview from the next client that there is, and returns it. If there is none,
// that is a client with no set, and no lanes.
func (q *Question) aimPreview(index int) (*client, interest.Viewer) {
	c, n := &client{follows: -1}, len(q.clients)
	index = max(min(index, n-1), 0)
	for i := range n {
		if next := q.clients[(index+i)%n]; next != nil {
			c = next
			break
		}
	}
	q.spots.refresh(q.world, &q.rules.Settings)
	viewer := q.viewer(c)
	q.preview.Aim(q.world, &q.rules.interest, viewer)
	return c, viewer
}

// laneOf returns the lane of a client, or nil if it has none.
func (v *rival) laneOf(c *client) *lane {
	if c.index < len(v.lanes) && v.lanes[c.index] != nil && v.lanes[c.index].client == c {
		return v.lanes[c.index]
	}
	return nil
}

// slotsOf returns the slot of each of some avatars in ascending order, or -1 where it has none.
func (c *client) slotsOf(avatars []int32) []int {
	slots := make([]int, len(avatars))
	for i, avatar := range avatars {
		slots[i] = -1
		if c.set != nil && !c.set.Selective() {
			if slot, ok := c.set.Slot(int(avatar)); ok {
				slots[i] = slot
			}
		}
	}
	if c.set != nil {
		for slot, avatar := range c.set.Avatars() {
			if i, found := slices.BinarySearch(avatars, avatar); found {
				slots[i] = slot
			}
		}
	}
	return slots
}

// sampled picks a share of the avatars, and the same ones in every tick so that none flickers.
func sampled(avatar int, share float64) bool {
	return share >= 1 || float64(rng.Mix(uint64(avatar)+1)>>11) < share*(1<<53)
}

func (s *Snapshot) findVisible(w *world.World, from *interest.Sight) {
	s.Visible = make([]bool, len(w.Present))
	for avatar := range s.Visible {
		if from.Scores(avatar) {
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
		if present && sampled(avatar, wanted/float64(w.Count())) && avatar != s.Follows && !from.Sees(avatar) {
			if radius := from.Clearance(avatar); !math.IsInf(radius, 1) {
				s.Volumes = append(s.Volumes, Volume{avatar, radius})
			}
		}
	}
}

// picture may be asked of a nil lane, whose client has been told of nobody.
func (l *lane) picture(name string, slots []int) Rival {
	v := Rival{Name: name, Offset: make([]Offset, len(slots)), Fresh: make([]bool, len(slots))}
	for i, slot := range slots {
		if l == nil || slot < 0 || l.display.Newest[slot].Missing {
			v.Offset[i] = Offset{float32(math.NaN()), float32(math.NaN())}
			continue
		}
		u := &l.display.Newest[slot]
		d := r2.Sub(u.After(u.Reckoned(int32(l.world.Tick), l.rules.DeadReckoning)), l.world.Position[l.set.Avatar(slot)])
		v.Offset[i], v.Fresh[i] = Offset{float32(d.X), float32(d.Y)}, l.meter.Fresh(slot)
	}
	if l == nil {
		return v
	}
	if leveller, ok := l.scheduler.(sched.Leveller); ok {
		// Looking at a run must not change it, so a panic here costs only the answer.
		if err := catalog.Try(name, func() { v.Levels = leveller.Levels() }); err != nil {
			l.world.Warn(err.Error() + "; its levels are not shown")
		}
	}
	return v
}
