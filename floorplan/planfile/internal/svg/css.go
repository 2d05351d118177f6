package svg

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/throngsim/throng/floorplan/planfile/internal/xmltree"
)

// A rule is one selector of a style sheet, with its declarations.
type rule struct {
	steps              []step
	specificity, order int
	declarations       []declaration
}

// A step is one part of a selector, such as "rect.wall".
type step struct {
	names   []string // each a tag, ".class" or "#id"
	isChild bool     // of the step before, rather than any descendant
}

type declaration struct {
	property, value string
	important       bool
}

const maxRules = 100_000

var (
	plainSelector = regexp.MustCompile(`^[\pL\d_\-.#*>\s]{1,500}$`)
	alwaysApplies = regexp.MustCompile(`^@media\s*((only )?screen|all|\(prefers-color-scheme: ?light\))\s*$`)
	selectorName  = regexp.MustCompile(`[.#]?[\pL\d_-]+`)
)

// addStyleSheet takes the rules of a sheet that hold on a light screen, and warns of other at-rules.
func (r *reader) addStyleSheet(sheet string) {
	p := css.NewParser(parse.NewInputString(sheet), false)
	for r.Spend(1) == nil {
		switch kind, _, name := p.Next(); kind {
		case css.BeginRulesetGrammar:
			selectors := joinTokens(p.Values())
			r.addRules(selectors, r.readBlock(p))
		case css.BeginAtRuleGrammar:
			if prelude := string(name) + joinTokens(p.Values()); !alwaysApplies.MatchString(prelude) {
				r.Warn("skipped the style rule %.40q", prelude)
				r.readBlock(p)
			}
		case css.AtRuleGrammar:
			r.Warn("skipped the style rule %.40q", string(name)+joinTokens(p.Values()))
		case css.ErrorGrammar:
			if !p.HasParseError() {
				return
			}
		}
	}
}

// readBlock returns the declarations up to the end of the present block, without those of inner blocks.
func (r *reader) readBlock(p *css.Parser) (list []declaration) {
	for depth := 1; depth > 0 && r.Spend(10) == nil; {
		switch kind, _, property := p.Next(); kind {
		case css.BeginRulesetGrammar, css.BeginAtRuleGrammar:
			depth++
		case css.EndRulesetGrammar, css.EndAtRuleGrammar:
			depth--
		case css.DeclarationGrammar, css.CustomPropertyGrammar:
			if value, _, important := strings.Cut(joinTokens(p.Values()), "!"); depth == 1 {
				list = append(list, declaration{string(property), strings.TrimSpace(value), important})
			}
		case css.ErrorGrammar:
			if !p.HasParseError() {
				return list
			}
		}
	}
	return list
}

func joinTokens(tokens []css.Token) string {
	var text []byte
	for _, t := range tokens {
		text = append(text, t.Data...)
	}
	return string(text)
}

func (r *reader) addRules(selectors string, declarations []declaration) {
	for selector := range strings.SplitSeq(selectors, ",") {
		r.ruleCount++
		if r.ruleCount > maxRules {
			r.Exhaust()
			return
		}
		selector = strings.ReplaceAll(strings.TrimSpace(selector), ":root", "svg")
		if !plainSelector.MatchString(selector) || strings.HasSuffix(selector, ">") {
			r.Warn("skipped the style rule %.40q", selector)
			continue
		}
		parsed := parseSelector(selector)
		parsed.order, parsed.declarations = r.ruleCount, declarations
		key := "*"
		if names := parsed.steps[len(parsed.steps)-1].names; len(names) > 0 {
			key = names[len(names)-1]
		}
		r.rules[key] = append(r.rules[key], parsed)
	}
}

func parseSelector(selector string) rule {
	var parsed rule
	isChild := false
	for word := range strings.FieldsSeq(strings.ReplaceAll(selector, ">", " > ")) {
		if word != ">" {
			names := selectorName.FindAllString(word, -1)
			parsed.steps = append(parsed.steps, step{names, isChild})
			parsed.specificity += len(names) + strings.Count(word, ".")<<10 + strings.Count(word, "#")<<20
		}
		isChild = word == ">"
	}
	return parsed
}

// selectorNames returns the names by which a selector can pick an element.
func selectorNames(e *xmltree.Element) []string {
	names := []string{"*", e.Name, "#" + e.Attr("id")}
	for class := range strings.FieldsSeq(e.Attr("class")) {
		names = append(names, "."+class)
	}
	return names
}

func (r *reader) matches(steps []step, e *xmltree.Element) bool {
	const cost = 20
	if e == nil || r.Spend(cost*(1+len(e.Attr("class")))) != nil {
		return false
	}
	last := steps[len(steps)-1]
	before := steps[:len(steps)-1]
	names := selectorNames(e)
	if slices.ContainsFunc(last.names, func(name string) bool { return !slices.Contains(names, name) }) {
		return false
	}
	if len(before) == 0 || last.isChild {
		return len(before) == 0 || r.matches(before, e.Parent)
	}
	for ancestor := e.Parent; ancestor != nil; ancestor = ancestor.Parent {
		if r.matches(before, ancestor) {
			return true
		}
	}
	return false
}

// declarations returns what the style sheets and the style attribute say of an element, weakest first.
func (r *reader) declarations(e *xmltree.Element) []declaration {
	var matched []rule
	for _, name := range selectorNames(e) {
		for _, candidate := range r.rules[name] {
			if r.Spend(0) != nil {
				return nil
			}
			if r.matches(candidate.steps, e) {
				matched = append(matched, candidate)
				for _, d := range candidate.declarations {
					r.Charge(10 + len(d.value))
				}
			}
		}
	}
	slices.SortFunc(matched, func(a, b rule) int { return cmp.Or(a.specificity-b.specificity, a.order-b.order) })
	if inline := e.Attr("style"); inline != "" {
		matched = append(matched, rule{declarations: r.readBlock(css.NewParser(parse.NewInputString(inline), true))})
	}
	var list []declaration
	for _, important := range []bool{false, true} {
		for _, m := range matched {
			for _, d := range m.declarations {
				if d.important == important {
					list = append(list, d)
				}
			}
		}
	}
	return list
}
