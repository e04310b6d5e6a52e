package localfile

import (
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"
	"sync"
	"syscall/js"

	"github.com/oliverbestmann/webgpu/jsx"
)

// Volume returns the root of the page's server, and a path's name in it. The page's folder is the working one.
func Volume(file string) (root, name string, err error) {
	if !path.IsAbs(file) {
		page, err := url.PathUnescape(js.Global().Get("location").Get("pathname").String())
		if err != nil {
			return "", "", err
		}
		file = path.Join(path.Dir(page), file)
	}
	return "/", strings.TrimPrefix(path.Clean(file), "/"), nil
}

// Dir returns the files in a folder of the page's server. It cannot list them.
func Dir(folder string) fs.FS { return served(folder) }

// Open fetches the file at a path.
func Open(file string) (fs.File, error) {
	blob, err := fetch(path.Clean(file))
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: file, Err: err}
	}
	return &blobFile{blobInfo: blobInfo{path.Base(file), blob}}, nil
}

type served string

func (s served) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	return Open(path.Join(string(s), name))
}

// fetched has each file's blob, since loaders ask for a file's size before they read it. The browser holds
// blobs outside the program's memory, and moves them to disk when they are many.
var fetched sync.Map

func fetch(file string) (js.Value, error) {
	if blob, known := fetched.Load(file); known {
		return blob.(js.Value), nil
	}
	address := (&url.URL{Path: file}).String()
	response, ok := jsx.Await(js.Global().Call("fetch", address))
	switch {
	case !ok:
		return js.Value{}, js.Error{Value: response}
	case response.Get("status").Int() == 404:
		return js.Value{}, fs.ErrNotExist
	case !response.Get("ok").Bool():
		return js.Value{}, fmt.Errorf("the server answered with status %d", response.Get("status").Int())
	}
	blob, ok := jsx.Await(response.Call("blob"))
	if !ok {
		return js.Value{}, js.Error{Value: blob}
	}
	fetched.Store(file, blob)
	return blob, nil
}
