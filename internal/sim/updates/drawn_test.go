package updates

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/world"
)

// walker returns the figures of one avatar that goes straight at 3 a second, with ticks of a second.
func walker(t *testing.T, change func(*Settings)) *figures.Row {
	t.Helper()
	s := Defaults(Catalog())
	s.Algorithms = []string{"rr"}
	change(&s)
	var text strings.Builder
	text.WriteString("id,time,x,y\n")
	for second := range 441 {
		fmt.Fprintf(&text, "a,%d,%d,0\n", second, 3*second)
	}
	q := ask(t, s, replay(t, text.String(), world.Ground{}, 40))
	step(t, q, 440)
	return q.Summary().Row("rr")
}

func TestAWalkersDrawnErrorsMatchTheClosedForms(t *testing.T) {
	const v = 3
	for _, period := range []float64{1, 4} {
		for _, latencyMs := range []float64{0, 130, 2500} {
			drawn := func(mode string) *figures.Row {
				return walker(t, func(s *Settings) { s.Display.Mode, s.SendRate, s.Link.LatencyMs = &mode, new(1/period), latencyMs })
			}
			held := drawn(Hold)
			for _, c := range []struct {
				column *figures.Column
				want   float64
			}{
				{DrawnError, v * period / 2}, {DrawnP99Error, 0.99 * v * period}, {DrawnMaxError, v * period},
				{MissShare, 1 - 0.3/(v*period)}, {FrozenShare, 1 - 1/(60*period)}, {Snaps, 60 / period}, {Lag, latencyMs},
			} {
				if got := held.Get(c.column); !near(got, c.want, 0.01) {
					t.Errorf("held every %v s, %v ms late: %s is %v, want %v", period, latencyMs, c.column.Key, got, c.want)
				}
			}
			for mode, lag := range map[string]float64{Extrapolate: latencyMs, Interpolate: latencyMs + 2000*period} {
				row := drawn(mode)
				if row.Get(DrawnMaxError) > v*1e-4 || row.Get(FrozenShare)+row.Get(Snaps)+row.Get(MissShare) != 0 || row.Get(Lag) != lag {
					t.Errorf("%s every %v s, %v ms late: %s", mode, period, latencyMs, printed(row))
				}
			}
		}
	}
}

func TestInterpolationAloneNeedsEnoughDelay(t *testing.T) {
	// With a delay of a quarter of the period, it waits at the newest update for the other three.
	for delayMs, want := range map[float64]float64{1000: 0, 250: 3 * 0.75 * 0.75 / 2} {
		row := walker(t, func(s *Settings) {
			s.Display = Display{Mode: new(Interpolate), FramesPerSecond: 60, DelayMs: &delayMs, ExtrapolateMs: new(0.0), SmoothMs: new(0.0)}
		})
		if got := row.Get(DrawnError); math.Abs(got-want) > 0.01*want+1e-6 {
			t.Errorf("with a delay of %v ms the error is %v, want %v", delayMs, got, want)
		}
	}
}

func TestJitterShorterThanATickCounts(t *testing.T) {
	row := walker(t, func(s *Settings) { s.Link.JitterMs = 200 })
	if got, want := row.Get(DrawnError), 3*(0.5+0.1); !near(got, want, 0.01) {
		t.Errorf("the error is %v, want %v", got, want)
	}
}

func TestRoundingCountsAsErrorAndAStillAvatarIsNotSentAgain(t *testing.T) {
	s := Defaults(Catalog())
	s.Link.Precision = new(0.5)
	q := ask(t, s, newWorld(t, 1, world.Open(1000), walkers(2000, 0, 0)))
	step(t, q, 10)
	const meanFromCentre = 0.3826 // of a unit square
	for _, row := range q.Summary().Rows {
		if !near(row.Get(DrawnError), 0.5*meanFromCentre, 0.03) || row.Get(Sent) != 0 {
			t.Errorf("%s: %s", row.Algorithm, printed(&row))
		}
	}
}

func TestDeltaCodingSavesBitsAndChangesNoError(t *testing.T) {
	with := func(delta bool) *figures.Row {
		s := Defaults(Catalog())
		s.Link.Precision, s.Link.Delta, s.Link.HeaderBytes = new(0.01), delta, 0
		q := ask(t, s, newWorld(t, 1, world.Open(100), walkers(64, 0.1, 0.2)))
		step(t, q, 100)
		return q.Summary().Row("rr")
	}
	whole, delta := with(false), with(true)
	bits := func(row *figures.Row) float64 { return 1000 * row.Get(Bandwidth) / row.Get(Sent) }
	if !near(bits(whole), 6+4+2*15, 0.005) || bits(delta) > 26 || whole.Get(DrawnError) != delta.Get(DrawnError) {
		t.Errorf("an update has %v bits whole and %v as a change; the errors are %v and %v",
			bits(whole), bits(delta), whole.Get(DrawnError), delta.Get(DrawnError))
	}
}

