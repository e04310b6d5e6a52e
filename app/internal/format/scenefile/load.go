// Package scenefile reads the TOML scene files that docs/scenes.md describes.
//
// Each kind of table has a file here, whose function asks the table for its keys. Asking is what
// makes a key known: any other is an error. To add a kind, write such a function and list it in
// [reader.read]. One that calls [reader.place] can be placed, parented and animated like the rest.
//
// Every file that was valid once stays valid, and means the same. New keys and tables need no new
// version; that is for a change of meaning.
package scenefile

import (
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// version is the newest that can be read.
const version = 1

// Config says how to load. Only Warn is needed.
type Config struct {
	// Warn gets warnings. Like errors, they name the line and the key, but not the first file.
	Warn func(string)
	// Progress hears the share of the file's tables that have been read.
	Progress func(share float32)
	// Layer returns the bit of a layer other than the default one, or 0 if none is left. Default: the next.
	Layer func(name string) uint32
	// Asked hears from [Open] of each file that it is about to look for, even if it then fails.
	Asked func(name string)
}

// Load reads the scene file at the slash-separated path name. The files that it refers to must lie in fsys too.
func Load(fsys fs.FS, name string, config Config) (*script.Scene, error) {
	r := firstReader(fsys, name, config)
	root, err := r.open(name)
	if err == nil {
		err = r.readAll(root)
	}
	if err != nil {
		return nil, err
	}
	return &r.scene, nil
}

func firstReader(fsys fs.FS, name string, config Config) *reader {
	r := newReader(&library{
		files:  newFiles(fsys, path.Dir(name), config.Warn),
		layers: layers{masks: map[string]uint32{defaultLayer: defaultMask}, assign: config.Layer, occupied: defaultMask},
		meshes: map[form]*asset.Mesh{}, gathered: map[*asset.Model][]asset.Part{},
		included: map[string]*included{}, reading: []string{name}, effectMotions: map[*asset.Material][]script.Motion{},
	})
	r.progress = config.Progress
	return r
}

// readAll reads the first file.
func (r *reader) readAll(root *table) error {
	if r.read(root); root.doc.fault == nil {
		r.layers.checkListeners(r.files.warn)
	}
	return root.doc.fault
}

// open returns a file's root table.
func (l *library) open(name string) (*table, error) {
	text, err := l.files.read(name, limits.SceneFileBytes)
	if err != nil {
		return nil, err
	}
	root, err := parse(text)
	if err != nil {
		return nil, err
	}
	return root, checkVersion(root.get("version"))
}

func checkVersion(v value) error {
	if !v.Present() {
		return errors.New("line 1: a scene file must begin with version = 1")
	}
	if number := v.precise(positive, version); number > version {
		v.fail("the file is of version %v, and this sconce reads up to version %d; get a newer one", v.Data, version)
	} else if number != version {
		v.wrong(fmt.Sprint("a version from 1 to ", version))
	}
	return v.doc.fault
}

// library is what a file shares with those that it includes.
type library struct {
	files         *files
	layers        layers
	meshes        map[form]*asset.Mesh
	gathered      map[*asset.Model][]asset.Part
	effectMotions map[*asset.Material][]script.Motion
	included      map[string]*included
	reading       []string // the files that have been begun and not finished, outermost first
	copied        int      // the things that includes have added
}

// reader holds one file's scene so far, and the names that the file has given.
type reader struct {
	*library
	scene        script.Scene
	progress     func(float32)
	done, tables int
	origins      []Origin // nil unless they are wanted

	things    map[string]*script.Thing
	materials map[string]*asset.Material
	targets   map[string]*asset.Target

	projectors int
	colliders  int
	fogVolumes int
	systems    map[string]*script.ParticleSystem
	children   []child
	includes   []include
	shapes     map[shapeLook]*asset.Model
	plain      *asset.Material // of shapes that name none
}

func newReader(shared *library) *reader {
	return &reader{
		library: shared, things: map[string]*script.Thing{}, materials: map[string]*asset.Material{}, targets: map[string]*asset.Target{},
		shapes: map[shapeLook]*asset.Model{}, systems: map[string]*script.ParticleSystem{},
	}
}

// count reports that a table has been read.
func (r *reader) count() {
	if r.done++; r.progress != nil {
		r.progress(float32(r.done) / float32(r.tables))
	}
}

// read goes in an order in which each name is given before it is used, wherever it stands in the file.
func (r *reader) read(root *table) {
	each := func(read func(*table)) func(value) {
		return func(list value) {
			origin := Origin{List: list.Path}
			for t := range list.tables() {
				read(t)
				r.count()
				for r.origins != nil && len(r.origins) < len(r.scene.Things) {
					r.origins = append(r.origins, origin)
				}
				origin.Index++
			}
		}
	}
	steps := []struct {
		key  string
		read func(value)
	}{
		{"layers", r.layers.declare},
		{"include", r.openIncludes},
		{"view", r.nameTargets},
		{"material", r.readMaterials},
		{"group", each(r.readGroup)},
		{"shape", each(r.readShape)},
		{"light", each(r.readLight)},
		{"camera", each(r.readCamera)},
		{"model", each(r.readModel)},
		{"include", each(r.readInclude)},
		{"projector", each(r.readProjector)},
		{"decal", each(r.readDecal)},
		{"particles", each(r.readParticles)},
		{"collider", each(r.readCollider)},
		{"fog", r.readFog},
		{"fog_volume", each(r.readFogVolume)},
		{"post_effect", each(r.readPostEffect)},
		{"look", r.readLook},
		{"view", r.readViews},
		{"sky", r.readSky},
		{"probe_grid", each(r.readProbeGrid)},
		{"reflection_probe", each(r.readReflectionProbe)},
		{"baked", r.readBaked},
	}
	// A misspelt table comes first, or the names in it would be reported as unknown.
	for _, step := range steps {
		r.tables += root.get(step.key).Len()
	}
	root.end()
	for _, step := range steps {
		if root.doc.fault == nil {
			step.read(root.peek(step.key))
		}
	}
	if root.doc.fault == nil {
		r.joinParents()
	}
	if root.doc.fault == nil {
		r.joinIncludes()
	}
	if len(r.effectMotions) > 0 {
		r.scene.EffectMotions = r.effectMotions
	}
}
