package assign

import (
	"context"
	"slices"
)

// NewCentral returns the paper's optimally placed central server: everyone on
// the top-ranked site. No assignment needs fewer uploads.
func NewCentral() Assigner { return central{} }

type central struct{}

func (central) Assign(ctx context.Context, p *Problem) (Result, error) {
	if err := p.ready(ctx); err != nil {
		return Result{}, err
	}
	return Result{Site: slices.Repeat(p.ranking[:1], p.Voices()), Note: "everyone on the top-ranked site"}, nil
}
