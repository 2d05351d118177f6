package export

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/sample"
	"github.com/throngsim/throng/internal/pngtext"
)

const scenario = "seed = 1\nname = \"Σ café\"\n"

func smallPNG(tb testing.TB, payload string) []byte {
	tb.Helper()
	var file bytes.Buffer
	if err := Encode(&file, ".png", Page{Width: 8, Height: 6, Scale: 2, Payload: payload}, func(canvas.Canvas) {}); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func TestExtensionChoosesTheFormat(t *testing.T) {
	for name, start := range map[string]string{"a.PNG": "\x89PNG", "-a.svg": "<svg", "a b.pdf": "%PDF"} {
		path := filepath.Join(t.TempDir(), name)
		if err := Write(path, Page{Width: sample.Width, Height: sample.Height}, sample.Everything); err != nil {
			t.Fatal(err)
		}
		if file, _ := os.ReadFile(path); !bytes.HasPrefix(file, []byte(start)) {
			t.Errorf("%s does not start with %q", name, start)
		}
	}
}

func TestRefusalsNameTheFileAndLeaveNothing(t *testing.T) {
	dir := t.TempDir()
	for name, page := range map[string]Page{
		"a.jpg":        {Width: 1, Height: 1},
		"empty.svg":    {Width: 0, Height: 5},
		"wide.pdf":     {Width: MaxSide + 1, Height: 1},
		"large.png":    {Width: 16000, Height: 16000},
		"nan.png":      {Width: 9, Height: 9, Scale: math.NaN()},
		"negative.png": {Width: -9, Height: -9, Scale: -1},
		"absent/a.png": {Width: 9, Height: 9},
	} {
		err := Write(filepath.Join(dir, name), page, func(canvas.Canvas) { t.Errorf("%s was drawn", name) })
		if err == nil || !strings.Contains(err.Error(), filepath.Base(name)) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestPayloadComesBackFromAValidPNG(t *testing.T) {
	file := smallPNG(t, scenario)
	if picture, err := png.Decode(bytes.NewReader(file)); err != nil || picture.Bounds() != image.Rect(0, 0, 8, 6) {
		t.Fatalf("not an 8 × 6 PNG: %v", err)
	}
	if got, err := pngtext.Read(bytes.NewReader(file)); got != scenario || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := pngtext.Read(bytes.NewReader(smallPNG(t, ""))); !errors.Is(err, pngtext.ErrNone) {
		t.Errorf("a plain PNG gave %v", err)
	}
}
