package param

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// String returns v as a TOML value on one line.
func (v Value) String() string {
	var b strings.Builder
	v.write(&b)
	return b.String()
}

func (v Value) write(b *strings.Builder) {
	v = v.resolved()
	switch v.kind {
	case absent:
		b.WriteString(`"none"`)
	case bare:
		b.WriteString(v.text)
	case list, table:
		ends := "[]"
		if v.kind == table {
			ends = "{}"
		}
		b.WriteByte(ends[0])
		for i, item := range v.items {
			if i > 0 {
				b.WriteString(", ")
			}
			if v.kind == table {
				b.WriteString(v.keys[i] + " = ")
			}
			item.write(b)
		}
		b.WriteByte(ends[1])
	default:
		writeQuoted(b, v.text)
	}
}

func writeQuoted(b *strings.Builder, text string) {
	b.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case unicode.IsControl(r):
			fmt.Fprintf(b, `\u%04X`, r)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
}

// Document returns the table v as a TOML document. Lists of tables at the top become [[sections]];
// deeper ones have an item on each line.
func (v Value) Document() string {
	var b strings.Builder
	v.resolved().writeSection(&b, "")
	return b.String()
}

func (v Value) writeSection(b *strings.Builder, path string) {
	var later []int
	for i, item := range v.items {
		item = item.resolved()
		switch {
		case item.kind == table, path == "" && item.listsTables():
			later = append(later, i)
		case item.listsTables():
			b.WriteString(v.keys[i] + " = [\n")
			for _, row := range item.items {
				b.WriteString("  " + row.String() + ",\n")
			}
			b.WriteString("]\n")
		default:
			b.WriteString(v.keys[i] + " = " + item.String() + "\n")
		}
	}
	for _, i := range later {
		item, name := v.items[i].resolved(), join(path, v.keys[i])
		if item.kind == table {
			b.WriteString("\n[" + name + "]\n")
			item.writeSection(b, name)
			continue
		}
		for _, row := range item.items {
			b.WriteString("\n[[" + name + "]]\n")
			row.writeSection(b, name)
		}
	}
}

func (v Value) listsTables() bool {
	return v.kind == list && len(v.items) > 0 && !slices.ContainsFunc(v.items, func(item Value) bool { return item.kind != table })
}
