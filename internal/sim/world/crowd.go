package world

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/rng"
)

// A crowd is the source that simulates groups of walkers. Between steps every present avatar is on
// a leg towards a goal in its own region. Parallel loops touch only their own avatars' entries.
type crowd struct {
	*World
	settings Settings
	pending  *Settings
	underWay bool // false until setOff

	router    *floorplan.Router
	regions   []patch
	hotPoints []r2.Vec // on the home floor
	groups    []group  // a group that is removed stays here with a count of 0

	kinds []Class // one for each group

	walkers []walker
	groupOf []uint8  // snapshots share it, so it is only ever appended to
	players []player // as long as walkers once any group has had that pattern, and else empty
	// undisturbed is how many seconds each avatar can keep its velocity and stay in its triangle.
	// It is apart from the walkers because most ticks read nothing else.
	undisturbed []float64

	stepping
}

func newCrowd(ctx context.Context, w *World, config Config) (source, error) {
	g := config.Ground
	if err := g.check(); err != nil {
		return nil, err
	}
	c := &crowd{World: w}
	c.walkChunk, c.repathChunk = c.walkAll, c.repathDue
	if err := c.setGround(ctx, g, func() bool { return w.adopt(g) }); err != nil {
		return nil, err
	}
	c.apply(param.Clone(config.Settings))
	return c, ctx.Err()
}

func (c *crowd) setOff() {
	c.underWay = true
	c.eachMember(c.Joined, func(_, i int) {
		c.begin(i)
		c.nextLeg(i)
	})
	clear(c.marks) // joining is all that has happened to them
}

func (*crowd) ticks() (int, bool) { return 0, false }

func (*crowd) name(int) string { return "" }

func (c *crowd) classes() []Class { return c.kinds }

func (*crowd) recording() *replay { return nil }

func (c *crowd) traits(i int) traits {
	k, g := c.walker(i)
	t := traits{yaw: heading(c.Velocity[i]), team: g.team, class: int(k.group)}
	if k.task == playing {
		t.yaw = c.players[i].yaw
	}
	return t
}

func (c *crowd) configure(s Settings) error {
	if n := c.slotsFor(s); n > MaxAvatars {
		return tooManyAvatars(n)
	}
	c.pending = new(param.Clone(s))
	return nil
}

// slotsFor returns how many avatars, present or not, there would be under new settings.
func (c *crowd) slotsFor(s Settings) int {
	n := len(c.walkers)
	for i, g := range s.Crowd {
		if i < len(c.groups) {
			g.Count = max(g.Count-len(c.groups[i].members), 0)
		}
		n += g.Count
	}
	return n
}

// apply brings the crowd into line with new settings, disturbing only those whom they concern.
func (c *crowd) apply(s Settings) {
	slot, slots := len(c.walkers), c.slotsFor(s)
	c.grow(slots)
	c.walkers, c.undisturbed = flat.Lengthen(c.walkers, slots), flat.Lengthen(c.undisturbed, slots)
	for i := len(c.groups); i < len(s.Crowd); i++ {
		c.groups = append(c.groups, group{random: rng.New(c.Seed, "crowd").Fork(i)})
	}
	if c.players != nil || slices.ContainsFunc(s.Crowd, func(g Group) bool { return g.Pattern == PatternPlayer }) {
		c.players = flat.Lengthen(c.players, slots)
	}
	c.settings, c.kinds = s, nil
	formerHotPoints := c.hotPoints
	c.placeHotPoints()
	for i := range c.groups {
		g := &c.groups[i]
		former := *g
		g.Count = 0
		if i < len(s.Crowd) {
			g.Group = s.Crowd[i].withUsualSpeed()
			g.team = slices.IndexFunc(s.Crowd, func(other Group) bool { return g.Team != "" && strings.EqualFold(other.Team, g.Team) })
			c.fit(i)
		}
		c.kinds = append(c.kinds, Class{Name: cmp.Or(g.Name, strconv.Itoa(i)), Priority: cmp.Or(g.Priority, 1), UpdateBytes: g.UpdateBytes})
		had := len(g.members)
		g.members = slices.Grow(g.members, max(g.Count-had, 0))
		for ; len(g.members) < g.Count; slot++ {
			g.members = append(g.members, int32(slot))
			c.groupOf = append(c.groupOf, uint8(i))
		}
		c.eachMember(g.members[had:], func(n, avatar int) { c.walkers[avatar] = newWalker(i, g.random.Fork(had+n)) })
		c.regroup(g, &former, formerHotPoints)
	}
}

