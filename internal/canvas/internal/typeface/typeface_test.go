package typeface

import (
	"math"
	"testing"
)

func TestTheProgramsSymbolsHaveShapes(t *testing.T) {
	for _, bold := range []bool{false, true} {
		for g := range Layout("×·−–Σδ√…°µ±≤≥≈∞←↑→↓éłőşÅ", bold) {
			if g.Face == nil || g.Missing || len(g.Outline(2)) == 0 {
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

func TestAnAccentKeptApartIsDrawnOnItsLetter(t *testing.T) {
	if apart, joined := Width("Cafe\u0301 Vie\u0323\u0302t", false), Width("Caf\u00e9 Vi\u1ec7t", false); apart != joined {
		t.Errorf("%g ems wide, but %g with the accents joined", apart, joined)
	}
}
