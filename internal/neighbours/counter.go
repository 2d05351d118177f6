// Package neighbours counts, for every point of a crowd, the others within a radius. It never lists
// them, so the cost stays close to linear when thousands share one spot. Start at [Counter].
package neighbours

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

const (
	// ExactPoints is the size of crowd up to which every count is exact.
	ExactPoints = 100_000
	// ExactCount is the count below which a point of a larger crowd is still counted exactly.
	// Higher counts are estimated, to within 2% where the crowd has no structure finer than a
	// thirtieth of the radius.
	ExactCount = 1_500
)

// A Counter holds the memory that counting needs. Its zero value is ready, and it stops allocating
// once it has seen its largest crowd. One goroutine uses it at a time.
//
// Coordinates must be finite, and the radius finite and above zero. A point exactly one radius
// away is a neighbour; a point is not its own.
type Counter struct {
	radius      float64
	mayEstimate bool
	counts      []int32 // where the counts go; nil when only their sum is wanted
	sum         int64

	stack    []site // the sites of the patch in hand, after those of the patches it was cut from
	tally    []int32
	grid     grid
	estimate estimate
}

// A site is a point with its index in the caller's slice.
type site struct {
	r2.Vec
	index int32
}

// halo is the index of a site that is counted by others, and gets its own count elsewhere.
const halo = -1

// Count sets counts[i] to the number of neighbours of points[i].
func (c *Counter) Count(counts []int32, points []r2.Vec, radius float64) {
	c.begin(counts, len(points), radius)
	c.stack = slices.Grow(c.stack[:0], len(points))
	for i, p := range points {
		c.stack = append(c.stack, site{p, int32(i)})
	}
	c.countPatch(0)
}

// PairsWithin returns how many pairs of neighbours are in the same group. The group of points[i] is
// group[i], in [0, groups).
func (c *Counter) PairsWithin(points []r2.Vec, radius float64, group []int32, groups int) int64 {
	c.CountWithin(nil, points, radius, group, groups)
	return c.sum / 2
}

// CountWithin is Count for the neighbours that are in a point's own group, as in PairsWithin.
func (c *Counter) CountWithin(counts []int32, points []r2.Vec, radius float64, group []int32, groups int) {
	c.begin(counts, len(points), radius)
	c.tally = zeroed(c.tally, groups+1)
	for _, g := range group {
		c.tally[g+1]++
	}
	for g := range groups {
		c.tally[g+1] += c.tally[g]
	}
	c.stack = slices.Grow(c.stack[:0], len(points))[:len(points)]
	for i, g := range group {
		c.stack[c.tally[g]] = site{points[i], int32(i)}
		c.tally[g]++
	}
	for end := len(points); end > 0; {
		g, from := group[c.stack[end-1].index], end-1
		for from > 0 && group[c.stack[from-1].index] == g {
			from--
		}
		c.stack = c.stack[:end]
		c.countPatch(from)
		end = from
	}
}

func (c *Counter) begin(counts []int32, points int, radius float64) {
	c.counts, c.sum, c.radius, c.mayEstimate = counts, 0, radius, points > ExactPoints
}

// countPatch counts for the sites in stack[from:]. Denser crowds want smaller cells; where those
// would far outnumber the sites, the patch is halved until the empty ground drops away.
func (c *Counter) countPatch(from int) {
	sites := c.stack[from:]
	if len(sites) == 0 {
		return
	}
	box := boundsOf(sites)
	size := box.Size()
	crowding := c.crowding(sites, box.Min)
	wanted := c.radius / min(max(math.Sqrt(crowding)/5, 1), cellsPerRadius)
	cells := float64(4*len(sites) + 16)
	dense := c.mayEstimate && crowding >= ExactCount/2
	if dense {
		wanted, cells = c.radius/cellsPerRadius, cells+1<<17
	}
	affordable := max(math.Sqrt(size.X/cells)*math.Sqrt(size.Y), size.X/cells+size.Y/cells)
	if affordable > 1.25*wanted && len(sites) > 512 && max(size.X, size.Y) > 8*c.radius && c.halve(from, box) {
		return
	}
	c.grid.fill(sites, box, max(wanted, affordable))
	if dense && affordable <= 1.25*wanted {
		if left := c.estimateDense(); left == 0 {
			return
		}
		copy(sites, c.grid.sites)
		c.grid.fill(sites, box, 6*wanted) // those left are in thin crowds, which want fewer rows
	}
	c.countExactly()
}