// fit works out all that a group takes from the ground.
func (c *crowd) fit(index int) {
	g, home := &c.groups[index], &c.regions[c.Home]
	g.lengths = g.lengthsOn(home.bounds, home.area())
	g.starts = c.startsOf(index)
	g.hotGoals = nil
	if g.SeeksHotPoints() {
		for _, p := range c.hotPoints {
			reach := r2.Vec{X: g.hotRadius, Y: g.hotRadius}
			g.hotGoals = append(g.hotGoals, home.inside(r2.Box{Min: r2.Sub(p, reach), Max: r2.Add(p, reach)}))
		}
	}
}

// regroup makes each member of a group follow its change of settings.
func (c *crowd) regroup(g, former *group, formerHotPoints []r2.Vec) {
	restarted := g.Start != former.Start || !slices.Equal(g.Area, former.Area)
	redirected := g.Pattern != former.Pattern ||
		g.SeeksHotPoints() && (g.hotRadius != former.hotRadius || g.hotReach != former.hotReach) ||
		g.Pattern == PatternCCP && g.circleRadius != former.circleRadius
	repaced := g.Speed != former.Speed || g.WholeSpeeds != former.WholeSpeeds ||
		g.jitter != former.jitter || g.CircleSeconds != former.CircleSeconds
	lured := g.SeeksHotPoints() && !slices.Equal(c.hotPoints, formerHotPoints)
	c.eachMember(g.members, func(ordinal, i int) {
		c.Rate[i] = float32(g.Rate)
		switch {
		case ordinal >= g.Count:
			c.setPresent(i, false)
			c.halt(i)
		case !c.Present[i] && ordinal < former.Count && g.Pattern == PatternPlayer: // it is dead
		case !c.Present[i] || restarted:
			c.setPresent(i, true)
			c.jump(i, c.startOf(g, ordinal))
		case redirected:
			c.begin(i)
			c.nextLeg(i)
		case lured && c.followHotPoints(i, formerHotPoints), repaced:
			c.nextLeg(i)
		}
	})
}

// eachMember calls visit for a group's avatars in parallel, with each one's place in the group.
func (c *crowd) eachMember(members []int32, visit func(ordinal, avatar int)) {
	new(par.Loop).Run(len(members), routesPerChunk, func(_, lo, hi int) {
		for ordinal := lo; ordinal < hi; ordinal++ {
			visit(ordinal, int(members[ordinal]))
		}
	})
}

// jump puts an avatar on a spot and starts its pattern from there.
func (c *crowd) jump(i int, to floorplan.Spot) {
	c.place(i, to)
	c.marks[i] |= teleported
	if c.underWay {
		c.begin(i)
		c.nextLeg(i)
	}
}

func (c *crowd) setGround(ctx context.Context, g Ground, adopt func() bool) error {
	if g.Mesh != c.Mesh {
		router, err := g.Mesh.NewRouter(ctx)
		if err != nil {
			return err
		}
		c.router, c.regions = router, regionPatches(g.Mesh)
	}
	homeMoved := adopt()
	formerHotPoints := c.hotPoints
	c.placeHotPoints()
	for index := range c.settings.Crowd {
		c.fit(index)
		g := &c.groups[index]
		c.eachMember(g.members[:g.Count], func(ordinal, i int) {
			spot := nearestSpot(c.Mesh, c.Position[i], anyRegion)
			switch {
			case !c.Present[i]: // a dead player
			case homeMoved && c.Mesh.RegionOf(spot.Triangle) != c.Home:
				c.jump(i, c.startOf(g, ordinal))
			case spot.At != c.Position[i]:
				c.jump(i, spot)
			default:
				c.place(i, spot)
				c.keepGoal(i, formerHotPoints)
				c.nextLeg(i)
			}
		})
	}
	return nil
}

// keepGoal finds an avatar's goal on a new mesh, or another goal if that one is out of reach.
func (c *crowd) keepGoal(i int, formerHotPoints []r2.Vec) {
	k, g := c.walker(i)
	t, ok := c.Mesh.Locate(k.goal)
	wasCutOff := k.task == wandering && g.Pattern != PatternRandom
	if !ok || wasCutOff || c.Mesh.RegionOf(t) != c.regionOf(i) {
		c.begin(i)
		return
	}
	k.goalTriangle = int32(t)
	if g.SeeksHotPoints() {
		c.followHotPoints(i, formerHotPoints)
	}
}
