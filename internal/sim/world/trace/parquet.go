package trace

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	pq "github.com/parquet-go/parquet-go/format"

	"github.com/throngsim/throng/internal/memory"
	"github.com/throngsim/throng/internal/table"
)

// A parquetFile is the columns of a Parquet file that hold one value a row, as a sheet.
type parquetFile struct {
	sheet
	in     input
	stored *io.SectionReader    // while it is open
	leaves []parquet.LeafColumn // in step with the header
}

func openParquet(in input, _ Settings) (*sheet, error) {
	f := &parquetFile{in: in}
	f.sheet = sheet{rows: f.readRows, number: plainNumber, place: "row"}
	file, closer, err := f.open()
	if err != nil {
		return nil, err
	}
	defer closer.Close()
	if file.NumRows() > MaxRows {
		return nil, fmt.Errorf("the trace has more than the limit of %d rows", MaxRows)
	}
	return &f.sheet, guard(func() error {
		for _, path := range file.Schema().Columns() {
			if leaf, _ := file.Schema().Lookup(path...); leaf.MaxRepetitionLevel == 0 {
				f.leaves = append(f.leaves, leaf)
				f.header.Cells = append(f.header.Cells, strings.Join(path, "."))
				f.units = append(f.units, timeUnit(leaf.Node.Type()))
			}
		}
		return nil
	})
}

// guard explains the library's errors, and its panics, which a damaged file can cause.
func guard(read func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
		if err != nil {
			err = fmt.Errorf("this is not a Parquet file, or is damaged or cut short (%.200s)", err.Error())
		}
	}()
	return read()
}

