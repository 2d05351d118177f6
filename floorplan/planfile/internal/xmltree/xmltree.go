// Package xmltree reads an XML document of bounded size and depth into a tree.
package xmltree

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/internal/textfile"
)

const (
	maxElements    = 500_000
	maxAttributes  = 1_000_000
	maxEntityBytes = 32 << 20
)

// An Element is a tag and what it holds.
type Element struct {
	// Name has no prefix; Space is the namespace's address.
	Name, Space string
	Line        int
	Text        []byte
	Parent      *Element
	Children    []*Element

	attributes []xml.Attr
}

// Attr returns an attribute's value, or "". One with no namespace comes before one with any.
func (e *Element) Attr(name string) string {
	value := ""
	for _, a := range e.attributes {
		if a.Name.Local == name {
			value = strings.TrimSpace(a.Value)
			if a.Name.Space == "" {
				break
			}
		}
	}
	return value
}

// Attributes returns how many attributes the element has, and the length of their values.
func (e *Element) Attributes() (count, bytes int) {
	for _, a := range e.attributes {
		bytes += len(a.Value)
	}
	return len(e.attributes), bytes
}

// Child returns the first child of a name, or nil.
func (e *Element) Child(name string) *Element {
	for _, child := range e.Children {
		if child.Name == name {
			return child
		}
	}
	return nil
}

var declaredEncoding = regexp.MustCompile(`^<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)`)

// Decode is [textfile.Decode] for a file that may begin with an XML declaration of another encoding.
func Decode(data []byte) (string, error) {
	if declared := declaredEncoding.FindSubmatch(data); declared != nil {
		// A declaration that can be read byte by byte is not in UTF-16, whatever it says.
		if encoding, name := charset.Lookup(string(declared[1])); encoding != nil && !strings.HasPrefix(name, "utf-") {
			data, _ = encoding.NewDecoder().Bytes(data) // a bad byte becomes U+FFFD
		}
	}
	return textfile.Decode(data)
}

// Parse returns the root element of text that has been through [Decode].
func Parse(ctx context.Context, text string) (*Element, error) {
	if !strings.HasPrefix(strings.TrimSpace(text), "<") {
		return nil, errors.New("this is not an XML file")
	}
	if strings.Count(text, "<")-strings.Count(text, "</") > maxElements || strings.Count(text, "=") > maxAttributes {
		return nil, fmt.Errorf("the file is past the limit of %d elements or of %d attributes", maxElements, maxAttributes)
	}
	decoder := xml.NewDecoder(textfile.Until(ctx, strings.NewReader(text)))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	var open *Element
	for depth := 0; ; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if err != nil {
			return nil, explain(err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			depth++
			if depth > drawing.MaxNesting {
				return nil, fmt.Errorf("line %d: elements nest deeper than the limit of %d", line, drawing.MaxNesting)
			}
			e := &Element{Name: t.Name.Local, Space: t.Name.Space, Line: line, Parent: open, attributes: t.Attr}
			if open != nil {
				open.Children = append(open.Children, e)
			}
			open = e
		case xml.EndElement:
			depth--
			if depth == 0 {
				return open, nil
			}
			open = open.Parent
		case xml.CharData:
			if open != nil {
				open.Text = append(open.Text, t...)
			}
		case xml.Directive:
			if open == nil && decoder.Entity == nil {
				if decoder.Entity, err = entities(string(t), text); err != nil {
					return nil, err
				}
			}
		}
	}
}

var entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')`)

// entities returns the plain internal entities of a document type, as Illustrator writes them.
// They are not expanded within each other, and no external entity is ever fetched.
func entities(doctype, text string) (map[string]string, error) {
	values, longest := map[string]string{}, 1
	for _, m := range entityDeclaration.FindAllStringSubmatch(doctype, -1) {
		values[m[1]] = m[2] + m[3]
		longest = max(longest, len(values[m[1]]))
	}
	if strings.Count(text, "&") > maxEntityBytes/longest {
		return nil, fmt.Errorf("the entities could expand past the limit of %d MB", maxEntityBytes>>20)
	}
	return values, nil
}

func explain(err error) error {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF), isSyntax && strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		return errors.New("the file is cut short")
	case isSyntax:
		return fmt.Errorf("line %d: the XML is malformed: %.200s", syntax.Line, syntax.Msg)
	}
	return err
}
