package assign

import (
	"context"
	"errors"
	"slices"

	"github.com/throngsim/throng/assign/internal/optimise"
)

// KeepsBudget reports whether an assigner wants [Repair] to hold its assignment to the budget
// between solves. It says so with a method KeepsBudget() bool.
func KeepsBudget(a Assigner) bool {
	keeper, ok := a.(interface{ KeepsBudget() bool })
	return ok && keeper.KeepsBudget()
}

// Repair returns the problem's previous assignment, in which everyone must have a site, with as few
// changes as it can find that bring the uploads within the budget. It opens no site. As people move,
// an assignment comes to need more uploads than it did; this is far cheaper than solving again, so
// call it whenever [Links.Score] shows that.
func Repair(ctx context.Context, p *Problem) ([]int, error) {
	if err := p.ready(ctx); err != nil {
		return nil, err
	}
	if len(p.Previous) != p.Voices() || slices.Contains(p.Previous, Unassigned) {
		return nil, errors.New("a repair needs a previous site for every voice")
	}
	if p.Voices() == 0 {
		return nil, nil
	}
	return optimise.Repair(ctx, p.instance(), p.Previous, p.handoverChargeMs())
}
