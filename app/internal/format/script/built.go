package script

import "io/fs"

// Built is a scene that is already in memory, as the command's and the editor's are. They give it to the public
// scene.World.Load in place of a file system, which keeps this package's types out of that API.
// Handle is *scene.Thing, which cannot be named here.
type Built[Handle any] struct {
	// Content has its layers taken as they are.
	Content *Scene

	// Load sets these two. Replace swaps other content in at once, and Rewrite does so for one thing.
	Replace func(content *Scene) error
	Rewrite func(playing Handle, written *Thing) error
}

// Open finds nothing: all files have been read.
func (*Built[Handle]) Open(name string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}
