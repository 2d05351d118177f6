package trace

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/table"
)

// dropTotals leaves out the rows that a spreadsheet adds beneath its data.
func (p *parser) dropTotals() error {
	summaries := []string{"total", "totals", "grand total", "subtotal", "sum", "mean", "average"}
	p.Tracks = slices.DeleteFunc(p.Tracks, func(t Track) bool {
		summary := len(t.samples) == 1 && slices.Contains(summaries, strings.ToLower(strings.TrimSuffix(t.ID, ":")))
		if summary {
			p.warn("skipped line %d, taking %s for a summary and not an avatar", t.samples[0].line, table.Quote(t.ID))
		}
		return summary
	})
	return nil
}

// sortTracks makes the trace the same whatever the order of its rows, and drops repeated rows.
func (p *parser) sortTracks() error {
	slices.SortFunc(p.Tracks, func(a, b Track) int { return compareIDs(a.ID, b.ID) })
	for i := range p.Tracks {
		track := &p.Tracks[i]
		slices.SortFunc(track.samples, func(a, b sample) int {
			return cmp.Or(cmp.Compare(a.seconds, b.seconds), cmp.Compare(a.line, b.line))
		})
		kept := track.samples[:1]
		for _, s := range track.samples[1:] {
			if last := kept[len(kept)-1]; s.seconds != last.seconds {
				kept = append(kept, s)
			} else if s.at != last.at || (s.arrival == gone) != (last.arrival == gone) {
				return fmt.Errorf("line %d: id %s is somewhere else at the same %s on line %d%s",
					s.line, table.Quote(track.ID), roleNames[p.clock()], last.line, p.hintAtOrder())
			}
		}
		track.samples = kept
	}
	return nil
}

func (p *parser) hintAtOrder() string {
	if p.guessed {
		return "; if the columns are not id, frame, x, y, set trace.id_column and the other column keys"
	}
	return ""
}

func compareIDs(a, b string) int {
	value := func(id string) int64 {
		if n, err := strconv.ParseInt(id, 10, 64); err == nil {
			return n
		}
		return math.MaxInt64
	}
	return cmp.Or(cmp.Compare(value(a), value(b)), cmp.Compare(len(a), len(b)), strings.Compare(a, b))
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
	if z := p.of[zRole]; z >= 0 && z != p.of[yRole] && p.YColumn == "" && hi.Y-lo.Y < 0.05*(hi.X-lo.X) {
		p.warn(`y hardly varies; if it is the height, set trace.y_column to %s`, table.Quote(p.header.Cells[z]))
	}
	return nil
}

// checkOrder refuses a file with no header whose first two columns make more sense the other way
// round, as in the many data sets that put the frame first: avatars take small steps, but different
// avatars in one frame are far apart.
func (p *parser) checkOrder() error {
	if !p.guessed || p.dated {
		return nil
	}
	var own, across []float64
	inFrame := map[float64]r2.Vec{}
	for _, track := range p.Tracks {
		for i, s := range track.samples {
			if i > 0 {
				own = append(own, distance(track.samples[i-1].at, s.at))
			}
			if other, ok := inFrame[s.seconds]; ok {
				across = append(across, distance(other, s.at))
			}
			inFrame[s.seconds] = s.at
		}
	}
	const enough, margin = 10, 3
	if len(own) < enough || len(across) < enough || quantile(own, 0.5) <= margin*quantile(across, 0.5) {
		return nil
	}
	return errors.New("the file has no header, and seems to give the frame before the id; " +
		"set trace.id_column = 2 and trace.frame_column = 1, or trace.id_column = 1 if it does not")
}

// findBreaks marks where avatars jump, and where they leave and join again.
func (p *parser) findBreaks() {
	var speeds, steps []float64
	for _, track := range p.Tracks {
		for i := range track.samples {
			s := &track.samples[i]
			if s.arrival != gone && (i == 0 || track.samples[i-1].arrival == gone || p.MaxGapSeconds > 0 && track.stepSeconds(i) > p.MaxGapSeconds) {
				s.arrival = joins
			}
			if speed := track.speed(i); speed > 0 {
				speeds, steps = append(speeds, speed), append(steps, track.stepSeconds(i))
			}
		}
	}
	usualSpeed, usualStep := quantile(speeds, 0.5), quantile(steps, 0.5)
	p.BriskSpeed = quantile(speeds, 0.95)
	const longGap = 50
	var jumped, bridged tally
	for _, track := range p.Tracks {
		for i := range track.samples {
			if s := &track.samples[i]; p.isJump(track, i, usualSpeed) {
				s.arrival = jumps
				jumped.add(s.line)
			} else if track.speed(i) > 0 && track.stepSeconds(i) > longGap*usualStep {
				bridged.add(s.line)
			}
		}
	}
	if jumped.count > 0 && p.TeleportSpeed == 0 {
		p.warn("took %s for teleports, first on line %d; trace.teleport_speed sets the threshold", human.Count(jumped.count, "sudden move"), jumped.firstLine)
	}
	if bridged.count > 0 && p.MaxGapSeconds == 0 {
		p.warn("avatars walk straight across %s, first before line %d; set trace.max_gap_seconds if they were away", human.Count(bridged.count, "long gap"), bridged.firstLine)
	}
}

func (p *parser) isJump(track Track, i int, usualSpeed float64) bool {
	if p.TeleportSpeed > 0 {
		return track.speed(i) > p.TeleportSpeed
	}
	const sudden = 10
	return p.of[teleportRole] < 0 && track.speed(i) > sudden*max(usualSpeed, track.speed(i-1), track.speed(i+1))
}

// speed returns how fast the avatar walks to a sample, or 0 if it does not.
func (t Track) speed(i int) float64 {
	if i < 1 || i >= len(t.samples) || t.samples[i].arrival != walks {
		return 0
	}
	return distance(t.samples[i-1].at, t.samples[i].at) / t.stepSeconds(i)
}

func (t Track) stepSeconds(i int) float64 { return t.samples[i].seconds - t.samples[i-1].seconds }

func distance(a, b r2.Vec) float64 { return r2.Norm(r2.Sub(a, b)) }

// quantile sorts values and returns the one a share of the way up, or 0 if there are none.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(share*float64(len(values)-1))]
}

// A tally counts lines and keeps the earliest.
type tally struct {
	count     int
	firstLine int32
}

func (t *tally) add(line int32) {
	if t.count++; t.count == 1 || line < t.firstLine {
		t.firstLine = line
	}
}
