package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"sync/atomic"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/gltf"
	"github.com/sconce3d/sconce/app/internal/format/localfile"
)

// ErrUnloaded is the error of a model after [Engine.Unload].
var ErrUnloaded = errors.New("the model has been unloaded")

// Model is a model that an engine has, or is loading. To draw or place one that has failed ends the
// run with its error, so a game that can do without it checks [Model.Err] first.
type Model struct {
	// urgent says that a frame which shows the model waits for its upload.
	urgent  bool
	outcome atomic.Pointer[outcome] // written by the render thread
	upload  upload                  // which only the render thread touches
	name    string
	source  atomic.Pointer[source] // from when it is added or ready, until it is unloaded
	// variants are those that have been shown, which stay on the GPU. Only the render thread touches them.
	variants map[string]*asset.Model
}

type outcome struct {
	model *asset.Model
	err   error
}

// Ready reports whether the model is on the GPU.
func (m *Model) Ready() bool { return m.Asset() != nil }

// Asset returns the model's nodes, bounds, clips and variants, or nil until it is ready. It must not be changed.
func (m *Model) Asset() *asset.Model {
	if o := m.outcome.Load(); o != nil {
		return o.model
	}
	return nil
}

// Err returns why the model will never be ready, or nil.
func (m *Model) Err() error {
	if o := m.outcome.Load(); o != nil {
		return o.err
	}
	return nil
}

// Load reads a .gltf or .glb file in the background, and uploads it a little each frame.
// Until the model is ready, drawing or placing it shows nothing. In a browser the file is fetched, from beside the page.
func (e *Engine) Load(path string) *Model {
	return e.load(path, func(warn func(string)) (*asset.Model, error) {
		root, name, err := localfile.Volume(path)
		if err != nil {
			return nil, err
		}
		return gltf.Load(localfile.Dir(root), name, warn)
	})
}

// LoadFS is like [Engine.Load], for a file in fsys, such as an embedded one.
func (e *Engine) LoadFS(fsys fs.FS, name string) *Model {
	return e.load(name, func(warn func(string)) (*asset.Model, error) { return gltf.Load(fsys, name, warn) })
}

func (e *Engine) load(name string, read func(warn func(string)) (*asset.Model, error)) *Model {
	m := &Model{name: name}
	e.progress.ask()
	e.loader.read(m, func() (*asset.Model, error) {
		return read(func(warning string) { e.config.Warn(fmt.Sprintf("%s: %s", name, warning)) })
	})
	return m
}

// Add takes a model that was built in code. It is uploaded a little each frame too, but it shows as
// soon as it is drawn or placed: that frame waits for the rest.
func (e *Engine) Add(model *asset.Model) *Model {
	m := &Model{urgent: true}
	if model != nil {
		e.progress.ask()
	}
	e.loader.add(m, model)
	return m
}

// Unload frees a model, or stops loading it. Placements that show it keep it until they are removed.
func (e *Engine) Unload(m *Model) {
	e.requests.put(func(p *presenter) error {
		p.uploads.unload(m)
		return nil
	})
}
