package trace

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/memory"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throngsim/throng/internal/table"
)

const (
	// surveyedItems is how many items of each list show what it holds.
	surveyedItems = 200
	// keyColumn holds the names of an object whose members are the avatars.
	keyColumn = "key"
)

// rosters are the usual names for a list of avatars.
var rosters = strings.Fields("players avatars entities agents actors characters units objects people pedestrians vehicles")

// A jsonFile is JSON or JSON Lines as a sheet. Its rows are the objects of one list, wherever a list
// of that name occurs. Each row also has the fields of the objects around it, such as a frame's tick.
// A nested field's column has a dotted name, and a list of numbers has the columns .x, .y and .z.
type jsonFile struct {
	sheet
	in input
	// list is the name of the list of rows. That of the file's own items or lines is empty.
	list                     string
	ownColumns, outerColumns map[string]int
}

func openJSON(in input, s Settings) (*sheet, error) {
	f := &jsonFile{in: in, ownColumns: map[string]int{}, outerColumns: map[string]int{}}
	f.sheet = sheet{rows: f.readRows, number: plainNumber, place: "row"}
	if err := f.findList(s); err != nil {
		return nil, err
	}
	f.rostered = f.list != ""
	// A first pass learns the columns. It goes on until there is a clock, which may follow many rows.
	for row, err := range f.readRows(nil) {
		enough := row.Line >= surveyedItems && row.Line&(row.Line-1) == 0
		if err != nil || enough && f.hasClock(s) {
			return &f.sheet, err
		}
	}
	return &f.sheet, nil
}

func (f *jsonFile) hasClock(s Settings) bool {
	c, _ := findColumns(&f.sheet, s)
	return c.of[c.clock()] >= 0
}

// findList chooses the list whose objects have positions.
func (f *jsonFile) findList(s Settings) error {
	v := surveyor{fields: map[string]map[string]bool{}, settings: s}
	if err := f.walk(&walker{visitor: &v}); err != nil {
		return err
	}
	var placed, usual, all []string
	for _, list := range slices.Sorted(maps.Keys(v.fields)) {
		if s.List != "" && strings.EqualFold(list, s.List) {
			f.list = list
			return nil
		}
		all = append(all, list)
		if v.hasPositions(list) {
			placed = append(placed, list)
			if isRoster(list) {
				usual = append(usual, list)
			}
		}
	}
	switch {
	case s.List != "":
		return fmt.Errorf("trace.list is %s, but the lists of objects are %.200q", table.Quote(s.List), all)
	case len(usual) == 1:
		f.list = usual[0]
	case len(placed) == 1:
		f.list = placed[0]
	case len(placed) > 1:
		return fmt.Errorf("the lists %.200q all hold positions; choose with trace.list", placed)
	case len(all) > 0 && v.mostItems > 1:
		f.list = v.longest // its columns are then asked for
	default:
		return errors.New(`the JSON holds no list of objects with positions, such as [{"id": 1, "time": 0, "x": 2, "y": 3}]; from pandas, write orient="records"`)
	}
	return nil
}

func isRoster(list string) bool { return slices.Contains(rosters, strings.ToLower(list)) }

// A surveyor notes the fields of the first objects of each list, and stops at a roster with positions.
type surveyor struct {
	settings  Settings
	fields    map[string]map[string]bool // by list
	open      []string                   // the lists of the objects being read
	items     map[string]int
	longest   string
	mostItems int
}

func (v *surveyor) hasPositions(list string) bool {
	names := slices.Collect(maps.Keys(v.fields[list]))
	return matches(names, xRole) != nil || slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, v.settings.XColumn) })
}

func (v *surveyor) enter(list string) error {
	if v.fields[list] == nil {
		if len(v.fields) == table.MaxColumns {
			return errTooManyFields
		}
		v.fields[list] = map[string]bool{}
	}
	v.open = append(v.open, list)
	return nil
}

func (v *surveyor) field(name, _ []byte) error {
	fields := v.fields[v.open[len(v.open)-1]]
	if len(fields) == table.MaxColumns {
		return errTooManyFields
	}
	if !fields[string(name)] {
		fields[string(name)] = true
	}
	return nil
}

func (v *surveyor) leave(list string) error {
	v.open = v.open[:len(v.open)-1]
	if v.items == nil {
		v.items = map[string]int{}
	}
	v.items[list]++
	if v.items[list] > v.mostItems {
		v.longest, v.mostItems = list, v.items[list]
	}
	wanted := strings.EqualFold(list, v.settings.List) || v.settings.List == "" && isRoster(list)
	if v.items[list] == surveyedItems && wanted && v.hasPositions(list) {
		return errEnough
	}
	return nil
}

var (
	errEnough        = errors.New("enough has been read")
	errTooManyFields = fmt.Errorf("the JSON has more than the limit of %d different fields", table.MaxColumns)
)

