package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/throngsim/throng/app/internal/demo"
	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/studio"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/canvas/video"
)

type recordCommand struct {
	Demo   string   `arg:"" help:"A built-in demo or a script's file."`
	Size   size     `default:"1280x720" placeholder:"WxH" help:"The clip's size in pixels."`
	FPS    *int     `name:"fps" placeholder:"N" help:"Frames a second; 30 if left out, or 10 for a GIF."`
	Panels []string `placeholder:"ID" help:"Film only these panels, and the caption, such as client-1,client-2,error."`
	Output string   `short:"o" required:"" placeholder:"FILE" help:"The file to write: .gif, or with ffmpeg .mp4 or .webm."`
	forceFlag
}

func (*recordCommand) Help() string {
	return `Examples:

    throng record tour -o tour.mp4
    throng record updates --panels client-1,client-2,error -o slide.mp4
    throng record lecture.demo --size 1920x1080 -o lecture.webm`
}

func (c *recordCommand) Run(e *env) error {
	film := studio.NewFilm(strings.ToLower(filepath.Ext(c.Output)), c.Size.width, c.Size.height, studio.Page(c.Size.width, c.Size.height, false).Scale)
	film.Panels = demo.PanelIDs(strings.Join(c.Panels, ","))
	if c.FPS != nil {
		if film.FramesPerSecond = *c.FPS; *c.FPS < demo.MinFramesPerSecond {
			return blameInput(fmt.Errorf("--fps %d: a demo needs at least %d", *c.FPS, demo.MinFramesPerSecond))
		}
	}
	script, err := e.demo(c.Demo)
	if err != nil {
		return err
	}
	if err := video.Check(e.ctx, c.Output, film.Settings); err != nil {
		return blameInput(err)
	}
	if err := e.checkResults(script.Guard(c.Force), c.Output); err != nil {
		return err
	}
	bar := e.progress("rehearsing", film.Frames(script.Length))
	err = studio.Rehearse(e.ctx, e.catalog, script, film, func(*desk.Desk, *recorder.Canvas) { _ = bar.Add(1) })
	if _ = bar.Finish(); err != nil {
		return blameInput(err)
	}
	bar = e.progress("rendering", film.Frames(script.Length))
	defer func() { _ = bar.Finish() }()
	return studio.Record(e.ctx, e.catalog, script, film, c.Output, func() { _ = bar.Add(1) })
}

// demo reads and checks a script.
func (e *env) demo(name string) (demo.Checked, error) {
	script, err := interruptible(e.ctx, func() (demo.Checked, error) {
		script, err := demo.Open(name)
		if err != nil {
			return demo.Checked{}, err
		}
		return script.Check(e.ctx, e.catalog)
	})
	return script, blameInput(err)
}