// halve counts each half of the patch with a margin of the other. It reports false if the
// coordinates are too coarse to be told apart.
func (c *Counter) halve(from int, box r2.Box) bool {
	axis := r2.Vec{X: 1}
	if size := box.Size(); size.Y > size.X {
		axis = r2.Vec{Y: 1}
	}
	lo, hi := r2.Dot(box.Min, axis), r2.Dot(box.Max, axis)
	middle, margin := lo/2+hi/2, c.radius*(1+slack)
	if middle-lo <= margin || hi-middle <= margin {
		return false
	}
	end := len(c.stack)
	for _, upper := range [2]bool{false, true} {
		for _, s := range c.stack[from:end] {
			if offset := r2.Dot(s.Vec, axis) - middle; (offset >= 0) == upper {
				c.stack = append(c.stack, s)
			} else if math.Abs(offset) <= margin {
				c.stack = append(c.stack, site{s.Vec, halo})
			}
		}
		c.countPatch(end)
		c.stack = c.stack[:end]
	}
	return true
}

// estimateDense deals with the sites that have many neighbours, and returns how many others there are.
func (c *Counter) estimateDense() (left int) {
	c.estimate.reset(&c.grid, c.radius)
	for i, s := range c.grid.sites {
		if s.index == halo {
			continue
		}
		if n := c.estimate.around(s.Vec); n >= ExactCount*1.02 { // the margin covers the estimate's error
			c.record(s, n)
			c.grid.sites[i].index = halo
		} else {
			left++
		}
	}
	return left
}

func (c *Counter) countExactly() {
	g := &c.grid
	// A sum needs to see each pair from one end only, unless that end may be a halo.
	upward := c.counts == nil && !slices.ContainsFunc(g.sites, func(s site) bool { return s.index == halo })
	for _, s := range g.sites {
		switch row := g.row(s.Y); {
		case upward:
			c.record(s, g.within(s.Vec, c.radius, row, row)+2*g.within(s.Vec, c.radius, row+1, g.rows-1))
		case s.index != halo:
			c.record(s, g.within(s.Vec, c.radius, 0, g.rows-1))
		}
	}
}

// record takes a count that includes the site itself.
func (c *Counter) record(s site, within int) {
	c.sum += int64(within - 1)
	if c.counts != nil {
		c.counts[s.index] = int32(within - 1)
	}
}

// crowding guesses the mean count from how many sites share a square of one radius. The squares are
// hashed, so the extent of the crowd does not matter.
func (c *Counter) crowding(sites []site, origin r2.Vec) float64 {
	const bits = 12
	c.tally = zeroed(c.tally, 1<<bits)
	stride := len(sites)/1024 + 1
	sampled, sharing := 0, 0
	for i := 0; i < len(sites); i += stride {
		x := math.Float64bits(math.Floor((sites[i].X - origin.X) / c.radius))
		y := math.Float64bits(math.Floor((sites[i].Y - origin.Y) / c.radius))
		square := (x>>32 ^ y) * 0x9e3779b97f4a7c15 >> (64 - bits)
		sharing += int(c.tally[square])
		c.tally[square]++
		sampled++
	}
	byChance := float64(sampled) / (1 << bits)
	return math.Pi * float64(stride) * max(2*float64(sharing)/float64(sampled)-byChance, 0)
}

func boundsOf(sites []site) r2.Box {
	box := r2.Box{Min: sites[0].Vec, Max: sites[0].Vec}
	for _, s := range sites {
		box.Min.X, box.Max.X = lesser(box.Min.X, s.X), greater(box.Max.X, s.X)
		box.Min.Y, box.Max.Y = lesser(box.Min.Y, s.Y), greater(box.Max.Y, s.Y)
	}
	return box
}

// zeroed returns n zero values, in s's memory if they fit.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
