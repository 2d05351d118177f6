package scenario

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/throngsim/throng/floorplan/planfile"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/sim/world/trace"
	"github.com/throngsim/throng/internal/textfile"
)

// TraceExtensions lists how the names of trace files end.
func TraceExtensions() []string { return trace.Extensions() }

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// IsPlanFile reports whether a file is a plan in another program's format, and no screenshot of ours.
func IsPlanFile(path string) bool {
	if extensionOf(path) == ".json" {
		return isTiledJSON(path)
	}
	return slices.Contains(planfile.Extensions(), extensionOf(path)) && !isScreenshot(path)
}

// IsTraceFile reports whether a file is named as a recording of movement, and is no map, no radar's
// overview and no scenario that an editor saved as text.
func IsTraceFile(path string) bool {
	return slices.Contains(TraceExtensions(), extensionOf(path)) && !IsPlanFile(path) && !IsOverviewFile(path) && !looksLikeScenario(path)
}

var overviewKey = regexp.MustCompile(`(?im)^\s*"?pos_x"?\s+"?-?[\d.]+"?\s*(//.*)?$`)

// IsOverviewFile reports whether a file says where a radar picture lies in a game's world.
func IsOverviewFile(path string) bool {
	return extensionOf(path) == ".txt" && overviewKey.MatchString(firstText(path))
}

// isTiledJSON looks at both ends, since Tiled writes its keys in alphabetical order.
func isTiledJSON(path string) bool {
	first, last := ends(path)
	return bytes.Contains(bytes.ReplaceAll(slices.Concat(first, last), []byte{0}, nil), []byte(`"tilewidth"`))
}

var scenarioLine = regexp.MustCompile(`^(\[\[?[\w.]+\]|[\w.]+\s*=)`)

// looksLikeScenario reports whether most of a file's first lines are keys and tables.
func looksLikeScenario(path string) bool {
	const mostLines = 10
	keys, others := 0, 0
	for line := range strings.Lines(firstText(path)) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#' || keys+others == mostLines:
		case scenarioLine.MatchString(line):
			keys++
		case strings.IndexByte("{[]", line[0]) < 0: // which go on with a list
			others++
		}
	}
	return keys > others
}

func firstText(path string) string {
	first, _ := ends(path)
	text, _ := textfile.Decode(first) // the file's reader reports any fault
	return text
}

// ends returns the first and last bytes of a file, or nothing if it is a pipe or cannot be read.
func ends(path string) (first, last []byte) {
	const most = 64 << 10
	if !safefile.IsStored(path) {
		return nil, nil
	}
	f, err := textfile.Open(path, trace.MaxBytes)
	if err != nil {
		return nil, nil
	}
	defer f.Close()
	first, _ = io.ReadAll(io.LimitReader(f, most))
	if _, err := f.Seek(-most, io.SeekEnd); err == nil {
		last, _ = io.ReadAll(f)
	}
	return first, last
}

const (
	asTable   = "export the positions as CSV or Parquet"
	asPicture = "save it as PNG"
	asOBJ     = "export the level or its navigation mesh as OBJ, as Blender can"
	asDXF     = "save it as DXF in text form, as any CAD program or the free ODA File Converter can"
)

// foreignKinds are files that people try and Throng does not read, by how they begin or are named.
var foreignKinds = []struct {
	start        *regexp.Regexp
	extensions   string
	name, remedy string
}{
	{regexp.MustCompile(`^SQLite format 3`), "", "an SQLite database", asTable + `, as in: sqlite3 -header -csv FILE "select * from TABLE"`},
	{regexp.MustCompile(`^.HDF\r\n`), "", "an HDF5 file", asTable + ", as h5py and pandas can"},
	{regexp.MustCompile(`^%PDF-`), "", "a PDF document", "convert its page to SVG, as Inkscape or pdftocairo -svg can"},
	{regexp.MustCompile(`(?s)^RIFF.{1,4}WEBP`), "", "a WebP picture", asPicture},
	{regexp.MustCompile(`^GIF8[79]a`), "", "a GIF picture", asPicture},
	{regexp.MustCompile(`^(II\*\x00|MM\x00\*)`), "", "a TIFF picture", asPicture},
	{regexp.MustCompile(`^DDS \|`), ".vtf .vtex_c .tga .bmp .heic .avif .psd", "a picture of another kind", asPicture},
	{regexp.MustCompile(`^AC10\d\d\x00`), ".dwg", "a DWG drawing", asDXF},
	{regexp.MustCompile(`^AutoCAD Binary DXF`), "", "a binary DXF drawing", asDXF},
	{regexp.MustCompile(`^(HL2DEMO|PBDEMS2|PBUFDEM)`), ".dem .replay .dm_68", "a game's demo", "have a demo parser such as demoparser2, awpy or demoinfocs write the players' positions as CSV, JSON or Parquet"},
	{regexp.MustCompile(`^(glTF\x02|Kaydara FBX|[VI]BSP.\x00|BLENDER[-_])`), ".gltf .glb .fbx .bsp .nav .vmf .stl .ply .dae", "a level or model in three dimensions", asOBJ},
	{regexp.MustCompile(`^(ARROW1|.NUMPY)`), ".pkl .pickle .npz .mat .rds", "an array or data frame", asTable},
	{nil, ".xlsx .xls .ods", "a spreadsheet", "save its sheet as CSV"},
	{regexp.MustCompile(`^(PK\x03\x04|7z..'|Rar!\x1a|.7zXZ\x00|BZh\d1AY|\(\x{FFFD}/\x{FFFD})`), ".tar .tgz .zst", "an archive", "unpack it"},
	{nil, ".geojson .shp .gpkg .kml", "a map from a GIS", "export its polygons as WKT in metres, as QGIS can"},
}

// checkNotForeign names a file that Throng does not read for what it is, whatever its extension.
func checkNotForeign(path string) error {
	first, _ := ends(path)
	for _, kind := range foreignKinds {
		if kind.start != nil && kind.start.Match(first) || first != nil && slices.Contains(strings.Fields(kind.extensions), extensionOf(path)) {
			return fmt.Errorf("%s: this is %s, which Throng does not read; %s. %s", path, kind.name, kind.remedy, whatOpens())
		}
	}
	return nil
}

func whatOpens() string {
	return fmt.Sprintf("Throng opens scenarios (.toml), plans (%s) and traces (%s)",
		strings.Join(planfile.Extensions(), " "), strings.Join(TraceExtensions(), " "))
}
