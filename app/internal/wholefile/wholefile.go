// Package wholefile writes files that appear whole or not at all.
package wholefile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Check reports why path could not be written, so that a caller can learn it before long work.
func Check(path string) error {
	return withDraft(path, func(*os.File) error { return nil })
}

// Write replaces path with what write produces. If anything fails, an earlier file is left as it was.
func Write(path string, write func(io.Writer) error) error {
	return withDraft(path, func(draft *os.File) error {
		buffered := bufio.NewWriter(draft)
		if err := cmp.Or(write(buffered), buffered.Flush(), draft.Sync(), draft.Close()); err != nil {
			return err
		}
		return os.Rename(draft.Name(), path)
	})
}

// withDraft lends use a new file beside path, and removes it afterwards unless it has been renamed.
func withDraft(path string, use func(*os.File) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: cannot write: it is not a regular file", path)
	}
	// Not os.CreateTemp, whose files only their owner can read.
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".sconce-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		err = use(draft)
		draft.Close()
		os.Remove(draft.Name())
	}
	if named, ok := errors.AsType[*os.PathError](err); ok {
		err = named.Err // the draft's name means nothing to the user
	}
	if err != nil {
		return fmt.Errorf("%s: cannot write: %w", path, err)
	}
	return nil
}
