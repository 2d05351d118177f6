package updates

import (
	"math"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/memory"
	"github.com/throngsim/throng/internal/param"
)

// mostBytes limits the question even where the machine's memory is not known.
const mostBytes = 8e9

// BytesNeeded estimates the memory that the question takes, and refuses more than its limit. area is that
// of the floor, over which the avatars are taken to be evenly spread, or 0 if it is not yet known.
func (s Settings) BytesNeeded(avatars int, area, tickSeconds float64) (float64, error) {
	r := newRules(s, tickSeconds)
	clients, slots := s.Clients, float64(avatars)
	if clients == AllClients {
		clients = avatars
	}
	if reach := r.interest.Radius + r.interest.Margin; s.Selective() && area == 0 {
		slots = 0
	} else if s.Selective() && r.interest.Radius > 0 {
		slots *= min(math.Pi*reach*reach/area, 1)
	} else if s.Interest.Walls {
		slots /= 16 // a guess at what walls hide, which the first step corrects
	}
	return r.bytesNeeded(avatars, clients, slots)
}

// bytesNeeded is the one estimate, for clients that have so many slots each. The sizes are fitted to
// the peak memory of crowd-1m and mmo-10k.
func (r *rules) bytesNeeded(avatars, clients int, slots float64) (float64, error) {
	const (
		perLane, perSetSlot, perLaneSlot = 30_000, 20, 170
		perLinkedSlot, perMessage        = 50, 150
		perKeptUpdate, perPastPosition   = 40, 16
		patience                         = 32 // sendings for which an unacknowledged packet may be kept
	)
	lane := perLane + (perLaneSlot+perKeptUpdate*float64(r.display.Kept))*slots
	if !r.link.Ideal() {
		kept := r.sender.RoundTrip + 1 + patience*r.link.Loss
		lane += perLinkedSlot*slots + perMessage*min(r.updatesPerTick(), slots)*kept
	}
	bytes := float64(clients) * (perSetSlot*slots + float64(len(r.Algorithms))*lane)
	if r.displayed() {
		bytes += perPastPosition * float64(avatars) * r.meter.PastTicks()
	}
	if bytes > mostBytes {
		return bytes, param.Errorf("clients", "%s and %s would need about %.0f GB under %s, and the limit is %.0f GB; use fewer, a shorter lag, or a smaller interest.radius",
			human.Count(avatars, "avatar"), human.Count(clients, "client"), math.Ceil(bytes/1e9),
			human.Count(len(r.Algorithms), "scheduler"), mostBytes/1e9)
	}
	return bytes, nil
}

// checkGrowth stops a run whose avatars have gathered until their clients hold too many.
func (q *Question) checkGrowth() error {
	c := &q.census
	if !q.rules.Selective() || c.clients == 0 {
		return nil
	}
	bytes, err := q.rules.bytesNeeded(q.world.Count(), c.clients, float64(c.slots)/float64(c.clients))
	if err != nil {
		return err
	}
	if err := memory.Check(bytes); err != nil {
		return param.Errorf("clients", "the avatars that the clients hold %w; use fewer, or a smaller interest.radius", err)
	}
	return nil
}
