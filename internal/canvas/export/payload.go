package export

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"slices"
)

// MaxPayloadBytes bounds the text that a PNG carries.
const MaxPayloadBytes = 64 << 20

const (
	signature = "\x89PNG\r\n\x1a\n"
	// payloadPrefix begins an iTXt chunk: our keyword, "compressed with zlib", no language and no translation.
	payloadPrefix = "throng\x00\x01\x00\x00\x00"
	// headerBytes is the length of the signature and the IHDR chunk, which must come first.
	headerBytes = len(signature) + 12 + 13
)

// ErrNoPayload reports a file that is not a PNG with a payload.
var ErrNoPayload = errors.New("the picture carries no scenario")

var errLongPayload = fmt.Errorf("the scenario in the picture is longer than %d MB", MaxPayloadBytes>>20)

func encodePNG(w io.Writer, picture image.Image, payload string) error {
	if payload == "" {
		return png.Encode(w, picture)
	}
	var plain bytes.Buffer
	if err := png.Encode(&plain, picture); err != nil {
		return err
	}
	_, err := w.Write(slices.Insert(plain.Bytes(), headerBytes, payloadChunk(payload)...))
	return err
}

func payloadChunk(payload string) []byte {
	body := bytes.NewBufferString("iTXt" + payloadPrefix)
	packer := zlib.NewWriter(body)
	_, _ = io.WriteString(packer, payload) // a Buffer cannot fail
	_ = packer.Close()
	chunk := binary.BigEndian.AppendUint32(nil, uint32(body.Len()-len("iTXt")))
	return binary.BigEndian.AppendUint32(append(chunk, body.Bytes()...), crc32.ChecksumIEEE(body.Bytes()))
}

// ReadPayload returns the text that a PNG was written with, or [ErrNoPayload]. It decodes no pixels.
func ReadPayload(file io.Reader) (string, error) {
	r := bufio.NewReader(file)
	var head [8]byte
	if _, err := io.ReadFull(r, head[:]); err != nil || string(head[:]) != signature {
		return "", ErrNoPayload
	}
	for {
		if _, err := io.ReadFull(r, head[:]); err != nil || string(head[4:]) == "IEND" {
			return "", ErrNoPayload
		}
		length := int64(binary.BigEndian.Uint32(head[:4]))
		if start, _ := r.Peek(len(payloadPrefix)); string(head[4:]) == "iTXt" && string(start) == payloadPrefix {
			_, _ = r.Discard(len(start)) // it has been peeked
			return unpack(io.LimitReader(r, length-int64(len(start))))
		}
		if _, err := io.CopyN(io.Discard, r, length+crc32.Size); err != nil {
			return "", ErrNoPayload
		}
	}
}

// unpack relies on zlib's own checksum to notice damage.
func unpack(packed io.Reader) (string, error) {
	var text []byte
	r, err := zlib.NewReader(packed)
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(r, MaxPayloadBytes+1))
	}
	switch {
	case err != nil:
		return "", fmt.Errorf("the scenario in the picture is damaged: %w", err)
	case len(text) > MaxPayloadBytes:
		return "", errLongPayload
	}
	return string(text), nil
}
