package updates

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/prefetch"
	"github.com/throngsim/throng/internal/sim/updates/interest"
)

// A client is a viewer and its interest set, which all the rivals share. One goroutine steps it
// before any lane runs, and the lanes only read it.
type client struct {
	index   int
	follows int // an avatar, or -1
	set     *interest.Set
}

// clientsPerChunk makes the pieces of parallel work many enough to share out, and few enough to sum up.
// It does not depend on the number of cores, and so neither does the order of any sum.
func clientsPerChunk(clients int) int { return max(clients/64, 1) }

// viewer returns where a client looks from now. It keeps to one avatar for as long as that is present.
func (q *Question) viewer(c *client) interest.Viewer {
	w, r := q.world, &q.rules
	if !r.Follows() || w.Count() == 0 {
		return interest.Viewer{Eye: q.spots.at[min(c.index, len(q.spots.at)-1)], Avatar: -1}
	}
	n, avatar := len(w.Present), c.follows
	if avatar < 0 {
		avatar = (r.FollowAvatar + int(int64(c.index)*int64(n)/int64(r.Clients))) % n
	}
	for !w.Present[avatar] {
		avatar = (avatar + 1) % n
	}
	v := interest.Viewer{Eye: w.Position[avatar], Avatar: avatar}
	sin, cos := math.Sincos(w.Facing(avatar))
	v.Facing = r2.Vec{X: cos, Y: sin}
	if w.Triangle[avatar] < 0 && r.interest.Occluded {
		v.Eye, _ = w.Mesh.Nearest(v.Eye, -1)
	}
	return v
}

// stepClients steps a range of the clients, and starts those that are wanted and lacking.
func (q *Question) stepClients(_, lo, hi int) {
	for at, i := range q.order[lo:hi] {
		if next := q.order[lo+at+1 : hi]; len(next) > 1 {
			prefetch.At(q.clients[next[1]])
			if c := q.clients[next[0]]; c != nil {
				prefetch.Whole(c.set)
			}
		}
		c := q.clients[i]
		switch {
		case q.rules.Clients == AllClients && !q.world.Present[i]:
			q.clients[i] = nil
		case c == nil:
			q.clients[i] = q.newClient(int(i))
		default:
			v := q.viewer(c)
			c.follows = v.Avatar
			c.set.Step(v)
		}
	}
}

func (q *Question) newClient(index int) *client {
	c := &client{index: index, follows: -1}
	if q.rules.Clients == AllClients {
		c.follows = index
	}
	v := q.viewer(c)
	c.follows, c.set = v.Avatar, interest.NewSet(q.index, v)
	return c
}

// listClients gives the list of clients its length, and puts them in order. When neighbours are served
// one after another, the avatars that they see stay in the cache.
func (q *Question) listClients() {
	n, all := q.rules.Clients, q.rules.Clients == AllClients
	if all {
		n = len(q.world.Present)
	}
	clear(q.clients[min(len(q.clients), n):])
	q.clients, q.order = flat.Lengthen(q.clients, n)[:n], q.order[:0]
	if all && q.rules.Selective() {
		q.order = q.index.AppendByPlace(q.order)
	}
	q.order = countUp(q.order, n)
}

// countUp pads a list to n items, each with its own index.
func countUp(order []int32, n int) []int32 {
	for len(order) < n {
		order = append(order, int32(len(order)))
	}
	return order
}

// startClients fits the clients to the settings, between steps.
func (q *Question) startClients() {
	q.listClients()
	new(par.Loop).Run(len(q.order), clientsPerChunk(len(q.order)), func(_, lo, hi int) {
		for _, i := range q.order[lo:hi] {
			if q.clients[i] == nil && (q.rules.Clients != AllClients || q.world.Present[i]) {
				q.clients[i] = q.newClient(int(i))
			}
		}
	})
}

// A census counts the clients, and their slots and scored avatars together.
type census struct{ clients, slots, scored int }

func (q *Question) takeCensus() {
	q.census = census{}
	for _, c := range q.clients {
		if c != nil {
			q.census.clients++
			q.census.slots += c.set.Len()
			q.census.scored += c.set.Count()
		}
	}
}
