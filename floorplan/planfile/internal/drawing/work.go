package drawing

import (
	"context"
	"errors"
	"slices"

	"github.com/peterstace/simplefeatures/rtree"
	"gonum.org/v1/gonum/spatial/r2"
)

// maxWork is about a second of reading, in units of about one byte or one test of a segment.
const maxWork = 60_000_000

var errTooComplex = errors.New("the drawing is past the limit of complexity once its styles, clips and repeated parts are expanded")

// Work counts what one reading has done, so that no drawing takes long to read or to refuse. After
// a failure every routine that is given it returns early, and its results mean nothing.
type Work struct {
	Ctx  context.Context
	done int
	err  error
}

// Spend charges for work, and returns the first failure so far.
func (w *Work) Spend(work int) error {
	w.done += work
	if w.err == nil && w.done > maxWork {
		w.err = errTooComplex
	}
	w.Fail(w.Ctx.Err())
	return w.err
}

// Charge is [Work.Spend] for a caller that leaves the failure to a later one.
func (w *Work) Charge(work int) { w.done += work }

// Exhaust makes the reading fail as too complex.
func (w *Work) Exhaust() { w.Fail(errTooComplex) }

// Fail keeps an error if it is the first.
func (w *Work) Fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

// An Index finds things by the boxes around them.
type Index rtree.RTree

func treeBox(b r2.Box) rtree.Box {
	return rtree.Box{MinX: b.Min.X, MinY: b.Min.Y, MaxX: b.Max.X, MaxY: b.Max.Y}
}

// NewIndex holds the things numbered from 0 up to n.
func NewIndex(n int, boxOf func(int) r2.Box) *Index {
	items := make([]rtree.BulkItem, n)
	for i := range items {
		items[i] = rtree.BulkItem{Box: treeBox(boxOf(i)), RecordID: i}
	}
	return (*Index)(rtree.BulkLoad(items))
}

// Near lists the things whose boxes meet a box, in order.
func (x *Index) Near(w *Work, box r2.Box) []int {
	var found []int
	_ = (*rtree.RTree)(x).RangeSearch(treeBox(box), func(i int) error { // w keeps the error
		found = append(found, i)
		return w.Spend(2)
	})
	slices.Sort(found)
	return found
}
