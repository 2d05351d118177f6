package voice

import (
	"context"

	"github.com/throngsim/throng/assign"
)

// MatchedUploads bisects for the fewest uploads with which an assigner does as
// well as a deviation that another has reached within the problem's budget. The
// paper compares bandwidth in this way. If it never does, that is the budget.
func MatchedUploads(ctx context.Context, a assign.Assigner, problem *assign.Problem, deviationMs float64) (int, error) {
	p := *problem
	tooFew, enough := p.SmallestBudget()-1, p.Budget
	for enough-tooFew > 1 {
		p.Budget = (tooFew + enough) / 2
		result, err := (&rivalState{assigner: a}).solve(ctx, p)
		if err != nil {
			return 0, err
		}
		if p.Score(result.Site).DeviationMs <= deviationMs {
			enough = p.Budget
		} else {
			tooFew = p.Budget
		}
	}
	return enough, nil
}
