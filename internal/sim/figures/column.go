package figures

import (
	"fmt"
	"strconv"
	"strings"
)

// A Column is the one declaration of a figure. Code asks for a figure by its column and never by
// its key, so a slip of the pen does not compile. Nothing changes a column once it is declared.
type Column struct {
	// Key is the name in JSON, CSV and demo scripts.
	Key string
	// Label names the figure in the terminal's table. A figure without one is left out of that table.
	Label string
	// Unit is as in parameter declarations: "length" is the plan's unit, and "share" is 0 to 1.
	Unit string
	// Help is the figure's definition in the manual.
	Help string
	// Breach, if set, means that the figure is the share of the time for which a rule of the
	// comparison was broken, and says how in a few words. See [Row.Breach].
	Breach string
}

// In returns the same figure in another unit.
func (c Column) In(unit string) *Column {
	c.Unit = unit
	return &c
}

// Unlabelled returns the same figure, left out of the terminal's table.
func (c Column) Unlabelled() *Column {
	c.Label = ""
	return &c
}

// Numbered returns one figure of a family whose key holds an N, such as cpu_3 of cpu_N.
func (c Column) Numbered(n int) *Column {
	c.Key = strings.Replace(c.Key, "N", strconv.Itoa(n), 1)
	return &c
}

// A Glossary is the columns of one question, in the manual's order. It is filled while the
// question's package variables are initialised, and only read after that.
type Glossary []*Column

// Declare adds a column, and returns it.
func (g *Glossary) Declare(c Column) *Column {
	*g = append(*g, &c)
	return &c
}

// Markdown returns the manual's table of the figures.
func (g Glossary) Markdown() string {
	var b strings.Builder
	b.WriteString("| Figure | Unit | Meaning |\n|---|---|---|\n")
	for _, c := range g {
		fmt.Fprintf(&b, "| `%s` | %s | %s |\n", c.Key, c.Unit, strings.ReplaceAll(c.Help, "|", `\|`))
	}
	return b.String()
}
