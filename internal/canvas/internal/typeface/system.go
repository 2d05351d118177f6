package typeface

import (
	"io"
	"log"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// systemFonts finds the installed fonts when they are first wanted, since reading their index takes time.
func systemFonts(boldness float32) func() *fontscan.FontMap {
	return sync.OnceValue(func() *fontscan.FontMap {
		fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
		_ = fonts.UseSystemFonts("") // with none, no character is found
		fonts.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}, Aspect: font.Aspect{Weight: font.Weight(boldness)}})
		return fonts
	})
}

// systemGlyph returns a character's shape from an installed font, or nil.
func systemGlyph(fonts *fontscan.FontMap, r rune) *Glyph {
	fonts.SetScript(language.LookupScript(r))
	face := fonts.ResolveFace(r)
	if face == nil {
		return nil
	}
	index, found := face.NominalGlyph(r)
	outline, _ := face.GlyphDataOutline(index)
	if !found || len(outline.Segments) == 0 { // a coloured emoji has no outline
		return nil
	}
	scale := float32(em) / float32(face.Upem())
	operations := map[opentype.SegmentOp]sfnt.SegmentOp{
		opentype.SegmentOpMoveTo: sfnt.SegmentOpMoveTo, opentype.SegmentOpLineTo: sfnt.SegmentOpLineTo,
		opentype.SegmentOpQuadTo: sfnt.SegmentOpQuadTo, opentype.SegmentOpCubeTo: sfnt.SegmentOpCubeTo,
	}
	g := &Glyph{Rune: r, Advance: float64(face.HorizontalAdvance(index)) / float64(face.Upem())}
	for _, s := range outline.Segments {
		segment := sfnt.Segment{Op: operations[s.Op]}
		for i, p := range s.Args {
			segment.Args[i] = fixed.Point26_6{X: fixed.Int26_6(p.X * scale), Y: fixed.Int26_6(-p.Y * scale)}
		}
		g.segments = append(g.segments, segment)
	}
	return g
}
