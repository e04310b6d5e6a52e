// Thaw is a small game that uses every library. You are an ember in a frozen garden: light all the
// lanterns before you go out, and dash through the frost that comes to snuff them.
//
// The garden is a scene file (level/garden.toml), which the ember walks by rays (walk.go). The rules
// (rules.go) know nothing of the engine, and each tick makes the garden show them (show.go and hud.go).
package main

import (
	"cmp"
	"context"
	"embed"
	"flag"
	"io/fs"
	"log"
	"os"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/scene"
	"github.com/sconce3d/sconce/app/window"
	"github.com/sconce3d/sconce/shadowatlas"
)

//go:embed level
var embedded embed.FS

var config = engine.Config{Shadows: shadowatlas.Config{Size: 4096, SunDistance: 70}}

func main() {
	width, height := flag.Int("width", 1280, "of the window"), flag.Int("height", 720, "of the window")
	source := flag.String("source", "", "the game's folder, to follow edits to its level while playing")
	flag.Parse()
	var files fs.FS = embedded
	if *source != "" {
		files = os.DirFS(*source)
	}
	e := engine.New(config)
	g := newGame(e, files)
	g.garden.Watch = *source != ""
	if err := window.Run(context.Background(), e, window.Config{Title: "Thaw", Width: *width, Height: *height}, g.tick); err != nil {
		log.Fatal(err)
	}
}

type game struct {
	engine                *engine.Engine
	world                 *scene.World
	garden, wisp, shatter *scene.Scene
	solid                 engine.Layers

	// These are nil while it loads.
	show  *show
	round *round

	controls controls
	best     int
}

func newGame(e *engine.Engine, files fs.FS) *game {
	w := scene.NewWorld(e)
	return &game{
		engine: e, world: w, solid: w.Layer("solid"),
		garden: w.Load(files, "level/garden.toml"), wisp: w.Load(files, "level/wisp.toml"), shatter: w.Load(files, "level/shatter.toml"),
	}
}

// tick is called 60 times a second, whatever the frame rate.
func (g *game) tick(t *engine.Tick) error {
	in, pad := &t.Input, t.Input.AnyGamepad()
	if in.Pressed(engine.KeyEscape) {
		return engine.ErrQuit
	}
	if g.round == nil {
		return g.load(t)
	}
	if (in.Pressed(engine.KeyEnter) || pad.Pressed(engine.PadStart) || in.Touches[0].Pressed) && g.round.over() {
		g.round = g.show.newRound(t.Index)
	}
	view := g.show.follow(t, g.round)
	steer, dash := g.controls.read(t, g.world, view, g.round.ember.at)
	g.round.step(steer, dash, walker{t, g.solid}.walk, t.Delta)
	g.best = max(g.best, g.round.score)
	g.show.update(t, g.round)
	drawHUD(t, g.round, g.best)
	return g.world.Play(t, view)
}

// load shows a bar until the scenes are ready, and then the plants that grow in the garden.
func (g *game) load(t *engine.Tick) (err error) {
	if err := cmp.Or(g.garden.Err(), g.wisp.Err(), g.shatter.Err()); err != nil {
		return err
	}
	progress := 0.8 * g.garden.Progress()
	switch {
	case !g.garden.Ready() || !g.wisp.Ready() || !g.shatter.Ready():
	case g.show == nil:
		g.show, err = newShow(g.engine, g.garden.Place(asset.Transform{}), g.wisp, g.shatter)
	default:
		if progress += 0.2 * g.engine.Progress(); g.engine.Progress() == 1 {
			g.round = g.show.newRound(0)
		}
	}
	drawLoading(t, progress)
	return cmp.Or(err, g.world.Play(t))
}
