package updates

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/sched"
)

// Settings is the [updates] section of a scenario.
type Settings struct {
	catalog.Choice

	PerTick        int     `key:"per_tick" label:"Updates a tick" unit:"updates" range:"0..1e7" slider:"10..10000 log" group:"Budget" help:"The most updates sent to each client in a tick, unless the link has a bandwidth."`
	ExaminePerTick *int    `key:"examine_per_tick" label:"Looks a tick" unit:"avatars" range:"1..1e8" slider:"10..100000 log" group:"Budget" auto:"as many as updates" help:"The most avatars that a scheduler examines for each client in a tick. Schedulers marked O(N) are exempt."`
	EntryShare     float64 `key:"entry_share" unit:"share" range:"0..1" help:"The share of both budgets that goes first to avatars that joined or came into view, whatever the scheduler."`

	Link Link `key:"link" help:"The connection to each client."`

	Culling       bool     `key:"culling" label:"Visibility culling" group:"Filters" help:"Send and count only the avatars that the client can see."`
	Visibility    string   `key:"visibility" choices:"exact|triangles" help:"Whether an avatar is visible when a straight line reaches it, or when one reaches any part of its triangle, as in the paper."`
	ViewRadius    *float64 `key:"view_radius" unit:"length" range:">0..1e12" auto:"no limit" help:"Under culling, nothing farther away is visible."`
	DeadReckoning bool     `key:"dead_reckoning" label:"Dead reckoning" group:"Filters" help:"Clients extrapolate from the last velocity, and an update is sent only when that is wrong by more than the threshold."`
	Threshold     float64  `key:"threshold" label:"Threshold" unit:"length" range:"0..1e12" slider:"0.01..100 log" group:"Filters" help:"The error that dead reckoning tolerates."`
	EPUWeight     float64  `key:"epu_weight" range:">0..1" help:"Under dead reckoning, the weight of each look in the moving average of how fast an avatar's error changes."`

	Clients         int      `key:"clients" label:"Clients" unit:"clients" range:"1..1000" slider:"1..100 log" group:"Clients" help:"How many clients there are, each with its own viewpoint, budget and scheduler."`
	Follow          bool     `key:"follow" label:"Follow avatars" group:"Clients" help:"Each client sees from an avatar instead of a fixed point."`
	FollowAvatar    int      `key:"follow_avatar" range:"0..1e7" help:"The avatar that the first client follows; the others are spread evenly through the crowd from there."`
	Viewpoint       *r2.Vec  `key:"viewpoint" unit:"length" auto:"a spot with a wide view" help:"Where the first client stands."`
	OtherViewpoints []r2.Vec `key:"other_viewpoints" unit:"length" help:"Where the next clients stand; the rest stand at random."`
	Metric          string   `key:"metric" label:"Error" choices:"distance|angular" group:"Clients" help:"Whether error is a distance, or the angle that it spans from the viewpoint."`
	Near            float64  `key:"near" unit:"length" range:"1e-9..1e12" help:"For the angular error, an avatar counts as at least this far from the viewpoint."`
}

// Link is the connection from the server to one client.
type Link struct {
	KbitPerSecond *float64 `key:"kbit_per_second" label:"Bandwidth" unit:"kbit/s" range:"0..1e9" slider:"8..10000 log" group:"Link" auto:"no limit" help:"The bandwidth for updates and their headers, which takes the place of per_tick."`
	LatencyMs     float64  `key:"latency_ms" label:"Latency" unit:"ms" range:"0..60000" slider:"0..1000" group:"Link" help:"The one-way delay, which is half the ping."`
	JitterMs      float64  `key:"jitter_ms" unit:"ms" range:"0..60000" help:"Each packet is delayed by up to this much more, so packets can overtake."`
	Loss          float64  `key:"loss" label:"Packet loss" unit:"share" range:"0..1" slider:"0..0.5" group:"Link" help:"The chance that a packet is lost, in either direction."`
	Acks          bool     `key:"acks" help:"Clients acknowledge packets, so that the server learns what was lost and sends it again."`
	UpdateBytes   int      `key:"update_bytes" unit:"bytes" range:"1..65535" help:"The size of one avatar's id and position."`
	VelocityBytes int      `key:"velocity_bytes" unit:"bytes" range:"0..65535" help:"What dead reckoning adds to each update."`
	HeaderBytes   int      `key:"header_bytes" unit:"bytes" range:"0..65535" help:"What each packet adds, IP and UDP included."`
	MTU           int      `key:"mtu" unit:"bytes" range:"1..1e6" help:"The size of the largest packet, header included."`
}

// Defaults returns the paper's ideal link, with one client that sees everything.
func Defaults(c catalog.List[sched.Scheduler]) Settings {
	return Settings{
		Choice:  c.Choose("rr", "prr", "wheel"),
		PerTick: 1000, Visibility: "exact", Threshold: 0.5, EPUWeight: 0.2, Clients: 1, Metric: "distance", Near: 1,
		Link: Link{Acks: true, UpdateBytes: 12, VelocityBytes: 4, HeaderBytes: 40, MTU: 1200},
	}
}

// Validate checks the rules that span keys.
func (s Settings) Validate() error {
	if p := s.Packing(); p.HeaderBytes+p.UpdateBytes > p.MTU {
		return param.Errorf("link.mtu", "a packet of %d bytes cannot hold a header of %d and an update of %d",
			p.MTU, p.HeaderBytes, p.UpdateBytes)
	}
	return nil
}

// Packing says how updates become bytes.
func (s *Settings) Packing() sched.Packing {
	p := sched.Packing{UpdateBytes: s.Link.UpdateBytes, HeaderBytes: s.Link.HeaderBytes, MTU: s.Link.MTU}
	if s.DeadReckoning {
		p.UpdateBytes += s.Link.VelocityBytes
	}
	return p
}

const bytesPerKbit = 1000.0 / 8

// KbitPerSecond converts bytes a tick to a bandwidth.
func KbitPerSecond(bytesPerTick, tickSeconds float64) float64 {
	return bytesPerTick / bytesPerKbit / tickSeconds
}