func TestAnAvatarThatStopsIsNotLeftCarriedOn(t *testing.T) {
	for _, mode := range []string{Extrapolate, Interpolate} {
		s, w := everyone(), newWorld(t, 1, world.Open(1000), walkers(20, 1, 2))
		s.Display.Mode = &mode
		q := ask(t, s, w)
		step(t, q, 5)
		setCrowd(t, w, walkers(20, 0, 0))
		step(t, q, 10)
		for _, row := range q.Tick().Rows {
			if e := row.Get(DrawnMaxError); e != 0 {
				t.Errorf("%s: %s leaves an avatar %v out", mode, row.Algorithm, e)
			}
		}
	}
}

func TestPopInIsTheWaitForASpawn(t *testing.T) {
	s, w := Defaults(Catalog()), newWorld(t, 1, world.Open(100), walkers(1, 0, 0))
	s.Interest.Radius, s.Link.LatencyMs = new(1000.0), 2300
	q := ask(t, s, w)
	step(t, q, 5)
	setCrowd(t, w, walkers(4, 0, 0))
	step(t, q, 10)
	for _, row := range q.Summary().Rows {
		if got := row.Get(PopIn); !(got >= 2300 && got < 2300+17) {
			t.Errorf("%s: avatars pop in after %v ms, want the latency and part of a frame", row.Algorithm, got)
		}
	}
}

func TestTheFilmHasTheFramesThatWereMeasured(t *testing.T) {
	s := Defaults(Catalog())
	s.PerTick, s.Display.FramesPerSecond, s.Link.LatencyMs = 5, 7, 400
	q := ask(t, s, newWorld(t, 1, world.Open(100), walkers(30, 1, 2)))
	step(t, q, 10)
	q.Snapshot(Focus{Frames: true})
	step(t, q, 1)
	film := q.Snapshot(Focus{Frames: true}).Film
	for _, row := range q.Tick().Rows {
		sum := 0.0
		for _, frame := range film.Drawn[row.Algorithm] {
			for _, offset := range frame {
				sum += math.Hypot(float64(offset.X), float64(offset.Y))
			}
		}
		if got := sum / float64(len(film.Times)*30); !near(got, row.Get(DrawnError), 1e-6) {
			t.Errorf("%s: the film's error is %v, and the figure %v", row.Algorithm, got, row.Get(DrawnError))
		}
	}
}

func TestASettingWithNoEffectIsNamed(t *testing.T) {
	for want, change := range map[string]func(*Settings){
		"":                          func(s *Settings) { s.Culling, s.ViewRadius = true, new(5.0) },
		"view_radius has no effect": func(s *Settings) { s.ViewRadius = new(5.0) },
		"link.delta has no effect":  func(s *Settings) { s.Link.Delta = true },
		"it needs link.acks": func(s *Settings) {
			s.Link = Link{Precision: new(1.0), Delta: true, Loss: 0.1, UpdateBytes: 12, MTU: 100}
		},
		"delay_ms has no effect":       func(s *Settings) { s.Display.DelayMs = new(50.0) },
		"no avatar has a team":         func(s *Settings) { s.Interest.Teams, s.Interest.Walls, s.Follow = true, true, true },
		"there are 1 a second and not": func(s *Settings) { s.SendRate = new(20.0) },
	} {
		s, w := Defaults(Catalog()), newWorld(t, 1, world.Open(100), walkers(2, 1, 1))
		change(&s)
		ask(t, s, w)
		if got := strings.Join(w.Warnings(), "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("warned %q, want %q", got, want)
		}
	}
}

func TestASampleOfTheFramesIsGoodToTwoInAHundred(t *testing.T) {
	// Round-robin's errors do not depend on the rate of frames, and at a low one all are measured.
	at := func(framesPerSecond float64) *figures.Row {
		s := Defaults(Catalog())
		s.Algorithms, s.PerTick, s.Display.FramesPerSecond = []string{"rr"}, 100, framesPerSecond
		q := ask(t, s, newWorld(t, 1, world.Open(2000), walkers(100, 5, 10), walkers(900, 0.01, 1)))
		step(t, q, 200)
		return q.Summary().Row("rr")
	}
	all, sample := at(4), at(200)
	for _, column := range []*figures.Column{DrawnError, DrawnP99Error, MissShare, Snaps} {
		if got, want := sample.Get(column), all.Get(column); !near(got, want, 0.02) && (column != Snaps || !near(got, want, 0.15)) {
			t.Errorf("%s is %v from a sample, and %v from all", column.Key, got, want)
		}
	}
}

