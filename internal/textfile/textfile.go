// Package textfile reads files of bounded size, and text however it was saved.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Bytes returns the contents of a file of at most limit bytes. Its errors begin with the path.
func Bytes(path string, limit int64) ([]byte, error) {
	data, err := readAtMost(path, limit)
	if errors.Is(err, fs.ErrNotExist) {
		err = fs.ErrNotExist
	} else if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

func readAtMost(path string, limit int64) ([]byte, error) {
	tooLarge := fmt.Errorf("the file is larger than the limit of %.4g MB", float64(limit)/(1<<20))
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("this is a folder, not a file")
	case info.Mode()&fs.ModeDevice != 0:
		return nil, errors.New("this is a device, not a file")
	case info.Size() > limit:
		return nil, tooLarge
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	buf := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := buf.ReadFrom(io.LimitReader(f, limit+1)); err != nil {
		return nil, err
	}
	if int64(buf.Len()) > limit {
		return nil, tooLarge
	}
	return buf.Bytes(), nil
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

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode turns UTF-8, or UTF-16 with a byte-order mark, into text whose lines end in "\n".
// A byte that is neither becomes U+FFFD.
func Decode(data []byte) (text string, err error) {
	if utf8.Valid(data) { // spares a copy of what may be a gigabyte
		data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	} else if data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data); err != nil {
		return "", err
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("this is not a text file, or is UTF-16 with no byte-order mark; save it as UTF-8")
	}
	if bytes.IndexByte(data, '\r') < 0 {
		return string(data), nil
	}
	return lineEnds.Replace(string(data)), nil
}
