package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/document"
	"github.com/sconce3d/sconce/app/internal/edit/editor"
	"github.com/sconce3d/sconce/app/internal/format/localfile"
	"github.com/sconce3d/sconce/app/widget"
	"github.com/sconce3d/sconce/app/window"
)

type editCommand struct {
	Scene   string         `arg:"" optional:"" default:"scene.toml" help:"A scene file, which need not exist yet; or a graph, a particle file or a model (default ${default})."`
	Size    size           `default:"1280x800" placeholder:"WxH" help:"The window's first size in points (default ${default})."`
	GI      engine.GI      `name:"gi" placeholder:"traced|captured|off" help:"The source of indirect light. Default: traced."`
	Quality engine.Quality `placeholder:"LEVEL" help:"lowest, low, medium, high or highest. Default: auto, which holds the frame rate."`
}

func (c *editCommand) Run(out *console) error {
	return c.edit(out, nil, func(game engine.Game) engine.Game { return game })
}

// edit lets a test see what is drawn, and come between the window and each tick.
func (c *editCommand) edit(out *console, drawn func(string, widget.Box), wrap func(engine.Game) engine.Game) error {
	root, name, err := localfile.Volume(c.Scene)
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Dir(c.Scene)); err != nil {
		return fmt.Errorf("%s: its folder does not exist", c.Scene)
	}
	e := out.newEngine(engine.Config{})
	game, err := editor.New(e, editor.Config{Store: document.Folder(root), Name: name, GI: c.GI, Quality: c.Quality, Drawn: drawn})
	if err != nil {
		return fmt.Errorf("%s: %w", c.Scene, err)
	}
	err = window.Run(out, e, window.Config{Title: filepath.Base(c.Scene) + " - Sconce editor", Width: c.Size.width, Height: c.Size.height}, wrap(game.Tick))
	return errors.Join(err, game.Close())
}
