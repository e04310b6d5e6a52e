// Package engine runs a game: a function that is called at a fixed rate, reads input, and lists what to draw. Each call
// is a tick.
//
//	e := engine.New(engine.Config{})
//	fox := e.Load("Fox.glb")
//	err := window.Run(ctx, e, window.Config{}, func(t *engine.Tick) error {
//		t.Draw(engine.Draw{ID: 1, Model: fox, Transform: at})
//		t.View(engine.View{ID: 1, Transform: eye})
//		return nil
//	})
//
// Each tick starts empty, so anything that it does not draw again disappears. Static objects are instead added once,
// with [Engine.Place], and cost nothing per tick.
//
// The game runs on its own goroutine, and neither it nor the renderer waits for the other. The renderer runs one and a
// half ticks behind, and interpolates between the last two ticks, matching commands by [ID]. [Headless] runs the same
// game without a window, on a simulated clock.
//
// Package [github.com/sconce3d/sconce/app/window] opens a window, and app/examples has two complete games.
//
// Models, meshes, materials, images and skies are shared with the renderer, and identified by pointer. Do not modify
// one after giving it to the engine: create a new one, or use [Engine.UpdateImage] or [Engine.UpdateMesh].
package engine
