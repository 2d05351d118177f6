package ui

// A Clipboard holds text that other programs can read and replace.
type Clipboard interface {
	Read() (string, error)
	Write(text string) error
}

// A Copier copies and pastes through the system's clipboard. Where there is none, or it refuses
// the text, copying still works within the program. It belongs to a [Kit].
type Copier struct {
	system Clipboard // of the current frame, or nil
	own    string    // the last text copied, if the system's clipboard did not take it
}

// Copy puts text on the clipboard.
func (c *Copier) Copy(text string) {
	c.own = ""
	if c.system == nil || c.system.Write(text) != nil {
		c.own = text
	}
}

// Paste returns the text on the clipboard. An error is worded for the user.
func (c *Copier) Paste() (string, error) {
	if c.system == nil {
		return c.own, nil
	}
	text, err := c.system.Read()
	if err != nil && c.own != "" {
		return c.own, nil
	}
	return text, err
}
