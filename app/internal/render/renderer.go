// Package render draws frames. The frame, in order, is in passes.go; each pass has a file of
// its own beside its WGSL.
package render

import (
	"cmp"
	"embed"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/post"
	"github.com/sconce3d/sconce/app/internal/render/ui"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/shadowatlas"
)

//go:embed *.wgsl
var shaders embed.FS

// Renderer turns frames into pictures. It belongs to the goroutine that owns its device.
type Renderer struct {
	*scene
	scope  *gpu.Scope
	queue  *wgpu.Queue
	timer  *gpu.Timer
	views  views
	pool   pool
	screen screen
	// collisions is the depth that one view leaves for the next frame's particles.
	collisions *particleDepth

	particles  *particlePass
	billboards *billboardPass
	shadow     *shadowPass
	capture    *capturePass
	gi         *giPass
	decals     *decalPass
	solids     *solidsPass
	paint      *paintPass
	deferred   *deferredPass
	debug      *debugPass
	contact    *contactPass
	forward    *forwardPass
	post       *post.Pipelines
	ui         *ui.Painter

	counters Counters
	progress func(share float32) // may be nil
}

// Config is what a renderer is made with. The zero value works.
type Config struct {
	Shadows   shadowatlas.Config
	Particles particles.Config
	// Warn, if not nil, hears of particle effects that cannot play.
	Warn func(message string)
	// Probes, ProbesAFrame and Progress are as in the engine's Config.
	Probes, ProbesAFrame int
	Progress             func(share float32)
	// OnCPU says that the adapter is no GPU, and so gets less work at a time.
	OnCPU bool
	// WeakRaster says that the adapter draws triangles faster in compute than in its own rasteriser.
	WeakRaster bool
	// Repeatable makes frames wait for work that would run in the background, so that each run gives the same pixels.
	Repeatable bool
}

// New returns a renderer with nothing in it.
func New(device *wgpu.Device, config Config) (*Renderer, error) {
	r := &Renderer{scope: gpu.NewScope(device), queue: device.GetQueue(), progress: config.Progress, screen: screen{scope: gpu.NewScope(device)}}
	if err := r.create(config); err != nil {
		r.scope.Release()
		r.queue.Release()
		return nil, err
	}
	return r, nil
}

func (r *Renderer) create(config Config) (err error) {
	scope, device := r.scope, r.scope.Device()
	if r.scene, err = newScene(scope, r.queue, config); err != nil {
		return err
	}
	if r.post, err = post.New(device); err != nil {
		return err
	}
	scope.Adopt(r.post)
	if r.ui, err = ui.NewPainter(device, r.views.pictureOf); err != nil {
		return err
	}
	scope.Adopt(r.ui)
	viewLayout := newViewLayout(scope)
	reader := newGBufferReader(scope, r.scene, viewLayout)
	r.views = views{device: device, layout: viewLayout, scene: r.scene, post: r.post, producers: map[*asset.Target]*view{}}
	r.pool = pool{device: device, layout: reader.targets, post: r.post}
	r.collisions = newParticleDepth(scope)

	if r.particles, err = newParticlePass(scope, r.scene, r.collisions, config); err != nil {
		return err
	}
	r.billboards = newBillboardPass(scope, r.scene, viewLayout, r.particles)
	if r.shadow, err = newShadowPass(scope, r.scene, r.billboards.cast); err != nil {
		return err
	}
	r.capture = newCapturePass(scope, &r.views)
	r.gi = newGIPass(scope, r.scene, r.capture, config)
	r.decals = &decalPass{r.scene, newReceiverPass(scope, r.scene, viewLayout)}
	r.solids = newSolidsPass(scope, r.scene, viewLayout, r.collisions, config)
	r.paint = newPaintPass(scope, r.scene, viewLayout, reader.targets)
	r.deferred, r.debug, r.contact = newDeferredPass(reader), newDebugPass(reader), newContactPass(reader)
	r.forward = newForwardPass(scope, r.scene, viewLayout)
	return scope.Err()
}

// Release frees everything on the GPU.
func (r *Renderer) Release() {
	r.views.release()
	r.pool.release()
	r.screen.scope.Release()
	r.scene.release()
	r.timer.Release()
	r.scope.Release()
	r.queue.Release()
}

// Render draws a frame on the screen texture. It does not wait for the GPU.
func (r *Renderer) Render(frame *Frame) error { return r.render(frame, take{}) }

func (r *Renderer) render(frame *Frame, take take) error {
	r.counters = Counters{}
	var fault error
	uploaded := r.bytesUploaded() + r.particles.bytesUploaded()
	err := gpu.Submit(r.scope.Device(), "frame", func(encoder *wgpu.CommandEncoder) error {
		rec := &recording{encoder: encoder, timer: r.timer, queue: r.queue, counters: &r.counters, frame: frame, take: take}
		// A frame that fails halfway is still submitted: the uploads in it would not be made again.
		fault = r.record(rec)
		r.timer.Resolve(encoder)
		return nil
	})
	r.timer.Submitted()
	r.particles.submitted()
	r.shadow.submitted()
	r.capture.submitted()
	r.around.Probes.Submitted()
	r.views.submitted()
	r.pool.endFrame()
	r.ui.EndFrame()
	r.counters.BytesUploaded += int(r.bytesUploaded() + r.particles.bytesUploaded() - uploaded)
	return cmp.Or(fault, err)
}