func (f *jsonFile) readRows(wanted []int) iter.Seq2[table.Row, error] {
	return func(yield func(table.Row, error) bool) {
		r := rowMaker{jsonFile: f, yield: yield}
		for _, column := range wanted {
			if column < len(f.outer) {
				r.wanted = append(r.wanted, make([]bool, max(column+1-len(r.wanted), 0))...)
				r.wanted[column] = true
				if f.outer[column] {
					r.wantedOuter = append(r.wantedOuter, column)
				}
			}
		}
		if err := f.walk(&walker{visitor: &r}); err != nil {
			yield(table.Row{}, err)
		}
	}
}

// A rowMaker makes rows of the objects that a walker meets, in one pass. A row waits while an
// object around it may still give it a field, as when a frame's tick follows its players.
type rowMaker struct {
	*jsonFile
	yield       func(table.Row, error) bool
	wanted      []bool
	wantedOuter []int
	open        []object
	waiting     []table.Row
	waited      int // rows that have left waiting
	count       int
}

// An object is one that is being read.
type object struct {
	isRow bool
	cells []string
	// firstRow is how many rows came before it.
	firstRow int
	// unknown names its fields that become columns if it turns out to hold rows.
	unknown []string
}

func (r *rowMaker) enter(list string) error {
	r.open = slices.Grow(r.open, 1)[:len(r.open)+1]
	o := &r.open[len(r.open)-1]
	if len(o.cells) != len(r.wanted) {
		o.cells = make([]string, len(r.wanted))
	}
	clear(o.cells)
	o.unknown = o.unknown[:0]
	o.isRow, o.firstRow = list == r.list, r.count
	return nil
}

func (r *rowMaker) field(name, value []byte) error {
	o := &r.open[len(r.open)-1]
	columnOf := r.ownColumns
	if !o.isRow {
		columnOf = r.outerColumns
	}
	column, known := columnOf[string(name)]
	switch {
	case known && column < len(r.wanted) && r.wanted[column]:
		o.cells[column] = cellOf(value)
	case known:
	case len(r.outer)+len(o.unknown) >= table.MaxColumns:
		return errTooManyFields
	case o.isRow || r.count > o.firstRow:
		r.addColumn(string(name), !o.isRow)
	default:
		o.unknown = append(o.unknown, string(name))
	}
	return nil
}

func (f *jsonFile) addColumn(name string, outer bool) {
	columnOf := f.ownColumns
	if outer {
		columnOf = f.outerColumns
	}
	if _, known := columnOf[name]; !known {
		columnOf[name] = len(f.outer)
		f.header.Cells, f.outer = append(f.header.Cells, name), append(f.outer, outer)
	}
}

func (r *rowMaker) leave(string) error {
	o := &r.open[len(r.open)-1]
	r.open = r.open[:len(r.open)-1]
	if !o.isRow {
		for _, row := range r.waiting[max(o.firstRow-r.waited, 0):] {
			r.inherit(row.Cells, o)
		}
		return r.release()
	}
	r.count++
	row := table.Row{Line: r.count, Cells: o.cells}
	for i := range slices.Backward(r.open) {
		around := &r.open[i]
		r.inherit(row.Cells, around)
		for _, name := range around.unknown {
			r.addColumn(name, true)
		}
		around.unknown = around.unknown[:0]
	}
	if len(r.waiting) > 0 || !r.isWhole(row) {
		row.Cells = slices.Clone(row.Cells)
	}
	r.waiting = append(r.waiting, row)
	return r.release()
}

func (r *rowMaker) inherit(cells []string, from *object) {
	for _, column := range r.wantedOuter {
		if cells[column] == "" {
			cells[column] = from.cells[column]
		}
	}
}

func (r *rowMaker) isWhole(row table.Row) bool {
	return len(r.open) == 0 || !slices.ContainsFunc(r.wantedOuter, func(column int) bool { return row.Cells[column] == "" })
}

// release yields the rows that wait for nothing more.
func (r *rowMaker) release() error {
	n := 0
	for ; n < len(r.waiting) && r.isWhole(r.waiting[n]); n++ {
		if !r.yield(r.waiting[n], nil) {
			return errEnough
		}
	}
	r.waited += n
	if n == len(r.waiting) {
		r.waiting = r.waiting[:0]
	} else {
		r.waiting = r.waiting[n:]
	}
	if err := memory.Check(float64(len(r.waiting)) * float64(100+40*len(r.wanted))); err != nil {
		return fmt.Errorf("the rows that come before their frame or time %w", err)
	}
	return nil
}

// cellOf returns the text of a string, number or flag. It is empty for null.
func cellOf(value []byte) string {
	switch {
	case value[0] == 'n':
		return ""
	case value[0] != '"':
		return string(value)
	case bytes.IndexByte(value, '\\') < 0:
		return string(bytes.TrimSpace(value[1 : len(value)-1]))
	}
	text, _ := jsontext.AppendUnquote(nil, value) // the decoder has checked it
	return string(bytes.TrimSpace(text))
}
