package planfile

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"gonum.org/v1/gonum/spatial/r2"
)

// tmx and tmj wrap layers in a map of 3 × 2 tiles, each 10 × 20.
func tmx(layers string) string {
	return `<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="20">` + layers + `</map>`
}

func tmj(layers string) string {
	return `{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 10, "tileheight": 20, "layers": [` + layers + `]}`
}

func pack(compression string, raw []byte) string {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zlib":
		w = zlib.NewWriter(&packed)
	case "zstd":
		w, _ = zstd.NewWriter(&packed)
	default:
		return base64.StdEncoding.EncodeToString(raw)
	}
	_, _ = w.Write(raw)
	w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func TestTiledEncodingsAgree(t *testing.T) {
	want, m := open(t, write(t, "a.tmx", textSamples["a.tmx"]), Options{})
	wantArea(t, m, 800, 0)
	files := []string{
		textSamples["a.tmj"],
		tmx(`<layer name="walls" width="3" height="2"><data><tile/><tile gid="1"/><tile/><tile gid="0"/><tile/><tile gid="7"/></data></layer>`),
	}
	raw := make([]byte, 24)
	raw[4], raw[11], raw[20], raw[23] = 1, 0x80, 1, 0x40 // a flipped gap and a flipped tile
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		data := pack(compression, raw)
		files = append(files,
			tmx(fmt.Sprintf("<layer name='walls' width='3' height='2'><data encoding='base64' compression=%q>\n  %s\n</data></layer>", compression, data)),
			tmj(fmt.Sprintf(`{"type": "tilelayer", "name": "walls", "width": 3, "height": 2, "encoding": "base64", "compression": %q, "data": %q}`, compression, data)))
	}
	for _, text := range files {
		if got, _ := open(t, write(t, "a.json", text), Options{}); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives another plan", text)
		}
	}
}

func TestTiledInfiniteMap(t *testing.T) {
	text := tmx(`<layer name="Collision" width="3" height="2"><data encoding="csv">
		<chunk x="-2" y="-1" width="2" height="1">0,1</chunk><chunk x="2" y="0" width="2" height="1">0,0</chunk></data></layer>`)
	_, m := open(t, write(t, "a.tmx", strings.Replace(text, "<map", `<map infinite="1"`, 1)), Options{})
	wantArea(t, m, 11*200, 0)
	if _, onFloor := m.Locate(r2.Vec{X: -5, Y: -5}); onFloor {
		t.Error("the tile at (-1, -1) is floor")
	}
}

func TestTiledObjects(t *testing.T) {
	for _, c := range []struct {
		object        string
		blocked, x, y float64 // an area, and a point in it before the group's offset
	}{
		{`<object x="10" y="5" width="8" height="4" rotation="90"/>`, 32, 7, 12},
		{`<object width="20" height="10"><ellipse/></object>`, 50 * math.Pi, 19, 5},
		{`<object width="20" height="10"><capsule/></object>`, 100 + 25*math.Pi, 15, 0.2},
		{`<object x="5" y="5"><polygon points="0,0 10,0 0,10"/></object>`, 50, 6, 13},
		{`<object gid="1" y="20" width="5" height="5"/>`, 25, 4, 16},
		{`<object gid="2147483657" x="10" y="20" width="6" height="6"/>`, 36, 8, 22},
		{`<object template="box.tx" x="10" height="2"/>`, 10, 14, 1},
	} {
		t.Run(c.object, func(t *testing.T) {
			text := tmx(`<tileset firstgid="1"/><tileset firstgid="9" source="set.tsx"/>
				<group name="InnerWalls" offsetx="2" offsety="3"><objectgroup name="a">` + c.object + `<object><point/></object></objectgroup></group>`)
			r, m := open(t, write(t, "a.tmx", text, "set.tsx", `<tileset objectalignment="center"/>`, "box.tx", `<template><object width="5" height="5"/></template>`), Options{})
			wantArea(t, m, 1200-c.blocked, c.blocked/100)
			wantWarning(t, r, "no area")
			if _, onFloor := m.Locate(r2.Vec{X: c.x + 2, Y: c.y + 3}); onFloor {
				t.Errorf("(%g, %g) is floor", c.x, c.y)
			}
		})
	}
}

func TestTiledAsksWhichLayerIsWall(t *testing.T) {
	path := write(t, "a.tmj", tmj(`{"type": "imagelayer", "name": "Sky"},
		{"type": "objectgroup", "name": "Wallpaper", "objects": [{"x": 5, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 40}]}]}`))
	r, err := Read(path, Options{})
	if err == nil || !strings.Contains(err.Error(), `"Wallpaper"`) || !reflect.DeepEqual(r.Layers, []Layer{{Name: "Wallpaper", Kind: "object layer", Count: 1}}) {
		t.Errorf("got %v, with layers %v", err, r.Layers)
	}
	r, m := open(t, path, Options{Walls: []string{"wallpaper"}})
	if wantWarning(t, r, `"Sky"`); len(m.Regions()) != 2 || !r.Layers[0].Wall {
		t.Errorf("%d regions, with layers %v", len(m.Regions()), r.Layers)
	}
}

func TestTileShapesFollowTheirFlips(t *testing.T) {
	const set = `<tileset firstgid="1" tilewidth="10" tileheight="20"><tile id="0"><objectgroup><object width="2" height="5"/></objectgroup></tile></tileset>`
	for gid, at := range map[uint32]r2.Vec{1: {X: 11, Y: 1}, 1<<31 | 1: {X: 19, Y: 1}, 1<<30 | 1: {X: 11, Y: 19}} {
		_, m := open(t, write(t, "a.tmx", tmx(fmt.Sprintf(`%s<layer name="walls" width="3" height="2"><data encoding="csv">0,%d,0,0,0,0</data></layer>`, set, gid))), Options{TileShapes: true})
		if _, onFloor := m.Locate(at); onFloor || m.Area() != 1190 {
			t.Errorf("tile %#x leaves %g of floor, and %v on it: %v", gid, m.Area(), at, onFloor)
		}
	}
}
