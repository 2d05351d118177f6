package trace

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	pq "github.com/parquet-go/parquet-go/format"
)

// The library takes memory for whatever length a file states, so a few damaged bytes could end the
// program. These checks first hold each stated length against the bytes that there are.

// decodeFrom returns how many bytes the value took.
func decodeFrom[T any](data []byte, value *T) (int, error) {
	r := new(thrift.CompactProtocol).NewReaderFromBytes(data)
	err := thrift.NewDecoder(r).Decode(value)
	return r.BytesRead(), err
}

func readPart(stored *io.SectionReader, offset, length int64) ([]byte, error) {
	if offset < 0 || length < 0 || length > stored.Size()-offset {
		return nil, errors.New("a part of it lies outside the file")
	}
	data := make([]byte, length)
	_, err := io.ReadFull(io.NewSectionReader(stored, offset, length), data)
	return data, err
}

// checkFooter skips through the footer, which fails on a list that is longer than what follows it.
func checkFooter(stored *io.SectionReader) error {
	const tailBytes = 8
	tail, err := readPart(stored, stored.Size()-tailBytes, tailBytes)
	if err != nil || string(tail[4:]) != "PAR1" {
		return errors.New("it does not end in PAR1")
	}
	length := int64(binary.LittleEndian.Uint32(tail))
	footer, err := readPart(stored, stored.Size()-tailBytes-length, length)
	if err == nil {
		_, err = decodeFrom(footer, new(struct{}))
	}
	return err
}

// checkPages refuses a page that is larger than its column says that all of them are.
func checkPages(stored *io.SectionReader, column *pq.ColumnMetaData) error {
	data, err := readPart(stored, cmp.Or(column.DictionaryPageOffset, column.DataPageOffset), column.TotalCompressedSize)
	for err == nil && len(data) > 0 {
		var page pq.PageHeader
		var n int
		if n, err = decodeFrom(data, &page); err != nil {
			break
		}
		data = data[n:]
		v2 := page.DataPageHeaderV2.V
		levels := int64(v2.DefinitionLevelsByteLength) + int64(v2.RepetitionLevelsByteLength)
		values := max(page.DataPageHeader.V.NumValues, v2.NumValues, page.DictionaryPageHeader.V.NumValues/8)
		packed, unpacked := int64(page.CompressedPageSize), int64(page.UncompressedPageSize)
		if levels < 0 || levels > packed || packed > int64(len(data)) || unpacked > column.TotalUncompressedSize || int64(values) > max(column.NumValues, unpacked) {
			return errors.New("a page is larger than its column")
		}
		isPacked := column.Codec == pq.Snappy && (!v2.IsCompressed.Valid || v2.IsCompressed.V)
		if stated, _ := binary.Uvarint(data[levels:packed]); isPacked && stated > uint64(unpacked) {
			return errors.New("a page unpacks to more than its size")
		}
		data = data[packed:]
	}
	return err
}
