package studio

import (
	"fmt"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/throngsim/throng/app/internal/demo"
	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// BenchmarkRecord does all that 'throng record' does for a 720p clip of the default scenario. It reports
// the time taken as a multiple of the clip's length, and the live heap half way and at the end.
func BenchmarkRecord(b *testing.B) {
	for _, extension := range []string{".mp4", ".gif"} {
		for _, seconds := range []int{5, 30} {
			b.Run(fmt.Sprintf("%s/%ds", extension[1:], seconds), func(b *testing.B) { benchmarkRecord(b, extension, seconds) })
		}
	}
}

func benchmarkRecord(b *testing.B, extension string, seconds int) {
	if extension != ".gif" {
		fixture.Program(b, "ffmpeg")
	}
	film, path := NewFilm(extension, 1280, 720, 1), filepath.Join(b.TempDir(), "clip"+extension)
	frames := seconds * film.FramesPerSecond
	for b.Loop() {
		script, err := checked(demo.Parse("benchmark", "", fmt.Sprint("play ", seconds)))
		if err == nil {
			err = Rehearse(b.Context(), scenario.Builtin(), script, film, nil)
		}
		if err != nil {
			b.Fatal(err)
		}
		frame := 0
		err = Record(b.Context(), scenario.Builtin(), script, film, path, func() {
			frame++
			if unit, ok := map[int]string{frames / 2: "MB-half-way", frames: "MB-at-end"}[frame]; ok {
				var m runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&m)
				b.ReportMetric(float64(m.HeapAlloc)/(1<<20), unit)
			}
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*seconds), "x-length")
}
