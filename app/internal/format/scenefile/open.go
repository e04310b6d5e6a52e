package scenefile

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/sconce3d/sconce/app/internal/format/gltf"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// Open is like [Load], but takes a name that does not end in .toml for that of a glTF file.
func Open(fsys fs.FS, name string, config Config) (*script.Scene, error) {
	if !fs.ValidPath(name) {
		return nil, errors.New("a name in an fs.FS is relative, and does not lead above it; open the folder with os.DirFS")
	}
	fsys = config.noting(fsys)
	if strings.EqualFold(path.Ext(name), ".toml") {
		return Load(fsys, name, config)
	}
	model, err := gltf.Load(fsys, name, config.Warn)
	if err != nil {
		return nil, err
	}
	return script.OfModel(model), nil
}

func (c Config) noting(fsys fs.FS) fs.FS {
	if c.Asked == nil {
		return fsys
	}
	return notingFS{fsys, c.Asked}
}

// notingFS tells of the files that are asked for. The loaders measure each before they open it.
type notingFS struct {
	fs.FS
	asked func(name string)
}

func (n notingFS) Stat(name string) (fs.FileInfo, error) {
	n.asked(name)
	return fs.Stat(n.FS, name)
}
