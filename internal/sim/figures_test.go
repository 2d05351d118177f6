package sim

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the tables of figures in the manual")

func TestTheManualListsTheDeclaredFigures(t *testing.T) {
	const marker = "<!-- This table is generated: go test ./internal/sim -run DeclaredFigures -update -->\n"
	table := regexp.MustCompile(regexp.QuoteMeta(marker) + `(\|.*\n)*`)
	for q := range Questions {
		path := "../../docs/" + q.String() + ".md"
		stored, err := os.ReadFile(path)
		page := strings.ReplaceAll(string(stored), "\r\n", "\n")
		if err != nil || !table.MatchString(page) {
			t.Fatalf("%s has no place for the table: %v", path, err)
		}
		want := table.ReplaceAllLiteralString(page, marker+q.Glossary().Markdown())
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if page != want {
			t.Errorf("%s is out of date; run this test with -update", path)
		}
	}
}

func TestTheFiguresReportedAreThoseDeclared(t *testing.T) {
	serverNumber := regexp.MustCompile(`_\d+(_|$)`)
	r := complete(t, small(t, "updates.follow=true"))
	for q := range Questions {
		reported := map[string]bool{}
		for _, reports := range []Reports{r.Latest(), r.Summary()} {
			for _, f := range reports[q].All {
				reported[serverNumber.ReplaceAllString(f.Key, "_N$1")] = true
			}
		}
		for _, c := range q.Glossary() {
			if !reported[c.Key] || c.Help == "" {
				t.Errorf("%s.%s is declared twice, has no help, or is never reported", q, c.Key)
			}
			delete(reported, c.Key)
		}
		for key := range reported {
			t.Errorf("%s.%s is reported, but not declared", q, key)
		}
	}
}
