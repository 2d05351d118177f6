// Package optimise solves the bandwidth-constrained assignment problem:
//
//	minimise    Σ cost[j][s]·x[j][s]
//	subject to  Σ_s x[j][s] = 1          each listener j has one site
//	            x[j][s] ≤ y[i][s]        whenever j hears speaker i
//	            Σ y[i][s] ≤ budget       the uploads
//
// Start at [Fast] and [Full]. Both work by putting a price on an upload, which
// turns the budget into a term of the objective. Effort is counted in steps,
// so a result never depends on the machine.
package optimise

import "slices"

// Instance is one problem. Hearing is mutual: the speakers of j are also the
// listeners of j.
type Instance struct {
	Sites    int
	First    []int32 // listener j hears Speakers[First[j]:First[j+1]]
	Speakers []int32
	Cost     []float64 // of listener j on site s, at j*Sites+s
	Budget   int       // at least what a single site needs
}

// Solution is a site for each listener, with what that comes to.
type Solution struct {
	Site    []int
	Cost    float64
	Uploads int
}

func (in *Instance) listeners() int { return len(in.First) - 1 }

func (in *Instance) heardBy(j int) []int32 { return in.Speakers[in.First[j]:in.First[j+1]] }

func (in *Instance) costsOf(j int) []float64 { return in.Cost[j*in.Sites : (j+1)*in.Sites] }

// evaluate totals an assignment, which the solution then owns.
func (in *Instance) evaluate(site []int) Solution {
	solution := Solution{Site: site}
	lastSpeaker := make([]int, in.Sites)
	for i, s := range site {
		solution.Cost += in.costsOf(i)[s]
		for _, j := range in.heardBy(i) {
			if lastSpeaker[site[j]] != i+1 {
				lastSpeaker[site[j]] = i + 1
				solution.Uploads++
			}
		}
	}
	return solution
}

// typicalPrice guesses what an upload is worth, to within a factor of ten or
// so: what the best single site costs beyond each listener's own best, a
// listener. It is zero only if one site is best for everyone.
func (in *Instance) typicalPrice() float64 {
	regret := make([]float64, in.Sites)
	for j := range in.listeners() {
		costs := in.costsOf(j)
		least := slices.Min(costs)
		for s, c := range costs {
			regret[s] += c - least
		}
	}
	return slices.Min(regret) / float64(4*in.listeners())
}

// keep replaces the solution by a copy of the placement, if that is within the
// budget and cheaper.
func (best *Solution) keep(p *placement) {
	if p.uploads <= p.Budget && p.cost < best.Cost-negligible {
		best.Site = append(best.Site[:0], p.site...)
		best.Cost, best.Uploads = p.cost, p.uploads
	}
}

// negligible is a saving too small to be told from rounding.
const negligible = 1e-7
