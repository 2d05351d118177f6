package scenario

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/param"
)

var update = flag.Bool("update", false, "rewrite the table of keys in docs/scenarios.md")

const (
	referencePage = "../../../docs/scenarios.md"
	generatedFrom = "<!-- The rest is generated: go test ./internal/sim/scenario -run Reference -update -->\n"
)

func TestTheReferencePageMatchesTheDeclarations(t *testing.T) {
	page, err := os.ReadFile(referencePage)
	written, _, found := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), generatedFrom)
	if err != nil || !found {
		t.Fatalf("%s has no place for the table: %v", referencePage, err)
	}
	want := written + generatedFrom + referenceTables(Reference(Builtin()))
	if *update {
		if err := os.WriteFile(referencePage, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if strings.ReplaceAll(string(page), "\r\n", "\n") != want {
		t.Errorf("%s is out of date; run this test with -update", referencePage)
	}
}

func referenceTables(fields []param.Field) string {
	var sections []string
	rows := map[string]string{}
	for _, f := range fields {
		section, key := "Top level", f.Key
		if i := strings.LastIndex(f.Key, "."); i >= 0 {
			section, key = "`["+f.Key[:i]+"]`", f.Key[i+1:]
			if list, ok := strings.CutSuffix(f.Key[:i], ".0"); ok {
				section = "`[[" + list + "]]`"
			}
		}
		if rows[section] == "" {
			sections = append(sections, section)
		}
		rows[section] += fmt.Sprintf("| `%s` | %s | %s | %s |\n", key, takes(f), defaultOf(f), strings.ReplaceAll(f.Help, "|", `\|`))
	}
	var b strings.Builder
	for _, section := range sections {
		fmt.Fprintf(&b, "\n### %s\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n%s", section, rows[section])
	}
	return b.String()
}

func takes(f param.Field) string {
	if f.Choices != nil {
		return "`" + strings.Join(f.Choices, "`, `") + "`"
	}
	text := string(f.Type)
	if f.Path {
		text = "path"
	}
	if f.Unit != "" {
		text += " (" + f.Unit + ")"
	}
	return strings.TrimSuffix(text+", "+f.Range.String(), ", ")
}

func defaultOf(f param.Field) string {
	if plain := f.Value().Plain(); plain == "" || plain == "0" && f.Auto != "" {
		return cmp.Or(f.Auto, "–")
	}
	return "`" + f.Value().String() + "`"
}
