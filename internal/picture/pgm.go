package picture

import (
	"bytes"
	"fmt"
	"image"
	"strconv"
)

func isPGM(data []byte) bool {
	return bytes.HasPrefix(data, []byte("P5")) || bytes.HasPrefix(data, []byte("P2"))
}

// decodePGM reads a Netpbm grey map: P5 has samples of one or two bytes, and P2 has them as text.
// The reader in kovidgoyal/imaging 1.9 cannot take its place: it drops leading pixels whose values
// are those of white space, and divides by the greatest grey value even when that is 0.
func decodePGM(data []byte) (image.Image, error) {
	plain := data[1] == '2'
	words := pgmWords{data[2:]}
	var header [3]int
	for i := range header {
		var err error
		if header[i], err = words.number(); err != nil {
			return nil, err
		}
	}
	width := header[0]
	height := header[1]
	white := header[2]
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	if white < 1 || white > 0xffff {
		return nil, fmt.Errorf("the greatest grey value is %d, but must be from 1 to 65535", white)
	}

	sampleBytes := 1
	if white > 0xff && !plain {
		sampleBytes = 2
	}
	if len(words.rest) <= width*height*sampleBytes {
		return nil, errCutShort
	}
	samples := words.raster(width * height * sampleBytes)
	img := image.NewGray(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		v := int(samples[i*sampleBytes])
		if sampleBytes == 2 {
			v = v<<8 | int(samples[2*i+1])
		} else if plain {
			var err error
			if v, err = words.number(); err != nil {
				return nil, err
			}
		}
		if v < 0 || v > white {
			return nil, fmt.Errorf("the pixel at (%d, %d) is %d, but must be from 0 to %d", i%width, i/width, v, white)
		}
		img.Pix[i] = uint8((v*0xff + white/2) / white)
	}
	return img, nil
}

const pgmSpace = " \t\r\n\v\f"

type pgmWords struct{ rest []byte }

func (w *pgmWords) number() (int, error) {
	w.rest = bytes.TrimLeft(w.rest, pgmSpace)
	for bytes.HasPrefix(w.rest, []byte("#")) {
		w.cutAt("\r\n")
		w.rest = bytes.TrimLeft(w.rest, pgmSpace)
	}
	if len(w.rest) == 0 {
		return 0, errCutShort
	}
	word := w.cutAt(pgmSpace + "#")
	n, err := strconv.Atoi(string(word))
	if err != nil {
		return 0, fmt.Errorf("the PGM picture has %.20q in place of a whole number", word)
	}
	return n, nil
}

func (w *pgmWords) cutAt(stops string) (word []byte) {
	end := bytes.IndexAny(w.rest, stops)
	if end < 0 {
		end = len(w.rest)
	}
	word, w.rest = w.rest[:end], w.rest[end:]
	return word
}

// raster returns what follows the header's last space, which some Windows programs write as CR LF.
func (w *pgmWords) raster(size int) []byte {
	if bytes.HasPrefix(w.rest, []byte("\r\n")) && len(w.rest) == size+2 {
		return w.rest[2:]
	}
	return w.rest[1:]
}
