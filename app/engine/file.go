package engine

import (
	"fmt"
	"io"

	"github.com/sconce3d/sconce/app/internal/format/localfile"
)

// loadFile names the file in an error.
func loadFile[T any](path string, read func(io.Reader) (*T, error)) (*T, error) {
	file, err := localfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	contents, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return contents, nil
}
