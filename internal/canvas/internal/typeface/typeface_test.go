package typeface

import (
	"math"
	"testing"
)

func TestTheProgramsSymbolsHaveShapes(t *testing.T) {
	for _, bold := range []bool{false, true} {
		for g := range Layout("×·−–Σδ√…°µ±≤≥≈∞←↑→↓éłőşÅ", bold) {
			if g.Rune == '\ufffd' || len(g.Outline(2)) == 0 {
				t.Errorf("no glyph at byte %d (bold %v)", g.Offset, bold)
			}
		}
	}
}

func TestCapHeightIsTheFonts(t *testing.T) {
	top := 0.0
	for _, p := range regular().glyph('H').Outline(1)[0] {
		top = max(top, -p.Y)
	}
	if math.Abs(top-CapHeight) > 0.001 {
		t.Errorf("H is %g high", top)
	}
}
