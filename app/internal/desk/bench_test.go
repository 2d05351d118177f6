package desk_test

import (
	"testing"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// BenchmarkFrame describes a frame of the default scenario to a canvas that paints nothing, and counts its marks.
func BenchmarkFrame(b *testing.B) {
	s, err := scenario.Open(scenario.Builtin(), scenario.Default)
	if err != nil {
		b.Fatal(err)
	}
	d, page := desk.New(b.Context(), s.Catalog), recorder.New(1440, 900)
	defer d.Close()
	if err := d.Start(s); err != nil {
		b.Fatal(err)
	}
	for _, layout := range []string{"results", "mechanism"} {
		d.Stage.Mechanism = layout == "mechanism"
		if err := d.Still(150); err != nil {
			b.Fatal(err)
		}
		for _, d.Stage.View = range []string{"updates", "servers", "voice"} {
			b.Run(d.Stage.View+"/"+layout, func(b *testing.B) {
				for b.Loop() {
					page.Reset()
					d.Frame(desk.NoInput, page)
				}
				m := page.Marks
				b.ReportMetric(float64(m.Boxes+m.Dots+m.Rings+m.Lines+m.Polygons+len(page.Texts)), "marks")
			})
		}
	}
}
