package trace

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/table"
)

// checkOrder refuses a file with no header whose first two columns make more sense the other way
// round, as in the many data sets that put the frame first.
func (p *parser) checkOrder() error {
	if !p.guessed || p.dated {
		return nil
	}
	// Avatars take small steps, but different avatars in one frame are far apart.
	var own, across, ids []float64
	inFrame := map[float64]r2.Vec{}
	for _, track := range p.Tracks {
		if id, err := strconv.ParseFloat(track.ID, 64); err == nil {
			ids = append(ids, id)
		}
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
	leaps := 0.0
	if len(own) >= enough && len(across) >= enough {
		leaps = quantile(own, 0.5) / quantile(across, 0.5)
	}
	// Ids count up in ones, where frames may go in tens and times in tenths.
	clocked := len(ids) > 3 && usualStep(ids) != 1 && usualStep(slices.Collect(maps.Keys(inFrame))) == 1 && p.firstColumnAscends()
	const remedy = "set trace.id_column = 2 and trace.frame_column = 1, or trace.id_column = 1 if it does not"
	switch {
	case leaps > margin || clocked:
		return errors.New("the file has no header, and seems to give the frame before the id; " + remedy)
	case leaps > 1:
		p.warn("the file has no header, and may give the frame before the id; " + remedy)
	}
	return nil
}

// usualStep returns the median difference between neighbouring values.
func usualStep(values []float64) float64 {
	slices.Sort(values)
	var steps []float64
	for i := 1; i < len(values); i++ {
		steps = append(steps, values[i]-values[i-1])
	}
	return quantile(steps, 0.5)
}

// firstColumnAscends reports whether the rows of each id lie together, as those of a frame do.
func (p *parser) firstColumnAscends() bool {
	byLine := func(a, b sample) int { return int(a.line - b.line) }
	return !slices.ContainsFunc(p.Tracks, func(t Track) bool {
		return int(slices.MaxFunc(t.samples, byLine).line-slices.MinFunc(t.samples, byLine).line) > 2*len(t.samples)
	})
}

// doubt checks the finished trace for signs that it was not read as its author meant.
func (p *parser) doubt() error {
	p.doubtAxes()
	p.doubtUnit()
	p.doubtIDs()
	p.doubtYaw()
	for _, class := range p.Settings.Classes {
		if !slices.ContainsFunc(p.Trace.Classes, func(name string) bool { return strings.EqualFold(name, class.Name) }) {
			p.warn("no row has the class %s, which trace.class names", table.Quote(class.Name))
		}
	}
	return nil
}

func (p *parser) doubtAxes() {
	size := p.Bounds.Size()
	z := p.of[zRole]
	switch {
	case p.YColumn != "":
	case z >= 0 && z != p.of[yRole] && p.heightSpan() > 0 && size.Y == 0:
		p.warn("y never changes; if it is the height, set trace.y_column to %s", table.Quote(p.name(z)))
	case z >= 0 && z != p.of[yRole] && p.heightSpan() > 2*size.Y:
		p.warn("y varies far less than %s; if y is the height, set trace.y_column to %[1]s", table.Quote(p.name(z)))
	case size.Y == 0 && size.X > 0 && len(p.header.Cells) == 0 && len(p.Layout.Names) > p.of[yRole]+1:
		p.warn("y never changes; if column %d is the height, set trace.y_column = %d", p.of[yRole]+1, p.of[yRole]+2)
	}
}

// heightSpan is how far z ranges, in world units.
func (p *parser) heightSpan() float64 { return (p.highest - p.lowest) * p.Trace.Scale }

func (p *parser) doubtUnit() {
	if p.Settings.Scale != 0 || p.BriskSpeed == 0 {
		return
	}
	// A walker covers 0.00001 degrees a second, and an airliner 0.002.
	const fastestDegrees = 0.005
	lo, hi := r2.Sub(p.Bounds.Min, p.Offset), r2.Sub(p.Bounds.Max, p.Offset)
	if p.BriskSpeed < fastestDegrees && max(-lo.X, -lo.Y, hi.X, hi.Y) <= 180 {
		p.warn("these look like degrees of longitude and latitude, which are read as metres; project them onto a plane, or for a rough answer set trace.scale = 111000")
	}
	const fastestMetres = 60
	if p.BriskSpeed > fastestMetres {
		p.NotMetres = fmt.Sprintf("avatars reach %s m/s, so the unit may not be metres; set trace.scale to 0.01 for centimetres, 0.0254 for the inches of Source and Quake, or 1 for metres",
			human.Number(p.BriskSpeed))
	}
}

func (p *parser) doubtIDs() {
	plain := map[string]string{}
	for _, track := range p.Tracks {
		if !strings.ContainsFunc(track.ID, unicode.IsLetter) {
			continue
		}
		key := strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Mn, r) {
				return -1
			}
			return unicode.ToLower(r)
		}, norm.NFD.String(track.ID))
		if other, seen := plain[key]; seen {
			p.warn("the ids %s and %s differ only in case or accents, and are taken as two avatars", table.Quote(other), table.Quote(track.ID))
			return
		}
		plain[key] = track.ID
	}
}

// doubtYaw relies on people mostly facing the way that they go.
func (p *parser) doubtYaw() {
	if p.of[yawRole] < 0 {
		return
	}
	mirror := math.Pi / 2
	if p.FlipY {
		mirror = -mirror
	}
	var asRead, otherwise float64
	moves := 0
	for _, track := range p.Tracks {
		for i := 1; i < len(track.samples); i += p.Rows/10_000 + 1 {
			if yaw := float64(track.samples[i].yaw); track.speed(i) > 0 && !math.IsNaN(yaw) {
				step := r2.Sub(track.samples[i].at, track.samples[i-1].at)
				heading := math.Atan2(step.Y, step.X)
				asRead += math.Cos(yaw - heading)
				otherwise += math.Cos(mirror - yaw - heading)
				moves++
			}
		}
	}
	const enough, margin = 50, 0.3
	if moves >= enough && otherwise > max(asRead, 0)+margin*float64(moves) {
		p.warn("in %s avatars face the way that they go far better if yaw starts from the other axis; if it does, set trace.yaw_from = %q",
			human.Count(moves, "move"), map[string]string{"x": "y", "y": "x"}[p.YawFrom])
	}
}
