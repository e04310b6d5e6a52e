package scenefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/gltf"
	"github.com/sconce3d/sconce/app/internal/format/imagefile"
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

func (f *files) loadEffect(v value, parse func(name string) (*decalfx.Effect, error)) *decalfx.Effect {
	return load(f, v, f.shaders, func(name string) (*decalfx.Effect, error) {
		effect, err := parse(name)
		return f.memory.effect(name, effect, err)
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

// image returns nil, with a warning, if the file is missing or unsupported.
func (f *files) image(v value) *image.NRGBA {
	return loadKept(f, v.file(".png", ".jpg", ".jpeg", ".webp", ".ktx2"), "image", f.images, func(name string) (*image.NRGBA, error) {
		encoded, err := f.readImage(v, name)
		if encoded == nil {
			return nil, err
		}
		return imagefile.Decode(encoded)
	})
}

// materialImage is like image, but leaves a KTX2 file compressed.
func (f *files) materialImage(v value) asset.Map {
	m := loadKept(f, v.file(".png", ".jpg", ".jpeg", ".webp", ".ktx2"), "map", f.maps, func(name string) (*asset.Map, error) {
		if img, done := f.images[name]; done && img == nil {
			return nil, nil
		} else if done {
			return &asset.Map{Image: img}, nil
		}
		encoded, err := f.readImage(v, name)
		if encoded == nil {
			f.images[name] = nil
			return nil, err
		}
		m, err := imagefile.DecodeMap(encoded)
		if m.Compressed == nil {
			f.images[name] = m.Image
		}
		return &m, err
	})
	return *cmp.Or(m, &asset.Map{})
}

// readImage returns nothing, with a warning, if the file is missing or unsupported.
func (f *files) readImage(v value, name string) ([]byte, error) {
	encoded, err := f.read(name, limits.ModelBytes)
	var pixels int64
	if err == nil {
		pixels, err = imagefile.Measure(encoded)
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, imagefile.ErrUnsupported) {
		f.warnOf(v, err.Error()+"; a plain colour stands in")
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if f.pixels += pixels; f.pixels > limits.ModelPixels {
		return nil, fmt.Errorf("the scene's images have more than the limit of %d pixels", limits.ModelPixels)
	}
	return encoded, nil
}

// decalImage is a picture, read as colours or as plain numbers.
type decalImage struct {
	picture *image.NRGBA
	data    bool
}

func (f *files) decalImage(v value, data bool) *decalfx.Image {
	key := decalImage{f.image(v), data}
	switch {
	case key.picture == nil || f.decalImages[key] != nil:
	case len(f.decalImages) == decalfx.MaxImages:
		v.fail("the scene's projectors, decals and effects have more than the limit of %d images", decalfx.MaxImages)
	default:
		f.decalImages[key], _ = remembered(f.memory, memoryKey{image: key}, func() (*decalfx.Image, error) {
			if data {
				return decalfx.NewDataImage(key.picture), nil
			}
			return decalfx.NewImage(key.picture), nil
		})
	}
	return f.decalImages[key]
}

// shader names an effect by its path as it is written. The engine knows a broken edit's last good version by that.
func (f *files) shader(v value) *decalfx.Effect {
	return f.loadEffect(v, func(name string) (*decalfx.Effect, error) {
		text, err := f.read(name, limits.ShaderFileBytes)
		if err != nil {
			return nil, err
		}
		if !utf8.Valid(text) {
			return nil, errors.New("the file is not UTF-8 text; save it with that encoding")
		}
		return decalfx.ParseEffect(v.text(), string(text))
	})
}

// graph names its effect as shader does.
func (f *files) graph(v value) *decalfx.Effect {
	return f.loadEffect(v, func(root string) (*decalfx.Effect, error) {
		paths := map[*graph.Graph]string{}
		parse := func(name string) (*graph.Graph, error) {
			text, err := f.read(name, limits.ShaderFileBytes)
			if err != nil {
				return nil, err
			}
			shown := name
			if name == root {
				shown = v.text()
			}
			g, err := graph.Parse(shown, text)
			paths[g] = name
			return g, err
		}
		g, err := parse(root)
		if err != nil {
			return nil, err
		}
		return g.Compile(func(from *graph.Graph, file string) (*graph.Graph, error) {
			name, err := f.Path(path.Dir(paths[from]), file)
			if err != nil {
				return nil, err
			}
			return parse(name)
		})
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
