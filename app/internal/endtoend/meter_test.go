package endtoend

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/window"
	"github.com/throngsim/throng/app/internal/window/xtest"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/memory"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// A reading covers one period of a real window. Times are medians, in milliseconds.
type reading struct {
	First                 time.Time // when the crowd was first on the screen
	Frame, Build, Slowest float64
	Tick, ResidentMB      int
}

// A meter is a playing desk that prints a reading after each period. Its last period has empty
// frames, with the simulation closed, as the baseline.
type meter struct {
	*desk.Desk
	period  time.Duration
	periods int

	first, began, last time.Time
	frames, builds     []float64
}

func meterMain(name, period, periods string) {
	m := &meter{Desk: desk.New(context.Background(), scenario.Builtin())}
	memory.KeepNear()
	m.period, _ = time.ParseDuration(period)
	m.periods, _ = strconv.Atoi(periods)
	name, view, _ := strings.Cut(name, ":")
	if view != "" {
		_ = m.ShowView(view) // the benchmarks name real ones
	}
	m.Files.Open(name)
	if err := window.Run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}

func (m *meter) AskToClose()                   {}
func (m *meter) NeedsFrame(time.Duration) bool { return true }
func (m *meter) Wishes() window.Wishes         { return window.Wishes{Title: "meter", Quit: m.periods < 0} }

func (m *meter) Frame(in ui.Input, c canvas.Canvas) {
	now, shown := time.Now(), m.Player() != nil
	if (shown || m.Warming() != nil) && m.first.IsZero() {
		m.first = now
	}
	if shown && m.first.After(m.began) {
		m.began = now
	}
	if m.periods > 0 {
		m.Desk.Frame(in, c)
	} else { // with nothing drawn at all, no frame would be presented
		c.Box(canvas.Rect{W: 1, H: 1}, 0, canvas.Colour{R: uint8(len(m.frames)), A: 255})
	}
	if shown {
		m.frames, m.builds = append(m.frames, milliseconds(now.Sub(m.last))), append(m.builds, milliseconds(time.Since(now)))
	}
	if m.last = now; !shown || now.Sub(m.began) < m.period {
		return
	}
	r := reading{m.first, median(m.frames), median(m.builds), slices.Max(m.frames), m.Player().Status().Tick, residentMB()}
	_ = json.NewEncoder(os.Stdout).Encode(r)
	m.frames, m.builds, m.began = nil, nil, now
	if m.periods--; m.periods == 0 {
		m.Close()
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func residentMB() int {
	var size, pages int
	status, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(status), &size, &pages)
	return pages * os.Getpagesize() >> 20
}

// measure returns the readings of a window under Xvfb, the empty one last, and when it was launched.
func measure(b *testing.B, name string, period time.Duration, periods int) (readings []reading, launched time.Time) {
	display := xtest.Open(b, "1440x900")
	cmd, env := self(b, "meter", b.TempDir(), name, period.String(), strconv.Itoa(periods))
	out, err := cmd.StdoutPipe()
	if err != nil {
		b.Fatal(err)
	}
	launched = time.Now()
	display.Start(cmd, env...)
	for lines := bufio.NewScanner(out); len(readings) <= periods && lines.Scan(); {
		var r reading
		if err := json.Unmarshal(lines.Bytes(), &r); err != nil {
			b.Fatal(err)
		}
		readings = append(readings, r)
	}
	if len(readings) <= periods {
		b.Fatalf("the window closed after %d readings", len(readings))
	}
	return readings, launched
}

// BenchmarkWindow plays a scenario in the real window, with its simulation running on the same cores.
func BenchmarkWindow(b *testing.B) {
	for _, name := range []string{"default", "default:servers", "default:voice", "default:plan", "prr-1", "crowd-100k", "crowd-1m", "mmo-10k"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				r, launched := measure(b, name, 4*time.Second, 1)
				b.ReportMetric(r[0].First.Sub(launched).Seconds(), "s-to-first-frame")
				b.ReportMetric(r[0].Build, "ms-to-build")
				b.ReportMetric(r[0].Frame, "ms/frame")
				b.ReportMetric(r[0].Slowest, "ms-slowest")
				b.ReportMetric(r[1].Frame, "ms/empty")
				b.ReportMetric(r[0].Frame/r[1].Frame, "×empty")
				b.ReportMetric(0, "ns/op")
			}
		})
	}
}

var soakMinutes = flag.Int("soak", 0, "how many minutes BenchmarkSoak plays for")

// BenchmarkSoak prints the memory and the frame time of each minute.
func BenchmarkSoak(b *testing.B) {
	if *soakMinutes == 0 {
		b.Skip("it takes a long time, so it runs only with -soak MINUTES")
	}
	for b.Loop() {
		readings, _ := measure(b, "default", time.Minute, *soakMinutes)
		for minute, r := range readings[:*soakMinutes] {
			fmt.Printf("minute %2d: tick %5d, %3d MB, %5.1f ms a frame, of which %.1f to build\n", minute+1, r.Tick, r.ResidentMB, r.Frame, r.Build)
		}
	}
}
