// Package pngtext lets a PNG carry a scenario, as compressed text that other programs pass over.
package pngtext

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

// MaxBytes bounds the text that a PNG carries.
const MaxBytes = 64 << 20

const (
	signature = "\x89PNG\r\n\x1a\n"
	// payloadPrefix begins an iTXt chunk: our keyword, "compressed with zlib", no language and no translation.
	payloadPrefix = "throng\x00\x01\x00\x00\x00"
	// headerBytes is the length of the signature and the IHDR chunk, which must come first.
	headerBytes = len(signature) + 12 + 13
)

// ErrNone reports a file that is not a PNG with a payload.
var ErrNone = errors.New("the picture carries no scenario")

// ErrTooLong reports a payload of more than [MaxBytes].
var ErrTooLong = fmt.Errorf("the scenario in the picture is longer than %d MB", MaxBytes>>20)

// Encode writes a PNG that carries the payload, unless that is empty.
func Encode(w io.Writer, picture image.Image, payload string) error {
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

// Read returns the text that a PNG was written with, or [ErrNone]. It decodes no pixels.
func Read(file io.Reader) (string, error) {
	r := bufio.NewReader(file)
	var head [8]byte
	if _, err := io.ReadFull(r, head[:]); err != nil || string(head[:]) != signature {
		return "", ErrNone
	}
	for {
		if _, err := io.ReadFull(r, head[:]); err != nil || string(head[4:]) == "IEND" {
			return "", ErrNone
		}
		length := int64(binary.BigEndian.Uint32(head[:4]))
		if start, _ := r.Peek(len(payloadPrefix)); string(head[4:]) == "iTXt" && string(start) == payloadPrefix {
			_, _ = r.Discard(len(start)) // it has been peeked
			return unpack(io.LimitReader(r, length-int64(len(start))))
		}
		if _, err := io.CopyN(io.Discard, r, length+crc32.Size); err != nil {
			return "", ErrNone
		}
	}
}

// unpack relies on zlib's own checksum to notice damage.
func unpack(packed io.Reader) (string, error) {
	var text []byte
	r, err := zlib.NewReader(packed)
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(r, MaxBytes+1))
	}
	switch {
	case err != nil:
		return "", fmt.Errorf("the scenario in the picture is damaged: %w", err)
	case len(text) > MaxBytes:
		return "", ErrTooLong
	}
	return string(text), nil
}
