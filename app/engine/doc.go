// Package engine runs a game: a function that is called at a fixed rate, reads input, and says what
// there is to see.
//
//	e := engine.New(engine.Config{})
//	fox := e.Load("Fox.glb")
//	err := window.Run(ctx, e, window.Config{}, func(t *engine.Tick) error {
//		t.Draw(engine.Draw{ID: 1, Model: fox, Transform: at})
//		t.View(engine.View{ID: 1, Transform: eye})
//		return nil
//	})
//
// Each tick starts empty, and what it leaves out is gone. Things that stand still are placed once
// instead, with [Engine.Place], and cost nothing a tick.
//
// The game has its own goroutine, and neither it nor the renderer waits for the other. The renderer
// runs a tick and a half behind, and blends the last two ticks: a command is matched with the one
// that had its [ID] before. [Headless] runs the same game with no window, on a simulated clock.
//
// Package [github.com/sconce3d/sconce/app/window] opens a window, and app/examples has two whole games.
//
// Models, meshes, materials, images and skies are shared with the renderer, and told apart by their
// address. Do not change one that the engine has been given: make another.
package engine
