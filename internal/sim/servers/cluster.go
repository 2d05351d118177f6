package servers

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/balance"
	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/world"
)

// A cluster is one rival's copy of the servers. One goroutine iterates it while the others iterate
// theirs, and all only read the question. Between iterations every present avatar has a record.
type cluster struct {
	balancer balance.Balancer
	records  []record // by avatar
	now      outcome
	totals   totals

	in     balance.Input
	age    float64   // of its readings, in periods
	noise  []float64 // by server: what its readings are multiplied by
	owners []int32   // in the order of the workload's avatars
	border border
}

// A record is what a cluster knows of an avatar.
type record struct {
	owner    int16
	reading  float32 // the last that the balancer saw, or unknown
	moves    int32
	lastMove move
}

type move struct {
	tick    int32
	from    int16
	cause   balance.Cause
	fromCPU float32
}

var noRecord = record{owner: balance.None, reading: unknown}

// admit logs each newcomer in to the server with the nearest mass centre, at no cost.
func (c *cluster) admit(w *world.World) {
	c.records = extend(c.records, len(w.Present), noRecord)
	for _, avatar := range w.Left {
		c.records[avatar] = noRecord
	}
	for _, avatar := range w.Joined {
		c.records[avatar] = noRecord
		nearest := math.Inf(1)
		for s, server := range c.now.servers {
			if d := r2.Norm2(r2.Sub(server.Centre, w.Position[avatar])); server.Avatars > 0 && d < nearest {
				c.records[avatar].owner, nearest = int16(s), d
			}
		}
	}
}

func (c *cluster) iterate(q *Question) error {
	c.records = extend(c.records, len(q.world.Present), noRecord)
	c.describe(q)
	if err := c.assignIfNew(q); err != nil {
		return err
	}
	c.addMirroring(q)
	c.now.begin(q, c.owners, &c.border)
	migrations, err := c.balancer.Balance(&c.in)
	if err != nil {
		return err
	}
	c.restore(q)
	if err := c.in.Apply(migrations); err != nil {
		return err
	}
	c.carryOut(q, migrations)
	c.now.migrations = migrations
	if len(migrations) > 0 || q.settings.MirrorCost == 0 {
		c.border.measure(q, c.owners)
	}
	c.now.finish(q, c.owners, &c.border)
	c.now.mapRegions(c.balancer, q.world.Mesh.Bounds())
	c.totals.addIteration(q, &c.now)
	return nil
}

// describe fills in what the balancer is told: true positions, and loads as they were read.
func (c *cluster) describe(q *Question) {
	s, k := &q.settings, &q.work
	c.in = balance.Input{
		Servers: append(c.in.Servers[:0], q.servers...), Entities: zeroed(c.in.Entities, len(k.avatars)),
		Trigger: s.Trigger, Target: s.Target, MigrationCost: s.MigrationCost, MirrorCost: s.MirrorCost, AgePeriods: &c.age,
		Radius: k.radius, Bounds: q.world.Mesh.Bounds(),
	}
	c.age = float64(s.LatePeriods)
	c.drawNoise(q)
	c.owners = zeroed(c.owners, len(k.avatars))
	for i, avatar := range k.avatars {
		r := &c.records[avatar]
		e := balance.Entity{Position: k.position[i], Load: float64(k.reading[i]), Server: int(r.owner)}
		if r.owner != balance.None {
			e.Load *= c.noise[r.owner]
		}
		if r.reading != unknown {
			e.Growth = e.Load - float64(r.reading)
		}
		c.in.Entities[i], c.owners[i], r.reading = e, int32(r.owner), float32(e.Load)
	}
}

// drawNoise gives every rival the same error for the same server and tick.
func (c *cluster) drawNoise(q *Question) {
	random := rng.New(q.world.Seed, "server readings").Fork(q.world.Tick)
	c.noise = zeroed(c.noise, len(q.servers))
	for s := range c.noise {
		normal := math.Sqrt(-2*math.Log(1-random.Float64())) * math.Cos(2*math.Pi*random.Float64())
		c.noise[s] = max(1+q.settings.Noise*normal, 0)
	}
}

// assignIfNew makes the first assignment, which is the same for every rival and costs nothing.
func (c *cluster) assignIfNew(q *Question) error {
	if len(c.owners) == 0 || slices.Max(c.owners) != balance.None {
		return nil
	}
	if err := assignFirst(&c.in); err != nil {
		return err
	}
	for i, avatar := range q.work.avatars {
		c.owners[i], c.records[avatar].owner = int32(c.in.Entities[i].Server), int16(c.in.Entities[i].Server)
	}
	return nil
}

func assignFirst(in *balance.Input) error {
	migrations, err := balance.NewStatic().Balance(in)
	if err != nil {
		return err
	}
	return in.Apply(migrations)
}

// restore undoes whatever a balancer may have written in its input, so that its migrations are
// checked against the truth.
func (c *cluster) restore(q *Question) {
	c.in.Servers, c.in.Entities = append(c.in.Servers[:0], q.servers...), zeroed(c.in.Entities, len(c.owners))
	for i, owner := range c.owners {
		c.in.Entities[i].Server = int(owner)
	}
}

func (c *cluster) carryOut(q *Question, migrations []balance.Migration) {
	for _, m := range migrations {
		if m.From != balance.None {
			r := &c.records[q.work.avatars[m.Entity]]
			r.moves++
			r.lastMove = move{int32(q.world.Tick), int16(m.From), m.Cause, float32(c.now.servers[m.From].Before)}
			c.now.count(q, m)
		}
	}
	for i, avatar := range q.work.avatars {
		r, owner := &c.records[avatar], c.in.Entities[i].Server
		if int(r.owner) != owner && r.owner != balance.None {
			c.now.changed = append(c.now.changed, avatar)
		}
		r.owner, c.owners[i] = int16(owner), int32(owner)
	}
}

// addMirroring puts in the readings what the split pairs cost as the owners now stand.
func (c *cluster) addMirroring(q *Question) {
	c.border.load = c.border.load[:0]
	if q.settings.MirrorCost > 0 {
		c.border.measure(q, c.owners)
	}
	for i, load := range c.border.load {
		if owner := c.owners[i]; owner != balance.None {
			c.in.Entities[i].Load += load * c.noise[owner]
		}
	}
}
