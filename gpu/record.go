package gpu

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"weak"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// recordFolder, if set, gets a file for each shader, layout and pipeline that a scope makes, named by its hash.
// They can then be put through another compiler.
var recordFolder = os.Getenv("SCONCE_RECORD_SHADERS")

// recordNames has the file of each object, by a weak pointer to it.
var recordNames sync.Map

// recordedPipeline is kept as JSON. It has an entry point for compute, or else a descriptor.
type recordedPipeline struct {
	Shaders    []string
	Layouts    []string
	EntryPoint string                         `json:",omitempty"`
	Render     *wgpu.RenderPipelineDescriptor `json:",omitempty"`
}

func record[T any](s *Scope, object *T, extension string, text func() string) *T {
	if recordFolder == "" || s.err != nil {
		return object
	}
	contents := []byte(text())
	hash := sha256.Sum256(contents)
	name := fmt.Sprintf("%x.%s", hash[:8], extension)
	recordNames.Store(weak.Make(object), name)
	if err := os.WriteFile(filepath.Join(recordFolder, name), contents, 0o666); err != nil {
		s.err = fmt.Errorf("SCONCE_RECORD_SHADERS: %w", err)
	}
	return object
}

// recordedNames has "" for an object that no scope made.
func recordedNames[T any](objects ...*T) []string {
	names := make([]string, len(objects))
	for i, object := range objects {
		name, _ := recordNames.Load(weak.Make(object))
		names[i], _ = name.(string)
	}
	return names
}
