package tiled

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"
)

// A document is a map, a tileset or a template, with the field names of Tiled's JSON format.
type document struct {
	Orientation           string
	Width, Height         int
	TileWidth, TileHeight float64
	Infinite              bool
	Layers                []layer
	Tilesets              []tileset

	ObjectAlignment string  // of a tileset
	TileOffset      r2.Vec  // of a tileset
	Tiles           tiles   // of a tileset
	Object          *object // of a template
	Tileset         tileset // of a template
}

type layer struct {
	Type, Name, Class     string
	OffsetX, OffsetY      float64
	Encoding, Compression string
	chunk                         // the tiles of a map that is not infinite
	Chunks                []chunk // the tiles of one that is
	Objects               []object
	Layers                []layer
}

type chunk struct {
	X, Y, Width, Height int
	Data                tileData
}

// tileData is a list of numbers with commas between them, or base64.
type tileData string

func (d *tileData) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		*d = tileData(text[1 : len(text)-1])
		return nil
	}
	return json.Unmarshal(text, (*string)(d))
}

// An object's pointers are nil where it takes its template's value.
type object struct {
	X, Y                    float64
	Width, Height, Rotation *float64
	GID                     uint32
	Ellipse, Capsule, Point bool
	Polygon, Polyline       []r2.Vec
	Text                    *struct{}
	Template                string
}

type tileset struct {
	FirstGID uint32
	Source   string
	tileStyle
}

// A tileStyle is what a tileset says of its tiles, in a map or in a file of its own.
type tileStyle struct {
	TileWidth, TileHeight float64
	TileOffset            r2.Vec
	ObjectAlignment       string
	Tiles                 tiles
}

func (d document) style() tileStyle {
	return tileStyle{d.TileWidth, d.TileHeight, d.TileOffset, d.ObjectAlignment, d.Tiles}
}

// tiles lists those that have something of their own, in order of id.
type tiles []tile

type tile struct {
	ID                      int
	ImageWidth, ImageHeight float64
	ObjectGroup             struct{ Objects []object }
}

// UnmarshalJSON also takes an object with a member for each id, as Tiled wrote before 1.2.
func (t *tiles) UnmarshalJSON(text []byte) error {
	defer t.sort()
	if text[0] != '{' {
		return json.Unmarshal(text, (*[]tile)(t))
	}
	var byID map[int]tile
	err := json.Unmarshal(text, &byID)
	for id, own := range byID {
		own.ID = id
		*t = append(*t, own)
	}
	return err
}

func (t *tiles) sort() { slices.SortStableFunc(*t, func(a, b tile) int { return a.ID - b.ID }) }

// parse reads XML or JSON, whichever the text is.
func parse(ctx context.Context, text string) (document, error) {
	switch start := strings.TrimSpace(text); {
	case strings.HasPrefix(start, "<"):
		return parseXML(ctx, text)
	case !strings.HasPrefix(start, "{"):
		return document{}, errNotAMap
	}
	const maxRecords = 500_000
	if countRecords(text) > maxRecords {
		return document{}, fmt.Errorf("the file has more than the limit of %d records", maxRecords)
	}
	var doc document
	err := json.Unmarshal([]byte(text), &doc)
	lineAt := func(offset int64) int { return 1 + strings.Count(text[:min(int(offset), len(text))], "\n") }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.HasPrefix(e.Error(), "unexpected end") {
			return doc, errors.New("the file is cut short")
		}
		return doc, fmt.Errorf("line %d: the JSON is malformed: %w", lineAt(e.Offset), e)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := strings.ToLower(e.Field[strings.LastIndex(e.Field, ".")+1:])
		return doc, fmt.Errorf("line %d: in a Tiled map, %q cannot be this %.40s", lineAt(e.Offset), field, e.Value)
	}
	return doc, err
}

// countRecords counts the items of a JSON text's arrays, other than tile data, without decoding it.
func countRecords(text string) int {
	var counted []bool // for each bracket that is open
	records, lastString := 0, ""
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '"':
			start := i + 1
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			lastString = text[start:min(i, len(text))]
		case '[', '{':
			counted = append(counted, c == '[' && lastString != "data")
			lastString = ""
		case ']', '}':
			counted = counted[:max(len(counted)-1, 0)]
		}
		if i < len(text) && (text[i] == ',' || text[i] == '[') && len(counted) > 0 && counted[len(counted)-1] {
			records++
		}
	}
	return records
}
