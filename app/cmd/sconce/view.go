package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/viewer"
	"github.com/sconce3d/sconce/app/window"
)

type viewCommand struct {
	Scene string `arg:"" optional:"" default:"demo:atrium" help:"A .gltf, .glb or .toml file, or demo:NAME (default ${default})."`
	Size  size   `default:"1280x720" placeholder:"WxH" help:"The window's first size in points (default ${default})."`
	sceneFlags
}

func (v *viewCommand) Run(c *console) error {
	e := c.newEngine(engine.Config{TickRate: viewer.TickRate})
	game := viewer.New(e, viewer.Config{Scene: v.Scene, Options: v.options(), Seconds: float64(v.Time), Warn: c.warn})
	defer game.Close()
	err := window.Run(c, e, window.Config{Title: filepath.Base(v.Scene) + " - Sconce", Width: v.Size.width, Height: v.Size.height}, game.Tick)
	if errors.Is(err, window.ErrNoDisplay) {
		return fmt.Errorf("%w; for a picture, use: sconce render %s -o picture.png", err, v.Scene)
	}
	return err
}