func TestARespawnIsNeitherASprintNorBlended(t *testing.T) {
	s, w := Defaults(Catalog()), newWorld(t, 1, world.Open(1000), walkers(20, 0, 0))
	s.Display.Mode, s.Display.SmoothMs = new(Interpolate), new(900.0)
	q := ask(t, s, w)
	step(t, q, 5)
	moved := walkers(20, 0, 0)
	moved.Start = world.StartClustered
	setCrowd(t, w, moved)
	step(t, q, 1)
	if len(w.Teleported) != 20 {
		t.Fatalf("%d teleported", len(w.Teleported))
	}
	step(t, q, 5)
	if row := q.Summary().Row("rr"); row.Get(DrawnMaxError) != 0 || row.Get(Snaps) != 0 {
		t.Error(printed(row))
	}
}

func TestAnAvatarThatHasNotArrivedIsAMiss(t *testing.T) {
	s, w := Defaults(Catalog()), newWorld(t, 1, world.Open(100), walkers(1, 0, 0))
	s.PerTick = 0
	q := ask(t, s, w)
	setCrowd(t, w, walkers(4, 0, 0))
	step(t, q, 3)
	if got := q.Tick().Row("rr").Get(MissShare); got != 0.75 {
		t.Errorf("the share of misses is %v", got)
	}
}

func TestALowerSendRateKeepsTheBandwidthAndSavesHeaders(t *testing.T) {
	s := Defaults(Catalog())
	s.SendRate, s.Link.KbitPerSecond = new(0.4), new(1.0)
	q := ask(t, s, newWorld(t, 1, world.Open(1000), walkers(500, 1, 2)))
	step(t, q, 200)
	row := q.Summary().Row("rr")
	if !near(row.Get(Bandwidth), 1, 0.01) || !near(row.Get(Sent), (125-0.4*40)/12, 0.01) {
		t.Error(printed(row))
	}
}

func TestFramesFallAtEveryPhaseOfATickOfTheSameRate(t *testing.T) {
	row := walker(t, func(s *Settings) { s.Display.FramesPerSecond = 1 })
	if !near(row.Get(DrawnError), 1.5, 0.15) || !near(row.Get(DrawnP99Error), 3, 0.02) {
		t.Error(printed(row))
	}
}

func TestPopInCountsAnAvatarThatLeavesBeforeItIsDrawn(t *testing.T) {
	s, w := Defaults(Catalog()), newWorld(t, 1, world.Open(100), walkers(1, 0, 0))
	s.PerTick = 0
	q := ask(t, s, w)
	setCrowd(t, w, walkers(2, 0, 0))
	step(t, q, 3)
	setCrowd(t, w, walkers(1, 0, 0))
	step(t, q, 1)
	if got := q.Summary().Row("rr").Get(PopIn); got != 3000 {
		t.Errorf("pop-in is %v ms", got)
	}
}

func TestACodedSpawnCostsItsBitsThoughItHasNoError(t *testing.T) {
	s, w := Defaults(Catalog()), newWorld(t, 1, world.Open(100), walkers(1, 0, 0))
	s.Interest.Radius, s.Link.Precision = new(1000.0), new(0.01)
	q := ask(t, s, w)
	setCrowd(t, w, walkers(2, 0, 0))
	step(t, q, 1)
	// A header, the spawn's own bytes, and 1 + 1 + 34 bits.
	if got := q.Tick().Row("rr").Get(Bandwidth) * bytesPerKbit; !near(got, 40+32+5, 1e-9) {
		t.Errorf("it sent %v bytes", got)
	}
}

func TestALossIsAcknowledgedWithinTheTickThatARoundTripFits(t *testing.T) {
	s, w := Defaults(Catalog()), newWorld(t, 1, world.Open(100), walkers(1, 0, 0))
	s.Link.LatencyMs, s.Link.Loss = 300, 1
	q := ask(t, s, w)
	setCrowd(t, w, walkers(2, 0, 0))
	step(t, q, 1)
	s.Link.Loss = 0
	configure(t, q, s)
	step(t, q, 1)
	if got := q.Tick().Row("rr").Get(Sent); got != 1 {
		t.Errorf("%v updates were sent again in the next tick", got)
	}
}
