package engine_test

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
)

// A ball rolls out of view, with no window.
func ExampleEngine_Headless() {
	e := engine.New(engine.Config{})
	ball := e.Add(asset.NewModel(asset.Sphere(16), asset.NewMaterial(mgl32.Vec3{0.8, 0.1, 0.1}, 0.4)))
	sky := asset.UniformSky(mgl32.Vec3{1, 1, 1})
	h, err := e.Headless(32, 32, func(t *engine.Tick) error {
		t.Sky, t.GI = sky, engine.GIOff
		t.Draw(engine.Draw{ID: 1, Model: ball, Transform: asset.At(5*float32(t.Time), 0, 0)})
		t.View(engine.View{Transform: asset.At(0, 0, 3)})
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Release()
	for range 2 {
		if err := h.Render(); err != nil {
			log.Fatal(err)
		}
		h.Wait()
		fmt.Println("balls in view:", h.Stats().InstancesDrawn)
		if err := h.Advance(time.Second); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// balls in view: 1
	// balls in view: 0
}
