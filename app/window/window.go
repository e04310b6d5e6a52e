// Package window runs an engine's game in a desktop window, through GLFW.
//
// With the build tag headless it links nothing of GLFW or X11, and [Run] returns [ErrNoDisplay].
package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/sconce3d/sconce/app/engine"
)

// ErrNoDisplay means that there is nowhere to open a window. The error that wraps it says why.
var ErrNoDisplay = errors.New("no display")

// Config describes a window. The zero value works.
type Config struct {
	// Title defaults to "Sconce".
	Title string
	// Width and Height are the window's first size, in points. Default: 1280 by 720.
	Width, Height int
}

// Run opens a window, and runs the game until it quits or fails, the window is closed, or ctx ends.
// Only a failure is an error. Call it from the goroutine that runs main: window systems want the
// main thread.
func Run(ctx context.Context, e *engine.Engine, config Config, game engine.Game) error {
	if config.Width < 0 || config.Height < 0 {
		return fmt.Errorf("a window cannot be %dx%d", config.Width, config.Height)
	}
	return run(ctx, e, Config{cmp.Or(config.Title, "Sconce"), cmp.Or(config.Width, 1280), cmp.Or(config.Height, 720)}, game)
}
