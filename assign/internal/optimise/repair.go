package optimise

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Repair brings an assignment within the budget by moving few listeners, and opens no site. It
// takes first the moves that cost least for each upload that they free, counting moveCost for
// every listener moved.
func Repair(ctx context.Context, in *Instance, site []int, moveCost float64) ([]int, error) {
	used := SitesUsed(site)
	open := in.only(used)
	p := newPlacement(open)
	p.load(renumber(site, used))
	moveCost += open.typicalPrice() // tuned on the default scenario: a tenth of it saves 0.4% of deviation for 10% more handovers
	for p.uploads > p.Budget && ctx.Err() == nil {
		if !p.makeCheapest(p.singleMoves(moveCost)) && !p.makeCheapest(p.audienceMoves(moveCost)) {
			p.closeSmallestSite()
		}
	}
	return restore(p.site, used), ctx.Err()
}

// A move takes some listeners from one site to another.
type move struct {
	listeners []int
	from, to  int
	freed     int     // uploads
	price     float64 // the cost for each
}

// makeCheapest makes moves, the cheapest first, until the uploads fit. It passes over any that an
// earlier one has spoilt, and reports whether there were any to make.
func (p *placement) makeCheapest(moves []move) bool {
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(a.price, b.price) })
	for _, m := range moves {
		if p.uploads <= p.Budget {
			break
		}
		if slices.ContainsFunc(m.listeners, func(j int) bool { return p.site[j] != m.from }) {
			continue
		}
		before := p.uploads
		p.moveAll(m.listeners, m.to)
		if before-p.uploads < m.freed {
			p.moveAll(m.listeners, m.from)
		}
	}
	return len(moves) > 0
}

func (p *placement) moveAll(listeners []int, s int) {
	for _, j := range listeners {
		p.move(j, s)
	}
}

// singleMoves lists the moves of one listener that free an upload.
func (p *placement) singleMoves(moveCost float64) (moves []move) {
	for j, from := range p.site {
		costs := p.costsOf(j)
		for to, c := range costs {
			if freed := int(p.sole[j] - p.missing[j*p.Sites+to]); to != from && freed > 0 {
				moves = append(moves, move{[]int{j}, from, to, freed, (c - costs[from] + moveCost) / float64(freed)})
			}
		}
	}
	return moves
}

// audienceMoves lists the moves that free an upload by taking all of a speaker's listeners off a
// site. Pricing one means making it, so it stops at the smallest audiences that offer any.
func (p *placement) audienceMoves(moveCost float64) (moves []move) {
	const largestAudience = 16
	for size := int32(2); size <= largestAudience && moves == nil; size++ {
		for at, a := range p.served {
			if a.count == size {
				moves = p.appendAudienceMoves(moves, at/p.Sites, at%p.Sites, moveCost)
			}
		}
	}
	return moves
}

func (p *placement) appendAudienceMoves(moves []move, speaker, from int, moveCost float64) []move {
	var listeners []int
	for _, j := range p.heardBy(speaker) {
		if p.site[j] == from {
			listeners = append(listeners, int(j))
		}
	}
	uploads, cost := p.uploads, p.cost
	for to := range p.Sites {
		p.moveAll(listeners, to)
		if freed := uploads - p.uploads; freed > 0 {
			moves = append(moves, move{listeners, from, to, freed, (p.cost - cost + moveCost*float64(len(listeners))) / float64(freed)})
		}
	}
	p.moveAll(listeners, from)
	return moves
}

// closeSmallestSite merges the site with the fewest listeners into the one that suits them best.
// That never adds an upload, and a single site always fits the budget.
func (p *placement) closeSmallestSite() {
	on := make([][]int, p.Sites)
	for j, s := range p.site {
		on[s] = append(on[s], j)
	}
	used := SitesUsed(p.site)
	smallest := slices.MinFunc(used, func(a, b int) int { return len(on[a]) - len(on[b]) })
	best, least := smallest, math.Inf(1)
	for _, s := range used {
		cost := 0.0
		for _, j := range on[smallest] {
			cost += p.costsOf(j)[s]
		}
		if s != smallest && cost < least {
			best, least = s, cost
		}
	}
	p.moveAll(on[smallest], best)
}
