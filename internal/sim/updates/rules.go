package updates

import (
	"math"

	"github.com/throngsim/throng/internal/sim/updates/display"
	"github.com/throngsim/throng/internal/sim/updates/interest"
	"github.com/throngsim/throng/internal/sim/updates/link"
	"github.com/throngsim/throng/internal/sim/updates/meter"
	"github.com/throngsim/throng/internal/sim/updates/sender"
	"github.com/throngsim/throng/sched"
)

// rules is the settings as each part needs them, with times in ticks. The question has one, to which
// all the parts point, and replaces its contents only between steps.
type rules struct {
	Settings
	tickSeconds float64

	interest interest.Rules
	sender   sender.Rules
	link     link.Rules
	display  display.Rules
	meter    meter.Rules
}

const (
	// These are what Source's client does, and a usual time to blend a correction.
	usualExtrapolateMs, usualSmoothMs = 250, 100
	// mostFramesPerTick bounds the work of one tick, however long it is.
	mostFramesPerTick = 1000
	// mostTicks keeps a time within the integers that hold ticks.
	mostTicks = 1 << 24
)

func newRules(s Settings, tickSeconds float64) rules {
	r := rules{Settings: s, tickSeconds: tickSeconds}
	r.link = link.Rules{Latency: r.ticks(s.Link.LatencyMs), Jitter: r.ticks(s.Link.JitterMs), Loss: s.Link.Loss, Burst: or(s.Link.Burst, 0)}
	r.setInterest()
	r.setDisplay()
	r.setSender()
	r.meter = meter.Rules{DeadReckoning: s.DeadReckoning, Tolerance: max(r.sender.Tolerance, r.sender.Rounding)}
	if r.displayed() {
		r.meter.FrameTicks = max(1/s.Display.FramesPerSecond/tickSeconds, 1.0/mostFramesPerTick)
		r.meter.Lag, r.meter.BodyRadius = r.ticks(s.LagMs(tickSeconds)), or(s.Display.BodyRadius, BodyMetres)
	}
	return r
}

// or returns a setting, or what takes its place when it is left out.
func or(setting *float64, auto float64) float64 {
	if setting != nil {
		return *setting
	}
	return auto
}

// ticks converts a time. One that is a whole number of ticks but for rounding becomes exactly that.
func (r *rules) ticks(ms float64) float64 { return snap(min(ms/1000/r.tickSeconds, mostTicks)) }

func (r *rules) ms(ticks float64) float64 { return ticks * r.tickSeconds * 1000 }

func snap(x float64) float64 {
	if whole := math.Round(x); math.Abs(x-whole) <= 1e-9*whole {
		return whole
	}
	return x
}

func (r *rules) displayed() bool { return r.DisplayMode() != Off }

// sendInterval is the mean number of ticks between sendings.
func (s *Settings) sendInterval(tickSeconds float64) float64 {
	if s.SendRate == nil {
		return 1
	}
	return snap(min(max(1/(*s.SendRate*tickSeconds), 1), mostTicks))
}

// DelayMs returns how far in the past a client draws, beyond the latency.
func (s *Settings) DelayMs(tickSeconds float64) float64 {
	if s.DisplayMode() != Interpolate {
		return 0
	}
	return or(s.Display.DelayMs, 2000*s.sendInterval(tickSeconds)*tickSeconds+s.Link.JitterMs)
}

// LagMs returns the latency and the delay together.
func (s *Settings) LagMs(tickSeconds float64) float64 {
	return s.Link.LatencyMs + s.DelayMs(tickSeconds)
}

func (r *rules) setInterest() {
	i := r.Interest
	r.interest = interest.Rules{
		Occluded: r.Culling || i.Walls, ByTriangles: r.Visibility == "triangles", Culling: r.Culling,
		Angular: r.Metric == "angular", Near: r.Near,
	}
	if r.Culling {
		r.interest.Radius = or(r.ViewRadius, 0)
	}
	if i.FieldOfView < 360 {
		r.interest.FieldOfView = i.FieldOfView * math.Pi / 180
	}
	if r.Selective() {
		r.interest.Selective, r.interest.NeedsSight = true, i.Walls
		r.interest.Teams = i.Teams
		r.interest.Radius = or(i.Radius, r.interest.Radius)
		r.interest.Margin = or(i.Margin, r.interest.Radius/10)
		r.interest.LingerTicks = int32(r.ticks(1000 * i.LingerSeconds))
	}
}

func (r *rules) setDisplay() {
	d, mode := &r.display, r.DisplayMode()
	d.SendInterval = r.sendInterval(r.tickSeconds)
	switch mode {
	case Off:
		return
	case Hold:
		d.Smooth = r.ticks(or(r.Display.SmoothMs, 0))
		return
	case Interpolate:
		d.Kept = max(int(math.Ceil(snap(r.ticks(r.DelayMs(r.tickSeconds))/math.Floor(d.SendInterval)))), 1)
	}
	longest := max(usualExtrapolateMs, r.ms(2*d.SendInterval))
	if r.DeadReckoning { // the server stays silent for as long as the guess is good
		longest = math.Inf(1)
	}
	d.Extrapolate = r.ticks(or(r.Display.ExtrapolateMs, longest))
	d.Smooth = r.ticks(or(r.Display.SmoothMs, usualSmoothMs))
}

func (r *rules) setSender() {
	k := r.Link
	r.sender = sender.Rules{
		Budget:       sched.Budget{Sends: r.PerTick, EntryShare: r.EntryShare, Packing: r.Packing()},
		SendInterval: r.display.SendInterval, RoundTrip: 2 * r.link.LongestDelay(),
		Displayed: r.displayed(), Extrapolate: r.display.Extrapolate, Velocities: r.sendsVelocities(),
		Precision: or(k.Precision, 0), Delta: k.Delta && (k.Acks || r.link.Ideal()),
		PlainBytes: k.UpdateBytes, SpawnBytes: r.Interest.SpawnBytes, DespawnBytes: r.Interest.DespawnBytes,
	}
	s := &r.sender
	if r.ExaminePerTick != nil {
		s.Budget.Looks = *r.ExaminePerTick
	}
	if rate := k.KbitPerSecond; rate != nil {
		s.Budget.Sends = 0
		s.BytesPerTick = *rate * bytesPerKbit * r.tickSeconds
	}
	s.Rounding = s.Precision * 0.7072 // half the diagonal of a cell
	if r.DeadReckoning {
		s.DeadReckoning, s.EPUWeight = true, r.EPUWeight
		s.Tolerance = r.Threshold
	}
}

// updatesPerTick is how many updates of the flat size the budget allows, or just over if it is in bytes.
func (r *rules) updatesPerTick() float64 {
	b := r.sender.Budget
	if r.sender.BytesPerTick == 0 {
		return float64(b.Sends)
	}
	b.Bytes = int(math.Ceil(min(r.sender.BytesPerTick, math.MaxInt32)))
	return float64(b.Updates() + 1)
}
