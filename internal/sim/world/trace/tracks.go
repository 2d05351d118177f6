package trace

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/table"
)

// isSummary reports whether a row is one that a spreadsheet adds beneath its data, and has no time.
func isSummary(cells []string, clock int) bool {
	return table.IsSummary(cellAt(cells, 0)) && (clock == 0 || cellAt(cells, clock) == "")
}

func (p *parser) skipSummary(line int32) {
	p.SkippedRows++
	const mostNamed = 10
	if len(p.Warnings) < mostNamed {
		p.warn("skipped %s, taking it for a summary and not an avatar", p.Place(line))
	}
}

func (p *parser) skip(rows int) {
	p.Rows -= rows
	p.SkippedRows += rows
}

// dropNonAvatars leaves out summaries that have a time, and avatars' rows that were commented out.
func (p *parser) dropNonAvatars() error {
	var commented tally
	var kept []Track
	for i, t := range p.Tracks {
		id, isMarked := p.marked[i]
		_, isAvatar := p.trackOf[id]
		switch {
		case isMarked && (isAvatar || p.of[idRole] != 0 || table.IsNumber(id) && len(p.marked) < len(p.Tracks)):
			p.skip(len(t.samples))
			for _, s := range t.samples {
				commented.add(s.line)
			}
		case len(t.samples) == 1 && table.IsSummary(t.ID):
			p.Rows--
			p.skipSummary(t.samples[0].line)
		default:
			kept = append(kept, t)
		}
	}
	if commented.count > 0 {
		p.warn("skipped %s marked as a comment, first on %s; quote an id that begins with #, %% or //", human.Count(commented.count, "row"), p.Place(commented.firstLine))
	}
	p.Tracks = kept
	return nil
}

// sortTracks makes the trace the same whatever the order of its rows, and drops repeated rows.
func (p *parser) sortTracks() error {
	p.sortIDs()
	var asWritten, asSorted float64
	var wentBack tally
	for i := range p.Tracks {
		track := &p.Tracks[i]
		for k := 1; k < len(track.samples); k++ {
			if track.stepSeconds(k) < 0 {
				wentBack.add(track.samples[k].line)
			}
		}
		asWritten += track.length()
		if err := p.sortSamples(track); err != nil {
			return err
		}
		asSorted += track.length()
	}
	if asSorted > 2*asWritten {
		return p.errorAt(wentBack.firstLine, "the clock goes back, and in order of time the avatars would zigzag; if a new round begins here, set trace.restarts = true")
	}
	return nil
}

func (p *parser) sortSamples(track *Track) error {
	slices.SortFunc(track.samples, func(a, b sample) int {
		return cmp.Or(cmp.Compare(a.seconds, b.seconds), cmp.Compare(a.line, b.line))
	})
	kept := track.samples[:1]
	for _, s := range track.samples[1:] {
		last := kept[len(kept)-1]
		switch {
		case s.seconds != last.seconds:
			kept = append(kept, s)
		case s.at == last.at && (s.arrival == gone) == (last.arrival == gone):
			p.skip(1)
		default:
			hint := "if the clock starts again for each round, set trace.restarts = true"
			if p.guessed {
				hint = "if the columns are not id, frame, x, y, set trace.id_column and the other column keys"
			}
			return p.errorAt(s.line, "id %s is somewhere else at the same %s on %s; %s", table.Quote(track.ID), roleNames[p.clock()], p.Place(last.line), hint)
		}
	}
	track.samples = kept
	return nil
}

func (p *parser) sortIDs() {
	type keyed struct {
		value int64
		Track
	}
	all := make([]keyed, len(p.Tracks))
	for i, t := range p.Tracks {
		all[i] = keyed{math.MaxInt64, t}
		if t.ID[0] <= '9' {
			if n, err := strconv.ParseInt(t.ID, 10, 64); err == nil {
				all[i].value = n
			}
		}
	}
	slices.SortFunc(all, func(a, b keyed) int {
		switch {
		case a.value != b.value:
			return cmp.Compare(a.value, b.value)
		case p.rostered:
			return cmp.Compare(a.samples[0].line, b.samples[0].line)
		}
		return cmp.Or(cmp.Compare(len(a.ID), len(b.ID)), strings.Compare(a.ID, b.ID))
	})
	for i := range all {
		p.Tracks[i] = all[i].Track
	}
}

