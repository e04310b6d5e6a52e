package engine

// Clipboard is the system's clipboard. A [Display] may implement it; otherwise the game gets a private one.
type Clipboard interface {
	// ReadClipboard sends the clipboard's text, or "" if there is none, now or later. The channel is buffered.
	ReadClipboard(text chan<- string)
	WriteClipboard(text string)
}

// SetClipboard puts text on the clipboard.
func (t *Tick) SetClipboard(text string) {
	t.engine.requests.put(func(p *presenter) error {
		p.clipboard.WriteClipboard(text)
		return nil
	})
}

// Clipboard asks for the clipboard's text. Another program may hold it, so the channel gets its one value
// some ticks later: never wait for it in a tick.
func (t *Tick) Clipboard() <-chan string {
	text := make(chan string, 1)
	t.engine.requests.put(func(p *presenter) error {
		p.clipboard.ReadClipboard(text)
		return nil
	})
	return text
}

// SetClipboard puts text on the game's own clipboard, as another program would.
func (h *Headless) SetClipboard(text string) { h.presenter.clipboard.WriteClipboard(text) }

// Clipboard returns the text on the game's own clipboard.
func (h *Headless) Clipboard() string {
	text := make(chan string, 1)
	h.presenter.clipboard.ReadClipboard(text)
	return <-text
}

type privateClipboard struct{ text string }

func (c *privateClipboard) ReadClipboard(text chan<- string) { text <- c.text }
func (c *privateClipboard) WriteClipboard(text string)       { c.text = text }
