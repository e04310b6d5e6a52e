package scene

import (
	"cmp"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/particles"
)

// version is one reading of a scene, with what it has on the engine. Its instances share that.
type version struct {
	content *script.Scene
	layers  uint32 // those that it holds

	models map[*asset.Model]*engine.Model
	// lamps are models of one light each, which is how a light stands still.
	lamps map[*asset.Light]*engine.Model
	// Each version has GUIDs of its own. So a scene that is reloaded shares no system and no clock
	// with its old self, and two files that were copied from one do not clash.
	systems map[*script.ParticleSystem]particles.GUID

	waiting []*engine.Model
	forget  func() // ends the engine's expecting it
	// share is its progress so far, which never falls though the engine's may.
	share float32
	// targetsTaken says that an instance renders to the off-screen views' own targets.
	targetsTaken bool
}

// upload takes from an earlier version, which may be nil, what that has on the engine already.
func (v *version) upload(e *engine.Engine, earlier *version) error {
	earlier = cmp.Or(earlier, &version{})
	v.models, v.lamps, v.systems = map[*asset.Model]*engine.Model{}, map[*asset.Light]*engine.Model{}, map[*script.ParticleSystem]particles.GUID{}
	for _, thing := range v.content.Things {
		if model := thing.Model; model != nil && v.models[model] == nil {
			if v.models[model] = earlier.models[model]; v.models[model] == nil {
				v.models[model] = e.Add(model)
				v.waiting = append(v.waiting, v.models[model])
			}
		}
		if light := thing.Light; light != nil && v.lamps[light] == nil && !thing.Moves() {
			if v.lamps[light] = earlier.lamps[light]; v.lamps[light] == nil {
				v.lamps[light] = e.Add(&asset.Model{Nodes: []asset.Node{{Name: thing.Name, Parent: asset.NoParent, Transform: asset.At(0, 0, 0), Light: light}}})
			}
		}
		source := thing.Particles.System
		if guid, kept := earlier.systems[source]; kept {
			v.systems[source] = guid
		}
		if _, added := v.systems[source]; source != nil && !added {
			system := source.System
			system.GUID = particles.NewGUID()
			if err := e.AddParticles(&system, source.Assets); err != nil {
				return err
			}
			v.systems[source] = system.GUID
		}
	}
	return nil
}

// progress returns how far its upload and its shaders have got, or why it will never be ready. The engine
// compiles for all that is loading together, so the figure is the engine's.
func (v *version) progress(e *engine.Engine) (share float32, _ error) {
	v.share = max(v.share, e.Progress())
	for len(v.waiting) > 0 && v.waiting[0].Ready() {
		v.waiting = v.waiting[1:]
	}
	if len(v.waiting) > 0 {
		return v.share, v.waiting[0].Err()
	}
	return v.share, nil
}

// free leaves what another version, which may be nil, has too.
func (v *version) free(e *engine.Engine, other *version) {
	other = cmp.Or(other, &version{})
	for _, thing := range v.things() { // in order, so that each run frees alike
		if model := v.models[thing.Model]; model != nil && other.models[thing.Model] != model {
			e.Unload(model)
			delete(v.models, thing.Model)
		}
	}
	if v.forget != nil {
		v.forget()
	}
	for light, lamp := range v.lamps {
		if other.lamps[light] != lamp {
			e.Unload(lamp)
		}
	}
	for source, system := range v.systems {
		if other.systems[source] != system {
			e.UnloadParticles(system)
		}
	}
}

func (v *version) things() []*script.Thing {
	if v.content == nil {
		return nil
	}
	return v.content.Things
}
