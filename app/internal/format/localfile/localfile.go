// Package localfile finds and reads the files that a model or a scene refers to. In a browser they are on
// the page's server, or were dropped on the page.
package localfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
)

// ErrTooLarge is returned by [Read]. The caller knows which limit to name.
var ErrTooLarge = errors.New("the file is too large")

// Read returns the content of a regular file of at most limit bytes. Its errors leave the name to the caller.
func Read(fsys fs.FS, name string, limit int64) ([]byte, error) {
	info, err := fs.Stat(fsys, name) // first, since opening a pipe blocks
	if err != nil {
		return nil, withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	if info.Size() > limit {
		return nil, ErrTooLarge
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, withoutPath(err)
	}
	if bytes.HasPrefix(data, []byte("version https://git-lfs.")) {
		return nil, errors.New("the file is only a Git LFS pointer; fetch its content with git lfs pull")
	}
	return data, nil
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
