package servers

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/neighbours"
	"github.com/throngsim/throng/internal/sim/world"
)

// usualPresence is the mean presence factor that a derived area of interest gives at the start.
const usualPresence = 20

// unknown marks a load that has not been measured since its avatar joined.
const unknown = -1

// A workload is what the crowd asks of the servers at the latest iteration. All rivals share it.
type workload struct {
	avatars []int32 // those present, ascending
	// These follow the order of avatars.
	position []r2.Vec
	presence []int32
	load     []float64
	reading  []float32 // the load as it was late_periods ago

	total, pairs     float64
	radius, capacity float64
	// The values for settings that are left out, fixed when there is first a crowd to go by.
	autoRadius, autoCapacity float64
	playerLoad               float64 // the mean load of an avatar then
	sized                    bool    // a trace has been asked for its fullest moment

	past    [][]float32 // loads by iteration, the latest first, and then by avatar
	counter neighbours.Counter
}

func (k *workload) measure(w *world.World, s *Settings) {
	if !k.sized {
		k.sized = true
		k.sizeFor(w.Fullest(), w, s)
	}
	k.avatars, k.position = k.avatars[:0], k.position[:0]
	for avatar, present := range w.Present {
		if present {
			k.avatars, k.position = append(k.avatars, int32(avatar)), append(k.position, w.Position[avatar])
		}
	}
	k.presence, k.load = zeroed(k.presence, len(k.avatars)), zeroed(k.load, len(k.avatars))
	k.radius = k.chooseRadius(w, s)
	k.counter.Count(k.presence, k.position, k.radius)
	k.total, k.pairs = 0, 0
	for i, avatar := range k.avatars {
		k.load[i] = float64(w.Rate[avatar]) * (s.BaseLoad + float64(k.presence[i]))
		k.total += k.load[i]
		k.pairs += float64(k.presence[i]) / 2
	}
	k.capacity = k.chooseCapacity(s)
	k.read(len(w.Present), s.LatePeriods)
}

// sizeFor derives what the settings leave out from a trace's fullest moment, if there is one.
func (k *workload) sizeFor(fullest []r2.Vec, w *world.World, s *Settings) {
	k.position = fullest
	k.avatars, k.presence = zeroed(k.avatars, len(fullest)), zeroed(k.presence, len(fullest))
	k.counter.Count(k.presence, k.position, k.chooseRadius(w, s))
	for _, neighbours := range k.presence {
		k.total += s.BaseLoad + float64(neighbours)
	}
	k.chooseCapacity(s)
}

func (k *workload) chooseRadius(w *world.World, s *Settings) float64 {
	switch {
	case s.AreaOfInterest != nil:
		return *s.AreaOfInterest
	case len(k.avatars) == 0 && k.autoRadius == 0:
		return 1 // any will do
	case k.autoRadius == 0:
		k.autoRadius = k.radiusForDensity(w.Mesh.Area())
	}
	return k.autoRadius
}

// radiusForDensity starts from a crowd spread evenly over the floor, and corrects for this one.
func (k *workload) radiusForDensity(area float64) float64 {
	n := float64(len(k.avatars))
	wanted := min(usualPresence, n/4)
	radius := math.Sqrt(wanted * area / (math.Pi * n))
	for range 2 {
		k.counter.Count(k.presence, k.position, radius)
		sum := 0.0
		for _, p := range k.presence {
			sum += float64(p)
		}
		radius *= min(max(math.Sqrt(wanted*n/sum), 0.25), 2)
	}
	return rounded(radius, 2)
}

func (k *workload) chooseCapacity(s *Settings) float64 {
	if k.playerLoad == 0 && k.total > 0 {
		k.playerLoad = k.total / float64(len(k.avatars))
		k.autoCapacity = rounded(max(k.total/s.TotalSize()/s.StartingLoad, FewestPlayers*k.playerLoad, 1e-6), 3)
	}
	switch {
	case s.Capacity != nil:
		return *s.Capacity
	case k.playerLoad == 0:
		return 1 // any will do
	case s.PlayersPerServer != nil:
		return max(*s.PlayersPerServer*k.playerLoad, 1e-6)
	}
	return k.autoCapacity
}

// rounded keeps so many significant digits, which makes a derived value easy to copy into a scenario.
func rounded(v float64, digits int) float64 {
	places := digits - 1 - int(math.Floor(math.Log10(v)))
	if places > 0 {
		return math.Round(v*math.Pow10(places)) / math.Pow10(places)
	}
	return math.Round(v/math.Pow10(-places)) * math.Pow10(-places)
}

// read files the loads away and fetches the late ones. Where there is none so old, the oldest serves.
func (k *workload) read(slots, late int) {
	k.past = extend(k.past, late+1, nil)[:late+1]
	latest := extend(k.past[late][:0], slots, unknown)
	copy(k.past[1:], k.past)
	k.past[0] = latest
	k.reading = zeroed(k.reading, len(k.avatars))
	for i, avatar := range k.avatars {
		latest[avatar] = float32(k.load[i])
		for _, loads := range k.past {
			if int(avatar) < len(loads) && loads[avatar] != unknown {
				k.reading[i] = loads[avatar]
			}
		}
	}
}

func (k *workload) forget(avatars []int32) {
	for _, loads := range k.past {
		for _, avatar := range avatars {
			if int(avatar) < len(loads) {
				loads[avatar] = unknown
			}
		}
	}
}
