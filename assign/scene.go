package assign

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// Limits on a scene.
const (
	MaxVoices = 100_000
	MaxSites  = 128
	// MaxLinks counts a pair who hear each other twice.
	MaxLinks = 16_000_000
	// MaxDelayMs bounds every delay and threshold.
	MaxDelayMs = 1e7
)

// maxLength bounds coordinates and the hearing range, so that squares are finite.
const maxLength = 1e100

// Scene is one moment: who stands where, and how far each is from the servers.
type Scene struct {
	// Sites is the number of candidate server sites.
	Sites   int
	Voices  []Voice
	Hearing Hearing
	// Blocked, if not nil, says whether something stops two voices within range
	// from hearing each other. It is asked once for each pair.
	Blocked func(a, b int) bool
}

// Voice is an avatar that speaks and listens.
type Voice struct {
	Position r2.Vec
	// UpMs and DownMs hold the delay to and from each site. They are one way:
	// halve a ping. Voices may share these slices.
	UpMs, DownMs []float64
}

// Hearing says who hears whom, and how soon they must. The threshold rises in
// a straight line from NearMs, face to face, to FarMs at the edge of the range.
type Hearing struct {
	Range         float64
	NearMs, FarMs float64
}

// DefaultHearing returns the paper's range of 30 m and greatest threshold of
// 100 ms. The least threshold is fitted to its results.
func DefaultHearing() Hearing { return Hearing{Range: 30, NearMs: 70, FarMs: 100} }

// ThresholdMs is the longest acceptable delay between avatars so far apart.
func (h Hearing) ThresholdMs(distance float64) float64 {
	return h.NearMs + (h.FarMs-h.NearMs)*(distance/h.Range)
}

func (s *Scene) validate() error {
	switch {
	case s.Sites < 1 || s.Sites > MaxSites:
		return fmt.Errorf("there must be 1 to %d sites, not %d", MaxSites, s.Sites)
	case len(s.Voices) > MaxVoices:
		return fmt.Errorf("%d voices are more than the limit of %d", len(s.Voices), MaxVoices)
	case !(s.Hearing.Range >= 1/maxLength && s.Hearing.Range <= maxLength):
		return fmt.Errorf("the hearing range must be from %g to %g, not %g", 1/maxLength, maxLength, s.Hearing.Range)
	case !isDelay(s.Hearing.NearMs) || !isDelay(s.Hearing.FarMs):
		return fmt.Errorf("thresholds must be from 0 to %g ms, not %g and %g", MaxDelayMs, s.Hearing.NearMs, s.Hearing.FarMs)
	}
	for i := range s.Voices {
		if err := s.Voices[i].validate(s.Sites); err != nil {
			return fmt.Errorf("voice %d: %w", i, err)
		}
	}
	return nil
}

func (v *Voice) validate(sites int) error {
	if !(math.Abs(v.Position.X) <= maxLength && math.Abs(v.Position.Y) <= maxLength) {
		return errors.New("its position is not a number, or is too far from the origin")
	}
	if len(v.UpMs) != sites || len(v.DownMs) != sites {
		return fmt.Errorf("it has %d delays up and %d down, for %d sites", len(v.UpMs), len(v.DownMs), sites)
	}
	for s, up := range v.UpMs {
		if down := v.DownMs[s]; !isDelay(up) || !isDelay(down) {
			return fmt.Errorf("its delays to and from site %d must be from 0 to %g ms, not %g and %g", s, MaxDelayMs, up, down)
		}
	}
	return nil
}

func isDelay(ms float64) bool { return ms >= 0 && ms <= MaxDelayMs }
