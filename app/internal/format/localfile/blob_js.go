package localfile

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"syscall/js"
	"time"

	"github.com/oliverbestmann/webgpu/jsx"
)

// Blobs is a tree of JavaScript blobs, by their paths. A folder's value is undefined. None is read until it is asked for.
type Blobs map[string]js.Value

// Open implements [fs.FS].
func (b Blobs) Open(name string) (fs.File, error) {
	blob, found := b[name]
	if !found && name != "." {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return &blobFile{blobInfo: blobInfo{path.Base(name), blob}}, nil
}

// ReadDir implements [fs.ReadDirFS].
func (b Blobs) ReadDir(folder string) (entries []fs.DirEntry, _ error) {
	if blob, found := b[folder]; !found && folder != "." || blob.Truthy() {
		return nil, &fs.PathError{Op: "readdir", Path: folder, Err: fs.ErrNotExist}
	}
	for name := range maps.Keys(b) {
		if path.Dir(name) == folder {
			entries = append(entries, fs.FileInfoToDirEntry(blobInfo{path.Base(name), b[name]}))
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

type blobInfo struct {
	name string
	blob js.Value
}

func (i blobInfo) Name() string     { return i.name }
func (i blobInfo) IsDir() bool      { return !i.blob.Truthy() }
func (blobInfo) ModTime() time.Time { return time.Time{} }
func (blobInfo) Sys() any           { return nil }

func (i blobInfo) Size() int64 {
	if i.IsDir() {
		return 0
	}
	return int64(i.blob.Get("size").Int())
}

func (i blobInfo) Mode() fs.FileMode {
	if i.IsDir() {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

type blobFile struct {
	blobInfo
	bytes js.Value // from the first read on
	at    int
}

func (f *blobFile) Stat() (fs.FileInfo, error) { return f.blobInfo, nil }
func (f *blobFile) Close() error               { return nil }

func (f *blobFile) Read(to []byte) (int, error) {
	if f.IsDir() {
		return 0, errors.New("it is a folder")
	}
	if f.bytes.IsUndefined() {
		buffer, ok := jsx.Await(f.blob.Call("arrayBuffer"))
		if !ok {
			return 0, js.Error{Value: buffer}
		}
		f.bytes = js.Global().Get("Uint8Array").New(buffer)
	}
	if f.at == f.bytes.Length() {
		return 0, io.EOF
	}
	count := js.CopyBytesToGo(to, f.bytes.Call("subarray", f.at))
	f.at += count
	return count, nil
}
