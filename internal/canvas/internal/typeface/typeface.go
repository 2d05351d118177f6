// Package typeface turns text into positioned glyphs of the program's fonts: Roboto, with the Go
// fonts behind it for arrows and the like, and the system's fonts behind those for Japanese and other
// scripts. Lengths are in ems. It is safe for concurrent use.
package typeface

import (
	"iter"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"eliasnaur.com/font/roboto/robotomedium"
	"eliasnaur.com/font/roboto/robotoregular"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// CapHeight is the height of a capital letter.
const CapHeight = 0.711

// em is the size at which the fonts are asked for lengths, so that they answer in their own units.
const em = fixed.Int26_6(2048)

// A Face is one font file.
type Face struct {
	Name string
	TTF  []byte
	font *sfnt.Font
}

// A Glyph is the shape of one character. Each exists once, so pointers can be compared.
type Glyph struct {
	Face    *Face // nil for a glyph from the system's fonts
	Rune    rune  // the character, or a space in place of one that is not meant to be seen
	Advance float64
	Missing bool // no font has the character, so the shape is that of U+FFFD

	index    sfnt.GlyphIndex // in Face
	segments sfnt.Segments   // if there is no Face
}

// A Placed glyph stands at X, and comes from the bytes at Offset in its text.
type Placed struct {
	*Glyph
	X      float64
	Offset int
}

// A weight is a face with its fallback, and what has been looked up in them. All goroutines share it.
type weight struct {
	faces [2]Face
	ascii [utf8.RuneSelf]*Glyph
	kerns [utf8.RuneSelf][utf8.RuneSelf]atomic.Int32 // twice the kerning plus one; zero until known

	mutex  sync.Mutex // guards what follows
	system func() *fontscan.FontMap
	others map[rune]*Glyph
}

var (
	regular = load(Face{Name: "Roboto", TTF: robotoregular.TTF}, Face{Name: "Go", TTF: goregular.TTF}, 400)
	medium  = load(Face{Name: "RobotoMedium", TTF: robotomedium.TTF}, Face{Name: "GoMedium", TTF: gomedium.TTF}, 600)
)

func load(first, fallback Face, boldness float32) func() *weight {
	return sync.OnceValue(func() *weight {
		w := &weight{faces: [2]Face{first, fallback}, system: systemFonts(boldness), others: map[rune]*Glyph{}}
		for i := range w.faces {
			parsed, err := sfnt.Parse(w.faces[i].TTF)
			if err != nil {
				panic(err) // the fonts are compiled in
			}
			w.faces[i].font = parsed
		}
		for r := range w.ascii {
			w.ascii[r] = w.find(rune(r))
		}
		return w
	})
}

// Layout yields the glyphs of one line from left to right.
func Layout(text string, bold bool) iter.Seq[Placed] {
	return func(yield func(Placed) bool) {
		w := weightOf(bold)
		x, before := 0.0, rune(utf8.RuneSelf)
		for offset, r := range composed(text) {
			g := w.glyph(r)
			x += w.kern(before, r)
			if !yield(Placed{g, x, offset}) {
				return
			}
			x, before = x+g.Advance, r
		}
	}
}

// composed is a range over text that joins each letter to the accents after it. macOS keeps them
// apart in file names, and the fonts draw only joined ones.
func composed(text string) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		for offset := 0; offset < len(text); {
			r, size := utf8.DecodeRuneInString(text[offset:])
			for offset+size < len(text) && text[offset+size] >= utf8.RuneSelf {
				accent, accentSize := utf8.DecodeRuneInString(text[offset+size:])
				if !unicode.Is(unicode.Mn, accent) {
					break
				}
				r, _ = utf8.DecodeRuneInString(norm.NFC.String(string([]rune{r, accent})))
				size += accentSize
			}
			if !yield(offset, r) {
				return
			}
			offset += size
		}
	}
}

// Width returns the length of one line.
func Width(text string, bold bool) float64 {
	width := 0.0
	for g := range Layout(text, bold) {
		width = g.X + g.Advance
	}
	return width
}

func weightOf(bold bool) *weight {
	if bold {
		return medium()
	}
	return regular()
}

func (w *weight) glyph(r rune) *Glyph {
	if r < utf8.RuneSelf {
		return w.ascii[r]
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	g := w.others[r]
	if g == nil {
		g = w.find(r)
		w.others[r] = g
	}
	return g
}

func (w *weight) find(r rune) *Glyph {
	if unicode.In(r, unicode.Cc, unicode.Cf) {
		r = ' '
	}
	for i := range w.faces {
		face := &w.faces[i]
		if index, err := face.font.GlyphIndex(nil, r); err == nil && index != 0 {
			advance, _ := face.font.GlyphAdvance(nil, index, em, font.HintingNone) // the index is valid
			return &Glyph{Face: face, Rune: r, Advance: float64(advance) / float64(em), index: index}
		}
	}
	if unicode.IsSpace(r) {
		return w.find(' ')
	}
	if !unicode.IsGraphic(r) && !unicode.Is(unicode.Co, r) { // it is no character at all
		return w.find(utf8.RuneError)
	}
	if g := systemGlyph(w.system(), r); g != nil {
		return g
	}
	g := w.find(utf8.RuneError)
	g.Rune = r
	g.Missing = true
	return g
}

// kern returns the adjustment between two ASCII characters. Digits get none, so that they line up.
func (w *weight) kern(a, b rune) float64 {
	if a >= utf8.RuneSelf || b >= utf8.RuneSelf {
		return 0
	}
	known := w.kerns[a][b].Load()
	if known == 0 {
		var kerning fixed.Int26_6
		if !unicode.IsDigit(a) && !unicode.IsDigit(b) {
			kerning, _ = w.faces[0].font.Kern(nil, w.ascii[a].index, w.ascii[b].index, em, font.HintingNone) // zero if not listed
		}
		known = 2*int32(kerning) + 1
		w.kerns[a][b].Store(known)
	}
	return float64(known>>1) / float64(em)
}
