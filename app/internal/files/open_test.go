package files

import (
	"context"
	"slices"
	"testing"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/ui/uitest"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
)

func TestAPanicWhileOpeningIsToldAndTheNextFileOpens(t *testing.T) {
	m, opened := New(scenario.Builtin()), false
	defer m.Close()
	user := uitest.User{T: t, Kit: new(ui.Kit)}
	user.Frame = func(in ui.Input) {
		user.Kit.Begin(in, recorder.New(1024, 640), theme.Dark())
		_, next := m.Frame(user.Kit, nil)
		opened = opened || next
		user.Kit.End()
	}
	m.load(func(context.Context) (Opened, error) { panic("a reader's bug") })
	user.Until("the message", func() bool { return slices.Contains(user.Kit.Toasts(), "internal error: a reader's bug") })
	m.Open("prr-1")
	user.Until("the next scenario", func() bool { return opened })
}
