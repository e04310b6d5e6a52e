package document

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/sconce3d/sconce/app/internal/format/localfile"
)

// errConflict is returned by [Document.Save] while there is a [Document.Conflict].
var errConflict = errors.New("another program has changed a file that has unsaved edits")

// Save writes each file that differs from the disk. It writes none if that would lose another program's change.
func (d *Document) Save() error {
	if d.look(true); d.Conflict() != nil {
		return errConflict
	}
	// The first comes last, so that it never names a file that is not there yet.
	for _, f := range slices.Backward(d.files) {
		if text := f.Bytes(); !f.scratch && len(text) > 0 && !bytes.Equal(text, f.disk) {
			if err := d.store.Write(f.Name, text); err != nil {
				return err
			}
			f.lost, f.disk, f.stamp = false, text, localfile.StampOf(d.store, f.Name)
		}
		f.clean = f.Bytes()
	}
	return d.Flush()
}

// Look takes in what other programs have changed, as a step that can be undone, and returns those files. One that
// has unsaved edits becomes a [Document.Conflict] instead.
func (d *Document) Look() []*File { return d.look(false) }

func (d *Document) look(thoroughly bool) (reloaded []*File) {
	for _, f := range d.files {
		stamp := localfile.StampOf(d.store, f.Name)
		if f.scratch || stamp == f.stamp && !thoroughly {
			continue
		}
		text, err := d.read(f.Name)
		if f.stamp = stamp; err != nil || bytes.Equal(text, f.disk) {
			continue
		}
		switch f.disk, f.lost = text, len(text) == 0; {
		case f.lost: // or it is half written
			f.conflict = false
		case f.edited() && !bytes.Equal(text, f.Bytes()):
			f.conflict = true
		default:
			d.Resolve(f, true)
			reloaded = append(reloaded, f)
		}
	}
	return reloaded
}

// Conflict returns a file that both we and another program have changed, or nil.
func (d *Document) Conflict() *File {
	if i := slices.IndexFunc(d.files, func(f *File) bool { return f.conflict }); i >= 0 {
		return d.files[i]
	}
	return nil
}

// Resolve ends a conflict. It loads the other program's text, which can be undone, or else lets the next save replace that.
func (d *Document) Resolve(f *File, theirs bool) {
	if f.clean, f.conflict = f.disk, false; theirs {
		d.Seal()
		d.Replace(f, f.disk)
		d.Seal()
	}
}

// Snapshot returns the store as it would be after a save. Any goroutine may read it.
func (d *Document) Snapshot() fs.FS {
	s := snapshot{d.store, map[string][]byte{}}
	for _, f := range d.files {
		if len(f.Bytes()) > 0 {
			s.texts[f.Name] = f.Bytes()
		}
	}
	return s
}

type snapshot struct {
	store fs.FS
	texts map[string][]byte
}

func (s snapshot) Open(name string) (fs.File, error) {
	if text, edited := s.texts[name]; edited {
		return memoryFile{bytes.NewReader(text), path.Base(name)}, nil
	}
	return s.store.Open(name)
}

func (s snapshot) Stat(name string) (fs.FileInfo, error) {
	if text, edited := s.texts[name]; edited {
		return memoryFile{bytes.NewReader(text), path.Base(name)}, nil
	}
	return fs.Stat(s.store, name)
}

// memoryFile is an [fs.File], and its own [fs.FileInfo].
type memoryFile struct {
	*bytes.Reader
	name string
}

func (f memoryFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f memoryFile) Name() string               { return f.name }
func (memoryFile) Close() error                 { return nil }
func (memoryFile) Mode() fs.FileMode            { return 0o444 }
func (memoryFile) ModTime() time.Time           { return time.Time{} }
func (memoryFile) IsDir() bool                  { return false }
func (memoryFile) Sys() any                     { return nil }
