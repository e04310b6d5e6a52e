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

// Load reads the scene file at the slash-separated path name. The files that it refers to must lie
// in fsys too. Errors and warnings name the line and the key, but not the file.
func Load(fsys fs.FS, name string, warn func(string)) (*script.Scene, error) {
	r := &reader{
		files:  newFiles(fsys, path.Dir(name), warn),
		layers: layers{masks: map[string]uint32{defaultLayer: defaultMask}, occupied: defaultMask},

		things: map[string]named{}, materials: map[string]*asset.Material{}, targets: map[string]*asset.Target{},
		meshes: map[form]*asset.Mesh{}, shapes: map[shapeLook]*asset.Model{}, systems: map[string]*script.ParticleSystem{},
		gathered: map[*asset.Model][]asset.Part{},
	}
	text, err := r.files.read(name, limits.SceneFileBytes)
	if err != nil {
		return nil, err
	}
	root, err := parse(text)
	if err != nil {
		return nil, err
	}
	if err := checkVersion(root.get("version")); err != nil {
		return nil, err
	}
	if r.read(root); root.doc.fault != nil {
		return nil, root.doc.fault
	}
	return &r.scene, nil
}

func checkVersion(v value) error {
	if !v.present() {
		return errors.New("line 1: a scene file must begin with version = 1")
	}
	if number := v.precise(positive, version); number > version {
		v.fail("the file is of version %v, and this sconce reads up to version %d; get a newer one", v.data, version)
	} else if number != version {
		v.wrong(fmt.Sprint("a version from 1 to ", version))
	}
	return v.doc.fault
}

// reader holds the scene so far, and the names that the file has given.
type reader struct {
	scene script.Scene
	files files

	things    map[string]named
	materials map[string]*asset.Material
	targets   map[string]*asset.Target
	layers    layers

	projectors int
	colliders  int
	fogVolumes int
	systems    map[string]*script.ParticleSystem
	children   []child
	meshes     map[form]*asset.Mesh
	shapes     map[shapeLook]*asset.Model
	gathered   map[*asset.Model][]asset.Part
	plain      *asset.Material // of shapes that name none
}

// read goes in an order in which each name is given before it is used, wherever it stands in the file.
func (r *reader) read(root *table) {
	each := func(read func(*table)) func(value) {
		return func(list value) {
			for t := range list.tables() {
				read(t)
			}
		}
	}
	steps := []struct {
		key  string
		read func(value)
	}{
		{"view", r.nameTargets},
		{"material", r.readMaterials},
		{"group", each(r.readGroup)},
		{"shape", each(r.readShape)},
		{"light", each(r.readLight)},
		{"camera", each(r.readCamera)},
		{"model", each(r.readModel)},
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
		root.get(step.key)
	}
	root.end()
	for _, step := range steps {
		if root.doc.fault == nil {
			step.read(root.peek(step.key))
		}
	}
	if root.doc.fault == nil {
		r.joinParents()
		r.layers.checkListeners(r.files.warn)
	}
}
