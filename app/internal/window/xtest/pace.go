package xtest

import (
	"os"
	"syscall"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// A window learns the pointer's place only once a frame, so a test must let it see each step before
// taking the next. A fixed pause would be too short on a busy machine. Instead, a program started by
// [Display.Start] answers each byte on one pipe with a byte on another, once its window has looked.
const (
	paceVariable = "THRONG_TEST_PACE"
	askedFile    = 3
	answerFile   = 4
)

func init() {
	if os.Getenv(paceVariable) != "" {
		syscall.CloseOnExec(answerFile) // or xclip would hold it open after the program has ended
		go answer(os.NewFile(askedFile, "asked"), os.NewFile(answerFile, "answer"))
	}
}

func answer(asked, answers *os.File) {
	for mark := []byte{0}; ; {
		if _, err := asked.Read(mark); err != nil {
			return
		}
		// The frame in hand may have read its input already; the one after it has not.
		for seen := ebiten.Tick() + 2; ebiten.Tick() < seen; {
			time.Sleep(time.Millisecond)
		}
		_, _ = answers.Write(mark) // it fails only when the test has ended
	}
}

// awaitFrame returns when the window has read all input so far, or its program has ended.
func (d *Display) awaitFrame() {
	mark := []byte{0}
	if _, err := d.ask.Write(mark); err != nil {
		return
	}
	_ = d.answers.SetReadDeadline(time.Now().Add(timeLimit)) // pipes have deadlines wherever Xvfb runs
	if _, err := d.answers.Read(mark); os.IsTimeout(err) {
		d.t.Fatal("the window has stopped taking input")
	}
}

func (d *Display) pipe() (read, write *os.File) {
	read, write, err := os.Pipe()
	if err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() {
		_ = read.Close()
		_ = write.Close()
	})
	return read, write
}
