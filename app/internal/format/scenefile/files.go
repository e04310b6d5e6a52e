package scenefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"strings"
	"unicode"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/gltf"
	"github.com/sconce3d/sconce/app/internal/format/localfile"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/graph"
	"github.com/sconce3d/sconce/gpu/printable"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
)

// files loads what a scene file refers to, each once.
type files struct {
	localfile.Finder
	dir    string
	warn   func(string)
	memory *memory

	models map[string]*asset.Model
	images map[string]*image.NRGBA
	maps   map[string]*asset.Map
	pixels int64
	luts   map[string]*asset.LUT

	shaders     map[string]*decalfx.Effect
	decalImages map[decalImage]*decalfx.Image
}

func newFiles(fsys fs.FS, dir string, warn func(string)) *files {
	return &files{
		Finder: localfile.Finder{FS: fsys}, dir: dir, warn: warn, models: map[string]*asset.Model{}, images: map[string]*image.NRGBA{},
		shaders: map[string]*decalfx.Effect{}, decalImages: map[decalImage]*decalfx.Image{}, luts: map[string]*asset.LUT{}, maps: map[string]*asset.Map{},
	}
}

// load returns what decode makes of the file that a value names, or nil after any fault.
func load[T any](f *files, v value, loaded map[string]*T, decode func(name string) (*T, error)) *T {
	relative := v.text()
	if strings.ContainsFunc(relative, unicode.IsControl) {
		v.fail(`%.200q has a control character; in a path, write / for \, or use 'single quotes'`, relative)
	}
	if relative == "" || v.doc.fault != nil {
		return nil
	}
	name, err := f.Path(f.dir, relative)
	if _, done := loaded[name]; err == nil && !done {
		loaded[name], err = decode(name)
	}
	_, inShader := errors.AsType[*wgsl.Error](err)
	if _, inGraph := errors.AsType[*graph.Error](err); inShader || inGraph {
		v.fail("%w", err)
	} else if err != nil {
		v.fail("%.200s: %w", relative, err)
	}
	return loaded[name]
}

// loadKept is like load, for a kind of file that is decoded only once while a scene is edited.
func loadKept[T any](f *files, v value, kind string, loaded map[string]*T, decode func(name string) (*T, error)) *T {
	return load(f, v, loaded, func(name string) (*T, error) {
		return remembered(f.memory, memoryKey{kind: kind, name: name}, func() (*T, error) { return decode(name) })
	})
}

func (f *files) warnOf(v value, message string) {
	f.warn(fmt.Sprintf("%s: %.200s: %s", v.where(), printable.Name(v.text()), message))
}

func (f *files) model(v value) *asset.Model {
	return loadKept(f, v.file(".glb", ".gltf"), "model", f.models, func(name string) (*asset.Model, error) {
		return gltf.Load(f.FS, name, func(warning string) { f.warnOf(v, warning) })
	})
}

func (f *files) sky(v value) *asset.Sky {
	return loadKept(f, v, "sky", map[string]*asset.Sky{}, func(name string) (*asset.Sky, error) {
		encoded, err := f.read(name, limits.ModelBytes)
		if err != nil {
			return nil, err
		}
		return engine.ReadSky(bytes.NewReader(encoded))
	})
}

// baked returns nil, with a warning, if the file is missing: the scene must open to be baked.
func (f *files) baked(v value) *sh.Baked {
	return loadKept(f, v.file(".probes"), "baked", map[string]*sh.Baked{}, func(name string) (*sh.Baked, error) {
		encoded, err := f.read(name, limits.ModelBytes)
		if errors.Is(err, fs.ErrNotExist) {
			f.warnOf(v, err.Error()+"; the light is worked out anew")
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		baked, err := sh.ReadBaked(bytes.NewReader(encoded))
		if err == nil {
			baked.Name = v.text()
		}
		return baked, err
	})
}

func (f *files) read(name string, limit int64) ([]byte, error) {
	data, err := localfile.Read(f.FS, name, limit)
	if errors.Is(err, localfile.ErrTooLarge) {
		err = fmt.Errorf("the file is larger than the limit of %d MiB", limit>>20)
	}
	return data, err
}
