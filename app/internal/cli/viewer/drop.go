package viewer

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/sconce3d/sconce/app/engine"
)

// takeDrop starts to open a scene that was dropped on the window. The one on show stays until that is ready.
func (v *Viewer) takeDrop(t *engine.Tick) {
	if len(t.Input.Dropped()) == 0 {
		return
	}
	file, found := sceneAmong(t.Input.Dropped())
	if !found {
		v.toast.show(t, "That is no .glb, .gltf or .toml file")
		return
	}
	if v.config.Scene, v.config.files = file.Path, nil; file.Path == "" {
		v.config.Scene, v.config.files = file.Name, file.FS
	}
	if v.arriving != nil && v.arriving.player != nil {
		v.arriving.player.Unmount()
	}
	// These belong to the scene that the viewer began with.
	o := &v.config.Options
	o.Camera, o.Animation, o.Variant, o.Probes = "", "", "", ""
	v.stopLoading()
	v.arriving, v.fault, v.replacing = nil, nil, true
	v.startLoading()
}

// sceneAmong prefers a scene file to the models that it may use, and looks a little way into folders.
func sceneAmong(files []engine.DroppedFile) (_ engine.DroppedFile, found bool) {
	const deepest = 3
	for range deepest {
		for _, extension := range [...]string{".toml", ".glb", ".gltf"} {
			for _, file := range files {
				if name := path.Base(file.Name); strings.EqualFold(path.Ext(name), extension) && name[0] != '.' {
					return file, true
				}
			}
		}
		var inside []engine.DroppedFile
		for _, folder := range files {
			entries, _ := fs.ReadDir(folder.FS, folder.Name) // a file has none
			for _, entry := range entries {
				file := engine.DroppedFile{FS: folder.FS, Name: path.Join(folder.Name, entry.Name())}
				if folder.Path != "" {
					file.Path = filepath.Join(folder.Path, entry.Name())
				}
				inside = append(inside, file)
			}
		}
		files = inside
	}
	return engine.DroppedFile{}, false
}
