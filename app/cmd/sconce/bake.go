package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/wholefile"
)

type bakeCommand struct {
	Scene  string `arg:"" help:"A .gltf, .glb or .toml file, or demo:NAME."`
	Output string `short:"o" required:"" placeholder:"FILE" help:"The file for --probes to load, such as room.probes."`
	lightFlags
}

func (b *bakeCommand) Validate() error {
	if b.GI == engine.GIOff {
		return errors.New("--gi: off leaves nothing to bake")
	}
	scene, _ := os.Stat(b.Scene)
	if output, _ := os.Stat(b.Output); os.SameFile(scene, output) {
		return fmt.Errorf("--output: %s is the scene itself", b.Output)
	}
	return nil
}

func (b *bakeCommand) Run(c *console) error {
	if err := wholefile.Check(b.Output); err != nil {
		return err
	}
	// Probes do not depend on the picture.
	s, err := openStudio(c, b.Scene, &pictureFlags{size{16, 16}, sceneFlags{lightFlags: b.lightFlags}}, engine.Config{TickRate: 1})
	if err != nil {
		return err
	}
	defer s.Release()
	end := s.progress.begin()
	baked, err := s.Bake(c)
	end()
	if err := cmp.Or(err, cmp.Or(s.Stats().ShaderErrors...)); err != nil {
		return fmt.Errorf("%s: %w", b.Scene, err)
	}
	if err := context.Cause(c); err != nil {
		return err
	}
	return wholefile.Write(b.Output, baked.Write)
}
