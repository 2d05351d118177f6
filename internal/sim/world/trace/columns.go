package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throngsim/throng/internal/table"
)

// places says which column has each role, or -1.
type places [roles]int

// columns is where a sheet holds what.
type columns struct {
	*sheet
	// of is the first avatar's in a wide table.
	of places
	// owners are the avatars of a wide table, which has columns for each.
	owners []owner
	// guessed says that nothing but their order told the id from the frame.
	guessed bool
}

type owner struct {
	id string
	of places
}

// findColumns takes each role's column from the settings, or the header, or the usual order.
func findColumns(sh *sheet, s Settings) (columns, error) {
	c := columns{sheet: sh}
	for r := range roles {
		c.of[r] = -1
	}
	if sh.place == "line" && rolesNamed(sh.header.Cells) == 0 {
		c.guessed = s.IDColumn == ""
		copy(c.of[:], []int{idRole: 0, frameRole: 1, timeRole: -1, xRole: 2, yRole: 3})
	}
	var firstErr error
	for r, given := range s.columnKeys() {
		firstErr = cmp.Or(firstErr, c.find(role(r), *given))
	}
	switch {
	case s.TimeColumn != "":
		c.of[frameRole] = -1
	case c.of[frameRole] >= 0 && (s.FrameColumn != "" || s.FramesPerSecond > 0):
		c.of[timeRole] = -1
	case c.of[timeRole] >= 0:
		c.of[frameRole] = -1
	}
	if c.of[xRole] < 0 {
		c.findOwners()
	}
	if c.of[yRole] < 0 {
		c.of[yRole] = c.of[zRole]
	}
	return c, cmp.Or(firstErr, c.check())
}

func (c *columns) find(r role, given string) error {
	names := c.header.Cells
	switch {
	case given == "":
		return c.findByAlias(r)
	case r >= yawRole && strings.EqualFold(given, "none"):
		return nil
	}
	c.of[r] = -1
	for i, name := range names {
		if strings.EqualFold(name, given) && (c.of[r] < 0 || c.isOuter(c.of[r])) {
			c.of[r] = i
		}
	}
	if n, err := strconv.Atoi(given); c.of[r] < 0 && err == nil && n >= 1 && n <= table.MaxColumns {
		c.of[r] = n - 1
	}
	if c.of[r] < 0 {
		return fmt.Errorf("trace.%s_column is %s, but %s", roleNames[r], table.Quote(given), c.choices())
	}
	return nil
}

// findByAlias prefers a row's own columns to those of the objects around it.
func (c *columns) findByAlias(r role) error {
	names := c.header.Cells
	own := slices.Clone(names)
	for i := range own {
		if c.isOuter(i) {
			own[i] = ""
		}
	}
	found := matches(own, r)
	if found == nil {
		found = matches(names, r)
	}
	if len(found) > 1 && r <= yRole {
		return fmt.Errorf("both %s and %s could be the %s; choose with trace.%[3]s_column",
			table.Quote(names[found[0]]), table.Quote(names[found[1]]), roleNames[r])
	}
	if found != nil {
		c.of[r] = found[0]
	}
	return nil
}

func (c *columns) isOuter(column int) bool { return column < len(c.outer) && c.outer[column] }

// findOwners looks for columns such as ann_x and ann_y. Beside a column of ids there may be one
// such pair, which is everyone's; with no ids, each pair is an avatar.
func (c *columns) findOwners() {
	var owners []owner
	index := map[string]int{}
	for column, name := range c.header.Cells {
		id, r := splitOwner(name)
		if id == "" {
			continue
		}
		i, known := index[strings.ToLower(id)]
		if !known {
			i = len(owners)
			index[strings.ToLower(id)] = i
			owners = append(owners, owner{id, c.of})
		}
		owners[i].of[r] = column
	}
	for i := range owners {
		if of := &owners[i].of; of[yRole] < 0 {
			of[yRole] = of[zRole]
		}
	}
	owners = slices.DeleteFunc(owners, func(o owner) bool { return o.of[xRole] < 0 || o.of[yRole] < 0 })
	switch {
	case len(owners) > 0 && c.of[idRole] < 0:
		c.of, c.owners = owners[0].of, owners
	case len(owners) == 1:
		c.of = owners[0].of
	}
}

