package trace

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/table"
)

// A parser gathers rows into tracks.
type parser struct {
	Settings
	columns
	Trace
	table   *table.Table
	trackOf map[string]int
	// width is how many cells a row should have, as line widthLine shows.
	width, widthLine int
	// dated says that the times are dates or times of day, and so in seconds.
	dated bool
}

func readDelimited(ctx context.Context, text table.Source, s Settings) (*Trace, error) {
	t, err := table.New(text)
	if err != nil {
		return nil, err
	}
	t.Decimal = map[string]byte{"point": '.', "comma": ','}[s.Decimal]
	p := &parser{Settings: s, table: t, trackOf: map[string]int{}}
	if p.columns, err = findColumns(t, s); err != nil {
		return nil, err
	}
	for _, stage := range []func() error{
		func() error { return p.readRows(ctx) }, p.dropTotals, p.sortTracks, p.measure, p.checkOrder, p.setClock,
	} {
		if err := errors.Join(stage(), ctx.Err()); err != nil {
			return nil, err
		}
	}
	p.findBreaks()
	return new(p.Trace), nil
}

func (p *parser) warn(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

func (p *parser) readRows(ctx context.Context) error {
	p.width, p.widthLine = len(p.header.Cells), p.header.Line
	if p.guessed && p.header.Line > 0 {
		p.warn("line %d names no known column, so they are taken as id, frame, x and y", p.header.Line)
		p.width = 0
	}
	rows := 0
	for row, err := range p.table.Rows() {
		if err == nil && !slices.Equal(row.Cells, p.header.Cells) { // joined files repeat their header
			err = p.add(row)
		}
		if errors.Is(err, table.ErrDecimalMark) {
			return fmt.Errorf(`%w; set trace.decimal to "comma" or "point"`, err)
		}
		if rows++; err == nil && rows%4096 == 0 {
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) add(row table.Row) error {
	if err := p.checkWidth(row); err != nil {
		return err
	}
	s := sample{line: int32(row.Line)}
	var err error
	if s.seconds, err = p.readClock(row.Cells[p.of[p.clock()]]); err != nil {
		return row.Errorf("%s: %w", roleNames[p.clock()], err)
	}
	if x, y := row.Cells[p.of[xRole]], row.Cells[p.of[yRole]]; table.IsMissing(x) && table.IsMissing(y) {
		s.arrival = gone
	} else if s.at, err = p.readPosition(x, y); err != nil {
		return row.Errorf("%w", err)
	} else if i := p.of[teleportRole]; i >= 0 && i < len(row.Cells) && isYes(row.Cells[i]) {
		s.arrival = jumps
	}
	track, err := p.track(row.Cells[p.of[idRole]])
	if err != nil {
		return row.Errorf("%w", err)
	}
	track.samples = append(track.samples, s)
	return nil
}

// checkWidth refuses a row whose cells may have slipped into the wrong columns.
func (p *parser) checkWidth(row table.Row) error {
	if p.width == 0 {
		p.width, p.widthLine = len(row.Cells), row.Line
	}
	if row.Width() > p.width {
		return row.Errorf("the row has %d cells, but line %d has %d; a cell that holds the separator needs quotes", row.Width(), p.widthLine, p.width)
	}
	for _, r := range p.needed() {
		if p.of[r] >= len(row.Cells) {
			return row.Errorf("the row ends before column %d, its %s", p.of[r]+1, roleNames[r])
		}
	}
	if len(row.Cells) < p.width && (p.header.Line == 0 || len(row.Cells) < p.header.Width()) {
		p.warnOfShortRow(row)
	}
	return nil
}

func (p *parser) warnOfShortRow(row table.Row) {
	const ending = "the missing cells are taken to be the last"
	if !slices.ContainsFunc(p.Warnings, func(w string) bool { return strings.HasSuffix(w, ending) }) {
		p.warn("line %d has fewer cells than line %d; %s", row.Line, p.widthLine, ending)
	}
}

func isYes(cell string) bool {
	return slices.Contains([]string{"1", "1.0", "true", "yes", "y", "t"}, strings.ToLower(cell))
}

func (p *parser) readPosition(xCell, yCell string) (r2.Vec, error) {
	x, err := p.table.Number(xCell)
	if err != nil {
		return r2.Vec{}, fmt.Errorf("x: %w", err)
	}
	y, err := p.table.Number(yCell)
	if err != nil {
		return r2.Vec{}, fmt.Errorf("y: %w", err)
	}
	if p.FlipY {
		y = -y
	}
	at := r2.Add(r2.Scale(p.Scale, r2.Vec{X: x, Y: y}), p.Offset)
	if !(max(math.Abs(at.X), math.Abs(at.Y)) <= MaxCoordinate) {
		return at, fmt.Errorf("the position (%g, %g) is beyond the limit of ±%g", at.X, at.Y, MaxCoordinate)
	}
	return at, nil
}

// track returns the track of an id. Ids such as 7 and 7.0 are the same.
func (p *parser) track(id string) (*Track, error) {
	i, known := p.trackOf[id]
	if known {
		return &p.Tracks[i], nil
	}
	if id == "" {
		return nil, errors.New("the row has no id")
	}
	id = strings.Clone(id) // let go of the file's text
	name := id
	if _, err := strconv.ParseInt(id, 10, 64); err != nil {
		if v, err := p.table.Number(id); err == nil && v == math.Trunc(v) && math.Abs(v) < 1e15 {
			name = strconv.FormatInt(int64(v), 10)
		}
	}
	if i, known = p.trackOf[name]; !known {
		if i = len(p.Tracks); i == MaxTracks {
			return nil, fmt.Errorf("the trace has more than the limit of %d ids", MaxTracks)
		}
		p.Tracks = append(p.Tracks, Track{ID: name})
	}
	p.trackOf[id], p.trackOf[name] = i, i
	return &p.Tracks[i], nil
}
