package sched

// The constants here were tuned on a round of Counter-Strike 2, a match of OpenArena bots, two
// recordings of pedestrians, the PRR paper's crowds and 2,000 random scenarios, with and without
// dead reckoning and loss.
const (
	// ownWeight is the weight of each look in an entity's own moving average of growth.
	ownWeight = 0.4
	// reckonedShare is how much of a newcomer's speed is taken to become error under dead reckoning.
	reckonedShare = 0.3
	// usualLooks is about how many looks the crowd's moving average of growth remembers.
	usualLooks = 200
	// A rule is revised after a batch of looks. Batches start small, so that a match of ten players
	// is learnt in seconds, and grow, so that a steady crowd is not unsettled.
	firstBatch, lastBatch = 12, 128
	// mostSurprise bounds how far one look, as a multiple of what was predicted, can pull a rule.
	mostSurprise = 8
)

// A situation is what the last look at an entity found, and whether it has changed course since.
type situation uint8

const (
	moving situation = iota
	still
	corrected // under dead reckoning: it was sent
	onCourse  // under dead reckoning: it is where the client predicts
	drifting  // under dead reckoning: it is not, but is within the tolerance

	changed    // is added to one of those when the entity turns or changes speed
	joined     = 2 * changed
	situations = joined + 1
	// unknown is for an entity whose next look will say nothing of how its error grows.
	unknown = situations
)

func situationOf(look *Look, sent bool) situation {
	const noticeable = 0.01
	switch {
	case look.Tolerance == 0 && look.EPU > 0:
		return moving
	case look.Tolerance == 0:
		return still
	case sent:
		return corrected
	case look.Error < noticeable*look.Tolerance:
		return onCourse
	}
	return drifting
}

// withoutTolerance reports whether the error is known to grow only while the entity moves.
func (s situation) withoutTolerance() bool { return s < joined && s%changed <= still }

// predictors are the three things that growth is predicted from, or a number for each: the entity's
// EPU at the last look, its own average growth, and the crowd's.
type predictors [3]float64

// A growthModel predicts how fast an entity's error will grow, as a weighted sum of the predictors.
// It learns the weights for each situation from what later looks find. They have no unit, so the
// unit of error does not matter. It belongs to one wheel.
type growthModel struct {
	usual, usualLooks float64
	rules             [situations]growthRule
}

type growthRule struct {
	weights         predictors
	found, expected predictors // sums over this batch, in which a look counts by the predictor's part in it
	looks, batch    int32
}

func newGrowthModel() (m growthModel) {
	for s := range m.rules {
		m.rules[s] = growthRule{weights: predictors{0.35, 0.2, 0.4}, batch: firstBatch}
	}
	m.rules[still].weights = predictors{0, 0.025, 0.025}
	m.rules[still+changed].weights = predictors{0, 0.5, 0.45}
	m.rules[onCourse].weights = predictors{0.3, 0.2, 0.1}
	m.rules[joined].weights = predictors{0, 0, 1}
	return m
}

// predict returns a growth above 0.
func (m *growthModel) predict(s situation, epu, own float32) float64 {
	w := &m.rules[s].weights
	return w[0]*float64(epu) + w[1]*float64(own) + w[2]*m.usual + 1/huge
}

// include adds to the crowd's average growth, which is over those whose errors grow at all.
func (m *growthModel) include(growth float64) {
	if growth == 0 {
		return
	}
	m.usualLooks = min(m.usualLooks+1, usualLooks)
	m.usual += (growth - m.usual) / m.usualLooks
}

// learn takes in the growth that a look found. When periods go with 1/√prediction, the error is
// least where, for each predictor, found equals expected. So each weight is scaled towards their
// ratio, which keeps it positive, and the more boldly the larger the batch.
func (m *growthModel) learn(s situation, epu, own float32, growth float64) {
	r, inverse := &m.rules[s], 1/m.predict(s, epu, own)
	surprise := min(growth*inverse, mostSurprise)
	for i, p := range (predictors{float64(epu), float64(own), m.usual}) {
		r.expected[i] += p * inverse
		r.found[i] += p * inverse * surprise
	}
	m.include(growth)
	r.looks++
	if r.looks < r.batch {
		return
	}
	step := 0.4 + float64(r.batch)/lastBatch
	for i := range r.weights {
		if r.expected[i] > 0 {
			const least, most = 1e-3, 100 // from which a weight can still return
			r.weights[i] = min(max(r.weights[i]*min(max(1+step*(r.found[i]/r.expected[i]-1), 0.5), 2), least), most)
		}
	}
	*r = growthRule{weights: r.weights, batch: min(r.batch+r.batch/8+1, lastBatch)}
}
