package optimise

import (
	"context"
	"math"
)

// placement is an assignment that can price the move of one listener in
// constant time: moving j to s adds missing[j][s] uploads and frees sole[j]. One
// solve owns it. Between moves, every count agrees with site.
type placement struct {
	*Instance
	site    []int
	cost    float64
	uploads int

	served  []audience // by speaker and site
	missing []int32    // by listener and site: its speakers that do not upload there
	sole    []int32    // by listener: the uploads that serve it alone
}

// audience is the listeners of one speaker on one site.
type audience struct {
	count int32
	xor   int32 // of their numbers, which names the listener when there is only one
}

// newPlacement starts with everyone on site 0.
func newPlacement(in *Instance) *placement {
	n := in.listeners()
	p := &placement{
		Instance: in,
		site:     make([]int, n),
		served:   make([]audience, n*in.Sites),
		missing:  make([]int32, n*in.Sites),
		sole:     make([]int32, n),
	}
	for j := range n {
		for s := range in.Sites {
			p.missing[j*in.Sites+s] = int32(len(in.heardBy(j)))
		}
	}
	for j := range n {
		p.join(j, 0)
	}
	return p
}

func (p *placement) load(site []int) {
	for j, s := range site {
		p.move(j, s)
	}
}

func (p *placement) move(j, s int) {
	if s != p.site[j] {
		p.leave(j)
		p.join(j, s)
	}
}

func (p *placement) leave(j int) {
	s := p.site[j]
	p.cost -= p.Cost[j*p.Sites+s]
	p.sole[j] = 0
	for _, i := range p.heardBy(j) {
		a := &p.served[int(i)*p.Sites+s]
		a.count--
		a.xor ^= int32(j)
		switch a.count {
		case 0:
			p.addUploads(int(i), s, -1)
		case 1:
			p.sole[a.xor]++
		}
	}
}

func (p *placement) join(j, s int) {
	p.site[j] = s
	p.cost += p.Cost[j*p.Sites+s]
	for _, i := range p.heardBy(j) {
		a := &p.served[int(i)*p.Sites+s]
		switch a.count {
		case 0:
			p.addUploads(int(i), s, 1)
			p.sole[j]++
		case 1:
			p.sole[a.xor]--
		}
		a.count++
		a.xor ^= int32(j)
	}
}

// addUploads records that a speaker starts (1) or stops (-1) sending to a site.
func (p *placement) addUploads(speaker, s int, change int32) {
	p.uploads += int(change)
	for _, j := range p.heardBy(speaker) {
		p.missing[int(j)*p.Sites+s] -= change
	}
}

// sweep gives each listener in turn its best site at the price, among those
// that leave the uploads at or under the ceiling. It reports whether any moved.
func (p *placement) sweep(price float64, ceiling int) (moved bool) {
	for j, from := range p.site {
		costs, missing := p.costsOf(j), p.missing[j*p.Sites:(j+1)*p.Sites]
		room := ceiling - p.uploads + int(p.sole[j])
		best, least := from, costs[from]+price*float64(p.sole[j])-negligible
		for s, c := range costs {
			if priced := c + price*float64(missing[s]); priced < least && s != from && int(missing[s]) <= room {
				best, least = s, priced
			}
		}
		if best != from {
			p.move(j, best)
			moved = true
		}
	}
	return moved
}

// noCeiling lets a sweep take as many uploads as are worth their price.
const noCeiling = math.MaxInt32

// shed raises the price until single moves bring the uploads within the
// budget, or plainly cannot, and returns the price reached.
func (p *placement) shed(ctx context.Context, price float64) float64 {
	const rise, mostSweeps = 1.15, 60 // tuned on the paper's problems of 200 voices
	for sweeps := 0; sweeps < mostSweeps && p.uploads > p.Budget && ctx.Err() == nil; sweeps++ {
		p.sweep(price, noCeiling)
		price *= rise
	}
	return price
}

// spend lowers the price to nothing, so that spare uploads go to the moves
// that save most for each.
func (p *placement) spend(ctx context.Context, price float64) {
	const (
		fall                     = 0.8 // tuned on the paper's problems of 200 voices
		pricedSweeps, freeSweeps = 20, 20
	)
	for range pricedSweeps {
		if ctx.Err() != nil {
			return
		}
		p.sweep(price, p.Budget)
		price *= fall
	}
	for range freeSweeps {
		if ctx.Err() != nil || !p.sweep(0, p.Budget) {
			return
		}
	}
}

// settle brings the uploads to the budget from either side, starting at a
// price. The placement is still over the budget if single moves cannot mend it.
func (p *placement) settle(ctx context.Context, price float64) {
	price = p.shed(ctx, price)
	if p.uploads <= p.Budget {
		p.spend(ctx, price)
	}
}
