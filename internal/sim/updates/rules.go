package updates

import (
	"math"

	"github.com/throngsim/throng/internal/sim/updates/interest"
	"github.com/throngsim/throng/internal/sim/updates/link"
	"github.com/throngsim/throng/internal/sim/updates/meter"
	"github.com/throngsim/throng/internal/sim/updates/sender"
	"github.com/throngsim/throng/sched"
)

// rules is the settings as each part needs them. The question has one, to which all the parts
// point, and replaces its contents only between steps.
type rules struct {
	Settings
	tickSeconds float64

	interest interest.Rules
	sender   sender.Rules
	link     link.Rules
	meter    meter.Rules
}

func newRules(s Settings, tickSeconds float64) rules {
	r := rules{Settings: s, tickSeconds: tickSeconds}
	r.interest = interest.Rules{Culling: s.Culling, ByTriangles: s.Visibility == "triangles", Angular: s.Metric == "angular", Near: s.Near}
	if s.ViewRadius != nil {
		r.interest.Radius = *s.ViewRadius
	}
	r.sender = s.senderRules(tickSeconds)
	r.link = link.Rules{TickSeconds: tickSeconds, LatencyMs: s.Link.LatencyMs, JitterMs: s.Link.JitterMs, Loss: s.Link.Loss, Acks: s.Link.Acks}
	r.meter = meter.Rules{Angular: r.interest.Angular, Tolerance: r.sender.Tolerance}
	return r
}

func (s *Settings) senderRules(tickSeconds float64) sender.Rules {
	r := sender.Rules{Budget: sched.Budget{Sends: s.PerTick, EntryShare: s.EntryShare, Packing: s.Packing()}}
	if s.ExaminePerTick != nil {
		r.Budget.Looks = *s.ExaminePerTick
	}
	if rate := s.Link.KbitPerSecond; rate != nil {
		r.Budget.Sends = 0
		r.BytesPerTick = min(*rate*bytesPerKbit*tickSeconds, math.MaxInt32/2)
	}
	if s.DeadReckoning {
		r.DeadReckoning = true
		r.Tolerance, r.EPUWeight = s.Threshold, s.EPUWeight
	}
	return r
}

// updatesPerTick is how many updates the budget allows, or just over if it is in bytes.
func (r *rules) updatesPerTick() float64 {
	b := r.sender.Budget
	if r.sender.BytesPerTick == 0 {
		return float64(b.Sends)
	}
	b.Bytes = int(math.Ceil(r.sender.BytesPerTick))
	return float64(b.Updates() + 1)
}

// BytesNeeded estimates the memory that the question takes, packets in flight included. The sizes
// are fitted to the peak memory of runs with 400,000 avatars.
func (s Settings) BytesNeeded(avatars int, tickSeconds float64) float64 {
	const (
		perLane, perSetSlot, perLaneSlot = 100_000, 20, 130
		perLinkedSlot, perMessage        = 32, 80
	)
	r, slots := newRules(s, tickSeconds), float64(avatars)
	lane := perLane + perLaneSlot*slots
	if !r.link.Ideal() {
		lane += perLinkedSlot*slots + perMessage*min(r.updatesPerTick(), slots)*float64(r.link.LongestWait())
	}
	return float64(s.Clients) * (perSetSlot*slots + float64(len(s.Algorithms))*lane)
}
