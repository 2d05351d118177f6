package raster

import (
	"image"
	"testing"

	"golang.org/x/image/draw"
)

// BenchmarkAgainstLibrary times Stretch at 720p, by our code and by golang.org/x/image.
func BenchmarkAgainstLibrary(b *testing.B) {
	area := image.Rect(0, 0, 1280, 720)
	target, layer := image.NewRGBA(area), image.NewRGBA(area)
	scan := image.NewRGBA(image.Rect(0, 0, 3000, 2000))
	draw.Draw(layer, area, image.White, image.Point{}, draw.Src)
	draw.Draw(scan, scan.Rect, image.White, image.Point{}, draw.Src)
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"layer/ours", func() { Stretch(target, area, layer, area, 1) }},
		{"layer/library", func() { draw.Draw(target, area, layer, image.Point{}, draw.Over) }},
		{"shrink/ours", func() { Stretch(target, area, scan, area, 1) }},
		{"shrink/library", func() { draw.BiLinear.Scale(target, area, scan, scan.Rect, draw.Over, nil) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.run()
			}
		})
	}
}
