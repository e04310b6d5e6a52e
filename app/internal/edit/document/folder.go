package document

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sconce3d/sconce/app/internal/cli/wholefile"
)

// Folder is a [Store] on the system's disk.
type Folder string

// Open opens a file for reading.
func (f Folder) Open(name string) (fs.File, error) { return os.DirFS(string(f)).Open(name) }

// Stat describes a file without opening it, which for a pipe would block.
func (f Folder) Stat(name string) (fs.FileInfo, error) { return fs.Stat(os.DirFS(string(f)), name) }

// Write is as in [Store].
func (f Folder) Write(name string, data []byte) error {
	return wholefile.Write(filepath.Join(string(f), name), func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Remove removes a file.
func (f Folder) Remove(name string) error { return os.Remove(filepath.Join(string(f), name)) }

// Name is as in [Store].
func (f Folder) Name(file string) (name string, inside bool) {
	name, err := filepath.Rel(string(f), file)
	return filepath.ToSlash(name), err == nil && filepath.IsAbs(file) && filepath.IsLocal(name)
}
