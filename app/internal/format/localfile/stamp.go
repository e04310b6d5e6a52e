package localfile

import "io/fs"

// Stamp differs when a file has changed. That of a missing file is zero.
type Stamp struct{ modified, size int64 }

// StampOf returns a file's stamp.
func StampOf(fsys fs.FS, name string) Stamp {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return Stamp{}
	}
	return Stamp{info.ModTime().UnixNano(), info.Size() + 1}
}

// After reports whether the file was modified later than another.
func (s Stamp) After(other Stamp) bool { return s.modified > other.modified }
