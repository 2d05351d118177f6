package trace

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/throngsim/throng/internal/table"
)

// A role is what a column means.
type role int

const (
	idRole role = iota
	frameRole
	timeRole
	xRole
	yRole
	zRole
	teleportRole
	roles
)

var roleNames = [roles]string{"id", "frame", "time", "x", "y", "z", "teleport"}

// aliases lists the plain names of each role's column. An earlier line beats a later one.
var aliases = [roles][]string{
	idRole: {
		"id",
		withSuffixes("avatar player entity agent person pers ped pedestrian track trajectory object actor user unit vehicle character steam net", "id", "no", "nr", "number"),
		"avatar player entity agent person ped pedestrian track particle object actor user vehicle character pid uid guid uuid",
		"name playername username",
	},
	frameRole:    {withSuffixes("frame tick step", "", "s", "id", "no", "nr", "num", "number", "index", "idx"), "fr timestep iteration"},
	timeRole:     {"time t", "timestamp ts seconds secs sec ms millis milliseconds elapsed elapsedtime gametime simtime datetime"},
	xRole:        axisNames("x"),
	yRole:        axisNames("y"),
	zRole:        axisNames("z"),
	teleportRole: {"teleport teleported"},
}

func withSuffixes(stems string, suffixes ...string) string {
	var names []string
	for stem := range strings.FieldsSeq(stems) {
		for _, suffix := range suffixes {
			names = append(names, stem+suffix)
		}
	}
	return strings.Join(names, " ")
}

func axisNames(axis string) []string {
	const stems = "pos position loc location coord coordinate world center centre p"
	return []string{axis, withSuffixes(stems, axis) + " " + withSuffixes(axis, strings.Fields(stems)...)}
}

var unitWords = strings.Fields("s sec secs seconds ms msec millis milliseconds us µs μs ns m cm mm km px ft metres meters units")

// plainName returns a column's name in lower case without punctuation, and apart from it any unit,
// as in "x/cm", "Time (ms)" or "timeMs".
func plainName(cell string) (name, unit string) {
	cell, bracketed, _ := strings.Cut(strings.NewReplacer("[", "(", "/", "(").Replace(cell), "(")
	words := wordsOf(cell)
	if n := len(words); n > 1 && slices.Contains(unitWords, words[n-1]) {
		return strings.Join(words[:n-1], ""), words[n-1]
	}
	return strings.Join(words, ""), strings.Join(wordsOf(bracketed), "")
}

func wordsOf(s string) []string {
	var spaced []rune
	last := ' '
	for _, r := range s {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced = append(spaced, ' ')
		}
		spaced, last = append(spaced, unicode.ToLower(r)), r
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// matches returns the columns with the best of a role's names.
func matches(names []string, r role) []int {
	for _, line := range aliases[r] {
		var found []int
		known := strings.Fields(line)
		for i, cell := range names {
			if name, _ := plainName(cell); slices.Contains(known, name) {
				found = append(found, i)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// columns says where each role is, or -1.
type columns struct {
	of     [roles]int
	header table.Row // its Line is 0 if there is none
	// guessed says that nothing but their order told the id from the frame.
	guessed bool
}

// findHeader returns the row of the preamble that names the most roles. A title or a comment must
// name three to count.
func findHeader(t *table.Table) (header table.Row, named int) {
	header = t.Header
	for _, row := range t.Preamble {
		row.Cells = joinUnits(row.Cells)
		n := 0
		for r := range roles {
			n += min(len(matches(row.Cells, r)), 1)
		}
		if row.Comment && row.Width() != firstWidth(t) {
			continue // prose about the columns need not line up with them
		}
		if n > 0 && n >= named && (n >= 3 || row.Line == t.Header.Line) {
			header, named = row, n
		}
	}
	return header, named
}

func firstWidth(t *table.Table) int {
	for row, err := range t.Rows() {
		if err == nil {
			return row.Width()
		}
	}
	return 0
}

// joinUnits mends a header such as "x (m)" that was split at its blanks.
func joinUnits(cells []string) []string {
	var names []string
	for _, cell := range cells {
		if n := len(names); n > 0 && strings.IndexAny(cell, "([") == 0 {
			names[n-1] += " " + cell
		} else {
			names = append(names, cell)
		}
	}
	return names
}

// findColumns takes each role's column from the settings, or the header, or the usual order.
func findColumns(t *table.Table, s Settings) (columns, error) {
	header, named := findHeader(t)
	c := columns{header: header, guessed: named == 0 && s.IDColumn == "", of: [roles]int{-1, -1, -1, -1, -1, -1, -1}}
	if named == 0 {
		c.of[idRole], c.of[frameRole], c.of[xRole], c.of[yRole] = 0, 1, 2, 3
	}
	given := [roles]string{s.IDColumn, s.FrameColumn, s.TimeColumn, s.XColumn, s.YColumn}
	for r := range roles {
		if err := c.find(r, given[r]); err != nil {
			return c, err
		}
	}
	switch {
	case s.TimeColumn != "":
		c.of[frameRole] = -1
	case c.of[frameRole] >= 0 && (s.FrameColumn != "" || s.FramesPerSecond > 0):
		c.of[timeRole] = -1
	case c.of[timeRole] >= 0:
		c.of[frameRole] = -1
	}
	if c.of[yRole] < 0 {
		c.of[yRole] = c.of[zRole]
	}
	return c, c.check()
}

func (c *columns) find(r role, given string) error {
	names := c.header.Cells
	if given == "" {
		found := matches(names, r)
		if len(found) > 1 && r <= yRole {
			return c.header.Errorf("both %s and %s could be the %s; choose with trace.%[3]s_column",
				table.Quote(names[found[0]]), table.Quote(names[found[1]]), roleNames[r])
		}
		if len(found) == 1 {
			c.of[r] = found[0]
		}
		return nil
	}
	c.of[r] = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, given) })
	if n, err := strconv.Atoi(given); c.of[r] < 0 && err == nil && n >= 1 && n <= table.MaxColumns {
		c.of[r] = n - 1
	}
	if c.of[r] < 0 {
		return fmt.Errorf("trace.%s_column is %s, but %s", roleNames[r], table.Quote(given), c.choices())
	}
	return nil
}

// clock returns whichever of the frame and the time is in use.
func (c *columns) clock() role {
	if c.of[frameRole] >= 0 {
		return frameRole
	}
	return timeRole
}

func (c *columns) needed() [4]role { return [4]role{idRole, c.clock(), xRole, yRole} }

func (c *columns) check() error {
	needed := c.needed()
	for i, r := range needed {
		if c.of[r] < 0 && r == timeRole {
			return fmt.Errorf("no column is named as a frame or time: %s; set trace.frame_column or trace.time_column", c.choices())
		}
		if c.of[r] < 0 {
			return fmt.Errorf("no column is named as the %s: %s; set trace.%[1]s_column", roleNames[r], c.choices())
		}
		for _, other := range needed[:i] {
			if c.of[other] == c.of[r] {
				return fmt.Errorf("column %d is taken as both %s and %s; set trace.%[2]s_column and trace.%[3]s_column",
					c.of[r]+1, roleNames[other], roleNames[r])
			}
		}
	}
	return nil
}

func (c *columns) choices() string {
	if c.header.Line == 0 {
		return "the file has no header, so columns go by number, from 1"
	}
	const most = 20
	var names []string
	for _, name := range c.header.Cells[:min(len(c.header.Cells), most)] {
		names = append(names, table.Quote(name))
	}
	return fmt.Sprintf("line %d has %s", c.header.Line, strings.Join(names, ", "))
}
