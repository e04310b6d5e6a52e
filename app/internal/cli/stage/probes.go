package stage

import (
	"fmt"
	"os"

	"github.com/sconce3d/sconce/sh"
)

// baked returns the probes in a file, or with no file, the scene's own if it has any.
func (s *Scene) baked(path string) (*sh.Baked, error) {
	if path == "" {
		return s.Script.Baked, nil
	}
	if s.bakes[path] == nil {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if s.bakes[path], err = sh.ReadBaked(file); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		s.bakes[path].Name = path
	}
	return s.bakes[path], nil
}
