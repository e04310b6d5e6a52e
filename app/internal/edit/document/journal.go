package document

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/internal/format/localfile"
)

// journal is a file that has the unsaved texts, by their paths from its own folder. It is there only while there are some.
type journal struct {
	name     string
	revision int // as last written
	present  bool
	// offered is the texts that an earlier run left unsaved. The journal is not written until they are restored or
	// dropped.
	offered map[string][]byte
	writing chan error // nil unless a write is under way
}

// Recoverable returns the names of the files whose edits an earlier run did not save. Call [Document.Recover] next.
func (d *Document) Recoverable() (names []string) {
	j := &d.journal
	text, _ := fs.ReadFile(d.store, j.name)
	var texts map[string]string
	if j.present = json.Unmarshal(text, &texts) == nil; !j.present {
		return nil
	}
	j.offered = map[string][]byte{}
	for relative, text := range texts {
		name := path.Join(path.Dir(j.name), relative)
		if disk, err := d.read(name); err == nil && string(disk) != text {
			j.offered[name] = []byte(text)
		}
	}
	return slices.Sorted(maps.Keys(j.offered))
}

// Recover restores those edits, as a step that can be undone, or drops them. A file that has changed since becomes a [Document.Conflict].
func (d *Document) Recover(restore bool) error {
	for _, name := range slices.Sorted(maps.Keys(d.journal.offered)) {
		if !restore {
			break
		}
		f, err := d.Open(name, "")
		if err != nil {
			return err
		}
		d.Replace(f, d.journal.offered[name])
		f.conflict = f.stamp.After(localfile.StampOf(d.store, d.journal.name))
	}
	d.Seal()
	d.journal.offered = nil
	return d.Flush()
}

// Backup brings the journal up to date in the background. It returns the error of the one before.
func (d *Document) Backup() (err error) {
	j := &d.journal
	if j.writing != nil && len(j.writing) == 0 {
		return nil
	}
	if err = j.wait(); j.revision != d.revision {
		d.record(d.Unsaved())
	}
	return err
}

// Flush brings the journal up to date at once.
func (d *Document) Flush() error { return d.recordNow(d.Unsaved()) }

// Discard removes the journal, for a run that ends without saving.
func (d *Document) Discard() error { return d.recordNow(nil) }

func (d *Document) recordNow(unsaved []*File) error {
	_ = d.journal.wait() // this write takes its place
	d.record(unsaved)
	return d.journal.wait()
}

func (j *journal) wait() (err error) {
	if j.writing != nil {
		err, j.writing = <-j.writing, nil
	}
	return err
}

func (d *Document) record(unsaved []*File) {
	j := &d.journal
	if j.revision = d.revision; len(j.offered) > 0 || len(unsaved) == 0 && !j.present {
		return
	}
	texts, done := map[string][]byte{}, make(chan error, 1)
	for _, f := range unsaved {
		texts[Relative(j.name, f.Name)] = f.Bytes()
	}
	j.present, j.writing = len(texts) > 0, done
	go func() { done <- writeJournal(d.store, j.name, texts) }()
}

func writeJournal(store Store, name string, texts map[string][]byte) error {
	if len(texts) == 0 {
		if err := store.Remove(name); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	readable := map[string]string{}
	for file, text := range texts {
		readable[file] = string(text)
	}
	data, _ := json.Marshal(readable) // any strings can be
	return store.Write(name, data)
}

// Relative returns the path by which one file names another.
func Relative(from, to string) string {
	up := ""
	for dir := path.Dir(from); dir != "."; dir, up = path.Dir(dir), up+"../" {
		if rest, inside := strings.CutPrefix(to, dir+"/"); inside {
			return up + rest
		}
	}
	return up + to
}
