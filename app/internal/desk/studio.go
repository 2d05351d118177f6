package desk

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/throngsim/throng/app/internal/capture"
	"github.com/throngsim/throng/app/internal/errand"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

const pollInterval = 50 * time.Millisecond

// A studio is the window's state for making pictures and clips.
type studio struct {
	folder          string // where files go; with none, nothing can be saved
	pictures, clips capture.Queue

	picture *pictureForm
	clip    *clipForm
	vetting errand.Errand[func()] // tries a clip's file and encoder, and returns how to go on
	take    *take
	marked  [2]int // the range of ticks on the timeline, if the second is larger
}

// SaveCapturesIn says where screenshots and clips go, until the user chooses otherwise.
func (d *Desk) SaveCapturesIn(folder string) { d.studio.folder, _ = filepath.Abs(folder) }

// canCapture also tells the user why not.
func (d *Desk) canCapture() bool {
	if d.studio.folder == "" {
		d.Kit.Toast(ui.Notice, "A demo saves no files.")
	}
	return d.studio.folder != "" && d.stage.Now != nil
}

func (d *Desk) capturePath(extension string, words ...string) string {
	name := d.stage.Player.Record().DisplayName()
	words = append([]string{"throng", strings.TrimSuffix(name, filepath.Ext(name))}, words...)
	return filepath.Join(d.studio.folder, capture.Name(extension, words...))
}

// studioButtons cuts the buttons off the right of the top bar. Their words go when room is short.
func (d *Desk) studioButtons(bar *canvas.Rect) {
	const roomForWords = 680
	wordy := bar.W >= roomForWords
	d.demoMenu(bar, wordy)
	d.recordButton(bar, wordy)
	d.screenshotMenu(bar, wordy)
}

func barRoom(bar *canvas.Rect, b *ui.Button, wordy bool) canvas.Rect {
	if !wordy {
		b.Text = ""
	}
	r := bar.CutRight(b.Width())
	bar.CutRight(theme.Gap)
	return r
}

// runStudio passes on the news of work in the background, and draws the dialogs.
func (d *Desk) runStudio() {
	s := &d.studio
	for _, q := range []*capture.Queue{&s.pictures, &s.clips} {
		switch r, ready := q.Poll(); {
		case !ready:
		case errors.Is(r.Err, context.Canceled):
			d.Kit.Toast(ui.Notice, "The clip was cancelled.")
		case r.Err != nil:
			d.Kit.Toast(ui.Failure, r.Err.Error())
		default:
			d.Kit.Toast(ui.Success, "Saved "+r.Value)
		}
	}
	if r, ready := s.vetting.Poll(); ready && r.Err != nil {
		d.Kit.Toast(ui.Failure, r.Err.Error())
	} else if ready {
		r.Value()
	}
	d.followTake()
	d.clipProgress()
	switch {
	case s.picture != nil:
		d.pictureDialog()
	case s.clip != nil && s.clip.open:
		d.clipDialog()
	}
	if s.busy() {
		d.Kit.Wake(pollInterval)
	}
}

func (s *studio) busy() bool { return s.pictures.Busy() || s.clips.Busy() || s.vetting.Busy() }

// close finishes the pictures, which are quick, and gives up the clips.
func (s *studio) close() {
	s.clips.Cancel()
	s.clips.Wait()
	s.pictures.Wait()
	s.vetting.Wait()
}

func (d *Desk) clipProgress() {
	const width, height = 320, 56
	q := &d.studio.clips
	if !q.Busy() {
		return
	}
	screen := canvas.Bounds(d.Kit.Canvas)
	r := canvas.Rect{X: screen.Right() - width - 2*theme.Pad, Y: theme.BarHeight + theme.TitleHeight + theme.Pad, W: width, H: height}
	d.Kit.Card("clip/progress", r)
	r = r.Inset(theme.Pad, theme.Gap)
	cancel := ui.Button{Text: "Cancel"}
	if d.Kit.Button("clip/cancel", r.CutRight(cancel.Width()).Inset(0, (r.H-theme.ControlHeight)/2), cancel) {
		q.Cancel()
	}
	r.CutRight(theme.Pad)
	text := "Rendering the clip: " + strconv.Itoa(int(100*q.Progress())) + " %"
	if d.files.Quitting() {
		text = "Finishing the clip, then closing"
	}
	d.Kit.Label(r.CutTop(r.H/2+theme.Tight), text, theme.Body, canvas.Left, d.theme.Text)
	d.Kit.Progress(r, q.Progress())
}

const formWidth, formRow = 440, theme.ControlHeight + theme.Gap

// formLine cuts a labelled row off a dialog, and returns the room for its controls.
func (d *Desk) formLine(body *canvas.Rect, label string) canvas.Rect {
	const labelWidth = 70
	row := body.CutTop(theme.ControlHeight)
	body.CutTop(theme.Gap)
	d.Kit.Label(row.CutLeft(labelWidth), label, theme.Body, canvas.Left, d.theme.Text)
	return row
}

// pairFields shows two whole numbers with a word between them, and keeps them from 1 to most.
func (d *Desk) pairFields(ids [2]string, r canvas.Rect, pair *[2]int, between string, most int) {
	const middle = 36
	width := (r.W - middle) / 2
	for i, id := range ids {
		v := float64(pair[i])
		if d.Kit.Number(id, r.CutLeft(width), &v, ui.Number{Whole: true}) {
			pair[i] = int(math.Min(max(v, 1), float64(most)))
		}
		if i == 0 {
			d.Kit.Label(r.CutLeft(middle), between, theme.Body, canvas.Centre, d.theme.Muted)
		}
	}
}

func (d *Desk) folderField(id string, body *canvas.Rect) {
	folder := d.studio.folder
	if d.Kit.Field(id, d.formLine(body, "Folder"), &folder, ui.Field{}).Changed && folder != "" {
		d.studio.folder = folder
	}
}
