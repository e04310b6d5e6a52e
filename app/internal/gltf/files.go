package gltf

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/sconce3d/sconce/app/internal/limits"
)

// files reads a model's file and those that it refers to.
type files struct {
	fsys      fs.FS
	dir       string // of the model's file
	byPath    map[string][]byte
	bytesRead int64
}

// notRelative matches a URL, a drive letter or a root.
var notRelative = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*:|/)`)

// resolve returns the content of a URI. That of a file is the same slice, however it is spelt.
func (f *files) resolve(uri string) ([]byte, error) {
	if rest, embedded := cutDataScheme(uri); embedded {
		return decodeDataURI(rest)
	}
	// Not every exporter escapes names, so a percent sign may also stand for itself.
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri
	}
	data, err := f.relative(name)
	if errors.Is(err, fs.ErrNotExist) && name != uri {
		data, err = f.relative(uri)
	}
	if err != nil {
		return nil, fmt.Errorf("%.200q: %w", name, err)
	}
	return data, nil
}

func (f *files) relative(name string) ([]byte, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	if notRelative.MatchString(name) {
		return nil, errors.New("a URL or an absolute path is never opened; use a path relative to the model")
	}
	name = path.Join(f.dir, name)
	if name == ".." || strings.HasPrefix(name, "../") {
		return nil, errors.New("the path leads outside the folder that may be read")
	}
	if data, ok := f.byPath[name]; ok {
		return data, nil
	}
	data, err := f.read(name)
	if err == nil {
		f.byPath[name] = data
	}
	return data, err
}

// read returns a regular file's content. Its errors leave the name to the caller.
func (f *files) read(name string) ([]byte, error) {
	info, err := fs.Stat(f.fsys, name) // first, since opening a pipe blocks
	if err != nil {
		return nil, withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	if info.Size() > limits.ModelBytes-f.bytesRead {
		return nil, fmt.Errorf("the model's files are larger than the limit of %d GiB", limits.ModelBytes>>30)
	}
	file, err := f.fsys.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, withoutPath(err)
	}
	f.bytesRead += info.Size()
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

func cutDataScheme(uri string) (rest string, found bool) {
	scheme, rest, found := strings.Cut(uri, ":")
	return rest, found && strings.EqualFold(scheme, "data")
}

// decodeDataURI decodes what follows "data:". The media type is ignored, since exporters disagree on it.
func decodeDataURI(uri string) ([]byte, error) {
	header, content, ok := strings.Cut(uri, ",")
	if !ok {
		return nil, errors.New("bad data URI: it has no comma")
	}
	content, err := url.PathUnescape(content)
	if err != nil {
		return nil, fmt.Errorf("bad data URI: %w", err)
	}
	if !strings.HasSuffix(strings.ToLower(header), ";base64") {
		return []byte(content), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(content, "=\r\n"))
	if err != nil {
		return nil, fmt.Errorf("bad data URI: %w", err)
	}
	return data, nil
}
