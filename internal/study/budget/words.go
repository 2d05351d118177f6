package budget

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/updates"
)

// InUnits writes an error with its unit.
func (r *Result) InUnits(v float64) string { return human.WithUnit(human.Number(v), r.Unit) }

// Verdict sums up a finished search in a few sentences.
func (r *Result) Verdict() string {
	best, ok := r.Cheapest()
	if !ok {
		nearest := slices.MinFunc(r.Needs, func(a, b Need) int { return cmp.Compare(a.Best.P99Error, b.Best.P99Error) })
		return fmt.Sprintf("No budget keeps the drawn p99 within %s and the lag within %s ms: the best reached is %s at %s ms. %s",
			r.InUnits(r.P99Error), human.Number(r.MaxLagMs), r.InUnits(nearest.Best.P99Error), human.Number(nearest.Best.LagMs), nearest.Why())
	}
	if best.Best.KbitPerSecond == 0 {
		return fmt.Sprintf("The drawn p99 stays within %s with no updates at all; the target may be too loose, or the run too short.", r.InUnits(r.P99Error))
	}
	text := fmt.Sprintf("%s needs the least: %s kbit/s for each client keeps the drawn p99 within %s, with %s. At worst an avatar is drawn %s out",
		best.Title, human.Number(best.Best.KbitPerSecond), r.InUnits(r.P99Error), best.How(), r.InUnits(best.Best.WorstError))
	if popIn := best.Best.PopInMs; popIn > 0 {
		text += fmt.Sprintf(", and one that comes into sight takes %s ms on average to be drawn in its place", human.Number(popIn))
	}
	return text + "."
}

// How describes the send rate and the display.
func (n Need) How() string {
	display := map[string]string{updates.Hold: "holds", updates.Extrapolate: "extrapolates", updates.Interpolate: "interpolates"}[n.Display]
	return fmt.Sprintf("%s sends a second to a client that %s %s ms behind", human.Number(n.SendRate), display, human.Number(n.Best.LagMs))
}

var causeWords = map[Cause]string{
	Latency:   "latency (updates.link.latency_ms and jitter_ms, within the lag allowed)",
	Loss:      "loss (updates.link.loss)",
	Rounding:  "rounding (updates.link.precision)",
	Threshold: "the threshold of dead reckoning (updates.threshold)",
	Looks:     "the limit on looks (updates.examine_per_tick)",
	Insisted:  "the send rate or display that you set",
	Sampling:  "sampling: the trace's samples or the ticks are too far apart for the lag allowed",
}

// Why says what is to blame for a goal that is not met.
func (n Need) Why() string {
	var causes []string
	for _, c := range n.Blame {
		causes = append(causes, causeWords[c])
	}
	return "The blame lies with " + strings.Join(causes, ", and with ") + "."
}

// Count says how many servers there must be.
func (f Fleet) Count() string {
	if f.Servers == 0 {
		return "saturates even with " + human.Int(f.Tried)
	}
	return human.Int(f.Servers)
}

func (st *study) assumptions() []string {
	s := st.given
	u := s.Updates
	all := []string{
		fmt.Sprintf("Errors are those drawn in each frame, %s times a second, against where the avatar was at the moment shown. Latency and delay together may be %s ms.",
			human.Number(u.Display.FramesPerSecond), human.Number(st.MaxLagMs)),
		st.describeChoices(), describeLink(u.Link), describeSizes(u), describeInterest(u),
	}
	if u.DeadReckoning {
		all = append(all, fmt.Sprintf("Dead reckoning sends an avatar only once it is %s out.", human.Number(u.Threshold)))
	}
	if u.ExaminePerTick == nil {
		all = append(all, "Schedulers may examine as many avatars as they like.")
	} else {
		all = append(all, fmt.Sprintf("Schedulers may examine %s each time that they send, unless they examine everyone.", human.Count(*u.ExaminePerTick, "avatar")))
	}
	if st.sampleSeconds > 0 {
		all = append(all, fmt.Sprintf("The trace has a sample every %s ms, and is taken to go straight between them, so any finer movement is not counted.",
			human.Number(1000*st.sampleSeconds)))
	}
	if st.PlayersPerServer > 0 {
		all = append(all, fmt.Sprintf("Servers are all alike, and each holds %s at the crowd's starting density.", human.Count(st.PlayersPerServer, "player")))
	}
	return append(all, "Each answer is the least that met the target with this seed, to 2%. Try other seeds, and leave a margin.")
}

func (st *study) describeChoices() string {
	text := fmt.Sprintf("The server ticks %s times a second.", human.Number(1/st.given.TickSeconds))
	var kept []string
	for _, key := range []string{rateKey, modeKey, delayKey} {
		if st.insists(key) {
			kept = append(kept, key)
		}
	}
	text += " The search chooses the bandwidth, the send rate and the display in place of the scenario's own"
	if kept != nil {
		text += ", but keeps your " + strings.Join(kept, " and ")
	}
	return text + "."
}

func describeLink(k updates.Link) string {
	if math.Max(k.LatencyMs+k.JitterMs, k.Loss) == 0 {
		return "The link has no latency, jitter or loss; set updates.link.latency_ms, jitter_ms and loss to your players'."
	}
	text := fmt.Sprintf("The link has %s ms of latency each way and %s ms of jitter, and loses %s of packets",
		human.Number(k.LatencyMs), human.Number(k.JitterMs), human.Percent(k.Loss))
	if k.Burst != nil {
		text += " in runs of " + human.Number(*k.Burst)
	}
	return text + "."
}

func describeSizes(u *updates.Settings) string {
	k := u.Link
	header := fmt.Sprintf("Each packet has a header of %d bytes. ", k.HeaderBytes)
	switch {
	case k.Precision == nil:
		return header + fmt.Sprintf("An update is %d bytes, and %d more with a velocity; set updates.link.precision to count a real coder's bits.",
			k.UpdateBytes, k.VelocityBytes)
	case k.Delta:
		return header + fmt.Sprintf("Updates hold only position and velocity, rounded to %g and delta-coded.", *k.Precision)
	}
	return header + fmt.Sprintf("Updates hold only position and velocity, rounded to %g.", *k.Precision)
}

func describeInterest(u *updates.Settings) string {
	text := "One client"
	switch {
	case u.Clients == updates.AllClients:
		text = "Every avatar has a client, which"
	case u.Clients > 1:
		text = "Each of " + human.Count(u.Clients, "client")
	}
	if u.Follows() {
		text += " plays its own avatar, and"
	} else {
		text += " stands still, and"
	}
	whom := "everyone"
	if u.Culling || u.Interest.Walls {
		whom += " in sight"
	}
	if radius := u.Interest.Radius; radius != nil {
		whom += " within " + human.Number(*radius)
	} else if u.Culling && u.ViewRadius != nil {
		whom += " within " + human.Number(*u.ViewRadius)
	}
	if u.Selective() && u.Interest.Teams {
		whom += ", and its own team"
	}
	return text + " is sent " + whom + "."
}
