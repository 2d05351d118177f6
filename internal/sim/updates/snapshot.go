package updates

import (
	"gonum.org/v1/gonum/spatial/r2"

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
