// Package scene loads scene files into a game, as levels or prefabs. docs/levels.md shows how, and docs/scenes.md
// describes the file format.
//
// A [World] loads each file as a [Scene], which can be placed any number of times. Each placement is an [Instance],
// with its own time and its own [Thing] for every object in the file.
//
//	world := scene.NewWorld(e)
//	level := world.Load(files, "level.toml").Place(asset.Transform{})
//
//	// In each tick:
//	if door := level.Find("door"); door != nil {
//		door.Hide(opened)
//	}
//	return world.Play(t, level.Views()...)
//
// Static objects are added to the engine once, and cost nothing per tick. [World.Play] draws the rest, and applies your
// changes. Use the package only on the game's goroutine.
package scene
