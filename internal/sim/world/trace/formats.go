package trace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/throngsim/throng/internal/table"
	"github.com/throngsim/throng/internal/textfile"
)

// A format is one kind of trace file.
type format struct {
	name       string
	extensions []string
	open       func(input, Settings) (*sheet, error)
}

// formats lists what can be read. A file with any other name is read as the first.
var formats = []format{
	{"delimited text", []string{".csv", ".tsv", ".txt"}, openDelimited},
	{"JSON", []string{".json", ".jsonl", ".ndjson"}, openJSON},
	{"Parquet", []string{".parquet"}, openParquet},
}

// A sheet is a file of any format as rows of text under named columns. One call of [Load] owns it.
type sheet struct {
	// header has no cells if the file has none. Reading JSON may add to them.
	header table.Row
	// outer marks the columns that rows take from the objects around them. It may be short.
	outer []bool
	// units has the unit of each column, where the file gives it apart from the name. It may be short.
	units []string
	// rows yields the data afresh. Only the wanted columns need be filled in.
	rows   func(wanted []int) iter.Seq2[table.Row, error]
	number func(cell string) (float64, error)
	place  string // what a row's Line counts
	// rostered says that frames list their avatars, in an order worth keeping.
	rostered bool
	// statedRate is the frames in a second, or 0 if the file does not say.
	statedRate float64
	// skipped counts the rows that the last pass left out, and notes says why.
	skipped int
	notes   []string
}

// plainNumber reads a number that a program wrote.
func plainNumber(cell string) (float64, error) {
	v, err := strconv.ParseFloat(cell, 64)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
		return 0, fmt.Errorf("%s is not a number", table.Quote(cell))
	}
	return v, nil
}

// Extensions lists how the names of trace files end, in lower case and with their dots. A text
// format's may be followed by ".gz".
func Extensions() []string {
	var all []string
	for _, f := range formats {
		all = append(all, f.extensions...)
	}
	return append(all, ".gz")
}

// An input is a file that can be read more than once.
type input struct {
	ctx  context.Context
	path string
	held []byte // all of a pipe
}

func openInput(ctx context.Context, path string) (input, error) {
	in := input{ctx: ctx, path: path}
	if info, err := os.Stat(path); err != nil || info.Mode()&os.ModeNamedPipe == 0 {
		return in, nil
	}
	var err error
	in.held, err = textfile.Bytes(path, MaxBytes)
	return in, errors.Unwrap(err) // the caller adds the path
}

func (in input) format() format {
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(in.path), ".gz"))
	i := slices.IndexFunc(formats, func(f format) bool { return slices.Contains(f.extensions, extension) })
	return formats[max(i, 0)]
}

// bytes opens the file as it is stored.
func (in input) bytes() (*io.SectionReader, io.Closer, error) {
	if in.held != nil {
		return io.NewSectionReader(bytes.NewReader(in.held), 0, int64(len(in.held))), io.NopCloser(nil), nil
	}
	f, err := textfile.Open(in.path, MaxBytes)
	if err != nil {
		return nil, nil, err
	}
	info, err := f.Stat()
	if err != nil {
		return nil, nil, errors.Join(err, f.Close())
	}
	return io.NewSectionReader(f, 0, info.Size()), f, nil
}

// text opens the file as text, unpacked if its name ends in ".gz".
func (in input) text() (io.ReadCloser, error) {
	stored, closer, err := in.bytes()
	if err != nil {
		return nil, err
	}
	var r io.Reader = stored
	if strings.EqualFold(filepath.Ext(in.path), ".gz") {
		packed, err := gzip.NewReader(stored)
		if err != nil {
			return nil, errors.Join(errors.New("the file is not packed with gzip, though its name ends in .gz"), closer.Close())
		}
		r = &unpacker{packed: packed}
	}
	return struct {
		io.Reader
		io.Closer
	}{textfile.NewReader(textfile.Until(in.ctx, r)), closer}, nil
}

// An unpacker refuses a packed file that is damaged or unpacks past the limit.
type unpacker struct {
	packed io.Reader
	bytes  int64
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.packed.Read(p)
	u.bytes += int64(n)
	switch {
	case u.bytes > MaxUnpackedBytes:
		return 0, errors.New("the file unpacks to more than the limit of 2 GB")
	case err != nil && !errors.Is(err, io.EOF):
		return 0, fmt.Errorf("the packed file is damaged or cut short (%s)", err.Error())
	}
	return n, err
}
