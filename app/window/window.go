// Package window runs an engine's game in a desktop window, through GLFW, or with GOOS=js on a page's canvas.
//
// With the build tag headless it links nothing of GLFW or X11, and [Run] returns [ErrNoDisplay].
package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/localfile"
)

// ErrNoDisplay means that there is nowhere to open a window. The error that wraps it says why.
var ErrNoDisplay = errors.New("no display")

// Config describes a window. The zero value works.
type Config struct {
	// Title defaults to "Sconce".
	Title string
	// Width and Height are the window's first size, in points. Default: 1280 by 720. A canvas has the size that its page gives it.
	Width, Height int
	// Canvas is the CSS selector of the canvas to run on, in a browser. Default: the page's first.
	Canvas string
}

// Run opens a window, and runs the game until it quits or fails, the window is closed, or ctx ends.
// Only a failure is an error. Call it from the goroutine that runs main: window systems want the
// main thread.
func Run(ctx context.Context, e *engine.Engine, config Config, game engine.Game) error {
	if config.Width < 0 || config.Height < 0 {
		return fmt.Errorf("a window cannot be %dx%d", config.Width, config.Height)
	}
	config.Title, config.Width, config.Height = cmp.Or(config.Title, "Sconce"), cmp.Or(config.Width, 1280), cmp.Or(config.Height, 720)
	return run(ctx, e, config, game)
}

// Files returns a folder as a file system. On the desktop it reads from disk, and in a browser it fetches relative to
// the page. In a browser it cannot list folders, and Open blocks until the file has downloaded, so do not open files in
// a tick.
func Files(folder string) fs.FS { return localfile.Dir(folder) }
