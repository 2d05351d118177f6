package trace

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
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
	yawRole
	teamRole
	classRole
	aliveRole
	teleportRole
	rateRole // frames a second
	roles
)

var roleNames = [roles]string{"id", "frame", "time", "x", "y", "z", "yaw", "team", "class", "alive", "teleport", "rate"}

// Roles lists what a column can mean, as the keys of [Layout.Columns]. Each has a key in the
// settings, such as id_column.
func Roles() []string { return slices.Concat(roleNames[:zRole], roleNames[yawRole:rateRole]) }

// IsOptional reports whether the column of one of the [Roles] may be "none".
func IsOptional(name string) bool { return slices.Contains(roleNames[yawRole:], name) }

// aliases lists the plain names of each role's column. An earlier line beats a later one.
var aliases = [roles][]string{
	idRole: {
		"id",
		withSuffixes("avatar player entity agent person pers ped pedestrian track trajectory object actor user unit vehicle character steam net", "id", "no", "nr", "number"),
		"avatar player entity agent person ped pedestrian track particle object actor user vehicle character pid uid guid uuid steamid64",
		"name playername username",
		keyColumn,
	},
	frameRole:    {withSuffixes("frame tick step", "", "s", "id", "no", "nr", "num", "number", "index", "idx"), "fr timestep iteration"},
	timeRole:     {"time t", "timestamp ts seconds secs sec ms millis milliseconds elapsed elapsedtime gametime simtime datetime timesteptime"},
	xRole:        axisNames("x"),
	yRole:        axisNames("y"),
	zRole:        axisNames("z"),
	yawRole:      {"yaw", "viewyaw eyeyaw", "facing heading"},
	teamRole:     {"team", "side", "teamname", "teamid teamnum teamnumber faction"},
	classRole:    {"class", "classname entitytype entityclass"},
	aliveRole:    {"alive isalive", "dead isdead", "health hp"},
	teleportRole: {"teleport teleported isteleport", "respawn respawned"},
	rateRole:     {"tickrate framerate fps framespersecond tickspersecond"},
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
	const stems = "pos position loc location coord coordinate world center centre origin p"
	return []string{axis, withSuffixes(stems, axis) + " " + withSuffixes(axis, strings.Fields(stems)...)}
}

var unitWords = strings.Fields("s sec secs seconds ms msec millis milliseconds us µs μs ns m cm mm km px ft inches metres meters units deg degrees rad radians")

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
		spaced = append(spaced, unicode.ToLower(r))
		last = r
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// matches returns the columns with the best of a role's names.
func matches(names []string, r role) []int {
	plain := make([]string, len(names))
	for i, cell := range names {
		plain[i], _ = plainName(cell)
	}
	for _, line := range aliases[r] {
		var found []int
		known := strings.Fields(line)
		for i, name := range plain {
			if slices.Contains(known, name) {
				found = append(found, i)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

var numberedAxis = regexp.MustCompile(`^([xyzXYZ])(\d+)$|^(.*\d)([xyzXYZ])$`)

// splitOwner parts a name such as ann_x, "Player 2 pos Y" or x3 into whose column it is and what it
// holds. The owner is empty for any other name, and for a velocity.
func splitOwner(cell string) (owner string, r role) {
	cell, _, _ = strings.Cut(strings.ReplaceAll(cell, "[", "("), "(")
	cell = numberedAxis.ReplaceAllString(strings.TrimSpace(cell), "$1$3 $2$4")
	parts := strings.FieldsFunc(cell, func(c rune) bool { return strings.ContainsRune(" _.:-/", c) })
	if len(parts) == 1 {
		parts = wordsOf(cell)
	}
	if n := len(parts); n > 2 && slices.Contains(unitWords, parts[n-1]) {
		parts = parts[:n-1]
	}
	among := func(words string) func(string) bool {
		return func(part string) bool { return slices.Contains(strings.Fields(words), strings.ToLower(part)) }
	}
	if len(parts) < 2 || slices.ContainsFunc(parts, among("v vel velocity speed acc accel acceleration")) {
		return "", 0
	}
	for _, end := range []int{len(parts) - 1, 0} {
		for r := xRole; r < rateRole; r++ {
			if among(strings.Join(aliases[r], " "))(parts[end]) {
				parts = slices.DeleteFunc(slices.Delete(parts, end, end+1), among("pos position loc location is"))
				return strings.Join(parts, "_"), r
			}
		}
	}
	return "", 0
}
