//go:build !headless

package window

import "github.com/oliverbestmann/webgpu/jsx"

// ReadClipboard gives "" if the user does not allow it.
func (c *canvas) ReadClipboard(text chan<- string) {
	go func() {
		if read, ok := jsx.Await(navigator.Get("clipboard").Call("readText")); ok {
			text <- read.String()
		} else {
			text <- ""
		}
	}()
}

func (c *canvas) WriteClipboard(text string) { attempt(navigator.Get("clipboard"), "writeText", text) }