// length is the distance through a track's positions, in their present order.
func (t Track) length() float64 {
	sum := 0.0
	var last *sample
	for i := range t.samples {
		if s := &t.samples[i]; s.arrival != gone {
			sum += distance(cmp.Or(last, s).at, s.at)
			last = s
		}
	}
	return sum
}

func (p *parser) measure() error {
	lo, hi := r2.Vec{X: math.Inf(1), Y: math.Inf(1)}, r2.Vec{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, at := range p.Positions() {
		lo, hi = r2.Vec{X: min(lo.X, at.X), Y: min(lo.Y, at.Y)}, r2.Vec{X: max(hi.X, at.X), Y: max(hi.Y, at.Y)}
	}
	if lo.X > hi.X {
		return errors.New("no row has a position")
	}
	p.Bounds = r2.Box{Min: lo, Max: hi}
	return nil
}

// sudden is how many times as fast as the usual move, and as those around it, a jump is.
const sudden = 10

// speeds lists those of all moves.
func (p *parser) speeds() []float64 {
	speeds := make([]float64, 0, p.Rows)
	for _, track := range p.Tracks {
		for i := range track.samples {
			if speed := track.speed(i); speed > 0 {
				speeds = append(speeds, speed)
			}
		}
	}
	return speeds
}

// dropSpikes leaves out each position that leaps away and straight back, as a tracker's fault does.
func (p *parser) dropSpikes() error {
	usual := quantile(p.speeds(), 0.5)
	var spikes tally
	for k := range p.Tracks {
		track := &p.Tracks[k]
		var lines []int32
		for i := 1; i+1 < len(track.samples); i++ {
			leap := min(track.speed(i), track.speed(i+1))
			if leap <= sudden*usual {
				continue
			}
			past := distance(track.samples[i-1].at, track.samples[i+1].at) / (track.stepSeconds(i) + track.stepSeconds(i+1))
			if leap > sudden*max(past, track.speed(i-1), track.speed(i+2)) && leap > p.TeleportSpeed {
				spikes.add(track.samples[i].line)
				lines = append(lines, track.samples[i].line)
			}
		}
		track.samples = slices.DeleteFunc(track.samples, func(s sample) bool {
			isSpike := len(lines) > 0 && s.line == lines[0]
			if isSpike {
				lines = lines[1:]
			}
			return isSpike
		})
	}
	if spikes.count > 0 {
		p.skip(spikes.count)
		p.warn("left out %s that leapt away and straight back, first on %s; mark a real one in a teleport column",
			human.Count(spikes.count, "position"), p.Place(spikes.firstLine))
	}
	return nil
}

// findBreaks marks where avatars jump, and where they leave and join again.
func (p *parser) findBreaks() error {
	speeds := p.speeds()
	usualSpeed := quantile(speeds, 0.5)
	p.BriskSpeed = quantile(speeds, 0.95)
	steps := speeds[:0]
	for _, track := range p.Tracks {
		for i := 1; i < len(track.samples); i++ {
			steps = append(steps, track.stepSeconds(i))
		}
	}
	p.StepSeconds = quantile(steps, 0.5)
	regular := quantile(steps, 0.9) < 1.5*p.StepSeconds
	const missedRows, longGap = 10, 50
	var jumped, bridged, away tally
	for _, track := range p.Tracks {
		for i := range track.samples {
			s := &track.samples[i]
			switch {
			case s.arrival == gone:
			case i == 0 || track.samples[i-1].arrival == gone || p.MaxGapSeconds > 0 && track.stepSeconds(i) > p.MaxGapSeconds:
				s.arrival = joins
			case regular && p.MaxGapSeconds == 0 && track.stepSeconds(i) > missedRows*p.StepSeconds &&
				distance(track.samples[i-1].at, s.at) > missedRows*p.StepSeconds*usualSpeed:
				s.arrival = joins
				away.add(s.line)
			case p.isJump(track, i, usualSpeed):
				s.arrival = jumps
				jumped.add(s.line)
			case track.speed(i) > 0 && track.stepSeconds(i) > longGap*p.StepSeconds:
				bridged.add(s.line)
			}
		}
	}
	if jumped.count > 0 && p.TeleportSpeed == 0 {
		p.warn("took %s for teleports, first on %s; trace.teleport_speed sets the threshold", human.Count(jumped.count, "sudden move"), p.Place(jumped.firstLine))
	}
	if away.count > 0 {
		p.warn("avatars are absent through %s, after which they are elsewhere, first before %s; raise trace.max_gap_seconds if they walked there", human.Count(away.count, "long gap"), p.Place(away.firstLine))
	}
	if bridged.count > 0 && p.MaxGapSeconds == 0 {
		p.warn("avatars walk straight across %s, first before %s; set trace.max_gap_seconds if they were away", human.Count(bridged.count, "long gap"), p.Place(bridged.firstLine))
	}
	return nil
}

func (p *parser) isJump(track Track, i int, usualSpeed float64) bool {
	if p.TeleportSpeed > 0 {
		return track.speed(i) > p.TeleportSpeed
	}
	return p.of[teleportRole] < 0 && track.speed(i) > sudden*max(usualSpeed, track.speed(i-1), track.speed(i+1))
}

// setYaw turns each yaw into radians from the world's x axis towards its y axis.
func (p *parser) setYaw() error {
	if p.of[yawRole] < 0 {
		return nil
	}
	unit := p.YawUnit
	if unit == "auto" {
		unit = p.unit(p.of[yawRole])
	}
	inDegrees := strings.HasPrefix(unit, "deg")
	for s := range p.samples() {
		inDegrees = inDegrees || !strings.HasPrefix(unit, "rad") && math.Abs(float64(s.yaw)) > 2*math.Pi+0.01
	}
	for s := range p.samples() {
		if inDegrees {
			s.yaw *= math.Pi / 180
		}
		if p.YawFrom == "y" {
			s.yaw = math.Pi/2 - s.yaw
		}
		if p.FlipY {
			s.yaw = -s.yaw
		}
	}
	return nil
}

// speed returns how fast the avatar walks to a sample, or 0 if it does not.
func (t Track) speed(i int) float64 {
	if i < 1 || i >= len(t.samples) || t.samples[i].arrival != walks || t.samples[i-1].arrival == gone {
		return 0
	}
	return distance(t.samples[i-1].at, t.samples[i].at) / t.stepSeconds(i)
}

func (t Track) stepSeconds(i int) float64 { return t.samples[i].seconds - t.samples[i-1].seconds }

// distance avoids math.Hypot, which is several times slower.
func distance(a, b r2.Vec) float64 { return math.Sqrt(r2.Norm2(r2.Sub(a, b))) }

// quantile returns the value a share of the way up, or 0 if there are none. Of very many it takes
// an even sample.
func quantile(values []float64, share float64) float64 {
	const most = 50_000
	var sample []float64
	for i := 0; i < len(values); i += len(values)/most + 1 {
		sample = append(sample, values[i])
	}
	if sample == nil {
		return 0
	}
	slices.Sort(sample)
	return sample[int(share*float64(len(sample)-1))]
}

// A tally counts lines and keeps the earliest.
type tally struct {
	count     int
	firstLine int32
}

func (t *tally) add(line int32) {
	t.count++
	if t.count == 1 || line < t.firstLine {
		t.firstLine = line
	}
}
