package planfile

import (
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/floorplan/planfile/internal/movingai"
	"github.com/throngsim/throng/floorplan/planfile/internal/wkt"
	"github.com/throngsim/throng/internal/textfile"
)

const maxTextBytes = 32 << 20

type file struct {
	data []byte
	path string
}

type reader func(file, Options) (drawing.Drawing, error)

type format struct {
	name       string
	extensions []string
	keys       []string
	maxBytes   int64
	read       reader
}

var formats = []format{
	{"Moving AI map", []string{".map"}, []string{"scale"}, maxTextBytes, asText(readMovingAI)},
	{"WKT", []string{".wkt"}, []string{"scale"}, maxTextBytes, asText(readWKT)},
}

// asText hands a reader the file's decoded text and its path.
func asText(read func(text, path string, o Options) (drawing.Drawing, error)) reader {
	return func(in file, o Options) (drawing.Drawing, error) {
		text, err := textfile.Decode(in.data)
		if err != nil {
			return drawing.Drawing{}, err
		}
		return read(text, in.path, o)
	}
}

func readMovingAI(text, _ string, _ Options) (drawing.Drawing, error) { return movingai.ReadMap(text) }

func readWKT(text, _ string, _ Options) (drawing.Drawing, error) { return wkt.Read(text) }
