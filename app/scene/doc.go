// Package scene plays scene files in a game. docs/levels.md shows how, and docs/scenes.md describes the files.
//
// A [World] loads each file as a [Scene], which may be placed any number of times. Each place is an [Instance],
// with a clock and a [Thing] of its own for everything in the file.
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
// What stands still is placed on the engine once, and costs nothing a tick. The rest is drawn by [World.Play],
// which is also when changes take effect. All of it belongs to the game's goroutine.
package scene
