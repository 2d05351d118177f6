package tiled

import (
	"bufio"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/throngsim/throng/floorplan/planfile/internal/grid"
)

const (
	// maxTiles bounds the tiles of all layers together, and so what their data may decompress to.
	maxTiles = 16 << 20
	// gidMask removes the four bits that flip and turn a tile.
	gidMask = 1<<28 - 1
)

var errTooManyTiles = fmt.Errorf("the layers cover more than the limit of %d tiles", maxTiles)

func (l layer) chunks() []chunk {
	if len(l.Chunks) == 0 && strings.TrimSpace(string(l.Data)) != "" {
		return []chunk{l.chunk}
	}
	return l.Chunks
}

// extent returns the tiles that a layer spans, and how many its chunks hold.
func (l layer) extent() (span image.Rectangle, tiles int, err error) {
	for _, c := range l.chunks() {
		if c.Width <= 0 || c.Height <= 0 {
			return span, 0, fmt.Errorf("a size of %d × %d holds no tiles", c.Width, c.Height)
		}
		if c.Width > maxTiles/c.Height || min(c.X, c.Y) < -maxTiles || max(c.X, c.Y) > maxTiles {
			return span, 0, errTooManyTiles
		}
		span, tiles = span.Union(image.Rect(c.X, c.Y, c.X+c.Width, c.Y+c.Height)), tiles+c.Width*c.Height
	}
	return span, tiles, nil
}

// occupied returns a grid over span whose "free" cells are those that hold a tile, and their number.
func (l layer) occupied(span image.Rectangle) (*grid.Grid, int, error) {
	cells, err := grid.New(span.Dx(), span.Dy())
	if err != nil {
		return nil, 0, err
	}
	count := 0
	err = l.eachTile(func(cell image.Point, _ uint32) {
		cells.Free[(cell.Y-span.Min.Y)*cells.Width+cell.X-span.Min.X] = true
		count++
	})
	return cells, count, err
}

// eachTile visits the cells that hold a tile.
func (l layer) eachTile(visit func(cell image.Point, gid uint32)) error {
	for _, c := range l.chunks() {
		seen := 0
		err := l.decode(c.Data, func(gid uint32) bool {
			if seen < c.Width*c.Height && gid&gidMask != 0 {
				visit(image.Pt(c.X+seen%c.Width, c.Y+seen/c.Width), gid)
			}
			seen++
			return seen <= c.Width*c.Height
		})
		switch {
		case err != nil:
			return err
		case seen > c.Width*c.Height:
			return fmt.Errorf("the data has more than %d × %d tiles", c.Width, c.Height)
		case seen < c.Width*c.Height:
			return fmt.Errorf("the data has %d tiles in place of %d × %d", seen, c.Width, c.Height)
		}
	}
	return nil
}

// decode passes each tile to visit until that returns false.
func (l layer) decode(data tileData, visit func(gid uint32) bool) error {
	switch l.Encoding {
	case "", "csv":
		for word := range strings.FieldsFuncSeq(string(data), func(c rune) bool { return c == ',' || c <= ' ' }) {
			gid, err := strconv.ParseUint(word, 10, 32)
			if err != nil {
				return fmt.Errorf("%.30q is not a tile's number", word)
			}
			if !visit(uint32(gid)) {
				break
			}
		}
		return nil
	case "base64":
		packed := base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.Join(strings.Fields(string(data)), "")))
		if err := readWords(packed, l.Compression, visit); err != nil {
			return fmt.Errorf("the data cannot be unpacked: %w", err)
		}
		return nil
	}
	return fmt.Errorf("the encoding is %.30q, but must be csv or base64", l.Encoding)
}

func readWords(packed io.Reader, compression string, visit func(uint32) bool) error {
	stream, err := decompress(packed, compression)
	if err != nil {
		return err
	}
	defer stream.Close()
	for in := bufio.NewReader(stream); ; {
		word, err := in.Peek(4)
		if errors.Is(err, io.EOF) && len(word) == 0 {
			return nil
		}
		if err != nil || !visit(binary.LittleEndian.Uint32(word)) {
			return err
		}
		_, _ = in.Discard(4) // Peek has buffered them
	}
}

func decompress(packed io.Reader, compression string) (io.ReadCloser, error) {
	switch compression {
	case "":
		return io.NopCloser(packed), nil
	case "gzip":
		return gzip.NewReader(packed)
	case "zlib":
		return zlib.NewReader(packed)
	case "zstd":
		decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(4*maxTiles))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return nil, fmt.Errorf("the compression is %.30q, but must be gzip, zlib or zstd", compression)
}
