package voice

import (
	"cmp"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/throngsim/throng/assign/network"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/rng"
)

// choosePlaces returns the node of each place.
func (s NetworkSettings) choosePlaces(n *network.Network) ([]int, error) {
	places := n.Hosts
	if len(s.PlaceNames) > 0 {
		var err error
		if places, err = findNodes(n, n.Hosts, s.PlaceNames, "place"); err != nil {
			return nil, param.Under("place_names", err)
		}
	}
	switch {
	case len(s.Players) == 0:
	case len(s.Players) != len(places):
		return nil, param.Errorf("players", "it has %s, but there are %s; give one for each row of the table, or for each of place_names",
			human.Count(len(s.Players), "number"), human.Count(len(places), "place"))
	case floats.Sum(s.Players) == 0:
		return nil, param.Errorf("players", "no place has any players")
	}
	return places, nil
}

// listsPlaces reports whether the scenario itself says where the players are.
func (t *Topology) listsPlaces() bool {
	return len(t.settings.Players) > 0 || len(t.settings.PlaceNames) > 0
}

func (t *Topology) placeName(place int) string {
	return cmp.Or(t.Nodes[t.Places[place]].Name, "place "+strconv.Itoa(place+1))
}

// noPlace marks a voice that has yet to be given one.
const noPlace = -1

// fillPlaces gives a place to each voice that has none. With no numbers of players, that is a place
// at random. Otherwise the voices, in random order, each go to the place that is furthest below its
// share, so the counts are the scenario's own whenever those add up to the voices.
func (t *Topology) fillPlaces(avatars []int32, place []int) {
	draw := func(v int) rng.Stream { return t.placing.Fork(int(avatars[v])) }
	players := t.settings.Players
	if len(players) == 0 {
		for v := range place {
			random := draw(v)
			place[v] = random.IntN(len(t.Places))
		}
		return
	}
	lacking := floats.ScaleTo(make([]float64, len(players)), float64(len(place))/floats.Sum(players), players)
	var unplaced []int
	for v, p := range place {
		if p == noPlace {
			unplaced = append(unplaced, v)
		} else {
			lacking[p]--
		}
	}
	slices.SortFunc(unplaced, func(a, b int) int { return cmp.Compare(draw(a), draw(b)) })
	for _, v := range unplaced {
		place[v] = floats.MaxIdx(lacking)
		lacking[place[v]]--
	}
}
