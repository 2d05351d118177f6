package window

import (
	"errors"
	"time"

	"github.com/atotto/clipboard"
)

// clipboardWait bounds the pause when the program that owns the clipboard does not answer.
// The wait keeps a paste in order with the keys that follow it.
const clipboardWait = time.Second

// systemClipboard is the [ui.Clipboard] that other programs share.
type systemClipboard struct{}

func (systemClipboard) Read() (string, error) { return promptly(clipboard.ReadAll) }

func (systemClipboard) Write(text string) error {
	_, err := promptly(func() (string, error) { return "", clipboard.WriteAll(text) })
	return err
}

func promptly(use func() (string, error)) (string, error) {
	if clipboard.Unsupported {
		return "", errors.New("to paste from other programs, install xclip, xsel or wl-clipboard")
	}
	texts := make(chan string, 1)
	errs := make(chan error, 1)
	go func() {
		text, err := use()
		texts <- text
		errs <- err
	}()
	select {
	case text := <-texts:
		if <-errs != nil {
			return "", errors.New("the clipboard holds no text")
		}
		return text, nil
	case <-time.After(clipboardWait):
		return "", errors.New("the clipboard does not answer")
	}
}
