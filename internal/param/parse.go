package param

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Limits on a document's form, far above any real scenario.
const (
	MaxDepth     = 32
	MaxTableKeys = 1000
	MaxValues    = 3_000_000
	// MaxItems is the length of the longest list, unless its key has an items tag.
	MaxItems = 10_000
)

// CheckSize refuses a document with too many values to parse. It counts only punctuation, so it
// takes no memory, and next to no time.
func CheckSize(text string) error {
	values := strings.Count(text, ",") + strings.Count(text, "[") + strings.Count(text, "=")
	if max(values, strings.Count(text, ".")) > MaxValues {
		return &Error{Err: fmt.Errorf("there are more values than the limit of %d", MaxValues)}
	}
	return nil
}

// Parse reads a TOML document into a table whose values know their lines. Keys become lower case.
func Parse(text string) (Value, error) {
	if err := CheckSize(text); err != nil {
		return Value{}, err
	}
	r := reader{text: text, line: 1}
	r.parser.Reset([]byte(text))
	root := Value{kind: table}
	section := &root
	for r.parser.NextExpression() {
		var err error
		if node := r.parser.Expression(); node.Kind == unstable.KeyValue {
			err = r.assign(section, node, 0)
		} else {
			section, err = r.open(&root, node)
		}
		if err != nil {
			return Value{}, &Error{Line: int(r.line), Err: err}
		}
	}
	if err := r.parser.Error(); err != nil {
		if syntax := (*unstable.ParserError)(nil); errors.As(err, &syntax) && syntax.Highlight != nil {
			r.moveTo(cap(r.parser.Data()) - cap(syntax.Highlight))
			err = cmp.Or(r.strayCharacter(), err)
		}
		return Value{}, &Error{Line: int(r.line), Err: fmt.Errorf("this is not valid TOML: %w", err)}
	}
	return root, nil
}

// A reader turns the nodes of one TOML document into values, within one call of [Parse].
type reader struct {
	parser unstable.Parser
	text   string
	offset int
	line   int32 // that of offset
}

func (r *reader) moveTo(offset int) {
	offset = min(max(offset, 0), len(r.text))
	if offset < r.offset {
		r.line -= int32(strings.Count(r.text[offset:r.offset], "\n"))
	} else {
		r.line += int32(strings.Count(r.text[r.offset:offset], "\n"))
	}
	r.offset = offset
}

// strayCharacter names what a word processor left at the place of a fault, of which the parser sees only one byte.
func (r *reader) strayCharacter() error {
	c, size := utf8.DecodeRuneInString(r.text[r.offset:])
	switch {
	case size < 2:
		return nil
	case unicode.IsSpace(c):
		return fmt.Errorf("there is a special space (%U); type a plain one", c)
	case unicode.Is(unicode.Quotation_Mark, c):
		return fmt.Errorf(`there is a curly quotation mark (%c); type a straight one (")`, c)
	}
	return fmt.Errorf("%#U cannot stand here", c)
}

// open returns the table that a [header] or [[header]] starts.
func (r *reader) open(root *Value, header *unstable.Node) (*Value, error) {
	v, key, err := r.slot(root, header)
	switch {
	case err != nil:
		return nil, err
	case header.Kind == unstable.Table && (v.kind == absent || v.kind == table):
		v.kind = table
		return v, nil
	case header.Kind == unstable.ArrayTable && (v.kind == absent || v.kind == list):
		v.kind, v.items = list, append(v.items, Value{kind: table, line: r.line})
		return &v.items[len(v.items)-1], nil
	}
	return nil, fmt.Errorf("%s was already given in another form on line %d", key, v.line)
}

func (r *reader) assign(into *Value, pair *unstable.Node, depth int) error {
	v, key, err := r.slot(into, pair)
	if err != nil {
		return err
	}
	if v.kind != absent {
		return fmt.Errorf("%s was already given on line %d", key, v.line)
	}
	*v, err = r.value(pair.Value(), depth)
	return err
}

// slot finds or makes the place for a node's dotted key.
func (r *reader) slot(v *Value, node *unstable.Node) (_ *Value, key string, _ error) {
	for parts, depth := node.Key(), 0; parts.Next(); depth++ {
		r.moveTo(int(parts.Node().Raw.Offset))
		if v.kind == list && len(v.items) > 0 {
			v = &v.items[len(v.items)-1]
		}
		switch {
		case v.kind != absent && v.kind != table:
			return nil, "", fmt.Errorf("%s was already given a value on line %d", key, v.line)
		case depth > MaxDepth || len(v.keys) > MaxTableKeys:
			return nil, "", fmt.Errorf("a table may have %d keys and lie %d deep at most", MaxTableKeys, MaxDepth)
		}
		name := strings.ToLower(string(parts.Node().Data))
		i := slices.Index(v.keys, name)
		if i < 0 {
			i = len(v.keys)
			v.kind = table
			v.keys = append(v.keys, name)
			v.items = append(v.items, Value{line: r.line})
		}
		v, key = &v.items[i], join(key, name)
	}
	return v, key, nil
}

func (r *reader) value(node *unstable.Node, depth int) (Value, error) {
	if depth > MaxDepth {
		return Value{}, fmt.Errorf("values may lie %d deep at most", MaxDepth)
	}
	if node.Raw.Length > 0 {
		r.moveTo(int(node.Raw.Offset))
	}
	v := Value{kind: bare, line: r.line}
	switch node.Kind {
	case unstable.Array:
		v.kind, v.items = list, slices.Grow(v.items, countChildren(node))
		for children := node.Children(); children.Next(); {
			item, err := r.value(children.Node(), depth+1)
			if err != nil {
				return v, err
			}
			v.items = append(v.items, item)
			v.line = v.items[0].line // the parser gives an array no place of its own
		}
	case unstable.InlineTable:
		v.kind = table
		for children := node.Children(); children.Next(); {
			if err := r.assign(&v, children.Node(), depth+1); err != nil {
				return v, err
			}
		}
	case unstable.String:
		v.kind, v.text = quoted, string(node.Data)
	default:
		v.text = string(node.Data)
	}
	return v, nil
}

func countChildren(node *unstable.Node) (n int) {
	for children := node.Children(); children.Next(); {
		n++
	}
	return n
}

// parseLiteral reads one TOML value.
func parseLiteral(text string) (Value, error) {
	doc, err := Parse("v = " + text)
	if err != nil {
		return Value{}, errors.Unwrap(err)
	}
	if len(doc.items) != 1 {
		return Value{}, errors.New("this is more than one value")
	}
	return withoutLines(doc.items[0]), nil
}

func withoutLines(v Value) Value {
	v.line = 0
	for i := range v.items {
		v.items[i] = withoutLines(v.items[i])
	}
	return v
}