func (f *parquetFile) open() (file *parquet.File, closer io.Closer, err error) {
	stored, closer, err := f.in.bytes()
	if err != nil {
		return nil, nil, err
	}
	f.stored = stored
	err = guard(func() (err error) {
		if err = checkFooter(stored); err == nil {
			file, err = parquet.OpenFile(stored, stored.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
		}
		return err
	})
	if err != nil {
		return nil, nil, errors.Join(err, closer.Close())
	}
	return file, closer, nil
}

func timeUnit(t parquet.Type) string {
	name := t.String()
	for unit, word := range map[string]string{"ms": "MILLIS", "us": "MICROS", "ns": "NANOS"} {
		if strings.HasPrefix(name, "TIME") && strings.Contains(name, word) {
			return unit
		}
	}
	if t.Kind() == parquet.Int96 {
		return "s"
	}
	return ""
}

func (f *parquetFile) readRows(wanted []int) iter.Seq2[table.Row, error] {
	return func(yield func(table.Row, error) bool) {
		file, closer, err := f.open()
		if err != nil {
			yield(table.Row{}, err)
			return
		}
		defer closer.Close()
		row := table.Row{Cells: make([]string, len(f.leaves))}
		for g, group := range file.RowGroups() {
			if err := f.checkGroup(&file.Metadata().RowGroups[g], wanted); err != nil {
				yield(row, err)
				return
			}
			if !f.readGroup(group, wanted, &row, yield) {
				return
			}
		}
	}
}

func (f *parquetFile) checkGroup(group *pq.RowGroup, wanted []int) error {
	size := 0.0
	err := guard(func() (err error) {
		for _, column := range wanted {
			if column < len(f.leaves) && group.NumRows > 0 {
				chunk := &group.Columns[f.leaves[column].ColumnIndex].MetaData
				size += float64(chunk.TotalUncompressedSize)
				err = cmp.Or(err, checkPages(f.stored, chunk))
			}
		}
		return err
	})
	if tooLarge := memory.Check(size); err == nil && tooLarge != nil {
		return fmt.Errorf("a group of its rows %w", tooLarge)
	}
	return err
}

// readGroup yields a group's rows, and reports whether to go on.
func (f *parquetFile) readGroup(group parquet.RowGroup, wanted []int, row *table.Row, yield func(table.Row, error) bool) bool {
	const batchRows = 1024
	var readers []*columnReader
	defer func() {
		for _, r := range readers {
			_ = r.values.Close() // it only reads
		}
	}()
	err := guard(func() error {
		for _, column := range wanted {
			if column < len(f.leaves) {
				chunk := group.ColumnChunks()[f.leaves[column].ColumnIndex]
				readers = append(readers, &columnReader{column: column, values: parquet.NewColumnChunkValueReader(chunk), places: decimalPlaces(chunk.Type())})
			}
		}
		return nil
	})
	buffer := make([]parquet.Value, batchRows)
	for left := group.NumRows(); err == nil && left > 0; left -= batchRows {
		n := int(min(left, batchRows))
		for _, r := range readers {
			err = cmp.Or(err, guard(func() error { return r.read(buffer[:n]) }))
		}
		for i := 0; err == nil && i < n; i++ {
			for _, r := range readers {
				row.Cells[r.column] = r.cell(i)
			}
			row.Line++
			if !yield(*row, nil) {
				return false
			}
		}
	}
	if err != nil {
		yield(*row, err)
	}
	return err == nil
}

// A columnReader holds a batch of one column's values as text.
type columnReader struct {
	column int
	values parquet.ColumnChunkValueReader
	places int // of a decimal, or -1
	text   string
	ends   []int // of each cell in text, after a 0
}

func decimalPlaces(t parquet.Type) int {
	var precision, places int
	if _, err := fmt.Sscanf(t.String(), "DECIMAL(%d,%d)", &precision, &places); err != nil {
		return -1
	}
	return places
}

func (r *columnReader) cell(i int) string { return strings.TrimSpace(r.text[r.ends[i]:r.ends[i+1]]) }

func (r *columnReader) read(buffer []parquet.Value) error {
	text := make([]byte, 0, len(r.text))
	r.ends = append(r.ends[:0], 0)
	for len(buffer) > 0 {
		n, err := r.values.ReadValues(buffer)
		if n == 0 {
			return cmp.Or(err, io.ErrNoProgress)
		}
		for _, v := range buffer[:n] {
			text = r.appendValue(text, v)
			r.ends = append(r.ends, len(text))
		}
		buffer = buffer[n:]
	}
	r.text = string(text)
	return nil
}

func (r *columnReader) appendValue(text []byte, v parquet.Value) []byte {
	if v.IsNull() {
		return text
	}
	switch v.Kind() {
	case parquet.Boolean:
		return strconv.AppendBool(text, v.Boolean())
	case parquet.Float:
		return strconv.AppendFloat(text, float64(v.Float()), 'f', -1, 32)
	case parquet.Double:
		return strconv.AppendFloat(text, v.Double(), 'f', -1, 64)
	case parquet.Int96: // nanoseconds into a Julian day
		const secondsInDay, julianDayOf1970 = 86400, 2440588
		t := v.Int96()
		return strconv.AppendFloat(text, float64(t.Int64())/1e9+(float64(t[2])-julianDayOf1970)*secondsInDay, 'f', -1, 64)
	case parquet.Int32:
		text = strconv.AppendInt(text, int64(v.Int32()), 10)
	case parquet.Int64:
		text = strconv.AppendInt(text, v.Int64(), 10)
	default:
		text = r.appendBytes(text, v.ByteArray())
	}
	if r.places > 0 {
		text = fmt.Appendf(text, "e-%d", r.places)
	}
	return text
}

// appendBytes takes text, a decimal's digits in two's complement, or a binary id.
func (r *columnReader) appendBytes(text, data []byte) []byte {
	const longestDecimal = 32
	switch {
	case r.places >= 0 && len(data) > 0 && len(data) <= longestDecimal:
		digits := new(big.Int).SetBytes(data)
		if data[0] > math.MaxInt8 {
			digits.Sub(digits, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
		}
		return digits.Append(text, 10)
	case utf8.Valid(data):
		return append(text, data...)
	}
	return hex.AppendEncode(text, data)
}
