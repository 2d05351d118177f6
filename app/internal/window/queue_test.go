package window

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/render/theme"
)

func TestAClickAWordAndEnterFitInOneSlowFrame(t *testing.T) {
	var (
		q     queue
		kit   ui.Kit
		value float64
	)
	show := func() {
		earlier, last := q.drain()
		for _, in := range append(earlier, last) {
			kit.Begin(in, recorder.New(MinWidth, MinHeight), theme.Dark())
			kit.Number("n", canvas.Rect{X: 100, Y: 100, W: 100, H: 30}, &value, ui.Number{})
			kit.End()
		}
	}
	show()
	q.add(sample{
		pointer: r2.Vec{X: 110, Y: 110}, pressed: ui.Primary, released: ui.Primary,
		strokes: []stroke{{text: "1"}, {text: "1"}, {text: "0"}, {text: "0"}, {key: "enter"}},
	})
	if show(); value != 1100 {
		t.Errorf("the field holds %v, want 1100", value)
	}
	if q.add(sample{pointer: q.state.Pointer}); len(q.inputs) > 0 {
		t.Errorf("a still pointer queued %v", q.inputs)
	}
}

func TestMissingLibrariesAreNamedWithTheirPackages(t *testing.T) {
	for file, debian := range map[string]string{"libX11.so.6": "libx11-6", "libGL.so.1": "libgl1"} {
		err := missingLibrary(func(f string) bool { return f != file })
		if err == nil || !strings.Contains(err.Error(), file) || !strings.Contains(err.Error(), debian) {
			t.Errorf("without %s: %v", file, err)
		}
	}
}

func TestNoDisplay(t *testing.T) {
	t.Setenv("DISPLAY", "")
	usesX11 := runtime.GOOS != "windows" && runtime.GOOS != "darwin"
	if err := checkDisplay(); errors.Is(err, ErrNoDisplay) != usesX11 {
		t.Errorf("got %v", err)
	}
}
