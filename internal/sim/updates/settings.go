package updates

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/sched"
)

// Settings is the [updates] section of a scenario.
type Settings struct {
	catalog.Choice

	PerTick        int      `key:"per_tick" label:"Updates a tick" unit:"updates" range:"0..1e7" slider:"10..10000 log" group:"Budget" help:"The most updates sent to each client in a tick that sends, unless the link has a bandwidth."`
	ExaminePerTick *int     `key:"examine_per_tick" label:"Looks a tick" unit:"avatars" range:"1..1e8" slider:"10..100000 log" group:"Budget" auto:"as many as updates" help:"The most avatars that a scheduler examines for each client in a tick. Schedulers that check all are exempt."`
	EntryShare     float64  `key:"entry_share" unit:"share" range:"0..1" help:"The share of both budgets that goes first to avatars that joined or came into view, whatever the scheduler."`
	SendRate       *float64 `key:"send_rate" label:"Send rate" unit:"per s" range:"1e-6..1e6" slider:"1..128 log" group:"Budget" auto:"every tick" help:"How many times a second each client is sent packets. They leave on ticks, so the tick rate is the most."`

	Display  Display  `key:"display" help:"How each client draws the avatars between updates."`
	Interest Interest `key:"interest" help:"Which avatars a client holds. With neither radius nor walls, it holds them all."`
	Link     Link     `key:"link" help:"The connection to each client."`

	Culling       bool     `key:"culling" label:"Visibility culling" group:"Filters" help:"Send and count only the avatars that the client can see."`
	Visibility    string   `key:"visibility" choices:"exact|triangles" help:"Whether an avatar is visible when a straight line reaches it, or when one reaches any part of its triangle, as in the paper."`
	ViewRadius    *float64 `key:"view_radius" unit:"length" range:">0..1e12" auto:"no limit" help:"Under culling, nothing farther away is visible."`
	DeadReckoning bool     `key:"dead_reckoning" label:"Dead reckoning" group:"Filters" help:"Clients extrapolate from the last velocity, and an update is sent only when that is wrong by more than the threshold."`
	Threshold     float64  `key:"threshold" label:"Threshold" unit:"length" range:"0..1e12" slider:"0.01..100 log" group:"Filters" help:"The error that dead reckoning tolerates."`
	EPUWeight     float64  `key:"epu_weight" range:">0..1" help:"Under dead reckoning, the weight of each look in the moving average of how fast an avatar's error changes."`

	Clients         int      `key:"clients" label:"Clients" unit:"clients" range:"1..1e7" top:"all" slider:"1..100 log" group:"Clients" help:"How many clients there are, each with its own viewpoint, budget and scheduler; or all, for one that follows each avatar."`
	Follow          bool     `key:"follow" label:"Follow avatars" group:"Clients" help:"Each client sees from an avatar of its own, which it is not sent, instead of from a fixed point."`
	FollowAvatar    int      `key:"follow_avatar" range:"0..1e7" help:"The avatar that the first client follows; the others are spread evenly through the crowd from there."`
	Viewpoint       *r2.Vec  `key:"viewpoint" unit:"length" auto:"a spot with a wide view" help:"Where the first client stands."`
	OtherViewpoints []r2.Vec `key:"other_viewpoints" unit:"length" help:"Where the next clients stand; the rest stand at random."`
	Metric          string   `key:"metric" label:"Error" choices:"distance|angular" group:"Clients" help:"Whether error is a distance, or the angle that it spans from the viewpoint."`
	Near            float64  `key:"near" unit:"length" range:"1e-9..1e12" help:"For the angular error, an avatar counts as at least this far from the viewpoint."`
	HandoverMs      float64  `key:"handover_ms" unit:"ms" range:"0..60000" help:"How long a client gets no updates when a balancer moves its avatar to another server. It shows in the Servers question's figures."`
}

// AllClients is the value of Clients that "all" stands for.
const AllClients = 10_000_000

// The modes of a display.
const (
	Off         = "off"
	Hold        = "hold"
	Extrapolate = "extrapolate"
	Interpolate = "interpolate"
)

// Display is how a client draws.
type Display struct {
	Mode            *string  `key:"mode" label:"Display" choices:"off|hold|extrapolate|interpolate" group:"Display" auto:"hold, or extrapolate under dead reckoning" help:"Whether an avatar is drawn at its newest position, carried on from there, or between two updates a little in the past. Off leaves only the paper's figures."`
	FramesPerSecond float64  `key:"frames_per_second" unit:"per s" range:"1..1000" help:"How often a client draws."`
	DelayMs         *float64 `key:"delay_ms" label:"Delay" unit:"ms" range:"0..60000" slider:"0..500" group:"Display" auto:"two send intervals and the jitter" help:"How far in the past an interpolating client draws, beyond the latency."`
	ExtrapolateMs   *float64 `key:"extrapolate_ms" unit:"ms" range:"0..1e9" auto:"250 or two send intervals, whichever is more; no limit under dead reckoning" help:"The longest that an avatar is carried on at its last velocity."`
	SmoothMs        *float64 `key:"smooth_ms" unit:"ms" range:"0..60000" auto:"0 when holding, and otherwise 100" help:"How long a correction takes to blend away. A teleport is never blended."`
	BodyRadius      *float64 `key:"body_radius" unit:"length" range:">0..1e12" auto:"0.3 m; in any other unit, as far as the fastest avatars go in 60 ms" help:"How far from the truth an avatar can be drawn before a shot at it would miss."`
}

