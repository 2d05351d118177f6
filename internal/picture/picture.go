// Package picture decodes PNG, JPEG, PGM and BMP pictures of bounded size.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"strings"

	"golang.org/x/image/bmp"
)

// The limits on a picture's file and on its area.
const (
	MaxBytes  = 128 << 20
	MaxPixels = 40_000_000
)

var errCutShort = errors.New("the file is cut short")

var codecs = []struct {
	name, magic string
	config      func(io.Reader) (image.Config, error)
	decode      func(io.Reader) (image.Image, error)
}{
	{"PNG", "\x89PNG", png.DecodeConfig, png.Decode},
	{"JPEG", "\xff\xd8", jpeg.DecodeConfig, jpeg.Decode},
	{"BMP", "BM", bmp.DecodeConfig, bmp.Decode},
}

// Decode tells the format from the contents, and checks the size before it takes memory for the pixels.
func Decode(data []byte) (image.Image, error) {
	if len(data) == 0 {
		return nil, errors.New("the file is empty")
	}
	if bytes.HasPrefix(data, []byte("P5")) || bytes.HasPrefix(data, []byte("P2")) {
		return decodePGM(data)
	}
	for _, codec := range codecs {
		if !bytes.HasPrefix(data, []byte(codec.magic)) {
			continue
		}
		config, err := codec.config(bytes.NewReader(data))
		if err != nil {
			return nil, explain(codec.name, err)
		}
		if err := checkSize(config.Width, config.Height); err != nil {
			return nil, err
		}
		img, err := codec.decode(bytes.NewReader(data))
		if err != nil {
			return nil, explain(codec.name, err)
		}
		return img, nil
	}
	return nil, errors.New("this is not a PNG, JPEG or PGM picture")
}

func checkSize(width, height int) error {
	if width <= 0 || height <= 0 {
		return fmt.Errorf("a picture of %d × %d has no pixels", width, height)
	}
	if width > MaxPixels/height {
		return fmt.Errorf("a picture of %d × %d is over the limit of %d million pixels", width, height, MaxPixels/1_000_000)
	}
	return nil
}

func explain(format string, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutShort
	}
	cause := strings.TrimPrefix(err.Error(), strings.ToLower(format)+": ")
	return fmt.Errorf("the %s picture is damaged or cut short (%s)", format, cause)
}
