// Package wholefile writes files that appear whole or not at all.
package wholefile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Check reports why one of some paths could not be written, so that a caller can learn it before long work.
func Check(paths ...string) error {
	var tried string // the last folder
	for _, path := range paths {
		target, _, err := resolve(path)
		if folder := filepath.Dir(target); err == nil && folder != tried {
			tried = folder
			err = withDraft(folder, func(draft *os.File) error {
				_, err := draft.Write([]byte{0}) // an empty file fits on a full disk
				return err
			})
		}
		if err != nil {
			return explain(path, err)
		}
	}
	return nil
}

// Write replaces path with what write produces. If anything fails, an earlier file is left as it was.
func Write(path string, write func(io.Writer) error) error {
	target, earlier, err := resolve(path)
	if err != nil {
		return explain(path, err)
	}
	return explain(path, withDraft(filepath.Dir(target), func(draft *os.File) error {
		if earlier != nil {
			_ = draft.Chmod(earlier.Mode().Perm()) // not every file system has modes
		}
		buffered := bufio.NewWriter(draft)
		if err := cmp.Or(write(buffered), buffered.Flush(), draft.Sync(), draft.Close()); err != nil {
			return err
		}
		return os.Rename(draft.Name(), target)
	}))
}

// resolve returns the file that a path leads to, and describes it if it exists. A rename would replace a
// link, a device or a read-only file without complaint.
func resolve(path string) (target string, earlier fs.FileInfo, err error) {
	switch earlier, err = os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return path, nil, nil
	case err != nil:
		return "", nil, err
	case !earlier.Mode().IsRegular():
		return "", nil, errors.New("it is not a regular file")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return "", nil, err
	}
	file.Close()
	target, err = filepath.EvalSymlinks(path)
	return target, earlier, err
}

// explain names path, and not the draft, which means nothing to the user.
func explain(path string, err error) error {
	if named, ok := errors.AsType[*os.PathError](err); ok {
		err = named.Err
	} else if named, ok := errors.AsType[*os.LinkError](err); ok {
		err = named.Err
	}
	if err != nil {
		return fmt.Errorf("%s: cannot write: %w", path, err)
	}
	return nil
}
