package balance

import "math"

// These were tuned on seeds 1 to 8 of the FGALB paper's three crowds, the default scenario and a steady
// cluster, with noise of 2% and 4%.
const (
	// leastNoise is the least deviation that counts as noise. A crowd's own load wavers by less.
	leastNoise = 0.005
	// noisePeriods is about how many periods the estimate of the noise remembers.
	noisePeriods = 20
	// leastGain is the least weight that a new reading has against what was expected.
	leastGain = 0.1
	// doubt overstates the noise, since the surprise of a few servers is often high by chance.
	doubt = 1.3
)

// An estimator turns lean's readings into its best guess of the loads now. For each server it
// follows a level and a trend, and trusts a new reading the less, the more of its surprise the noise
// would explain. With exact, fresh readings it changes nothing.
//
// It belongs to one balancer, which calls correct before it moves anything and remember after.
// It keeps only sums for servers, so entities may come and go.
type estimator struct {
	tracks            []track // by server
	variance, samples float64 // of the noise, as a share of a reading

	surprise float64 // a moving average of the squared share by which readings miss what was expected

	corrected Input
	// uncertainty is the deviation of the corrected loads, as a share of them.
	uncertainty float64
}

type track struct {
	periods       int     // in a row for which the server has had a load
	read, growth  float64 // the sums of this period's readings
	lastRead      float64 // that sum for the last period, over the entities that it was left with
	level, trend  float64 // the estimates of their load and growth then
	rise, bend    float64 // the first and second differences of the logarithm of its readings
	factor, shift float64 // a load is multiplied by one, and a growth gains the other times the load
}

// correct returns a copy of a valid input with the noise taken out and the loads brought up to date.
func (est *estimator) correct(in *Input) *Input {
	est.read(in)
	est.weigh(est.gain(in))
	entities := est.corrected.Entities[:0]
	entities = append(entities, in.Entities...)
	est.corrected = *in
	est.corrected.Entities = entities
	for i := range entities {
		e := &entities[i]
		if e.Server != None {
			t := &est.tracks[e.Server]
			e.Growth += t.shift * e.Load
			e.Load *= t.factor
		}
		e.Load = max(e.Load+in.age()*e.Growth, 0)
	}
	return &est.corrected
}

func (est *estimator) read(in *Input) {
	for len(est.tracks) < len(in.Servers) {
		est.tracks = append(est.tracks, track{})
	}
	for s := range est.tracks {
		est.tracks[s].read, est.tracks[s].growth = 0, 0
	}
	for i := range in.Entities {
		if e := &in.Entities[i]; e.Server != None {
			est.tracks[e.Server].read += e.Load
			est.tracks[e.Server].growth += e.Growth
		}
	}
}

// gain updates the estimate of the noise, and returns the weight that the new readings deserve.
//
// Noise makes readings zigzag, where a crowd's load bends smoothly. So the product of two successive
// second differences averages −4 times the noise's variance, and a real change of trend only raises it.
func (est *estimator) gain(in *Input) float64 {
	surprise, servers := 0.0, 0.0
	for s := range est.tracks {
		t := &est.tracks[s]
		if !in.live(s) || t.read == 0 || t.lastRead == 0 {
			t.periods = 0
			continue
		}
		t.periods++
		rise := math.Log(t.read) - math.Log(t.lastRead)
		bend := rise - t.rise
		if t.periods >= 3 {
			const most = 0.05 // keeps one leap, as when many log in and out, from passing for lasting noise
			est.samples = min(est.samples+1, noisePeriods*float64(len(in.Servers)))
			est.variance += (min(max(-bend*t.bend/4, -most), most) - est.variance) / est.samples
		}
		t.rise, t.bend = rise, bend
		miss := min(math.Abs(1-(t.level+t.trend)/t.read), 1)
		surprise += miss * miss
		servers++
	}
	est.surprise += (surprise/max(servers, 1) - est.surprise) / 2
	est.uncertainty = 0
	if est.variance < leastNoise*leastNoise || surprise == 0 {
		return 1
	}
	gain := max(1-doubt*est.variance/est.surprise, leastGain)
	est.uncertainty = math.Sqrt(gain * est.variance)
	return gain
}

// weigh is an alpha-beta filter, with Benedict and Bordner's gain for the trend.
func (est *estimator) weigh(gain float64) {
	for s := range est.tracks {
		t := &est.tracks[s]
		t.factor, t.shift = 1, 0
		if t.periods > 0 && gain < 1 {
			miss := t.read - t.level - t.trend
			t.factor = min(max(1-(1-gain)*miss/t.read, 0.5), 2)
			t.shift = min(max((t.trend+gain*gain/(2-gain)*miss-t.growth)/t.read, -1), 1)
		}
	}
}

// remember notes what each server was left with. in is the caller's input.
func (est *estimator) remember(in *Input, owner []int) {
	for s := range est.tracks {
		t := &est.tracks[s]
		t.lastRead = 0
		t.level, t.trend = 0, 0
	}
	for i, s := range owner {
		e, t := &in.Entities[i], &est.tracks[s]
		t.lastRead += e.Load
		t.trend += est.corrected.Entities[i].Growth
		if e.Server == None {
			t.level += e.Load
		} else {
			t.level += e.Load * est.tracks[e.Server].factor
		}
	}
	est.corrected.Servers = nil // they are the caller's
}
