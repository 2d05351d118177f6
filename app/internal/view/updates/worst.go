package updates

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/render/theme"
)

// worstButton inspects the avatar that a scheduler's client has most wrong. It is left out unless so
// much of the title strip would remain.
func worstButton(p *view.Pane, scheduler string, keep float64) {
	button := ui.Button{Text: "Worst", Tip: "Pause, and inspect the avatar with the largest error in this panel."}
	if p.Bare || p.Strip.W < button.Width()+theme.Gap+keep {
		return
	}
	r := p.Strip.CutRight(button.Width()).Inset(0, (p.Strip.H-theme.ControlHeight)/2+theme.LineWidth)
	p.Strip.CutRight(theme.Gap)
	if !p.UI.Button(p.ID+"/worst", r, button) {
		return
	}
	p.Avatar = mostWrong(p.Stage, scheduler)
	if p.Avatar < 0 {
		p.UI.Toast(ui.Warning, "No avatar in this panel is out of place.")
		return
	}
	p.Player.PauseAt(p.Now.Tick)
}

// mostWrong returns the drawn avatar with the largest error under the metric in use, or -1.
func mostWrong(s *view.Stage, scheduler string) int {
	u, angular := s.Now.Updates, errorUnit(s) != "length"
	worst, most := -1, 0.0
	for _, rival := range u.Rivals {
		if rival.Name != scheduler {
			continue
		}
		for i, offset := range rival.Offset {
			avatar, wrong := int(u.Seen[i]), math.Hypot(float64(offset.X), float64(offset.Y))
			if angular {
				wrong /= max(r2.Norm(r2.Sub(s.Now.World.At(avatar), u.Eye)), s.Now.Scenario.Updates.Near)
			}
			if wrong > most {
				worst, most = avatar, wrong
			}
		}
	}
	return worst
}
