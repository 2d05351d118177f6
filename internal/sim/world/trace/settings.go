package trace

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/param"
)

// Limits on a trace.
const (
	MaxBytes      = 1 << 30
	MaxTracks     = 10_000_000
	MaxCoordinate = 1e12
	MaxSeconds    = 1e15
)

// Settings names a trace's file and settles whatever the file leaves open.
type Settings struct {
	Source          string  `key:"source" path:"true" help:"A file of delimited text whose rows give an id, a frame or time, x and y."`
	FramesPerSecond float64 `key:"frames_per_second" label:"Frames a second" slider:"1..240 log" range:"1e-9..1e12" help:"How many frames make a second; needed when the file counts frames."`
	TimeUnit        string  `key:"time_unit" choices:"auto|s|ms|us|ns" help:"The unit of a time column; auto takes it from the column's name, or else reads seconds."`
	Scale           float64 `key:"scale" label:"Scale" slider:"0.001..1000 log" range:"1e-12..1e12" help:"World units for each unit in the file."`
	Offset          r2.Vec  `key:"offset" unit:"length" help:"Added to every position after scaling, to line the trace up with the plan."`
	FlipY           bool    `key:"flip_y" label:"Flip y" help:"Negate y before the offset is added."`

	IDColumn    string `key:"id_column" help:"The column of ids, by name or by number from 1, when the header does not make it plain."`
	FrameColumn string `key:"frame_column" help:"The column of frames, by name or number."`
	TimeColumn  string `key:"time_column" help:"The column of times, by name or number."`
	XColumn     string `key:"x_column" help:"The column of x, by name or number."`
	YColumn     string `key:"y_column" help:"The column of y, by name or number; z in a game whose y points up."`
	Decimal     string `key:"decimal" choices:"auto|point|comma" help:"The decimal mark, for a file in which every number could be read either way."`

	TeleportSpeed float64 `key:"teleport_speed" unit:"length/s" range:"0.." help:"A move between two rows that is faster than this is a jump; 0 looks for moves ten times as fast as the usual speed and as the moves on either side."`
	MaxGapSeconds float64 `key:"max_gap_seconds" unit:"s" range:"0.." help:"An avatar with no row for longer than this leaves and joins again; 0 bridges every gap."`
}

// DefaultSettings returns settings that have only their source to be filled in.
func DefaultSettings() Settings { return Settings{TimeUnit: "auto", Scale: 1, Decimal: "auto"} }

// Validate checks the rules that span keys.
func (s Settings) Validate() error {
	switch {
	case s.Source == "":
		return param.Errorf("source", "name the file that holds the trace")
	case s.FrameColumn != "" && s.TimeColumn != "":
		return param.Errorf("time_column", "give frame_column or time_column, not both")
	}
	return nil
}
