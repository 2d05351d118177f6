package picture

import (
	"bytes"
	"encoding/binary"
	"image"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// orientations gives, for each value of a JPEG's tag, what x and y become: ax + by, and cx + dy.
var orientations = map[uint16][4]float64{
	2: {-1, 0, 0, 1}, 3: {-1, 0, 0, -1}, 4: {1, 0, 0, -1}, 5: {0, 1, 1, 0}, 6: {0, -1, 1, 0}, 7: {0, -1, -1, 0}, 8: {0, 1, -1, 0},
}

// IsTurned reports whether viewers turn or mirror a picture's file.
func IsTurned(data []byte) bool {
	_, turned := orientations[orientation(data)]
	return turned
}

// Upright returns the picture that was decoded from a file as viewers show it.
func Upright(img image.Image, data []byte) image.Image {
	m, turned := orientations[orientation(data)]
	if !turned {
		return img
	}
	size := img.Bounds().Size()
	if m[0] == 0 {
		size.X, size.Y = size.Y, size.X
	}
	upright := image.NewRGBA(image.Rectangle{Max: size})
	place := f64.Aff3{m[0], m[1], -min(m[0]+m[1], 0) * float64(size.X), m[2], m[3], -min(m[2]+m[3], 0) * float64(size.Y)}
	draw.NearestNeighbor.Transform(upright, place, img, img.Bounds(), draw.Src, nil)
	return upright
}

// orientation reads the one tag from a JPEG's first Exif directory, or returns 0. The libraries
// follow every directory, and a damaged file can send them round a loop.
func orientation(data []byte) uint16 {
	const orientationTag, entryBytes, headerBytes = 0x112, 12, 8
	_, exif, found := bytes.Cut(data[:min(len(data), 1<<17)], []byte("Exif\x00\x00"))
	if !found || len(exif) < headerBytes || !bytes.HasPrefix(data, []byte("\xff\xd8")) {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := exif[min(order.Uint32(exif[4:]), uint32(len(exif)-2)):]
	entries := directory[2:]
	for left := order.Uint16(directory); left > 0 && len(entries) >= entryBytes; left-- {
		if order.Uint16(entries) == orientationTag {
			return order.Uint16(entries[8:])
		}
		entries = entries[entryBytes:]
	}
	return 0
}