// clock returns whichever of the frame and the time is in use.
func (c *columns) clock() role {
	if c.of[frameRole] >= 0 {
		return frameRole
	}
	return timeRole
}

func (c *columns) needed() []role {
	if c.owners != nil {
		return []role{c.clock()}
	}
	return []role{idRole, c.clock(), xRole, yRole}
}

// wanted lists the columns that are read.
func (c *columns) wanted() []int {
	all := slices.Clone(c.of[:])
	for _, o := range c.owners {
		all = append(all, o.of[:]...)
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(column int) bool { return column < 0 })
}

func (c *columns) check() error {
	var missing, keys []string
	needed := c.needed()
	for i, r := range needed {
		switch {
		case c.of[r] < 0 && r == timeRole:
			missing, keys = append(missing, "frame or time"), append(keys, "trace.frame_column or trace.time_column")
		case c.of[r] < 0:
			missing, keys = append(missing, roleNames[r]), append(keys, "trace."+roleNames[r]+"_column")
		}
		for _, other := range needed[:i] {
			if c.of[r] >= 0 && c.of[other] == c.of[r] {
				return fmt.Errorf("column %d is taken as both %s and %s; set trace.%[2]s_column and trace.%[3]s_column",
					c.of[r]+1, roleNames[other], roleNames[r])
			}
		}
	}
	if missing != nil {
		return fmt.Errorf("no column is named as the %s: %s; set %s", strings.Join(missing, ", or the "), c.choices(), strings.Join(keys, ", and "))
	}
	return nil
}

func (c *columns) choices() string {
	if len(c.header.Cells) == 0 {
		return "the file has no header, so columns go by number, from 1"
	}
	const most = 20
	var names []string
	for _, name := range c.header.Cells[:min(len(c.header.Cells), most)] {
		names = append(names, table.Quote(name))
	}
	if c.header.Line == 0 {
		return "the columns are " + strings.Join(names, ", ")
	}
	return fmt.Sprintf("line %d has %s", c.header.Line, strings.Join(names, ", "))
}

// name returns what a column is called, or else its number.
func (c *columns) name(column int) string {
	return cmp.Or(cellAt(c.header.Cells, column), strconv.Itoa(column+1))
}

// unit returns the unit that a column's name or a row of units gives, in lower case.
func (c *columns) unit(column int) string {
	_, unit := plainName(cellAt(c.header.Cells, column))
	return cmp.Or(unit, strings.Join(wordsOf(cellAt(c.units, column)), ""))
}

// cellAt is empty for a column that the row lacks, and for -1.
func cellAt(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}

// describe fills in a layout's names, columns and first rows.
func (c *columns) describe(l *Layout) {
	const shownRows, shownColumns = 5, 200
	width := min(len(c.header.Cells), shownColumns)
	shown := make([]int, width)
	for i := range shown {
		shown[i] = i
	}
	l.FirstRows, l.Names = nil, nil
	for row, err := range c.rows(shown) {
		if err != nil || len(l.FirstRows) == shownRows {
			break
		}
		l.FirstRows = append(l.FirstRows, slices.Clone(row.Cells[:min(len(row.Cells), shownColumns)]))
		width = min(max(width, len(row.Cells)), shownColumns)
	}
	for column := range width {
		l.Names = append(l.Names, c.name(column))
	}
	l.Columns = map[string]string{}
	for r, column := range c.of {
		if column >= 0 && role(r) != zRole && role(r) != rateRole {
			l.Columns[roleNames[r]] = c.name(column)
		}
	}
}