// Interest says which avatars are relevant to a client.
type Interest struct {
	Radius        *float64 `key:"radius" label:"Interest radius" unit:"length" range:">0..1e12" slider:"1..1000 log" group:"Filters" auto:"no limit" help:"An avatar within this distance is relevant."`
	Margin        *float64 `key:"margin" unit:"length" range:"0..1e12" auto:"a tenth of the radius" help:"A relevant avatar stays so until it is this far beyond the radius."`
	Walls         bool     `key:"walls" help:"An avatar must also be in sight to be relevant."`
	Teams         bool     `key:"teams" help:"A client's own team is always relevant."`
	LingerSeconds float64  `key:"linger_seconds" unit:"s" range:"0..1e6" help:"How long an avatar stays relevant once it is out of sight or beyond the margin."`
	FieldOfView   float64  `key:"field_of_view" unit:"°" range:">0..360" help:"Only avatars within this angle, about the way that the client's own faces, are scored. The rest are still sent."`
	SpawnBytes    int      `key:"spawn_bytes" unit:"bytes" range:"0..65535" help:"What an avatar's first update adds when it becomes relevant, for such things as its name and model."`
	DespawnBytes  int      `key:"despawn_bytes" unit:"bytes" range:"1..65535" help:"The size of the message that an avatar is no longer relevant."`
}

// Link is the connection from the server to one client.
type Link struct {
	KbitPerSecond *float64 `key:"kbit_per_second" label:"Bandwidth" unit:"kbit/s" range:"0..1e9" slider:"1..10000 log" group:"Link" auto:"no limit" help:"The bandwidth for updates and their headers, which takes the place of per_tick."`
	LatencyMs     float64  `key:"latency_ms" label:"Latency" unit:"ms" range:"0..60000" slider:"0..1000" group:"Link" help:"The one-way delay, which is half the ping."`
	JitterMs      float64  `key:"jitter_ms" unit:"ms" range:"0..60000" help:"Each packet is delayed by up to this much more, so packets can overtake."`
	Loss          float64  `key:"loss" label:"Packet loss" unit:"share" range:"0..1" slider:"0..0.5" group:"Link" help:"The chance that a packet is lost, in either direction."`
	Burst         *float64 `key:"burst" unit:"packets" range:"1..1e6" auto:"each packet's luck is its own" help:"The mean length of a run of lost packets."`
	Precision     *float64 `key:"precision" unit:"length" range:"1e-6..1e12" auto:"exact positions, at a flat size" help:"Positions are rounded to this, and an update costs the bits that a real coder writes in place of update_bytes."`
	Delta         bool     `key:"delta" help:"With a precision, each update is coded against the last that the client acknowledged."`
	Acks          bool     `key:"acks" help:"Clients acknowledge packets, so that the server learns what was lost and sends it again."`
	UpdateBytes   int      `key:"update_bytes" unit:"bytes" range:"1..65535" help:"The size of one avatar's id and position."`
	VelocityBytes int      `key:"velocity_bytes" unit:"bytes" range:"0..65535" help:"What a velocity adds to each update. One is sent under dead reckoning, and to a display that extrapolates or interpolates."`
	HeaderBytes   int      `key:"header_bytes" unit:"bytes" range:"0..65535" help:"What each packet adds, IP and UDP included."`
	MTU           int      `key:"mtu" unit:"bytes" range:"1..1e6" help:"The size of the largest packet, header included."`
}

// Defaults returns the paper's ideal link, with one client that sees everything.
func Defaults(c catalog.List[sched.Scheduler]) Settings {
	return Settings{
		Choice:     c.Choose("rr", "prr", "wheel"),
		Display:    Display{FramesPerSecond: 60},
		Interest:   Interest{LingerSeconds: 1, FieldOfView: 360, SpawnBytes: 32, DespawnBytes: 2},
		HandoverMs: 250,
		PerTick:    1000, Visibility: "exact", Threshold: 0.5, EPUWeight: 0.2, Clients: 1, Metric: "distance", Near: 1,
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
	if s.sendsVelocities() {
		p.UpdateBytes += s.Link.VelocityBytes
	}
	return p
}

// DisplayMode returns the mode in force. Left out, it is the client that the paper assumes.
func (s *Settings) DisplayMode() string {
	switch {
	case s.Display.Mode != nil:
		return *s.Display.Mode
	case s.DeadReckoning:
		return Extrapolate
	}
	return Hold
}

func (s *Settings) sendsVelocities() bool {
	return s.DeadReckoning || s.DisplayMode() == Extrapolate || s.DisplayMode() == Interpolate
}

// BodyMetres is a person's radius.
const BodyMetres = 0.3

// bodySeconds is how long one who runs at 5 m/s takes to go that far.
const bodySeconds = BodyMetres / 5

// InUnit returns the settings with a body radius that suits a world in some unit. s may be nil.
func (s *Settings) InUnit(unit string, w *world.World) *Settings {
	if s == nil || unit == "m" || s.Display.BodyRadius != nil || s.DisplayMode() == Off {
		return s
	}
	sized := *s
	if fastest := w.Snapshot(world.Focus{Selected: -1}).SpeedRange[1]; fastest > 0 {
		sized.Display.BodyRadius = new(bodySeconds * fastest)
	}
	return &sized
}

// Follows reports whether each client has an avatar of its own.
func (s *Settings) Follows() bool { return s.Follow || s.Clients == AllClients }

// Selective reports whether a client holds only the avatars that are relevant to it.
func (s *Settings) Selective() bool { return s.Interest.Radius != nil || s.Interest.Walls }

const bytesPerKbit = 1000.0 / 8

// KbitPerSecond converts bytes a tick to a bandwidth.
func KbitPerSecond(bytesPerTick, tickSeconds float64) float64 {
	return bytesPerTick / bytesPerKbit / tickSeconds
}
