package voice

import (
	"context"

	"github.com/throngsim/throng/assign"
)

// scoreAndRepair scores every assignment against the latest links. One that has outgrown the last
// solve's budget is first repaired, if its assigner asks for that, and pays for the handovers.
func (q *Question) scoreAndRepair(ctx context.Context) error {
	var p *assign.Problem // posed only if a repair is needed
	for _, r := range q.roster.Rivals {
		s := r.State
		if s.site == nil {
			continue
		}
		s.score = q.links.Score(s.site)
		if !s.keepsBudget || s.score.Uploads <= q.last.budget {
			continue
		}
		if p == nil {
			p = assign.NewProblem(&q.links)
			p.Budget, p.HandoverMs = max(q.last.budget, p.SmallestBudget()), q.settings.HandoverMs
		}
		p.Previous = s.site
		repaired, err := assign.Repair(ctx, p)
		if err != nil {
			return err
		}
		s.handovers += countMoves(s.site, repaired)
		s.site, s.score = repaired, q.links.Score(repaired)
	}
	return nil
}

func countMoves(before, after []int) (moves int) {
	for v, site := range after {
		if site != before[v] {
			moves++
		}
	}
	return moves
}
