package pngtext

import (
	"bytes"
	"errors"
	"image"
	"slices"
	"strings"
	"testing"
)

const scenario = "seed = 1\nname = \"Σ café\"\n"

func smallPNG(tb testing.TB, payload string) []byte {
	tb.Helper()
	var file bytes.Buffer
	if err := Encode(&file, image.NewRGBA(image.Rect(0, 0, 8, 6)), payload); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func TestDamagedOrOversizedPayloadIsAnError(t *testing.T) {
	file := smallPNG(t, scenario)
	for i := range file {
		damaged := bytes.Clone(file)
		damaged[i] ^= 0x10
		for _, input := range [][]byte{damaged, file[:i]} {
			if got, err := Read(bytes.NewReader(input)); err == nil && got != scenario {
				t.Fatalf("damage at byte %d was misread as %q", i, got)
			}
		}
	}
	long := slices.Concat(file[:headerBytes], payloadChunk(strings.Repeat("a", MaxBytes+1)))
	if _, err := Read(bytes.NewReader(long)); !errors.Is(err, ErrTooLong) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(smallPNG(f, scenario))
	f.Add(smallPNG(f, ""))
	f.Fuzz(func(t *testing.T, file []byte) {
		if text, err := Read(bytes.NewReader(file)); err != nil && text != "" || len(text) > MaxBytes {
			t.Errorf("got %d bytes and %v", len(text), err)
		}
	})
}
