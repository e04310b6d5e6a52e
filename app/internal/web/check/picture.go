// Command check is the engine's side of make webcheck: see tools/webcheck. On the desktop it writes a picture
// to standard output. In a browser it does what its address says, and leaves the outcome in a global.
package main

import (
	"bytes"
	"cmp"
	"embed"
	"image/png"
	"time"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
)

//go:embed scene
var files embed.FS

// picture returns a few live frames' end as a PNG.
func picture() ([]byte, error) {
	const width, height, frames = 96, 64, 6
	e := engine.New(engine.Config{})
	scene, err := stage.OpenFS(files, "scene/scene.toml", e.Warn)
	if err != nil {
		return nil, err
	}
	player := scene.Mount(e, stage.Options{})
	h, err := e.Headless(width, height, func(t *engine.Tick) error { return player.Play(t, t.Time, stage.Options{}) })
	if err != nil {
		return nil, err
	}
	defer h.Release()
	for range frames {
		if err := cmp.Or(h.Advance(time.Second/60), h.Render()); err != nil {
			return nil, err
		}
		h.Wait()
	}
	last, err := h.Picture()
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = png.Encode(&file, last)
	return file.Bytes(), err
}
