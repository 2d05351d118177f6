package updates

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/sim/updates/interest"
	"github.com/throngsim/throng/internal/sim/world"
)

// A client is a viewpoint and its interest set, which all the rivals share. One goroutine steps it
// before any lane runs, and the lanes only read it.
type client struct {
	world   *world.World
	rules   *rules
	spots   *spots
	index   int
	follows int // an avatar, or -1
	set     *interest.Set
}

func newClient(q *Question, index int) *client {
	return &client{
		world: q.world, rules: &q.rules, spots: &q.spots, index: index, follows: -1,
		set: interest.NewSet(q.world, &q.rules.interest),
	}
}

func (c *client) step() {
	eye, follows := c.viewpoint()
	c.follows = follows
	c.set.Step(eye)
}

// viewpoint returns where a client is now, and the avatar that it follows or -1. It keeps to one
// avatar for as long as that is present.
func (c *client) viewpoint() (eye r2.Vec, follows int) {
	w, r := c.world, c.rules
	if !r.Follow || w.Count() == 0 {
		return c.spots.at[c.index], -1
	}
	n := len(w.Present)
	follows = c.follows
	if follows < 0 {
		follows = (r.FollowAvatar + int(int64(c.index)*int64(n)/int64(r.Clients))) % n
	}
	for !w.Present[follows] {
		follows = (follows + 1) % n
	}
	if w.Triangle[follows] < 0 && r.Culling {
		eye, _ = w.Mesh.Nearest(w.Position[follows], -1)
		return eye, follows
	}
	return w.Position[follows], follows
}
