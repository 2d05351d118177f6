// Package textfile reads files of bounded size, and text however it was saved.
package textfile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Open opens a file of at most limit bytes. The caller adds the path to its errors.
func Open(path string, limit int64) (*os.File, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case info.IsDir():
		return nil, errors.New("this is a folder, not a file")
	case info.Mode()&fs.ModeDevice != 0:
		return nil, errors.New("this is a device, not a file")
	case info.Size() > limit:
		return nil, tooLarge(limit)
	}
	f, err := os.Open(path)
	return f, withoutPath(err)
}

func withoutPath(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fs.ErrNotExist
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

func tooLarge(limit int64) error {
	return fmt.Errorf("the file is larger than the limit of %.4g MB", float64(limit)/(1<<20))
}

// Bytes returns the contents of a file of at most limit bytes. Its errors begin with the path.
func Bytes(path string, limit int64) ([]byte, error) {
	f, err := Open(path, limit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if int64(len(data)) > limit { // a pipe has no size beforehand
		err = tooLarge(limit)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, withoutPath(err))
	}
	return data, nil
}

// Read returns the decoded text of a file of at most limit bytes. Its errors begin with the path.
func Read(path string, limit int64) (string, error) {
	data, err := Bytes(path, limit)
	if err != nil {
		return "", err
	}
	text, err := Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Decode returns all the text that [NewReader] makes of data.
func Decode(data []byte) (string, error) {
	var text strings.Builder
	text.Grow(len(data))
	_, err := io.Copy(&text, NewReader(bytes.NewReader(data)))
	return text.String(), err
}

// NewReader turns UTF-8, or UTF-16 with a byte-order mark, into text whose lines end in "\n".
func NewReader(r io.Reader) io.Reader {
	return &lineReader{text: transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))}
}

// A lineReader turns CR and CR LF into LF, and refuses a NUL, which no text holds.
type lineReader struct {
	text    io.Reader
	afterCR bool // the last byte read was CR
}

func (r *lineReader) Read(p []byte) (int, error) {
	n, err := r.text.Read(p)
	if bytes.IndexByte(p[:n], 0) >= 0 {
		return 0, errors.New("this is not a text file, or is UTF-16 with no byte-order mark; save it as UTF-8")
	}
	if !r.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, c := range p[:n] {
		if c == '\r' {
			kept = append(kept, '\n')
		} else if c != '\n' || !r.afterCR {
			kept = append(kept, c)
		}
		r.afterCR = c == '\r'
	}
	return len(kept), err
}

// Until returns a reader that fails with the context's error once that is cancelled.
func Until(ctx context.Context, r io.Reader) io.Reader { return cancellable{ctx, r} }

type cancellable struct {
	ctx context.Context
	r   io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.r.Read(p)
}
