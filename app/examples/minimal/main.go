// Minimal is a whole game: the arrow keys steer a ring that carries a lamp, and Escape quits.
package main

import (
	"context"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/window"
)

func main() {
	e := engine.New(engine.Config{})
	// A file would be e.Load("ring.glb").
	ring := e.Add(asset.NewModel(asset.Torus(64, 0.25), asset.NewMaterial(mgl32.Vec3{0.8, 0.15, 0.05}, 0.3)))
	floor := e.Add(asset.NewModel(asset.Cylinder(96), asset.NewMaterial(mgl32.Vec3{0.12, 0.13, 0.15}, 0.7)))
	e.Place(engine.Still{Model: floor, Transform: asset.At(0, -0.1, 0).Scaled(8, 0.2, 8)})
	sky, sun := engine.Daylight(mgl32.Vec3{-1, 0.3, 0.6})
	lamp := asset.Light{Kind: asset.Point, Color: mgl32.Vec3{1, 0.6, 0.3}, Intensity: 2, Range: 6}
	at := asset.At(0, 0.6, 0)

	game := func(t *engine.Tick) error {
		if t.Input.Pressed(engine.KeyEscape) {
			return engine.ErrQuit
		}
		steer := mgl32.Vec3{t.Input.Axis(engine.KeyLeft, engine.KeyRight), 0, t.Input.Axis(engine.KeyUp, engine.KeyDown)}
		at.Position = at.Position.Add(steer.Mul(3 * t.Delta))

		t.Sky = sky
		t.Light(sun)
		t.Draw(engine.Draw{ID: 1, Model: ring, Transform: at.Turned(float32(t.Time), 1.2)})
		t.Light(engine.Light{ID: 1, Light: lamp, Parent: 1})
		t.View(engine.View{ID: 1, Transform: asset.At(0, 2.2, 5).LookingAt(mgl32.Vec3{0, 0.3, 0})})
		t.Text(engine.Text{Position: mgl32.Vec2{16, 12}, Text: "Steer with the arrow keys", Color: mgl32.Vec4{0, 0, 0, 0.8}})
		return nil
	}
	if err := window.Run(context.Background(), e, window.Config{Title: "Minimal"}, game); err != nil {
		log.Fatal(err)
	}
}
