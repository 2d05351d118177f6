package sim

import (
	"context"
	"errors"

	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/internal/sim/world"
)

// AdviserSeeds is how many crowds advice is usually pooled over.
const AdviserSeeds = 4

// ErrNoVoice is the fault of a scenario that is asked about voices and has none.
var ErrNoVoice = errors.New("the scenario has no [voice] section; add one, or pass --set voice.voices=200")

// AdvisePeriod finds how often a scenario's voices should be reassigned, over a
// number of seeds counted from its own. Its events play no part.
func AdvisePeriod(ctx context.Context, s *scenario.Scenario, seeds int, tried func(voice.Trial)) (voice.Advice, error) {
	if s.Voice == nil {
		return voice.Advice{}, s.Explain(ErrNoVoice)
	}
	worlds := make([]*world.World, seeds)
	for i := range worlds {
		crowdOnly := *s
		crowdOnly.Seed, crowdOnly.Updates, crowdOnly.Servers, crowdOnly.Voice = s.Seed+uint64(i), nil, nil, nil
		r, err := New(ctx, &crowdOnly)
		if err != nil {
			return voice.Advice{}, err
		}
		worlds[i] = r.World
	}
	advice, err := voice.Advise(ctx, *s.Voice, s.Catalog.Assigners, worlds, tried)
	if err != nil {
		return advice, s.Explain(param.Under(Voice.String(), err))
	}
	return advice, nil
}
