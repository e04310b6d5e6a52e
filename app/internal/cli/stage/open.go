// Package stage stands between the command and package scene. It opens the SCENE argument, applies the
// flags, and supplies the camera and the sky that the scene leaves out.
//
//	scene, files, err := stage.Open("room.toml", warn)
//	err = scene.Check(options)
//	player := scene.Mount(e, options)
//	err = player.Play(tick, seconds, options) // each tick
//	player.Unmount()
package stage

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/internal/cli/demo"
	"github.com/sconce3d/sconce/app/internal/format/localfile"
	"github.com/sconce3d/sconce/app/internal/format/scenefile"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// Open loads a glTF file, a .toml scene file or demo:NAME. It needs no GPU, and may run on any
// goroutine. Errors and warnings begin with the scene's name.
//
// The files are the absolute paths of all that it read or looked for, even if it failed: opening the
// scene again is worthwhile when one of them changes.
func Open(name string, warn func(string)) (_ *Scene, files []string, err error) {
	var content *script.Scene
	if demoName, ok := strings.CutPrefix(name, "demo:"); ok {
		content, err = demo.Open(demoName)
	} else {
		content, files, err = load(name, func(warning string) { warn(name + ": " + warning) })
	}
	if err != nil {
		return nil, files, fmt.Errorf("%s: %w", name, err)
	}
	return newScene(name, content), files, nil
}

// OpenFS is like [Open], for a file in fsys.
func OpenFS(fsys fs.FS, name string, warn func(string)) (*Scene, error) {
	content, err := scenefile.Open(fsys, name, scenefile.Config{Warn: func(warning string) { warn(name + ": " + warning) }})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return newScene(name, content), nil
}

func load(file string, warn func(string)) (content *script.Scene, files []string, err error) {
	root, name, err := localfile.Volume(file)
	if err != nil {
		return nil, nil, err
	}
	content, err = scenefile.Open(os.DirFS(root), name, scenefile.Config{
		Warn: warn, Asked: func(name string) { files = append(files, filepath.Join(root, name)) },
	})
	slices.Sort(files)
	return content, slices.Compact(files), err
}
