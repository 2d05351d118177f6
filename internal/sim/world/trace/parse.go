package trace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/memory"
	"github.com/throngsim/throng/internal/table"
)

// A parser gathers a sheet's rows into tracks, in one pass. Until the clock is set, samples hold
// times as the file counts them.
type parser struct {
	Settings
	columns
	*Trace
	trackOf        map[string]int
	teams, classes labels
	// marked has the tracks whose ids begin like a comment, each with the id that follows the marks.
	marked map[int]string
	// dated says that the times are dates or times of day, and so in seconds.
	dated    bool
	calendar calendar
	// deadIsYes says that the column of the living is one of the dead.
	deadIsYes bool
	// lowest and highest bound z, as the file has it.
	lowest, highest float64

	// rounds has the line on which each begins. The clock last went back on line wentBack.
	rounds    []int32
	wentBack  int32
	lastClock float64
}

// metresIn gives the length of each unit that a header may state.
var metresIn = map[string]float64{"cm": 0.01, "mm": 0.001, "km": 1000, "ft": 0.3048, "in": 0.0254, "inches": 0.0254}

func parse(ctx context.Context, in input, s Settings) (*Trace, error) {
	f := in.format()
	sh, err := f.open(in, s)
	if err != nil {
		return &Trace{Layout: Layout{Format: f.name}}, err
	}
	p, err := gather(ctx, sh, s)
	p.Layout.Format = f.name
	for _, stage := range []func() error{
		p.dropNonAvatars, p.passMidnight, p.joinRounds, p.sortTracks, p.checkOrder, p.setClock, p.dropSpikes, p.measure,
		p.findBreaks, p.setYaw, p.sortLabels, p.doubt,
	} {
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = stage()
		}
	}
	return p.Trace, err
}

// gather reads the rows, and again if later ones brought a column that matters, as JSON's may.
func gather(ctx context.Context, sh *sheet, s Settings) (*parser, error) {
	const mostPasses = 3
	for pass := 1; ; pass++ {
		p := &parser{Settings: s, Trace: &Trace{Layout: Layout{place: sh.place}}, trackOf: map[string]int{}, marked: map[int]string{}, rounds: []int32{0}}
		p.lowest, p.highest = math.Inf(1), math.Inf(-1)
		var err error
		p.columns, err = findColumns(sh, s)
		p.describe(&p.Layout)
		if err == nil {
			err = p.readRows(ctx)
		}
		if err != nil {
			return p, err
		}
		if now, _ := findColumns(sh, s); pass == mostPasses || slices.Equal(now.wanted(), p.wanted()) {
			return p, nil
		}
	}
}

