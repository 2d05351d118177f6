package optimise

import (
	"math"
	"slices"
)

// relaxation solves the problem with fractional x and y by the primal-dual
// hybrid gradient method, with the diagonal step sizes of Pock and Chambolle.
//
// Each constraint x[j][s] ≤ y[i][s] has a multiplier w ≥ 0: listener j's bid
// towards speaker i's upload to s. A listener bids only on the few sites where
// it has ever had a share, and only those bids are stored and stepped. One
// solve owns it. Between steps, paid and raised are the sums of the bids.
type relaxation struct {
	*Instance
	stride  []float64 // by avatar: the primal step size, for its x and its y
	bidding float64   // the dual step size
	price   float64   // the multiplier of the budget

	x, xAhead, paid   []float64 // at j*Sites+s; paid sums the listener's bids
	y, yAhead, raised []float64 // at s*listeners+i; raised sums the bids on the upload
	firstBid          []int     // at j*Sites+s: where its bids start, or -1
	bids              []float64
	trial             []float64 // scratch
}

// newRelaxation starts from an assignment and a guess at the price.
func newRelaxation(in *Instance, start []int, price float64) *relaxation {
	n := in.listeners()
	cells := func() []float64 { return make([]float64, n*in.Sites) }
	r := &relaxation{
		Instance: in, stride: make([]float64, n), price: price,
		x: cells(), xAhead: cells(), paid: cells(),
		y: cells(), yAhead: cells(), raised: cells(), trial: cells(),
		firstBid: slices.Repeat([]int{-1}, n*in.Sites),
	}
	// The weight balances primal against dual steps. Shares are of order one,
	// and a bid is the price divided among a speaker's listeners.
	const balance = 0.2
	weight := balance * float64(max(1, len(in.Speakers))) / float64(n) / price
	r.bidding = 1 / (2 * weight)
	for j, s := range start {
		r.stride[j] = weight / float64(max(1, len(in.heardBy(j))))
		r.x[j*in.Sites+s] = 1
		for _, i := range in.heardBy(j) {
			r.y[s*n+int(i)] = 1
		}
	}
	return r
}

func (r *relaxation) step() {
	r.stepShares()
	r.stepUploads()
	r.stepBids()
}

// stepShares moves each listener's shares towards the sites that are cheapest
// once its bids are paid.
func (r *relaxation) stepShares() {
	trial := r.trial[:r.Sites]
	for j, stride := range r.stride {
		at := j * r.Sites
		x, ahead, paid := r.x[at:at+r.Sites], r.xAhead[at:at+r.Sites], r.paid[at:at+r.Sites]
		for s, c := range r.costsOf(j) {
			trial[s] = x[s] - stride*(c+paid[s])
		}
		level := simplexLevel(trial)
		for s, t := range trial {
			share := positive(t - level)
			x[s], ahead[s] = share, 2*share-x[s]
		}
	}
}

// simplexLevel returns the level above which the values sum to one.
func simplexLevel(values []float64) float64 {
	top := values[0]
	for _, v := range values {
		if v > top {
			top = v
		}
	}
	level := top - 1
	for last := len(values) + 1; ; {
		sum, count := 0.0, 0
		for _, v := range values {
			if v >= level {
				sum += v - top
				count++
			}
		}
		if count >= last {
			return level
		}
		level, last = top+(sum-1)/float64(count), count
	}
}

// stepUploads moves each upload by what it raises over the price, at the price
// that spends the budget.
func (r *relaxation) stepUploads() {
	const newtonSteps = 2 // the price changes little from one step to the next
	for range newtonSteps {
		r.adjustPrice()
	}
	n := len(r.stride)
	for at := 0; at < len(r.y); at += n {
		y, ahead, raised := r.y[at:at+n], r.yAhead[at:at+n], r.raised[at:at+n]
		for i, stride := range r.stride {
			upload := positive(y[i] + stride*(raised[i]-r.price))
			y[i], ahead[i] = upload, 2*upload-y[i]
		}
	}
}

func (r *relaxation) adjustPrice() {
	n := len(r.stride)
	spent, slope := 0.0, 0.0
	for at := 0; at < len(r.y); at += n {
		y, raised := r.y[at:at+n], r.raised[at:at+n]
		for i, stride := range r.stride {
			if upload := y[i] + stride*(raised[i]-r.price); upload > 0 {
				spent += upload
				slope += stride
			}
		}
	}
	if slope == 0 {
		r.price /= 2
		return
	}
	r.price = positive(r.price + (spent-float64(r.Budget))/slope)
}

// stepBids raises a bid where the share exceeds the upload, and lowers it
// where it falls short.
func (r *relaxation) stepBids() {
	n := len(r.stride)
	clear(r.raised)
	for j := range n {
		speakers := r.heardBy(j)
		for s := range r.Sites {
			cell := j*r.Sites + s
			share := r.xAhead[cell]
			if share <= 0 && r.paid[cell] == 0 {
				continue
			}
			if r.firstBid[cell] < 0 {
				r.firstBid[cell] = len(r.bids)
				r.bids = append(r.bids, make([]float64, len(speakers))...)
			}
			bids := r.bids[r.firstBid[cell]:][:len(speakers)]
			ahead, raised := r.yAhead[s*n:(s+1)*n], r.raised[s*n:(s+1)*n]
			paid := 0.0
			for k, i := range speakers {
				bid := positive(bids[k] + r.bidding*(share-ahead[i]))
				bids[k] = bid
				paid += bid
				raised[i] += bid
			}
			r.paid[cell] = paid
		}
	}
}

// bound returns a cost that no assignment within the budget can beat. It holds
// for any bids at all, converged or not: an assignment costs at least what it
// would with every bid paid, less the refund of the bids on its uploads, and no
// refund exceeds that of the Budget best-funded uploads.
func (r *relaxation) bound() float64 {
	total := 0.0
	for j := range r.stride {
		least := math.Inf(1)
		for s, c := range r.costsOf(j) {
			least = min(least, c+r.paid[j*r.Sites+s])
		}
		total += least
	}
	funded := r.trial[:0]
	for _, sum := range r.raised {
		if sum > 0 {
			funded = append(funded, sum)
		}
	}
	slices.Sort(funded)
	for _, sum := range funded[max(0, len(funded)-r.Budget):] {
		total -= sum
	}
	return total
}

// positive is max(v, 0) without a branch or the built-in's care for NaN.
func positive(v float64) float64 { return (v + math.Abs(v)) / 2 }
