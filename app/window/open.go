//go:build !headless && !js

package window

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/go-gl/glfw/v3.4/glfw"

	"github.com/sconce3d/sconce/app/engine"
)

// Only from here can main be kept on the main thread.
func init() { runtime.LockOSThread() }

func run(ctx context.Context, e *engine.Engine, config Config, game engine.Game) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := connect(); err != nil {
		return fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	defer glfw.Terminate()

	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	window, err := glfw.CreateWindow(config.Width, config.Height, config.Title, nil, nil)
	if window == nil {
		_, cause := glfw.GetError()
		return errors.Join(fmt.Errorf("cannot open a window: %s", cause), err)
	}
	defer window.Destroy()
	d, done := newDisplay(window), make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err = e.Run(ctx, d, game)
	}()
	d.main.serve(d.pump, done)
	return err
}

func connect() (err error) {
	if runtime.GOOS != "darwin" && runtime.GOOS != "windows" && os.Getenv("WAYLAND_DISPLAY") == "" {
		if os.Getenv("DISPLAY") == "" {
			return errors.New("neither DISPLAY nor WAYLAND_DISPLAY is set")
		}
		// Looking for Wayland first would print an error, and hide why X11 fails.
		glfw.InitHint(glfw.PlatformHint, int(glfw.PlatformX11))
	}
	if failure, ok := errors.AsType[*glfw.Error](glfw.Init()); ok {
		return errors.New(failure.Desc)
	}
	// The binding only logs some failures of Init, and panics in the next call.
	defer func() {
		if recover() != nil {
			err = errors.New("the window system did not answer")
		}
	}()
	glfw.GetPlatform()
	return nil
}
