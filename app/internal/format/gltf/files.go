package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/localfile"
)

// files reads a model's file and those that it refers to.
type files struct {
	localfile.Finder
	dir       string // of the model's file
	byPath    map[string][]byte
	bytesRead int64
}

// resolve returns the content of a URI. That of a file is the same slice, however it is spelt.
func (f *files) resolve(uri string) ([]byte, error) {
	if rest, embedded := cutDataScheme(uri); embedded {
		return decodeDataURI(rest)
	}
	data, err := f.relative(uri)
	if err != nil {
		return nil, fmt.Errorf("%.200q: %w", localfile.Unescape(uri), err)
	}
	return data, nil
}

func (f *files) relative(uri string) ([]byte, error) {
	name, err := f.URI(f.dir, uri)
	if err != nil {
		return nil, err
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
	data, err := localfile.Read(f.FS, name, limits.ModelBytes-f.bytesRead)
	if errors.Is(err, localfile.ErrTooLarge) {
		return nil, fmt.Errorf("the model's files are larger than the limit of %d GiB", limits.ModelBytes>>30)
	}
	f.bytesRead += int64(len(data))
	return data, err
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
