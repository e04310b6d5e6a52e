// Package gpuscene is what all views look at, on the GPU. It follows each frame's commands and uploads
// what changed, and it gives passes the means to cull, draw and light it.
package gpuscene

import (
	"cmp"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/rays"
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

// Scene holds the libraries' objects that more than one pass uses.
type Scene struct {
	Device *wgpu.Device
	// World takes still things, which no frame has to name.
	World *world.World
	// BVH is the world as rays meet it. [Scene.Tracer] has it on the GPU.
	BVH       *rays.BVH
	Culler    *instancinggpu.Culler
	Materials *material.Store
	Lights    *lights.Table
	Planner   *shadowatlas.Planner
	Atlas     *shadowatlasgpu.Atlas
	shading.Surroundings
	Air     Air
	Effects Effects
	Layouts Layouts
	// ShownSky is the last frame's.
	ShownSky ShownSky
	// Outlook is as [Scene.Expect] left it.
	Outlook Outlook

	deformer  *deform.Deformer
	crowds    *crowdPass
	clusterer *clustergpu.Clusterer
	shading   *shading.Inputs
	visible   *gpu.Composition
	decals    *gpu.Composition
	hooked    hookedPipelines
	tracing   *tracing

	shadowConfig shadowatlas.Config
	crowded      bool // a small atlas has been too small
	onCPU        bool

	draws     shared.Roster[command.ID, drawn]
	attending []attendee // the roster's, in order
	shares    []drawShare
	shining   shared.Roster[command.ID, shining]
}

// Layouts are those of the bind groups that passes share.
type Layouts struct {
	View, Shading, GlassShading *wgpu.BindGroupLayout
	// Decals is for compute passes: those that draw have the decals beside the visible instances.
	Decals *wgpu.BindGroupLayout
}

// Config is what a scene is made with. The zero value works.
type Config struct {
	Shadows     shadowatlas.Config
	Reflections sh.ReflectionConfig
	// WeakRaster says that the adapter draws triangles faster in compute than in its own rasteriser.
	WeakRaster  bool
	Anisotropic bool // filtering of maps
	OnCPU       bool // the adapter is no GPU
	// Materials, if not nil, is another scene's store, which this one shares.
	Materials *material.Store
}

// New returns an empty scene, whose objects belong to scope. Call it within [frame.Try].
func New(scope *gpu.Scope, queue *wgpu.Queue, config Config) *Scene {
	device := scope.Device()
	instances := frame.Must(instancing.NewScene(instancing.Config{VertexStrides: geometry.Strides()}))
	s := &Scene{Device: device, hooked: newHookedPipelines(device), shadowConfig: config.Shadows, onCPU: config.OnCPU}
	scope.Adopt(&s.hooked)

	s.Effects = Effects{Decals: frame.Must(decalfxgpu.New(device)), lastGood: map[string]*decalfx.Effect{}}
	footprint.Within(scope, footprint.Decals).Adopt(s.Effects.Decals)

	textures := footprint.Within(scope, footprint.Textures)
	if s.Materials = config.Materials; s.Materials == nil {
		s.Materials = material.NewStore(textures, s.Effects.working)
		s.Materials.SetAnisotropic(config.Anisotropic)
		textures.Adopt(s.Materials)
	}

	meshes := footprint.Within(scope, footprint.Geometry)
	s.Culler = frame.Own(meshes, frame.Must(instancinggpu.New(device, instances)))
	s.deformer, s.crowds = deform.New(meshes, s.Culler), newCrowdPass(meshes)

	probes := footprint.Within(scope, footprint.Probes)
	s.Sky = frame.Own(probes, frame.Must(shgpu.NewSky(device, sh.SkyConfig{})))
	s.Probes = frame.Own(probes, frame.Must(shgpu.NewProbes(device, s.Sky)))
	s.Reflections = frame.Own(probes, frame.Must(shgpu.NewReflections(device, config.Reflections)))

	s.Planner = frame.Must(shadowatlas.NewPlanner(config.Shadows))
	s.Atlas = frame.Own(footprint.Within(scope, footprint.Shadows), frame.Must(shadowatlasgpu.New(device, s.Planner)))
	s.Atlas.Sift = config.WeakRaster

	clusters := footprint.Within(scope, footprint.Clusters)
	s.clusterer = frame.Own(clusters, frame.Must(clustergpu.New(device, clusterConfig(config.OnCPU))))
	s.Lights = frame.Own(clusters, lights.NewTable(device, s.clusterer, s.Planner))

	s.shading = frame.Must(shading.NewInputs(scope, queue, s.Lights, s.Surroundings))
	s.visible, s.decals = scope.Compose("visible", s.visibleParts(false, false)...), scope.Compose("decals", s.Effects.Part(wgpu.ShaderStageCompute))
	s.Layouts = Layouts{View: frame.NewViewLayout(scope), Shading: s.shading.Plain.Layout, GlassShading: s.shading.Glass.Layout, Decals: s.decals.Layout}
	s.World = world.New(instances, s.deformer, s.Materials, s.Lights)
	s.BVH, s.tracing = rays.New(s.World, s.Lights), frame.Own(probes, &tracing{})
	frame.Check(cmp.Or(textures.Err(), meshes.Err(), scope.Err()))
	return s
}

// clusterConfig gives a CPU driver fewer cells, as filling them takes it about as long as shading with them.
func clusterConfig(onCPU bool) cluster.Config {
	if onCPU {
		return cluster.Config{MinTilePixels: 24, Slices: 48}
	}
	return cluster.Config{}
}

// BytesUploaded is what the libraries that keep their own count have sent so far.
func (s *Scene) BytesUploaded() uint64 {
	return s.Culler.BytesUploaded() + s.clusterer.BytesUploaded() + s.Atlas.BytesUploaded() + s.Probes.BytesUploaded() + s.Effects.BytesUploaded()
}
