//go:build !js

package localfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Volume returns the root of a path's volume, and the path's name in it. Reading from the whole
// volume lets a file refer to others above its own folder.
func Volume(file string) (root, name string, err error) {
	absolute, err := filepath.Abs(file)
	root = filepath.VolumeName(absolute) + string(os.PathSeparator)
	return root, filepath.ToSlash(strings.TrimPrefix(absolute, root)), err
}

// Dir returns the files in a folder.
func Dir(folder string) fs.FS { return os.DirFS(folder) }

// Open opens the file at a path.
func Open(file string) (fs.File, error) { return os.Open(file) }
