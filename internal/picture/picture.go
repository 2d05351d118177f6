// Package picture decodes PNG, JPEG, PGM and BMP pictures of bounded size.
package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // for image.Decode
	"io"
	"strings"

	_ "golang.org/x/image/bmp" // for image.Decode
)

// The limits on a picture's file and on its area.
const (
	MaxBytes  = 128 << 20
	MaxPixels = 40_000_000
)

var errCutShort = errors.New("the file is cut short")

// Decode tells the format from the contents, and checks the size before it takes memory for the pixels.
func Decode(data []byte) (image.Image, error) { return DecodeContext(context.Background(), data) }

// DecodeContext is [Decode], but fails when the context is cancelled.
func DecodeContext(ctx context.Context, data []byte) (image.Image, error) {
	if len(data) == 0 {
		return nil, errors.New("the file is empty")
	}
	if isPGM(data) {
		return decodePGM(data)
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, explain(format, err)
	}
	if err := checkSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	img, _, err := image.Decode(cancellable{ctx, bytes.NewReader(data)})
	return img, explain(format, err)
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
	switch {
	case err == nil:
		return nil
	case errors.Is(err, image.ErrFormat):
		return errors.New("this is not a PNG, JPEG or PGM picture")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errCutShort
	}
	return fmt.Errorf("the %s picture is damaged or cut short (%s)", strings.ToUpper(format), strings.TrimPrefix(err.Error(), format+": "))
}

// A cancellable fails with its context's error, which stops a decoder.
type cancellable struct {
	ctx  context.Context
	data io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.data.Read(p)
}
