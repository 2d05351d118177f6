package voice

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/sim/catalog"
)

// Focus is what the user is looking at.
type Focus struct {
	// Avatar is selected, or negative.
	Avatar int
}

// mostPairs is as many hearing links as a map can usefully show.
const mostPairs = 20_000

// Snapshot is all that the Voice view draws of one tick. It never changes.
type Snapshot struct {
	Topology *Topology
	Range    float64
	Density  float64
	// Voices are in order of avatar.
	Voices []Voice
	// Pairs hear each other. When there are too many, only those of the
	// selected avatar are kept, and AllPairs is false.
	Pairs    []Pair
	AllPairs bool
	Rivals   []Assignment
	// Opened lists the sites that have had a listener, the earliest first.
	Opened []int

	// The last reassignment.
	AgeSeconds float64
	Budget     int
	Infeasible bool
}

// Voice is an avatar that speaks and listens.
type Voice struct {
	Avatar int32
	X, Y   float32
	Host   int32 // an index into the topology's Places
}

// Pair is two voices that hear each other.
type Pair struct {
	A, B        int32
	ThresholdMs float32
}

// Assignment is one rival's answer.
type Assignment struct {
	catalog.Info
	assign.Score
	// Site holds each voice's site, and Before the one that it had until the
	// last reassignment.
	Site, Before []uint8
	// Gap is how far above the lower bound it was then, as a share, or NaN.
	Gap           float64
	IgnoresBudget bool
	// Answer is that of the last reassignment.
	Answer *Answer
}

// Snapshot copies the latest tick.
func (q *Question) Snapshot(f Focus) *Snapshot {
	s := &Snapshot{
		Topology: q.topology, Opened: q.opened, Range: q.settings.Range, Density: q.links.Density(),
		Voices: make([]Voice, len(q.voiced.avatars)), AllPairs: q.links.Len() <= 2*mostPairs,
		AgeSeconds: float64(q.world.Tick-q.last.tick) * q.world.TickSeconds, Budget: q.last.budget, Infeasible: q.last.infeasible,
	}
	if s.AllPairs {
		s.Pairs = make([]Pair, 0, q.links.Len()/2)
	}
	for v, avatar := range q.voiced.avatars {
		at := q.scene.Voices[v].Position
		s.Voices[v] = Voice{avatar, float32(at.X), float32(at.Y), int32(q.voiced.place[v])}
		if !s.AllPairs && int(avatar) != f.Avatar {
			continue
		}
		for k, other := range q.links.Speakers(v) {
			if !s.AllPairs || int32(v) < other {
				s.Pairs = append(s.Pairs, Pair{int32(v), other, float32(q.links.ThresholdsMs(v)[k])})
			}
		}
	}
	for _, r := range q.roster.Rivals {
		if state := r.State; state.site != nil {
			s.Rivals = append(s.Rivals, Assignment{
				r.Info, state.score, narrow(state.site), narrow(state.before), state.gap, state.ignoresBudget, state.answer,
			})
		}
	}
	return s
}

func narrow(site []int) []uint8 {
	small := make([]uint8, len(site))
	for v, s := range site {
		small[v] = uint8(s)
	}
	return small
}

// Bytes is about how much memory the snapshot holds of its own.
func (s *Snapshot) Bytes() int {
	return len(s.Voices)*int(unsafe.Sizeof(Voice{})) + len(s.Pairs)*int(unsafe.Sizeof(Pair{})) +
		len(s.Rivals)*(int(unsafe.Sizeof(Assignment{}))+2*len(s.Voices))
}

// VoiceOf finds an avatar among the voices.
func (s *Snapshot) VoiceOf(avatar int) (voice int, ok bool) {
	return slices.BinarySearchFunc(s.Voices, avatar, func(v Voice, avatar int) int { return int(v.Avatar) - avatar })
}

// DelayMs is the time from a speaker to a listener under an assignment.
func (s *Snapshot) DelayMs(a *Assignment, speaker, listener int32) float64 {
	access, site := s.Topology.access, a.Site[listener]
	return access[s.Voices[speaker].Host].UpMs[site] + access[s.Voices[listener].Host].DownMs[site]
}

// Stream is one speaker as a listener hears it.
type Stream struct {
	Speaker              int32
	DelayMs, ThresholdMs float64
}

// LateMs is negative for a stream with time to spare.
func (s Stream) LateMs() float64 { return s.DelayMs - s.ThresholdMs }

// Streams lists what a listener hears under an assignment, the latest first.
func (s *Snapshot) Streams(a *Assignment, listener int) (streams []Stream) {
	for _, p := range s.Pairs {
		if int(p.A) == listener || int(p.B) == listener {
			speaker := p.A + p.B - int32(listener)
			streams = append(streams, Stream{speaker, s.DelayMs(a, speaker, int32(listener)), float64(p.ThresholdMs)})
		}
	}
	slices.SortStableFunc(streams, func(a, b Stream) int { return cmp.Compare(b.LateMs(), a.LateMs()) })
	return streams
}
