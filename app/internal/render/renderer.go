// Package render draws frames. The frame, in order, is in frame.go. Each feature is a folder, with its
// pass beside its WGSL; package frame says what a pass works with.
package render

import (
	"cmp"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gi"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/app/internal/render/indirect"
	"github.com/sconce3d/sconce/app/internal/render/particle"
	"github.com/sconce3d/sconce/app/internal/render/quality"
	"github.com/sconce3d/sconce/app/internal/render/taa"
	"github.com/sconce3d/sconce/app/internal/render/ui"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu/gather"
	"github.com/sconce3d/sconce/shadowatlas"
)

// Renderer turns frames into pictures. It belongs to the goroutine that owns its device.
type Renderer struct {
	// World takes still things, which no frame has to name.
	World *world.World

	config  Config
	scope   *gpu.Scope
	context *frame.Context
	scene   *gpuscene.Scene
	views   views
	screen  screen
	ui      *ui.Painter
	live    Options
	passes
}

// Config is what a renderer is made with. The zero value works.
type Config struct {
	Shadows   shadowatlas.Config
	Particles particles.Config
	// Warn, if not nil, hears of particle effects that cannot play.
	Warn func(message string)
	// Probes and ProbesAFrame are as in the engine's Config.
	Probes, ProbesAFrame int
	// Anisotropic has maps filtered so.
	Anisotropic bool
	// OnCPU says that the adapter is no GPU, and so gets less work at a time.
	OnCPU bool
	// WeakRaster says that the adapter draws triangles faster in compute than in its own rasteriser.
	WeakRaster bool
	// Repeatable makes frames wait for work that would run in the background, so that each run gives the same pixels.
	Repeatable bool

	original *Renderer // if this is its twin
}

// New returns a renderer with nothing in it.
func New(device *wgpu.Device, config Config) (*Renderer, error) {
	r := &Renderer{config: config, scope: gpu.NewScope(device)}
	if err := cmp.Or(frame.Try(func() { r.create(config) }), r.scope.Err()); err != nil {
		r.Release()
		return nil, err
	}
	return r, nil
}

// Twin returns a renderer for tiny frames, which compiles the same shaders as this one. They share materials and
// nothing else. The twin is released first, and after a frame that has no draws or particle effects.
func (r *Renderer) Twin() (*Renderer, error) {
	return New(r.scope.Device(), Config{
		Shadows: shadowatlas.Config{Size: 1024, MaxTile: 128}, Particles: particles.Config{Slots: 1},
		OnCPU: true, WeakRaster: r.config.WeakRaster, Repeatable: true, original: r,
	})
}

func (r *Renderer) create(config Config) {
	device := r.scope.Device()
	scene, probes, rays := gpuscene.Config{Shadows: config.Shadows, WeakRaster: config.WeakRaster, Anisotropic: config.Anisotropic, OnCPU: config.OnCPU}, 4096, gather.UsualRays
	if config.OnCPU {
		// There a reflection probe of the usual size takes seconds.
		scene.Reflections.CubeSize, probes, rays = 64, 64, rays/16
	}
	if config.original != nil {
		scene.Materials, scene.Reflections.CubeSize = config.original.scene.Materials, sh.MinCubeSize
	}
	r.live = Options{Light: gi.Budget{Probes: cmp.Or(config.ProbesAFrame, probes), Faces: 1}, Gather: indirect.Budget{Rays: rays, Rounds: 1, Wait: config.Repeatable}}
	r.context = frame.NewContext(r.scope)
	r.screen.scope = footprint.Within(r.scope, footprint.Targets)
	r.scene = gpuscene.New(r.scope, r.context.Queue, scene)
	r.World, r.views = r.scene.World, views{scene: r.scene, producers: map[*asset.Target]*view{}}
	r.ui = frame.Own(r.scope, frame.Must(ui.NewPainter(device, r.views.pictureOf)))
	r.passes = newPasses(r.scope, r.scene, config)
	r.live.Sampler = taa.New(r.scope, r.scene.Layouts.View)
}

// Release frees everything on the GPU.
func (r *Renderer) Release() {
	r.views.release()
	r.scope.Release()
}

// Scope is released with the renderer.
func (r *Renderer) Scope() *gpu.Scope { return r.scope }

// Scene is what the passes draw.
func (r *Renderer) Scene() *gpuscene.Scene { return r.scene }

// Live returns the options of an ordinary frame.
func (r *Renderer) Live() Options { return r.live }

// Render draws a frame on the screen texture. It does not wait for the GPU.
func (r *Renderer) Render(commands *command.Frame, o Options) error {
	c, uploaded := r.context, r.bytesUploaded()
	err := c.Submit(commands, func() { r.drawFrame(c, o.within(quality.Of(commands.Quality))) })
	r.ui.EndFrame()
	c.Counters.BytesUploaded += int(r.bytesUploaded() - uploaded)
	return err
}

// Update gives images and meshes other contents, wherever they show now or later. Call it between frames.
func (r *Renderer) Update(u command.Updates) error {
	r.scene.Effects.UpdateImages(&u.EffectImages)
	r.ui.UpdateImages(&u.Images)
	return cmp.Or(r.World.UpdateImages(&u.Images), r.World.UpdateMeshes(&u.Meshes))
}

func (r *Renderer) bytesUploaded() uint64 {
	return r.scene.BytesUploaded() + r.particles.BytesUploaded()
}

// Wait waits until the GPU has finished every frame.
func (r *Renderer) Wait() { gpu.Wait(r.scope.Device()) }

// Particles takes and frees particle systems.
func (r *Renderer) Particles() *particle.Simulation { return r.particles }

// GI is the pass that has the probes.
func (r *Renderer) GI() *gi.Pass { return r.gi }
