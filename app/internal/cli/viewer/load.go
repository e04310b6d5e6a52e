package viewer

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
)

// arrival is a version of the scene on its way to the screen, or why there is none.
type arrival struct {
	scene  *stage.Scene
	err    error
	player *stage.Player
}

// load opens the scene, and again whenever its files change or there is a request, until ctx ends.
func load(ctx context.Context, config Config, requests <-chan struct{}, arrivals chan<- *arrival) {
	var w watcher
	if !config.InPage {
		var err error
		if w.notify, err = fsnotify.NewWatcher(); err != nil {
			config.Warn(fmt.Sprintf("cannot watch files, so press R to reload: %v", err))
		} else {
			defer w.notify.Close()
		}
	}
	for options := config.Options; ; options.Camera, options.Animation, options.Variant = "", "", "" { // an edit may take these away
		start := time.Now()
		scene, files, err := config.open()
		if err == nil {
			err = scene.Check(options)
		}
		if lut, err := filepath.Abs(options.Look.LUT); err == nil && options.Look.LUT != "" {
			files = append(files, lut)
		}
		if w.notify != nil {
			w.watch(files, start)
		}
		select {
		case arrivals <- &arrival{scene: scene, err: err}:
		case <-ctx.Done():
		}
		if !w.wait(ctx, requests) {
			return
		}
	}
}

func (c *Config) open() (_ *stage.Scene, files []string, _ error) {
	if c.files == nil {
		return stage.Open(c.Scene, c.Warn)
	}
	scene, err := stage.OpenFS(c.files, c.Scene, c.Warn)
	return scene, nil, err
}

// upload reports whether the scene is on the GPU, or has failed. Playing it before that would stall a frame,
// and a failure would end the run.
func (a *arrival) upload(e *engine.Engine, t *engine.Tick, o stage.Options) (done bool) {
	if a.err != nil {
		return true
	}
	if a.player == nil {
		a.player = a.scene.Mount(e, o)
	}
	if done, a.err = a.player.Ready(t, o); a.err != nil {
		a.player.Unmount()
	}
	return done || a.err != nil
}
