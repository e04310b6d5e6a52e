package render

import (
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

// scene is what all views look at. It follows each frame's commands, and uploads what changed.
type scene struct {
	// World takes still things, which no frame has to name.
	World *world.World

	device    *wgpu.Device
	culler    *instancinggpu.Culler
	deformer  *deform.Deformer
	materials *material.Store
	clusterer *clustergpu.Clusterer
	planner   *shadowatlas.Planner
	atlas     *shadowatlasgpu.Atlas
	lights    *lights.Table
	around    shading.Surroundings
	shading   *shading.Inputs

	effects effects
	hooked  hookedPipelines

	// The second is for compute passes: those that draw have the decals in the first.
	visibleLayout, decalLayout *wgpu.BindGroupLayout

	shownSky *asset.Sky
	draws    shared.Roster[ID, drawn]
	shining  shared.Roster[ID, shining]
}

type drawn struct {
	Draw
	object *world.Object
}

type shining struct {
	Light
	id    lights.ID
	added bool
}

func newScene(scope *gpu.Scope, queue *wgpu.Queue, config Config) (*scene, error) {
	device := scope.Device()
	instances, err := instancing.NewScene(instancing.Config{VertexStrides: geometry.Strides()})
	if err != nil {
		return nil, err
	}
	s := &scene{device: device, hooked: hookedPipelines{surfaces: map[hookedKey]*pipelines{}, paintScope: gpu.NewScope(device)}}
	scope.Adopt(&s.hooked)
	if s.effects.Decals, err = decalfxgpu.New(device); err != nil {
		return nil, err
	}
	scope.Adopt(s.effects.Decals)
	s.effects.lastGood = map[string]*decalfx.Effect{}
	s.materials = material.NewStore(scope, s.effects.working)
	if s.culler, err = instancinggpu.New(device, instances); err != nil {
		return nil, err
	}
	scope.Adopt(s.culler)
	s.deformer = deform.New(scope, s.culler)
	if s.clusterer, err = clustergpu.New(device, cluster.Config{}); err != nil {
		return nil, err
	}
	scope.Adopt(s.clusterer)
	if s.around.Sky, err = shgpu.NewSky(device, sh.SkyConfig{}); err != nil {
		return nil, err
	}
	scope.Adopt(s.around.Sky)
	if s.around.Probes, err = shgpu.NewProbes(device, s.around.Sky); err != nil {
		return nil, err
	}
	scope.Adopt(s.around.Probes)
	if s.around.Reflections, err = shgpu.NewReflections(device, config.reflections()); err != nil {
		return nil, err
	}
	scope.Adopt(s.around.Reflections)
	if s.planner, err = shadowatlas.NewPlanner(config.Shadows); err != nil {
		return nil, err
	}
	if s.atlas, err = shadowatlasgpu.New(device, s.planner); err != nil {
		return nil, err
	}
	scope.Adopt(s.atlas)
	s.atlas.Sift = config.WeakRaster
	s.lights = lights.NewTable(device, s.clusterer, s.planner)
	scope.Adopt(s.lights)
	if s.shading, err = shading.NewInputs(scope, queue, s.lights, s.around); err != nil {
		return nil, err
	}
	s.visibleLayout = scope.Layout("visible", visibleLayoutEntries())
	s.decalLayout = scope.Layout("decals", decalfxgpu.LayoutEntries(0, wgpu.ShaderStageCompute))
	s.World = world.New(instances, s.deformer, s.materials, s.lights)
	return s, scope.Err()
}

func (s *scene) release() { s.materials.Release() }

func (s *scene) update(rec *recording) error {
	if err := s.followDraws(rec.frame.Draws); err != nil {
		return err
	}
	if err := s.materials.Flush(); err != nil {
		return err
	}
	if err := s.followLights(rec.frame.Lights); err != nil {
		return err
	}
	if err := s.followSky(rec); err != nil {
		return err
	}
	if err := s.effects.update(rec, s.materials.Listeners(), s.World); err != nil {
		return err
	}
	s.hooked.sweep(s.effects.ShaderGeneration())
	if err := s.culler.Upload(rec.encoder, rec.timer); err != nil {
		return err
	}
	bytes, err := s.deformer.Record(rec.encoder, rec.timer, rec.queue)
	rec.counters.BytesUploaded += bytes
	return err
}

func (s *scene) uploadLights(rec *recording) error {
	bytes, err := s.lights.Upload(rec.queue)
	rec.counters.BytesUploaded += bytes
	return err
}

// bytesUploaded is what the libraries that keep their own count have sent so far.
func (s *scene) bytesUploaded() uint64 {
	return s.culler.BytesUploaded() + s.clusterer.BytesUploaded() + s.atlas.BytesUploaded() + s.around.Probes.BytesUploaded() + s.effects.BytesUploaded()
}

func (s *scene) followDraws(draws []Draw) error {
	leave := func(d *drawn) {
		if d.object != nil {
			s.World.Remove(d.object)
		}
	}
	defer s.draws.EndRound(leave)
	for i := range draws {
		now := &draws[i]
		switch was := s.draws.Attend(now.ID); {
		case was == nil:
			return fmt.Errorf("two draws have the id %d", now.ID)
		case was.object == nil || was.Model != now.Model || was.Layers != now.Layers || (was.Copies == nil) != (now.Copies == nil):
			object, err := s.World.Add(now.Model, now.Transform, now.Copies, now.Pose, now.Layers)
			if err != nil {
				return fmt.Errorf("draw %d: %w", now.ID, err)
			}
			leave(was)
			*was = drawn{*now, object}
		case was.Transform != now.Transform || was.Pose != now.Pose || now.Copies != nil:
			if err := s.World.Update(was.object, now.Transform, now.Copies, now.Pose); err != nil {
				return fmt.Errorf("draw %d: %w", now.ID, err)
			}
			was.Draw = *now
		}
	}
	return nil
}

func (s *scene) followLights(commands []Light) error {
	leave := func(l *shining) {
		if l.added {
			s.lights.Remove(l.id)
		}
	}
	defer s.shining.EndRound(leave)
	for i := range commands {
		now := &commands[i]
		switch was := s.shining.Attend(now.ID); {
		case was == nil:
			return fmt.Errorf("two lights have the id %d", now.ID)
		case !was.added || was.Light.Light.Kind != now.Light.Kind:
			leave(was)
			*was = shining{*now, s.lights.Add(&now.Light, now.Transform), true}
		case was.Light != *now:
			s.lights.Set(was.id, &now.Light, now.Transform)
			was.Light = *now
		}
	}
	return nil
}

func (s *scene) followSky(rec *recording) error {
	sky := rec.frame.Sky
	if sky == s.shownSky {
		return nil
	}
	s.shownSky = sky
	if sky == nil {
		sky = asset.UniformSky([3]float32{})
	}
	if err := s.around.Sky.Set(rec.encoder, rec.timer, sh.Panorama(sky.Panorama)); err != nil {
		return fmt.Errorf("sky: %w", err)
	}
	return nil
}
