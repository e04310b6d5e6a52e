package localfile

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Finder finds the files that a file refers to, wherever that one was written: with either kind of
// slash, with or without percent-escapes, and on a system that ignores the case of names.
type Finder struct {
	FS fs.FS
	// folders has the entries of those that were searched, by their names in lower case.
	folders map[string]map[string][]fs.DirEntry
}

// Path returns the name in FS of what a file in dir calls relative. If nothing is there, that is the
// name which [Read] reports as missing. A percent sign first stands for itself.
func (f *Finder) Path(dir, relative string) (string, error) {
	return f.find(dir, relative, Unescape(relative))
}

// URI is like Path, but a percent sign first begins an escape.
func (f *Finder) URI(dir, relative string) (string, error) {
	return f.find(dir, Unescape(relative), relative)
}

// Unescape undoes percent-escapes, if that leaves text.
func Unescape(relative string) string {
	if plain, err := url.PathUnescape(relative); err == nil && utf8.ValidString(plain) {
		return plain
	}
	return relative
}

func (f *Finder) find(dir, likely, other string) (string, error) {
	first, err := join(dir, likely)
	if err != nil {
		return "", err
	}
	names := []string{first}
	if second, err := join(dir, other); err == nil && second != first {
		names = append(names, second)
	}
	for _, name := range names {
		if _, err := fs.Stat(f.FS, name); !errors.Is(err, fs.ErrNotExist) {
			return name, nil
		}
	}
	for _, name := range names {
		if found, err := f.inAnyCase(name, false); found != "" || err != nil {
			return found, err
		}
	}
	return first, nil
}

// inAnyCase returns the one name that differs from a missing one only in case, or "".
func (f *Finder) inAnyCase(name string, folder bool) (found string, err error) {
	dir, base := path.Dir(name), path.Base(name)
	if f.list(dir) == nil && dir != "." {
		if dir, err = f.inAnyCase(dir, true); dir == "" {
			return "", err
		}
	}
	for _, entry := range f.list(dir)[strings.ToLower(base)] {
		switch {
		case entry.IsDir() != folder:
		case found != "":
			return "", fmt.Errorf("it may mean %q or %q; write it in the same case as one of them", path.Base(found), entry.Name())
		default:
			found = path.Join(dir, entry.Name())
		}
	}
	return found, nil
}

// list returns nil for a folder that cannot be read.
func (f *Finder) list(dir string) map[string][]fs.DirEntry {
	if known, ok := f.folders[dir]; ok {
		return known
	}
	entries, err := fs.ReadDir(f.FS, dir)
	if err != nil {
		return nil
	}
	byName := map[string][]fs.DirEntry{}
	for _, entry := range entries {
		key := strings.ToLower(entry.Name())
		byName[key] = append(byName[key], entry)
	}
	if f.folders == nil {
		f.folders = map[string]map[string][]fs.DirEntry{}
	}
	f.folders[dir] = byName
	return byName
}

// notRelative matches a URL, a drive letter or a root.
var notRelative = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*:|/)`)

func join(dir, relative string) (string, error) {
	relative = strings.ReplaceAll(relative, `\`, "/")
	if notRelative.MatchString(relative) {
		return "", errors.New("a URL or an absolute path is never opened; use a path relative to this file")
	}
	name := path.Join(dir, relative)
	if name == ".." || strings.HasPrefix(name, "../") {
		return "", errors.New("the path leads outside the folder that may be read")
	}
	return name, nil
}
