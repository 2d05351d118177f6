package trace

import (
	"reflect"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/param"
)

// Limits on a trace.
const (
	MaxBytes         = 1 << 30
	MaxUnpackedBytes = 2<<30 - 1
	MaxRows          = 200_000_000
	MaxLabels        = 10_000 // teams, or classes
	MaxTracks        = 10_000_000
	MaxCoordinate    = 1e12
	MaxSeconds       = 1e15
)

// Settings names a trace's file and settles whatever the file leaves open.
type Settings struct {
	Source          string  `key:"source" path:"true" help:"Delimited text, JSON, JSON Lines or Parquet whose rows give an id, a frame or time, x and y."`
	FramesPerSecond float64 `key:"frames_per_second" label:"Frames a second" slider:"1..240 log" range:"0..1e12" help:"How many frames make a second; needed when the file counts frames and does not say."`
	TimeUnit        string  `key:"time_unit" label:"Time unit" choices:"auto|s|ms|us|ns|days" help:"The unit of a time column; auto takes it from the column's name, or else reads seconds."`
	Scale           float64 `key:"scale" label:"Scale" slider:"0.001..1000 log" range:"0..1e12" help:"World units for each unit in the file. With 0, a unit in the header such as x/cm becomes metres, and any other stays as it is."`
	Offset          r2.Vec  `key:"offset" unit:"length" help:"Added to every position after scaling, to line the trace up with the plan."`
	FlipY           bool    `key:"flip_y" label:"Flip y" help:"Negate y before the offset is added."`

	IDColumn       string `key:"id_column" help:"The column of ids, by name or by number from 1, when the header does not make it plain."`
	FrameColumn    string `key:"frame_column" help:"The column of frames, by name or number."`
	TimeColumn     string `key:"time_column" help:"The column of times, by name or number."`
	XColumn        string `key:"x_column" help:"The column of x, by name or number."`
	YColumn        string `key:"y_column" help:"The column of y, by name or number; z in a game whose y points up."`
	YawColumn      string `key:"yaw_column" help:"The column of the direction faced, by name or number, or \"none\"."`
	TeamColumn     string `key:"team_column" help:"The column of teams, by name or number, or \"none\"."`
	ClassColumn    string `key:"class_column" help:"The column of kinds of avatar, by name or number, or \"none\"."`
	AliveColumn    string `key:"alive_column" help:"The column that says who is alive, by name or number, or \"none\"."`
	TeleportColumn string `key:"teleport_column" help:"The column that marks teleports, by name or number, or \"none\"."`
	List           string `key:"list" help:"The name of the list that holds the avatars, in JSON that has several lists of positions."`
	YawUnit        string `key:"yaw_unit" choices:"auto|degrees|radians" help:"The unit of yaw; auto takes it from the column's name, or else reads radians if no yaw is beyond 2π."`
	YawFrom        string `key:"yaw_from" label:"Yaw from" choices:"x|y" help:"Yaw turns from the x axis towards y, as in Source, Quake and Unreal; or from y towards x, as in Unity and on a compass."`
	Restarts       bool   `key:"restarts" label:"Rounds restart the clock" help:"Where the clock goes back a new round begins, which plays after the last."`
	Decimal        string `key:"decimal" choices:"auto|point|comma" help:"The decimal mark, for a file in which every number could be read either way."`

	TeleportSpeed float64 `key:"teleport_speed" unit:"length/s" range:"0.." help:"A move between two rows that is faster than this is a jump; 0 looks for moves ten times as fast as the usual speed and as the moves on either side."`
	MaxGapSeconds float64 `key:"max_gap_seconds" unit:"s" range:"0.." help:"An avatar with no row for longer than this leaves and joins again; with 0, only one who misses ten rows of a regular trace and comes back elsewhere."`

	Classes []Class `key:"class" help:"What updates make of each kind of avatar that the class column names, one table each."`
}

// A Class is a kind of avatar, as updates treat it.
type Class struct {
	Name        string  `key:"name" help:"The class, as the trace writes it."`
	Priority    float64 `key:"priority" range:">0..1e6" help:"The weight of the class's errors."`
	UpdateBytes int     `key:"update_bytes" unit:"bytes" range:"0..65535" help:"The size of one update; 0 takes the link's."`
}

// DefaultClass returns a class that is treated like any other.
func DefaultClass() Class { return Class{Priority: 1} }

// Equal reports whether two settings read the same file in the same way.
func (s Settings) Equal(other Settings) bool { return reflect.DeepEqual(s, other) }

// WithColumn returns the settings with a column given to one of the [Roles]. A frame takes the
// place of a time, and a time that of a frame.
func (s Settings) WithColumn(name, column string) Settings {
	r := role(slices.Index(roleNames[:], name))
	if r == frameRole || r == timeRole {
		s.FrameColumn, s.TimeColumn = "", ""
	}
	*s.columnKeys()[r] = column
	return s
}

// columnKeys returns where the settings name each role's column.
func (s *Settings) columnKeys() [roles]*string {
	return [roles]*string{
		idRole: &s.IDColumn, frameRole: &s.FrameColumn, timeRole: &s.TimeColumn, xRole: &s.XColumn, yRole: &s.YColumn,
		yawRole: &s.YawColumn, teamRole: &s.TeamColumn, classRole: &s.ClassColumn, aliveRole: &s.AliveColumn, teleportRole: &s.TeleportColumn,
		zRole: new(""), rateRole: new(""),
	}
}

// DefaultSettings returns settings that have only their source to be filled in.
func DefaultSettings() Settings {
	return Settings{TimeUnit: "auto", YawUnit: "auto", YawFrom: "x", Decimal: "auto"}
}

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
