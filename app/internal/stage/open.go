// Package stage turns the command's SCENE argument into frames: it opens the scene, and supplies
// the camera and the sky that the scene leaves out.
package stage

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/demo"
	"github.com/sconce3d/sconce/app/internal/gltf"
)

// Open loads a glTF file or demo:NAME. Errors and warnings begin with the scene's name.
func Open(scene string, warn func(string)) (model *asset.Model, err error) {
	if name, ok := strings.CutPrefix(scene, "demo:"); ok {
		return demo.Open(name)
	}
	fsys, name, err := rooted(scene)
	if err == nil {
		model, err = gltf.Load(fsys, name, func(warning string) { warn(scene + ": " + warning) })
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", scene, err)
	}
	return model, nil
}

// rooted returns a path's whole volume, so that a file can refer to others above its own folder.
func rooted(path string) (fs.FS, string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, "", err
	}
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	return os.DirFS(root), filepath.ToSlash(strings.TrimPrefix(absolute, root)), nil
}
