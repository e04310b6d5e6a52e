// Package document holds the files that are being edited: their texts, one history of undo for them all, and what
// keeps work from being lost when it is saved, changed by another program or cut off by a crash.
package document

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/localfile"
)

// Store is where files are kept. Names are those of an [fs.FS].
type Store interface {
	fs.FS
	// Write replaces a file whole or not at all. It may be called from any goroutine.
	Write(name string, data []byte) error
	Remove(name string) error
	// Name returns that of a file which the system calls by a path, if it lies in the store.
	Name(path string) (name string, inside bool)
}

// Document is some files that are edited together. It belongs to one goroutine.
type Document struct {
	store    Store
	files    []*File
	revision int
	history
	journal journal
}

// File is one of a document's. It is edited through [Document.Edit]. One with no text is not there, and is never written.
type File struct {
	Name string
	*tomledit.Text
	// Revision changes with the text.
	Revision int

	clean    []byte // the text with which there is nothing to lose
	disk     []byte // as last read or written
	stamp    localfile.Stamp
	conflict bool
	lost     bool // from the disk, so that ours is the only copy
	scratch  bool
}

// New returns a document with no files. Its unsaved edits are kept beside the file of a name.
func New(store Store, name string) *Document {
	return &Document{store: store, journal: journal{name: path.Join(path.Dir(name), "."+path.Base(name)+".unsaved")}}
}

// Revision changes with the text of any file.
func (d *Document) Revision() int { return d.revision }

// File returns one that is open, or nil.
func (d *Document) File(name string) *File {
	if i := slices.IndexFunc(d.files, func(f *File) bool { return f.Name == name }); i >= 0 {
		return d.files[i]
	}
	return nil
}

// Names returns those of the files that are open and have a text.
func (d *Document) Names() (names []string) {
	for _, f := range d.files {
		if len(f.Bytes()) > 0 {
			names = append(names, f.Name)
		}
	}
	return names
}

// Open returns a file, which it reads the first time. If there is no such file it has the text of a starter, which may be empty.
func (d *Document) Open(name, starter string) (*File, error) {
	if f := d.File(name); f != nil {
		return f, nil
	}
	f := &File{Name: name, stamp: localfile.StampOf(d.store, name)}
	var err error
	if f.disk, err = d.read(name); err != nil {
		return nil, err
	}
	if f.clean = f.disk; len(f.disk) == 0 {
		f.clean = []byte(starter)
	}
	f.Text, d.files = tomledit.Parse(f.clean), append(d.files, f)
	return f, nil
}

// Scratch returns a file that is never saved.
func (d *Document) Scratch(name, text string) *File {
	d.files = append(d.files, &File{Name: name, Text: tomledit.Parse([]byte(text)), scratch: true})
	return d.files[len(d.files)-1]
}

// read returns nothing for a missing file.
func (d *Document) read(name string) ([]byte, error) {
	text, err := localfile.Read(d.store, name, limits.SceneFileBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", path.Base(name), err)
	}
	return text, nil
}

// Unsaved reports whether there is work in it that is not on the disk.
func (f *File) Unsaved() bool { return f.edited() || f.lost && len(f.Bytes()) > 0 }

func (f *File) edited() bool {
	return !f.scratch && len(f.Bytes()) > 0 && !bytes.Equal(f.Bytes(), f.clean)
}

// Unsaved returns the files that have such edits.
func (d *Document) Unsaved() []*File {
	return slices.DeleteFunc(slices.Clone(d.files), func(f *File) bool { return !f.Unsaved() })
}

func (d *Document) changed(f *File) {
	d.revision++
	f.Revision = d.revision
}
