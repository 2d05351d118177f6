package assign

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

type pair struct {
	a, b            int32
	distanceSquared float64
}

// pairFinder finds the voices within range of each other. It cuts the scene
// into bands as tall as the range and sorts each from left to right, so it
// needs no grid over a world of unknown extent. Its [Links] keeps it only to reuse
// the memory.
type pairFinder struct {
	spots []spot
	pairs []pair
}

type spot struct {
	r2.Vec
	voice int32
}

func (f *pairFinder) find(scene *Scene) ([]pair, error) {
	f.spots, f.pairs = f.spots[:0], f.pairs[:0]
	for i, v := range scene.Voices {
		f.spots = append(f.spots, spot{v.Position, int32(i)})
	}
	slices.SortFunc(f.spots, func(a, b spot) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.voice, b.voice)) })

	reach := scene.Hearing.Range
	var above []spot
	for rest := f.spots; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Y-rest[0].Y <= reach {
			n++
		}
		band := rest[:n]
		slices.SortFunc(band, func(a, b spot) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.voice, b.voice)) })
		for k, s := range band {
			for len(above) > 0 && s.X-above[0].X > reach {
				above = above[1:]
			}
			f.addPairs(scene, s, above)
			f.addPairs(scene, s, band[k+1:])
			if 2*len(f.pairs) > MaxLinks {
				return nil, fmt.Errorf("more than %d links, which is the limit: use fewer voices or a shorter hearing range", MaxLinks)
			}
		}
		above, rest = band, rest[n:]
	}
	return f.pairs, nil
}

// addPairs pairs a spot with those that it hears among others, sorted by X.
func (f *pairFinder) addPairs(scene *Scene, s spot, others []spot) {
	reach := scene.Hearing.Range
	for _, o := range others {
		if o.X-s.X > reach {
			return
		}
		squared := r2.Norm2(r2.Sub(o.Vec, s.Vec))
		if squared <= reach*reach && (scene.Blocked == nil || !scene.Blocked(int(s.voice), int(o.voice))) {
			f.pairs = append(f.pairs, pair{s.voice, o.voice, squared})
		}
	}
}
