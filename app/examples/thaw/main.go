// Thaw is a small game that uses every library. You are an ember in a frozen garden: light all the
// lanterns before you go out, and dash through the frost that comes to snuff them.
//
// The rules (rules.go) know nothing of the engine. The garden (garden.go) is placed once, and each
// tick says what else there is to see (show.go and hud.go).
package main

import (
	"context"
	"flag"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/window"
	"github.com/sconce3d/sconce/shadowatlas"
)

var config = engine.Config{Shadows: shadowatlas.Config{Size: 4096, SunDistance: 70}}

func main() {
	width, height := flag.Int("width", 1280, "of the window"), flag.Int("height", 720, "of the window")
	flag.Parse()
	e := engine.New(config)
	g, err := newGame(e)
	if err == nil {
		err = window.Run(context.Background(), e, window.Config{Title: "Thaw", Width: *width, Height: *height}, g.tick)
	}
	if err != nil {
		log.Fatal(err)
	}
}

type game struct {
	round *round
	best  int
	show  *show
}

func newGame(e *engine.Engine) (*game, error) {
	if err := plantGarden(e); err != nil {
		return nil, err
	}
	show, err := newShow(e)
	return &game{round: newRound(0), show: show}, err
}

// tick is called 60 times a second, whatever the frame rate.
func (g *game) tick(t *engine.Tick) error {
	in := &t.Input
	if in.Pressed(engine.KeyEscape) {
		return engine.ErrQuit
	}
	if in.Pressed(engine.KeyEnter) && g.round.over() {
		g.round = newRound(t.Index)
	}
	steer := mgl32.Vec3{
		in.Axis(engine.KeyLeft, engine.KeyRight) + in.Axis('A', 'D'), 0,
		in.Axis(engine.KeyUp, engine.KeyDown) + in.Axis('W', 'S'),
	}
	g.round.step(direction(steer), in.Pressed(engine.KeySpace), t.Delta)
	g.best = max(g.best, g.round.score)
	g.show.draw(t, g.round)
	drawHUD(t, g.round, g.best)
	return nil
}
