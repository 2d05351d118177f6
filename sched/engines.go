package sched

import (
	"fmt"
	"math"
)

// The schedulers here are our readings of what game engines publish, and not their code. Each is a
// Scanner, and all but the snapshot need a Source that is a Locator.

// engineReach is the reach, in metres, for which the engines' own distances were chosen.
const engineReach = 150

// scaled returns a distance that was given, or else an engine's own in proportion to the reach.
func scaled(t *Turn, given *float64, metres float64) float64 {
	if given != nil {
		return *given
	}
	return metres * t.Reach() / engineReach
}

func checkAmounts(engine string, distances []*float64, others ...float64) error {
	for _, d := range distances {
		if d != nil {
			others = append(others, *d)
		}
	}
	for _, v := range others {
		if !(v > 0 && v <= huge) {
			return fmt.Errorf("sched: a setting of %s is %v; each must be above 0 and finite", engine, v)
		}
	}
	return nil
}

// UnrealSettings are the constants of [NewUnrealStyle]. Start from [DefaultUnreal].
type UnrealSettings struct {
	AimDegrees  float64  `key:"aim_degrees" unit:"degrees" range:">0..90" help:"The angle from the view direction within which an avatar is being aimed at."`
	AimDistance *float64 `key:"aim_distance" unit:"length" range:">0..1e12" auto:"80/150 of the client's reach" help:"The distance within which an avatar is being aimed at."`
	FarAhead    *float64 `key:"far_ahead" unit:"length" range:">0..1e12" auto:"31.6/150 of the client's reach" help:"The distance beyond which any other avatar in front has the low factor."`
	NearBehind  *float64 `key:"near_behind" unit:"length" range:">0..1e12" auto:"5/150 of the client's reach" help:"The distance beyond which an avatar behind has the low factor."`
	FarBehind   *float64 `key:"far_behind" unit:"length" range:">0..1e12" auto:"20/150 of the client's reach" help:"The distance beyond which an avatar behind has the lowest factor."`
	AimFactor   float64  `key:"aim_factor" range:">0..1000" help:"The factor for an avatar that is being aimed at."`
	Low         float64  `key:"low_factor" range:">0..1000" help:"The low factor."`
	Lowest      float64  `key:"lowest_factor" range:">0..1000" help:"The lowest factor."`
}

// DefaultUnreal returns Unreal Engine's constants, with its distances scaled to the reach.
func DefaultUnreal() UnrealSettings {
	return UnrealSettings{AimDegrees: 45, AimFactor: 2, Low: 0.4, Lowest: 0.2}
}

// NewUnrealStyle returns a scheduler in the style of Unreal Engine's actor priority: the time since
// the last update, times a factor for where the entity is.
func NewUnrealStyle(s UnrealSettings) (Scheduler, error) {
	distances := []*float64{s.AimDistance, s.FarAhead, s.NearBehind, s.FarBehind}
	if err := checkAmounts("unreal-style", distances, s.AimDegrees, s.AimFactor, s.Low, s.Lowest); err != nil {
		return nil, err
	}
	return &scan{rule: func(t *Turn, l *Look, _, _ float64) float64 { return float64(l.AgeTicks) * s.factor(t) }}, nil
}

func (s *UnrealSettings) factor(t *Turn) float64 {
	distance, bearing := t.Locate()
	behind := bearing > math.Pi/2
	switch {
	case behind && distance > scaled(t, s.FarBehind, 20):
		return s.Lowest
	case behind && distance > scaled(t, s.NearBehind, 5):
		return s.Low
	case bearing <= s.AimDegrees*math.Pi/180 && distance <= scaled(t, s.AimDistance, 80):
		return s.AimFactor
	case !behind && distance > scaled(t, s.FarAhead, 31.6):
		return s.Low
	}
	return 1
}

// IrisSettings are the constants of [NewIrisStyle]. Start from [DefaultIris].
type IrisSettings struct {
	Inner       *float64 `key:"inner" unit:"length" range:">0..1e12" auto:"20/150 of the client's reach" help:"The distance within which an avatar gains 1 in each tick."`
	Outer       *float64 `key:"outer" unit:"length" range:">0..1e12" auto:"100/150 of the client's reach" help:"The distance at which the gain has fallen to outer_gain."`
	OuterGain   float64  `key:"outer_gain" range:">0..1" help:"The gain in each tick at the outer distance."`
	OutsideGain float64  `key:"outside_gain" range:">0..1" help:"The gain in each tick beyond it."`
}

// DefaultIris returns Iris's constants, with its distances scaled to the reach.
func DefaultIris() IrisSettings { return IrisSettings{OuterGain: 0.2, OutsideGain: 0.1} }

// NewIrisStyle returns a scheduler in the style of the sphere prioritizer in Unreal Engine's Iris.
// Each tick adds a gain that falls with distance. An entity may be sent once it has 1, so this
// scheduler can leave some of the budget unused.
func NewIrisStyle(s IrisSettings) (Scheduler, error) {
	if err := checkAmounts("iris-style", []*float64{s.Inner, s.Outer}, s.OuterGain, s.OutsideGain); err != nil {
		return nil, err
	}
	const one = 1 - 1e-9 // ten tenths fall just short of 1
	return &scan{least: one, rule: func(t *Turn, _ *Look, before, _ float64) float64 { return before + s.gain(t) }}, nil
}

func (s *IrisSettings) gain(t *Turn) float64 {
	distance, _ := t.Locate()
	inner, outer := scaled(t, s.Inner, 20), scaled(t, s.Outer, 100)
	switch {
	case distance <= inner:
		return 1
	case distance > outer:
		return s.OutsideGain
	}
	return 1 - (1-s.OuterGain)*(distance-inner)/(outer-inner)
}

// UnitySettings are the constants of [NewUnityStyle]. Start from [DefaultUnity].
type UnitySettings struct {
	Tile      *float64 `key:"tile" unit:"length" range:">0..1e12" auto:"a third of the client's reach" help:"The side of a tile."`
	Threshold float64  `key:"threshold" range:">0..1e6" help:"The squared distance, in tiles, up to which an avatar has its full priority."`
}

// DefaultUnity returns Unity's threshold, with tiles scaled to the reach.
func DefaultUnity() UnitySettings { return UnitySettings{Threshold: 3} }

// NewUnityStyle returns a scheduler in the style of distance importance in Unity's Netcode for
// Entities: the ticks since the last update, over the squared distance in tiles where that is large.
func NewUnityStyle(s UnitySettings) (Scheduler, error) {
	if err := checkAmounts("unity-style", []*float64{s.Tile}, s.Threshold); err != nil {
		return nil, err
	}
	return &scan{rule: func(t *Turn, l *Look, _, _ float64) float64 {
		distance, _ := t.Locate()
		tiles := min(distance/max(scaled(t, s.Tile, engineReach/3), 1/huge), huge)
		if squared := tiles * tiles; squared > s.Threshold {
			return float64(l.AgeTicks) / squared
		}
		return float64(l.AgeTicks)
	}}, nil
}
