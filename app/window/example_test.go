package window_test

import (
	"context"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/window"
)

// A cube turns in the sun until Escape is pressed. This is the body of main.
func ExampleRun() {
	e := engine.New(engine.Config{})
	cube := e.Add(asset.NewModel(asset.Cube(), asset.NewMaterial(mgl32.Vec3{0.8, 0.2, 0.1}, 0.5)))
	sky, sun := engine.Daylight(mgl32.Vec3{1, 2, 1})
	err := window.Run(context.Background(), e, window.Config{Title: "Cube"}, func(t *engine.Tick) error {
		if t.Input.Pressed(engine.KeyEscape) {
			return engine.ErrQuit
		}
		t.Sky = sky
		t.Light(sun)
		t.Draw(engine.Draw{ID: 1, Model: cube, Transform: asset.At(0, 0, -3).Turned(float32(t.Time), 0.5)})
		t.View(engine.View{ID: 1})
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