func (p *parser) warn(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

func (p *parser) errorAt(line int32, format string, args ...any) error {
	return fmt.Errorf("%s: %w", p.Place(line), fmt.Errorf(format, args...))
}

func (p *parser) readRows(ctx context.Context) error {
	if p.guessed && p.header.Line > 0 {
		p.warn("line %d names no known column, so they are taken as id, frame, x and y", p.header.Line)
	}
	p.Trace.Scale = cmp.Or(p.Settings.Scale, metresIn[p.unit(p.of[xRole])], 1)
	p.deadIsYes = slices.Contains(wordsOf(cellAt(p.header.Cells, p.of[aliveRole])), "dead")
	needed := p.needed()
	const checkEvery = 1 << 14
	nextCheck := checkEvery
	for row, err := range p.rows(p.wanted()) {
		if err != nil {
			return err
		}
		if err := p.addRow(row, needed); errors.Is(err, table.ErrDecimalMark) {
			return p.errorAt(int32(row.Line), `%w; set trace.decimal to "comma" or "point"`, err)
		} else if err != nil {
			return p.errorAt(int32(row.Line), "%w", err)
		}
		if rows := p.Rows + p.SkippedRows; rows >= nextCheck {
			nextCheck = rows + checkEvery
			if err := cmp.Or(ctx.Err(), p.checkSize()); err != nil {
				return err
			}
		}
	}
	p.SkippedRows += p.skipped
	p.Warnings = append(p.Warnings, p.notes...)
	return nil
}

func (p *parser) checkSize() error {
	const bytesPerRow, bytesPerTrack = 100, 200 // measured, with the slack of growing slices
	if p.Rows+p.SkippedRows > MaxRows {
		return fmt.Errorf("the trace has more than the limit of %d rows", MaxRows)
	}
	if err := memory.Check(float64(bytesPerRow*p.Rows + bytesPerTrack*len(p.Tracks))); err != nil {
		return fmt.Errorf("the first %d rows %w; keep fewer", p.Rows, err)
	}
	return nil
}

func (p *parser) addRow(row table.Row, needed []role) error {
	id := cellAt(row.Cells, p.of[idRole])
	if p.owners == nil && id == "" && !hasPosition(row.Cells, &p.of) { // a step with nobody in it
		p.SkippedRows++
		return nil
	}
	if isSummary(row.Cells, p.of[p.clock()]) {
		p.skipSummary(int32(row.Line))
		return nil
	}
	for _, r := range needed {
		if p.of[r] >= len(row.Cells) {
			return fmt.Errorf("the row ends before column %d, its %s", p.of[r]+1, roleNames[r])
		}
	}
	clock, err := p.readClock(row.Cells[p.of[p.clock()]])
	if err != nil {
		return fmt.Errorf("%s: %w", roleNames[p.clock()], err)
	}
	if clock < p.lastClock {
		p.wentBack = int32(row.Line)
	}
	p.lastClock = clock
	if rate := cellAt(row.Cells, p.of[rateRole]); rate != "" && p.isOuter(p.of[rateRole]) && p.statedRate == 0 {
		p.statedRate, _ = p.number(rate) // anything else says nothing
	}
	s := sample{seconds: clock, line: int32(row.Line)}
	if p.owners == nil {
		return p.add(id, row, &p.of, s)
	}
	for i := range p.owners {
		if err := p.add(p.owners[i].id, row, &p.owners[i].of, s); err != nil {
			return fmt.Errorf("%s, %w", table.Quote(p.owners[i].id), err)
		}
	}
	return nil
}

func hasPosition(cells []string, of *places) bool {
	return !table.IsMissing(cellAt(cells, of[xRole])) || !table.IsMissing(cellAt(cells, of[yRole]))
}

func (p *parser) add(id string, row table.Row, of *places, s sample) error {
	if err := p.readSample(&s, row.Cells, of); err != nil {
		return err
	}
	i, err := p.track(row.Marks + id)
	if err != nil {
		return err
	}
	if row.Marks != "" {
		p.marked[i] = id
	}
	track := &p.Tracks[i]
	if n := len(track.samples); p.Restarts && n > 0 {
		p.noteRestart(track.samples[n-1], s)
	}
	track.samples = append(track.samples, s)
	p.Rows++
	return nil
}

func (p *parser) readSample(s *sample, cells []string, of *places) error {
	alive, err := p.readAlive(cellAt(cells, of[aliveRole]))
	if err != nil || !alive || !hasPosition(cells, of) {
		s.arrival = gone
		return err
	}
	if s.at, err = p.readPosition(cellAt(cells, of[xRole]), cellAt(cells, of[yRole])); err != nil {
		return err
	}
	if cell := cellAt(cells, of[zRole]); cell != "" {
		if z, err := p.number(cell); err == nil { // it only feeds a warning
			p.lowest, p.highest = min(p.lowest, z), max(p.highest, z)
		}
	}
	if yes, _ := readFlag(cellAt(cells, of[teleportRole])); yes {
		s.arrival = jumps
	}
	yaw := math.NaN()
	if cell := cellAt(cells, of[yawRole]); !table.IsMissing(cell) {
		if yaw, err = p.number(cell); err != nil {
			return fmt.Errorf(`yaw: %w; if the column is something else, set trace.yaw_column to "none"`, err)
		}
	}
	s.yaw = float32(math.Mod(yaw, 360))
	if s.team, err = p.teams.index(cellAt(cells, of[teamRole]), teamRole); err != nil {
		return err
	}
	s.class, err = p.classes.index(cellAt(cells, of[classRole]), classRole)
	return err
}

func readFlag(cell string) (yes, known bool) {
	switch strings.ToLower(cell) {
	case "1", "1.0", "1,0", "true", "yes", "y", "t", "wahr", "vrai":
		return true, true
	case "0", "false", "no", "n", "f", "falsch", "faux":
		return false, true
	}
	return false, false
}

// readAlive takes a flag, or a number such as health, of which anything above 0 is yes.
func (p *parser) readAlive(cell string) (bool, error) {
	if yes, known := readFlag(cell); known {
		return yes != p.deadIsYes, nil
	}
	if table.IsMissing(cell) || strings.EqualFold(cell, "alive") || strings.EqualFold(cell, "dead") {
		return !strings.EqualFold(cell, "dead"), nil
	}
	v, err := p.number(cell)
	if err != nil {
		return false, fmt.Errorf(`alive: %s is neither true, false nor a number; if the column is something else, set trace.alive_column to "none"`, table.Quote(cell))
	}
	return (v > 0) != p.deadIsYes, nil
}

func (p *parser) readPosition(xCell, yCell string) (r2.Vec, error) {
	x, err := p.number(xCell)
	if err != nil {
		return r2.Vec{}, fmt.Errorf("x: %w", err)
	}
	y, err := p.number(yCell)
	if err != nil {
		return r2.Vec{}, fmt.Errorf("y: %w", err)
	}
	if p.FlipY {
		y = -y
	}
	at := r2.Add(r2.Scale(p.Trace.Scale, r2.Vec{X: x, Y: y}), p.Offset)
	if !(max(math.Abs(at.X), math.Abs(at.Y)) <= MaxCoordinate) {
		return at, fmt.Errorf("the position (%g, %g) is beyond the limit of ±%g", at.X, at.Y, MaxCoordinate)
	}
	return at, nil
}

// track returns the index of an id's track, which it adds if need be.
func (p *parser) track(id string) (int, error) {
	i, known := p.trackOf[id]
	if known {
		return i, nil
	}
	if id == "" {
		return 0, errors.New("the row has no id")
	}
	id = strings.Clone(id) // let go of the row's text
	name := p.plainID(id)
	if i, known = p.trackOf[name]; !known {
		i = len(p.Tracks)
		if i == MaxTracks {
			return 0, fmt.Errorf("the trace has more than the limit of %d ids", MaxTracks)
		}
		p.Tracks = append(p.Tracks, Track{ID: name})
	}
	p.trackOf[id], p.trackOf[name] = i, i
	return i, nil
}

// plainID makes 7 of 7.0, but leaves an id such as 12e4, which may be hexadecimal.
func (p *parser) plainID(id string) string {
	if !strings.ContainsAny(id, ".,+' ") {
		return norm.NFC.String(id)
	}
	if v, err := p.number(id); err == nil && v == math.Trunc(v) && math.Abs(v) < 1e15 {
		return strconv.FormatInt(int64(v), 10)
	}
	return norm.NFC.String(id)
}

// labels numbers the teams or the classes as they are met, in any letter case.
type labels struct {
	names   []string
	indexOf map[string]int16
}

func (l *labels) index(name string, r role) (int16, error) {
	if table.IsMissing(name) {
		return -1, nil
	}
	if i, known := l.indexOf[name]; known {
		return i, nil
	}
	if len(l.names) == MaxLabels {
		return 0, fmt.Errorf(`the trace names more than the limit of %d of %s; set trace.%[2]s_column to another, or to "none"`, MaxLabels, roleNames[r])
	}
	if l.indexOf == nil {
		l.indexOf = map[string]int16{}
	}
	name = strings.Clone(name)
	key := table.NameKey(name)
	i, known := l.indexOf[key]
	if !known {
		i = int16(len(l.names))
		l.names = append(l.names, name)
	}
	l.names[i] = min(l.names[i], name) // the same spelling in any order of rows
	l.indexOf[name], l.indexOf[key] = i, i
	return i, nil
}

// sorted returns the names in order, and the new index of each, starting from that of -1.
func (l *labels) sorted() (names []string, renumbered []int16) {
	names = slices.Sorted(slices.Values(l.names))
	renumbered = []int16{-1}
	for _, name := range l.names {
		i, _ := slices.BinarySearch(names, name)
		renumbered = append(renumbered, int16(i))
	}
	return names, renumbered
}

// sortLabels makes the numbers of teams and classes the same whatever the order of the rows.
func (p *parser) sortLabels() error {
	var teams, classes []int16
	p.Teams, teams = p.teams.sorted()
	p.Trace.Classes, classes = p.classes.sorted()
	for s := range p.samples() {
		if s.arrival != gone {
			s.team, s.class = teams[s.team+1], classes[s.class+1]
		}
	}
	return nil
}
