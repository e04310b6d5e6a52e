package script

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
)

// Share replaces the models, lights, particle systems and sky of a scene that is being built by any equal ones of an
// earlier scene, which may be nil. The engine knows them by address, and so keeps what it has of them.
func (s *Scene) Share(earlier *Scene) {
	p := pool{
		moving: s.EffectMotions, alike: map[outline][]*asset.Model{}, models: map[*asset.Model]*asset.Model{},
		lights: map[asset.Light]*asset.Light{},
	}
	if earlier != nil {
		for _, thing := range earlier.Things {
			p.model(thing.Model)
			p.light(thing.Light)
			p.system(thing.Particles.System)
		}
		if s.Sky != nil && earlier.Sky != nil && reflect.DeepEqual(s.Sky.Sky, earlier.Sky.Sky) {
			s.Sky.Sky = earlier.Sky.Sky
		}
	}
	for _, thing := range s.Things {
		thing.Model, thing.Light, thing.Particles.System = p.model(thing.Model), p.light(thing.Light), p.system(thing.Particles.System)
	}
}

// pool keeps the first of each set of equal things.
type pool struct {
	moving  map[*asset.Material][]Motion
	alike   map[outline][]*asset.Model
	models  map[*asset.Model]*asset.Model
	lights  map[asset.Light]*asset.Light
	systems []*ParticleSystem
}

// outline tells most models apart.
type outline struct {
	nodes               int
	at                  asset.Transform
	mesh                *asset.Mesh
	color               mgl32.Vec4
	emissive            mgl32.Vec3
	roughness, metallic float32
}

func (p *pool) model(m *asset.Model) *asset.Model {
	if m == nil || p.models[m] != nil {
		return p.models[m]
	}
	p.models[m] = m
	key := outline{nodes: len(m.Nodes)}
	for i := range m.Nodes {
		for _, part := range m.Nodes[i].AllParts() {
			look := part.Material
			if p.tied(look) {
				return m
			}
			key = outline{len(m.Nodes), m.Nodes[i].Transform, part.Mesh, look.BaseColor, look.Emissive, look.Roughness, look.Metallic}
		}
	}
	if i := slices.IndexFunc(p.alike[key], func(other *asset.Model) bool { return reflect.DeepEqual(m, other) }); i >= 0 {
		p.models[m] = p.alike[key][i]
	} else {
		p.alike[key] = append(p.alike[key], m)
	}
	return p.models[m]
}

// tied reports whether a material cannot be shared, because something else in the scene refers to it, or to a view
// that it shows, by address.
func (p *pool) tied(m *asset.Material) bool {
	for _, shown := range material.Maps(m) {
		if shown.Target != nil {
			return true
		}
	}
	return p.moving[m] != nil
}

func (p *pool) light(l *asset.Light) *asset.Light {
	if l == nil {
		return nil
	}
	p.lights[*l] = cmp.Or(p.lights[*l], l)
	return p.lights[*l]
}

func (p *pool) system(s *ParticleSystem) *ParticleSystem {
	if s == nil || slices.Contains(p.systems, s) {
		return s
	}
	for _, m := range s.Assets.Materials {
		if p.tied(m) {
			return s
		}
	}
	if i := slices.IndexFunc(p.systems, func(other *ParticleSystem) bool { return reflect.DeepEqual(s, other) }); i >= 0 {
		return p.systems[i]
	}
	p.systems = append(p.systems, s)
	return s
}
