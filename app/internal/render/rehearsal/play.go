package rehearsal

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gi"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/sh"
)

const (
	// A batch's first frame is a camera cut, with nothing moving. The second has history and motion.
	leastFrames = 2
	// Further frames run until the probes have light, which reflection captures wait for, and until particles have a
	// depth to collide with.
	mostFrames = 8
	frameTime  = time.Second / 60
)

var (
	room   = sh.Box{Size: mgl32.Vec3{4, 4, 4}}
	probes = &sh.Layout{Grids: []sh.Grid{{Box: room, Counts: [3]int{2, 2, 2}}}, Reflections: []sh.ReflectionProbe{{Box: room, Position: mgl32.Vec3{0, 0, 1}}}}

	painted = asset.UniformSky(mgl32.Vec3{1, 1, 1})
)

// play draws a batch. It ends with an empty frame, so that the twin holds no material.
func (r *Rehearsal) play(b batch) error {
	for _, p := range b.permutations {
		r.done[job{b.scenario, p}] = true
	}
	f, twin := r.conditions.frame(b.scenario), r.twin
	commands, err := r.addStandIns(b, f)
	options := twin.Live()
	options.Light, options.Gather.Rays = gi.Budget{Probes: 8, Faces: gi.CubeFaces}, 64
	var clock particles.Clock
	for n, ready := 0, false; err == nil && n < mostFrames && (n < leastFrames || !ready); n++ {
		ready = !twin.Particles().Waiting() && (!r.conditions.hasProbes(r.conditions.modes[b.mode]) || twin.Scene().Probes.Lit())
		f.ParticleEffects = clock.Tick(f.ParticleEffects[:0], commands, frameTime.Seconds())
		err = twin.Render(f, options)
		for i := range f.Draws {
			f.Draws[i].Transform[14] += 0.01
		}
		twin.Wait()
	}
	for _, c := range commands {
		twin.Particles().Remove(c.System)
	}
	f.Draws, f.ParticleEffects, f.ParticleLayers = nil, nil, nil
	options.NoViews, options.Light = true, gi.Budget{}
	return cmp.Or(err, twin.Render(f, options))
}

// frame returns one with no draws or particles yet.
func (s *conditions) frame(in scenario) *command.Frame {
	mode := s.modes[in.mode]
	f := &command.Frame{
		Width: screen.Dx(), Height: screen.Dy(), Elapsed: frameTime, Views: s.views, Sky: painted, SkyRotation: mgl32.QuatIdent(),
		Lighting: command.Lighting{GI: mode.GI, Probes: probes, Baked: mode.Baked}, Disable: mode.Disable, Raster: mode.Raster,
		Projectors: pick(s.projectors, in.projector), PostEffects: pick(s.posts, in.post),
	}
	if mode.Physical {
		f.Sky = &asset.Sky{Atmosphere: &asset.Atmosphere{TowardSun: mgl32.Vec3{0, 1, 1}}}
		if mode.Hazy {
			f.Sky.Atmosphere.Haze = 1
		}
	}
	if mode.Foggy {
		f.Fog = asset.Fog{Density: 0.01, Color: mgl32.Vec3{1, 1, 1}, NoiseSize: 1}
	}
	for i, kind := range s.lights {
		light := asset.Light{Kind: asset.Spot, Color: mgl32.Vec3{1, 1, 1}, Intensity: 1, Range: 10, OuterCone: 1, NoShadow: kind.needs&lights.NeedsShadows == 0}
		if kind.sun {
			light.Kind = asset.Directional
		}
		f.Lights = append(f.Lights, command.Light{ID: command.ID(1 + i), Light: light, Transform: mgl32.Translate3D(0, 0, 2.5)})
	}
	return f
}

// addStandIns puts a batch's stand-ins in a frame, side by side, and returns the commands that play its emitters.
func (r *Rehearsal) addStandIns(b batch, f *command.Frame) (commands []particles.Command, _ error) {
	draw := func(model *asset.Model, mirror float32, layers uint32) {
		const columns, step = 5, 0.5
		n := len(f.Draws)
		at := mgl32.Translate3D(step*float32(n%columns-2), step*float32(n/columns-2), 0).Mul4(mgl32.Scale3D(0.4*mirror, 0.4, 0.4))
		f.Draws = append(f.Draws, command.Draw{ID: command.ID(1 + n), Model: model, Transform: at, Layers: layers})
	}
	for _, p := range b.permutations {
		var model *asset.Model
		if p.hasPart {
			model = standIn(p.part, r.inventory.example(p))
		}
		switch {
		case p.emitter.present:
			system, looks := standInSystem(byte(1+len(commands)), p.emitter, model)
			if err := r.twin.Particles().Add(system, looks); err != nil {
				return commands, err
			}
			commands = append(commands, particles.Command{System: system.GUID, ID: uint64(1 + len(commands)), Rotation: mgl32.QuatIdent(), Playing: true, Spawning: true})
			f.ParticleLayers = append(f.ParticleLayers, world.ObjectLayers)
		case p.hasPart:
			draw(model, 1, world.ObjectLayers)
			draw(model, -1, world.ObjectLayers)
		}
	}
	permutations := r.inventory.permutations()
	if i := slices.IndexFunc(permutations, func(p permutation) bool { return p.part.Variant.Blended() || p.part.Variant.Fading() }); b.blended && i >= 0 {
		draw(standIn(permutations[i].part, r.inventory.example(permutations[i])), 1, world.ObjectLayers)
	}
	if b.outsider && len(f.Draws) > 0 {
		draw(f.Draws[0].Model, 1, 0)
	}
	// Haze runs only in a scene that reaches it.
	if r.conditions.modes[b.mode].Hazy && len(f.Draws) > 0 {
		draw(f.Draws[0].Model, 1, world.ObjectLayers)
		f.Draws[len(f.Draws)-1].Transform[14] = -2 * sh.HazeStart
	}
	return commands, nil
}
