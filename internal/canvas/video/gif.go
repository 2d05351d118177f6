package video

import (
	"encoding/binary"
	"image"
	"io"
)

// A gif writes each frame as the difference from what a viewer is showing: a rectangle with its own
// palette, transparent wherever the old pixel will do. The standard library's encoder cannot stream.
// It belongs to one [Clip].
type gif struct {
	out      io.Writer
	settings Settings
	frames   int

	source, previous []rgb // this frame and the last, as given
	shown            []rgb // what a viewer shows
	palette          palette
	packer           packer
	bytes            []byte
}

func newGIF(out io.Writer, s Settings) *gif {
	n := s.Width * s.Height
	return &gif{out: out, settings: s, source: make([]rgb, n), previous: make([]rgb, n), shown: make([]rgb, n)}
}

func (g *gif) frame(picture *image.RGBA) error {
	g.read(picture)
	g.bytes = g.bytes[:0]
	if g.frames == 0 {
		g.writeHeader()
	}
	area := g.stale()
	g.palette.choose()
	g.writeDescriptor(area)
	g.packer.start(&g.palette)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for i := y*g.settings.Width + area.Min.X; i < y*g.settings.Width+area.Max.X; i++ {
			g.shown[i] = g.packer.add(g.want(i))
		}
	}
	g.bytes = g.packer.finish(g.bytes)
	g.frames++
	_, err := g.out.Write(g.bytes)
	return err
}

func (g *gif) read(picture *image.RGBA) {
	g.source, g.previous = g.previous, g.source
	for y := range g.settings.Height {
		row := picture.Pix[y*picture.Stride:]
		for x := range g.settings.Width {
			g.source[y*g.settings.Width+x] = rgb(binary.LittleEndian.Uint32(row[4*x:])) | opaque
		}
	}
}

// stale counts the colours that the viewer has wrong into the palette, and returns where they lie.
func (g *gif) stale() image.Rectangle {
	var area image.Rectangle
	for y := range g.settings.Height {
		left, right := g.settings.Width, 0
		for x := range g.settings.Width {
			if i := y*g.settings.Width + x; g.source[i] != g.shown[i] {
				g.palette.count(g.source[i])
				left, right = min(left, x), x+1
			}
		}
		if left < right {
			area = area.Union(image.Rect(left, y, right, y+1))
		}
	}
	if area.Empty() { // a frame needs a pixel
		return image.Rect(0, 0, 1, 1)
	}
	return area
}

// want describes a pixel to the packer. Errors show in flat areas and in what stands still, so those get little slack.
func (g *gif) want(i int) wanted {
	w := wanted{colour: g.source[i], shown: g.shown[i]}
	if w.colour == w.shown && g.previous[i] == w.colour {
		return w
	}
	width, loss := g.settings.Width, g.settings.Loss
	flat := i > width && i+width < len(g.source) && g.source[i-1] == w.colour && g.source[i+1] == w.colour &&
		g.source[i-width] == w.colour && g.source[i+width] == w.colour
	if g.frames > 0 && !flat && g.previous[i] != w.colour {
		w.slack = int32(loss * loss * levelDistance)
	}
	return w
}

func (g *gif) writeHeader() {
	g.bytes = append(g.bytes, "GIF89a"...)
	g.writeNumbers(g.settings.Width, g.settings.Height)
	g.bytes = append(g.bytes, 0x70, 0, 0)                                       // 8 bits a channel; no shared palette
	g.bytes = append(g.bytes, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...) // loop for ever
}

func (g *gif) writeDescriptor(area image.Rectangle) {
	// Delays are whole hundredths of a second. Rounding the running total keeps the clip's length.
	hundredths := func(frames int) int { return (200*frames/g.settings.FramesPerSecond + 1) / 2 }
	const keepAndUseTransparency, hasPalette = 0x05, 0x80
	g.bytes = append(g.bytes, 0x21, 0xf9, 4, keepAndUseTransparency)
	g.writeNumbers(hundredths(g.frames+1) - hundredths(g.frames))
	g.bytes = append(g.bytes, transparent, 0, 0x2c)
	g.writeNumbers(area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	g.bytes = append(g.bytes, hasPalette|byte(g.palette.bits()-1))
	for _, c := range g.palette.colours[:1<<g.palette.bits()] {
		g.bytes = append(g.bytes, byte(c), byte(c>>8), byte(c>>16))
	}
}

func (g *gif) writeNumbers(numbers ...int) {
	for _, n := range numbers {
		g.bytes = binary.LittleEndian.AppendUint16(g.bytes, uint16(n))
	}
}

func (g *gif) finish() error {
	_, err := g.out.Write([]byte{0x3b})
	return err
}

func (g *gif) stop() {}
