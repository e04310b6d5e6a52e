// Package stage plays the command's SCENE argument on an engine. It opens the scene, and supplies
// the camera and the sky that the scene leaves out.
//
//	scene, files, err := stage.Open("room.toml", warn)
//	err = scene.Check(options)
//	player := scene.Mount(e)
//	err = player.Play(tick, seconds, options) // each tick
//	player.Unmount()
package stage

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/internal/cli/demo"
	"github.com/sconce3d/sconce/app/internal/format/gltf"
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

func load(file string, warn func(string)) (content *script.Scene, files []string, err error) {
	root, name, err := localfile.Volume(file)
	if err != nil {
		return nil, nil, err
	}
	fsys := watched{os.DirFS(root), map[string]bool{}}
	if strings.EqualFold(path.Ext(name), ".toml") {
		content, err = scenefile.Load(fsys, name, warn)
	} else if model, failure := gltf.Load(fsys, name, warn); failure != nil {
		err = failure
	} else {
		content = script.OfModel(model)
	}
	for _, name := range slices.Sorted(maps.Keys(fsys.asked)) {
		files = append(files, filepath.Join(root, name))
	}
	return content, files, err
}

// watched notes the files that are asked for. The loaders measure each before they open it.
type watched struct {
	fs.FS
	asked map[string]bool
}

func (w watched) Stat(name string) (fs.FileInfo, error) {
	w.asked[name] = true
	return fs.Stat(w.FS, name)
}
