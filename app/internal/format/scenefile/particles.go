package scenefile

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/gpu/tomlfile"
	"github.com/sconce3d/sconce/particles"
)

// particleSides is the sides of a round particle, which is small and comes in thousands.
const particleSides = 16

var particleShapes = map[string]func() *asset.Mesh{
	"box":      asset.Cube,
	"quad":     asset.Quad,
	"sphere":   func() *asset.Mesh { return asset.Sphere(particleSides) },
	"cylinder": func() *asset.Mesh { return asset.Cylinder(particleSides) },
	"torus":    func() *asset.Mesh { return asset.Torus(particleSides, 0.25) },
}

func (r *reader) readParticles(t *table) {
	thing := &script.Thing{Layers: r.layers.join(t.get("layers"))}
	r.place(t, thing)
	file := t.need("file").file(".toml")
	thing.Particles.Start = t.get("start").precise(anyNumber, 0)
	thing.Particles.System = load(r.files, file, r.systems, func(name string) (*script.ParticleSystem, error) {
		text, err := r.files.read(name, particles.MaxFileBytes)
		if err != nil {
			return nil, err
		}
		system, err := particles.ReadSystem(bytes.NewReader(text))
		if err != nil {
			return nil, err
		}
		system.Name = cmp.Or(system.Name, file.text())
		defer func(sceneDir string) { r.files.dir = sceneDir }(r.files.dir)
		r.files.dir = path.Dir(name)
		return &script.ParticleSystem{System: *system, Assets: r.particleAssets(file, system.Emitters)}, nil
	})
}

// particleAssets resolves the names in a particle file's emitters. It takes missing textures out of them.
func (r *reader) particleAssets(file value, emitters []particles.Emitter) engine.ParticleAssets {
	assets := engine.ParticleAssets{Meshes: map[string]asset.Part{}, Materials: r.materials, Images: map[string]*image.NRGBA{}}
	for i := range emitters {
		e := &emitters[i]
		named := func(key, name string) value {
			at := fmt.Sprintf("%s: %s: emitter.%s", file.Path, file.text(), key)
			return value{Value: tomlfile.Value{Path: at, Data: name, Place: file.Place}, doc: file.doc}
		}
		if texture := e.Billboard.Texture; e.Mesh == "" && texture != "" {
			if assets.Images[texture] = r.files.image(named("billboard.image", texture)); assets.Images[texture] == nil {
				e.Billboard.Texture = ""
			}
		}
		if e.Mesh != "" && assets.Meshes[e.Mesh].Mesh == nil {
			assets.Meshes[e.Mesh] = r.particleMesh(named("mesh", e.Mesh))
		}
		if e.Mesh != "" && e.Material != "" {
			lookUp(named("material", e.Material), "material of the scene", r.materials)
		}
	}
	return assets
}

// particleMesh reads a shape's name, or the path of a model that has one part.
func (r *reader) particleMesh(v value) (only asset.Part) {
	if shape := particleShapes[v.text()]; shape != nil {
		return asset.Part{Mesh: shape(), Material: r.materialOf(value{Value: tomlfile.Value{Place: v.Place}, doc: v.doc})}
	}
	if ext := strings.ToLower(path.Ext(v.text())); ext != ".gltf" && ext != ".glb" {
		v.wrong("a .gltf or .glb file, or one of " + listed(maps.Keys(particleShapes)))
	}
	model := r.files.model(v)
	if model == nil {
		return only
	}
	parts := map[asset.Part]bool{}
	for _, node := range model.Nodes {
		for _, only = range node.Parts {
			parts[only] = true
		}
	}
	if len(parts) != 1 {
		v.fail("%.200s has %d meshes, counting each material apart; a particle is one", v.text(), len(parts))
	}
	return only
}

var colliderShapes = map[string]script.ColliderShape{"plane": script.Plane, "sphere": script.Sphere, "box": script.Box}

func (r *reader) readCollider(t *table) {
	c, size := &script.Collider{Shape: choice(t.need("type"), colliderShapes, script.Box), Size: white}, t.get("size")
	switch c.Shape {
	case script.Plane:
		size.refuse("a plane has no end")
	case script.Sphere:
		c.Size = white.Mul(size.number(positive, 1))
	case script.Box:
		size.evenly(c.Size[:], positive, "[x, y, z]")
	}
	r.place(t, &script.Thing{Collider: c})
	if r.colliders++; r.colliders > particles.MaxColliders {
		t.fail("the scene has more than the limit of %d colliders", particles.MaxColliders)
	}
}

// ParticleShapes lists the meshes that a particle file may name without a file.
func ParticleShapes() []string { return slices.Sorted(maps.Keys(particleShapes)) }
