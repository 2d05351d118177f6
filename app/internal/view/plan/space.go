package plan

import (
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
)

// A spaceBar tells the two uses of Space apart: held during a drag it pans, and alone it plays or
// pauses, which here must wait until it comes up.
type spaceBar struct {
	alone   bool // it is down, and no button has been pressed since
	panning bool // the button that is down on the map went down with Space held
	held    bool // in the last frame
	struck  bool // its key press has arrived, which may be a frame after it is first held
}

func (b *spaceBar) watch(s *view.Stage, g ui.Gesture) {
	held := s.UI.Input.SpaceHeld && !s.UI.Typing()
	if held && s.UI.Shortcut("space") && !b.struck { // repeats are taken too, so that the desk sees none
		b.alone = true
		b.struck = true
	}
	b.struck = b.struck && held
	b.held = held
	b.panning = g.Pressed && held || b.panning && (g.Held || g.Released)
	b.alone = b.alone && !g.Held
	if b.alone && !held {
		b.alone = false
		s.Player.Toggle()
	}
	if held && g.Hovered {
		s.UI.SetCursor(ui.Move)
	}
}
