package assigntest_test

import (
	"context"
	"strings"
	"testing"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/assign/assigntest"
)

// flawed is the greedy assigner with one fault added.
type flawed func(p *assign.Problem, r *assign.Result, err *error)

func (f flawed) Assign(ctx context.Context, p *assign.Problem) (assign.Result, error) {
	result, err := assign.NewGreedy().Assign(ctx, p)
	f(p, &result, &err)
	return result, err
}

func TestCheckFindsEachFault(t *testing.T) {
	calls := 0
	for want, fault := range map[string]flawed{
		"sites for":           func(_ *assign.Problem, r *assign.Result, _ *error) { r.Site = r.Site[1:] },
		"on site 99":          func(_ *assign.Problem, r *assign.Result, _ *error) { r.Site[0] = 99 },
		"changed the problem": func(p *assign.Problem, _ *assign.Result, _ *error) { p.DeviationsMs(3)[1]++ },
		"panic":               func(_ *assign.Problem, r *assign.Result, _ *error) { _ = r.Site[0] },
		"cancelled":           func(_ *assign.Problem, _ *assign.Result, err *error) { *err = nil },
		"can be reached": func(p *assign.Problem, r *assign.Result, _ *error) {
			r.Bounded, r.LowerBoundMs = true, p.Score(r.Site).DeviationMs
		},
		"over the budget": func(p *assign.Problem, r *assign.Result, _ *error) {
			for j := range r.Site {
				r.Site[j] = j % p.Sites()
			}
		},
		"differently": func(p *assign.Problem, r *assign.Result, _ *error) {
			calls++
			for j := range r.Site {
				r.Site[j] = calls % p.Sites()
			}
		},
		"impossible budget": func(p *assign.Problem, _ *assign.Result, err *error) {
			if p.Check() != nil {
				*err = nil
			}
		},
	} {
		err := assigntest.Check(func() assign.Assigner { return fault })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a fault with %q", err, want)
		}
	}
}
