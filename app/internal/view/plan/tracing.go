package plan

import (
	"context"
	"fmt"
	"image"
	"slices"
	"time"

	"golang.org/x/image/draw"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/picture"
	"github.com/throngsim/throng/internal/textfile"
	"github.com/throngsim/throng/render/theme"
)

// maxPictureSide keeps a scan within the textures of any graphics card; a larger one is shown reduced.
const maxPictureSide = 4096

// tracing is the picture under the plan.
type tracing struct {
	chooser     *ui.Chooser
	loading     job.Latest[loaded]
	wanted      string // the document's picture, when it was last looked at
	upright     bool   // as the document has it
	synchronous bool   // wait for it, since there will be no later frame
	loaded

	trueLength float64 // typed for the marked distance
	asking     bool
}

type loaded struct {
	source string
	image  *canvas.Picture
	pixels r2.Vec
	fresh  bool // the user has just chosen it, so it has no place yet
}

func (t *tracing) choose() {
	t.chooser = &ui.Chooser{Title: "Choose a picture to trace over", Filters: []ui.Filter{
		{Name: "Pictures", Extensions: []string{".png", ".jpg", ".jpeg", ".pgm"}},
	}}
}

func (t *tracing) load(path string, fresh bool) {
	upright := fresh || t.upright
	t.loading.Start(func(ctx context.Context, _ func(loaded)) (loaded, error) {
		data, err := textfile.Bytes(path, picture.MaxBytes)
		if err != nil {
			return loaded{}, err
		}
		source, err := picture.Decode(data)
		if err != nil {
			return loaded{}, fmt.Errorf("%s: %w", path, err)
		}
		if ctx.Err() != nil {
			return loaded{}, ctx.Err()
		}
		if upright {
			source = picture.Upright(source, data)
		}
		size := source.Bounds().Size()
		shrink := (max(size.X, size.Y)-1)/maxPictureSide + 1
		rgba := image.NewRGBA(image.Rect(0, 0, max(size.X/shrink, 1), max(size.Y/shrink, 1)))
		if shrink == 1 {
			draw.Draw(rgba, rgba.Rect, source, source.Bounds().Min, draw.Src)
		} else {
			draw.BiLinear.Scale(rgba, rgba.Rect, source, source.Bounds(), draw.Src, nil)
		}
		return loaded{path, &canvas.Picture{Image: rgba}, r2.Vec{X: float64(size.X), Y: float64(size.Y)}, fresh}, nil
	})
}

// poll keeps the image in step with the document, and reports when a new one appears.
// A freshly chosen picture is laid over the given box.
func (t *tracing) poll(u *ui.Kit, e *editor.Editor, over r2.Box) (appeared bool) {
	if source := e.Document().Picture.Source; source != t.wanted {
		t.wanted, t.upright = source, e.Document().Picture.Upright
		if source != "" && source != t.source {
			t.load(source, false)
		}
	}
	if t.synchronous {
		t.loading.Wait()
	}
	r, ready := t.loading.Poll()
	switch {
	case t.loading.Busy():
		u.Wake(20 * time.Millisecond)
	case ready && r.Err != nil:
		u.Toast(ui.Failure, r.Err.Error())
	case ready:
		t.loaded = r.Value
		if t.fresh {
			e.Change("", func(d *editor.Document) {
				d.Picture = editor.Picture{Source: t.source, Origin: over.Min, Scale: over.Size().X / t.pixels.X, Opacity: 0.3, Upright: true}
				if d.Plan.YUp {
					d.Picture.Origin.Y = over.Max.Y
				}
			})
			e.Use(editor.Measure)
		}
		u.Wake(0)
		return true
	}
	return false
}

// box returns where the document's picture lies, once it has been read.
func (t *tracing) box(d editor.Document) (r2.Box, bool) {
	size := r2.Scale(d.Picture.Scale, t.pixels)
	if d.Plan.YUp {
		size.Y = -size.Y
	}
	return r2.Box{Min: d.Picture.Origin, Max: r2.Add(d.Picture.Origin, size)}.Canon(), t.image != nil && t.source == d.Picture.Source
}

// Dialogs implements [view.View].
func (v *View) Dialogs(s *view.Stage) {
	u := s.UI
	if t := &v.tracing; t.chooser != nil {
		path, done := u.Choose("plan/file", t.chooser)
		if done {
			t.chooser = nil
		}
		if path != "" {
			t.load(path, true)
			u.Wake(0)
		}
	} else if v.showKeys {
		v.showKeys = keysDialog(u)
	} else if v.editor != nil {
		v.askTrueLength(s)
	}
}

func (v *View) askTrueLength(s *view.Stage) {
	const id = "plan/scale"
	u, t := s.UI, &v.tracing
	length, marked := v.editor.Measured()
	if marked && !t.asking {
		t.trueLength = length
		u.Focus(id + "/length")
	}
	t.asking = marked
	if !marked {
		return
	}
	pressed := -1
	dismissed := u.Dialog(id, "Scale the picture", r2.Vec{X: 380, Y: 110}, func(r canvas.Rect) {
		entered := slices.Contains(u.Input.Keys, "enter") && u.Typing()
		now := human.WithUnit(human.Number(length), v.unit)
		u.Paragraph(&r, fmt.Sprintf("The marked distance is now %s. What is its true length?", now), theme.Body, u.Theme.Text)
		r.CutTop(theme.Gap)
		typed := u.Number(id+"/length", r.CutTop(theme.ControlHeight), &t.trueLength, ui.Number{Unit: v.unit})
		pressed = u.Actions(id, &r, ui.Button{Text: "Cancel"}, ui.Button{Text: "Scale", Primary: true})
		if typed && entered {
			pressed = 1
		}
	})
	switch {
	case pressed == 1 && plausibleLength(u, t.trueLength):
		v.editor.Calibrate(t.trueLength)
		v.editor.Use(editor.Room)
		v.fit(s)
	case pressed == 0 || dismissed:
		v.editor.Calibrate(0)
	}
}
