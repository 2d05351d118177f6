package trace

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// maxJSONDepth bounds how deep objects and lists nest.
const maxJSONDepth = 100

// A visitor is told of each object of each list, and between the two of that object's fields.
// The bytes last only for the call, and a value is JSON.
type visitor interface {
	enter(list string) error
	field(name, value []byte) error
	leave(list string) error
}

// A walker streams JSON to a visitor, in one pass.
type walker struct {
	visitor
	decoder *jsontext.Decoder
	// path holds the dotted names of the fields being read, each object's after the last's.
	path []byte
}

// walk takes the file's values, or the items of its outermost list, as the list with no name.
func (f *jsonFile) walk(w *walker) error {
	text, err := f.in.text()
	if err != nil {
		return err
	}
	defer text.Close()
	w.decoder = jsontext.NewDecoder(&nanReader{text: bufio.NewReaderSize(text, 1<<16)}, jsontext.AllowDuplicateNames(true))
	for err == nil {
		switch w.decoder.PeekKind() {
		case '{':
			err = w.item("", nil)
		case '[':
			err = w.list("", 0)
		default:
			err = w.decoder.SkipValue()
		}
	}
	fault, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the file is cut short")
	case isSyntax:
		return fmt.Errorf("line %d: the JSON is malformed: %w", f.lineAt(fault.ByteOffset), fault.Err)
	case errors.Is(err, io.EOF), errors.Is(err, errEnough):
		return nil
	}
	return err
}

func (f *jsonFile) lineAt(offset int64) int {
	line := 1
	text, err := f.in.text()
	if err != nil {
		return line
	}
	defer text.Close()
	before := io.LimitReader(text, offset)
	for buffer := make([]byte, 1<<16); err == nil; {
		var n int
		n, err = before.Read(buffer)
		line += bytes.Count(buffer[:n], []byte("\n"))
	}
	return line
}

// item reads an object of a list. If the list is itself an object, key is the item's name in it.
func (w *walker) item(list string, key []byte) error {
	if err := w.enter(list); err != nil {
		return err
	}
	if key != nil {
		if err := w.field([]byte(keyColumn), key); err != nil {
			return err
		}
	}
	if err := w.members(len(w.path)); err != nil {
		return err
	}
	return w.leave(list)
}

// open reads an opening bracket.
func (w *walker) open() error {
	if w.decoder.StackDepth() >= maxJSONDepth {
		return fmt.Errorf("the JSON nests deeper than the limit of %d", maxJSONDepth)
	}
	_, err := w.decoder.ReadToken()
	return err
}

// members reads an object whose fields' names begin at path[start].
func (w *walker) members(start int) error {
	err := w.open()
	prefix := len(w.path)
	for err == nil && w.decoder.PeekKind() != '}' {
		var name jsontext.Value
		if name, err = w.decoder.ReadValue(); err != nil {
			break
		}
		w.path = w.path[:prefix]
		if prefix > start {
			w.path = append(w.path, '.')
		}
		own := len(w.path)
		w.path, _ = jsontext.AppendUnquote(w.path, name) // the decoder has checked it
		switch kind := w.decoder.PeekKind(); {
		case kind == '[':
			err = w.list(string(w.path[own:]), start)
		case kind == '{' && isRoster(string(w.path[own:])):
			err = w.roster(string(w.path[own:]))
		case kind == '{':
			err = w.members(start)
		default:
			err = w.scalar(start)
		}
	}
	w.path = w.path[:prefix]
	return w.close(err)
}

// close reads a closing bracket, unless there was an error before it.
func (w *walker) close(err error) error {
	if err == nil {
		_, err = w.decoder.ReadToken()
	}
	return err
}

func (w *walker) scalar(start int) error {
	value, err := w.decoder.ReadValue()
	if err != nil {
		return err
	}
	return w.field(w.path[start:], value)
}

// list reads objects as items, and the first three numbers as the axes of a vector.
func (w *walker) list(name string, start int) error {
	err := w.open()
	prefix := len(w.path)
	for i := 0; err == nil && w.decoder.PeekKind() != ']'; i++ {
		switch kind := w.decoder.PeekKind(); {
		case kind == '{':
			err = w.item(name, nil)
		case kind == '[' && name == "":
			err = w.list(name, start)
		case kind == '0' && i < 3 && name != "":
			w.path = append(w.path, '.', "xyz"[i])
			err = w.scalar(start)
			w.path = w.path[:prefix]
		default:
			err = w.decoder.SkipValue()
		}
	}
	return w.close(err)
}

// roster reads an object whose members are avatars, each under its id.
func (w *walker) roster(name string) error {
	err := w.open()
	var key []byte
	for err == nil && w.decoder.PeekKind() != '}' {
		var quoted jsontext.Value
		if quoted, err = w.decoder.ReadValue(); err != nil {
			break
		}
		key = append(key[:0], quoted...)
		if w.decoder.PeekKind() == '{' {
			err = w.item(name, key)
		} else {
			err = w.decoder.SkipValue()
		}
	}
	return w.close(err)
}

// A nanReader turns each NaN, which Python writes and JSON lacks, into an empty string.
type nanReader struct {
	text             io.Reader
	inString, quoted bool // quoted: the last byte was a backslash
	pending          string
}

func (r *nanReader) Read(p []byte) (int, error) {
	n, err := r.text.Read(p)
	for i, c := range p[:n] {
		switch {
		case r.quoted:
			r.quoted = false
		case c == '"':
			r.inString = !r.inString
		case r.inString:
			r.quoted = c == '\\'
		case r.pending != "" && c == r.pending[0]:
			p[i] = " \""[len(r.pending)-1]
			r.pending = r.pending[1:]
		case c == 'N':
			p[i], r.pending = '"', "aN"
		}
	}
	return n, err
}
