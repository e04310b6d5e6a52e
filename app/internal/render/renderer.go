// Package render draws frames. [Renderer.record] is the frame, in order; each pass has a file of
// its own beside its WGSL.
package render

import (
	"cmp"
	"embed"
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/post"
	"github.com/sconce3d/sconce/app/internal/ui"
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

	particles  *particlePass
	billboards *billboardPass
	shadow     *shadowPass
	capture    *capturePass
	gi         *giPass
	decals     *decalPass
	solids     *solidsPass
	paint      *paintPass
	deferred   *deferredPass
	contact    *contactPass
	forward    *forwardPass
	post       *post.Pipelines
	ui         *ui.Painter

	counters Counters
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
func New(device *wgpu.Device, config Config) (_ *Renderer, err error) {
	r := &Renderer{scope: gpu.NewScope(device), queue: device.GetQueue(), screen: screen{scope: gpu.NewScope(device)}}
	if r.scene, err = newScene(r.scope, r.queue, config); err != nil {
		r.scope.Release()
		return nil, err
	}
	if r.post, err = post.New(device); err != nil {
		r.scope.Release()
		return nil, err
	}
	r.scope.Adopt(r.post)
	if r.ui, err = ui.NewPainter(device, r.views.pictureOf); err != nil {
		r.scope.Release()
		return nil, err
	}
	r.scope.Adopt(r.ui)
	if r.shadow, err = newShadowPass(r.scope, r.scene); err != nil {
		r.scope.Release()
		return nil, err
	}
	if r.particles, err = newParticlePass(r.scope, r.scene, config); err != nil {
		r.scope.Release()
		return nil, err
	}
	viewLayout := newViewLayout(r.scope)
	r.decals = &decalPass{r.scene, newReceiverPass(r.scope, r.scene, viewLayout)}
	r.solids = &solidsPass{
		hardware: newGBufferPass(r.scope, r.scene, viewLayout), particles: &r.particles.depth,
		compute: &resolvePass{scope: r.scope, scene: r.scene, view: viewLayout, wanted: config.WeakRaster},
	}
	r.deferred = newDeferredPass(r.scope, r.scene, viewLayout)
	r.paint = newPaintPass(r.scope, r.scene, viewLayout, r.deferred.layout)
	r.contact = newContactPass(r.scope, r.scene, r.deferred)
	r.forward = newForwardPass(r.scope, r.scene, viewLayout)
	r.billboards = newBillboardPass(r.scope, r.scene, viewLayout, r.particles)
	r.shadow.billboards = r.billboards
	r.views = views{device: device, layout: viewLayout, scene: r.scene, post: r.post, producers: map[*asset.Target]*view{}}
	r.capture = newCapturePass(r.scope, &r.views)
	r.gi = newGIPass(r.scope, r.scene, r.capture, config)
	r.pool = pool{device: device, layout: r.deferred.layout, post: r.post}
	if err := r.scope.Err(); err != nil {
		r.Release()
		return nil, err
	}
	return r, nil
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
	r.shadow.visible.Submitted()
	r.capture.submitted()
	r.around.Probes.Submitted()
	r.views.submitted()
	r.pool.endFrame()
	r.ui.EndFrame()
	r.counters.BytesUploaded += int(r.bytesUploaded() + r.particles.bytesUploaded() - uploaded)
	return cmp.Or(fault, err)
}

// recording is what every pass of one frame needs.
type recording struct {
	encoder  *wgpu.CommandEncoder
	timer    *gpu.Timer
	queue    *wgpu.Queue
	counters *Counters
	frame    *Frame
	take     take
}

func (rec *recording) enabled(f Feature) bool { return rec.frame.Disable&f == 0 }

func (r *Renderer) record(rec *recording) error {
	if err := r.screen.begin(rec); err != nil {
		return err
	}
	if err := r.particles.follow(rec); err != nil {
		return err
	}
	if err := r.scene.update(rec); err != nil {
		return err
	}
	if err := r.particles.record(rec); err != nil {
		return err
	}
	if err := r.billboards.prepare(rec); err != nil {
		return err
	}
	if err := r.views.choose(rec); err != nil {
		return err
	}
	r.particles.depth.choose(rec, r.views.chosen)
	if err := r.gi.prepare(rec); err != nil {
		return err
	}
	casters := r.World.TakeCasters()
	if err := r.shadow.record(rec, r.particles.withCasters(casters), r.capture.world.after(r.views.chosen)); err != nil {
		return err
	}
	if err := r.scene.uploadLights(rec); err != nil {
		return err
	}
	if err := r.gi.record(rec, casters); err != nil {
		return err
	}
	for _, v := range r.views.chosen {
		if err := r.recordView(rec, v); err != nil {
			return fmt.Errorf("view %d: %w", v.ID, err)
		}
	}
	return r.recordScreenUI(rec)
}

func (r *Renderer) recordView(rec *recording, v *view) (err error) {
	if v.targets, err = r.pool.get(v, rec.take); err != nil {
		return err
	}
	surfaces := []viewPass{
		r.decals.plan,
		r.views.begin,
		r.views.chooseLevels,
		r.views.cull,
		r.decals.onReceivers,
		r.solids.record,
		r.decals.onView,
	}
	light := []viewPass{
		r.paint.record,
		r.views.fillClusters,
		r.contact.begin,
		r.deferred.record,
		r.contact.record,
		r.forward.record,
		r.billboards.record,
		r.recordPost,
	}
	if rec.take.restyle {
		light = []viewPass{r.restyle}
	}
	output := []viewPass{
		r.recordViewUI,
		r.screen.show,
		recordOutput,
	}
	for _, passes := range [...][]viewPass{surfaces, light, output} {
		for _, pass := range passes {
			if err := pass(rec, v); err != nil {
				return err
			}
		}
	}
	rec.counters.ViewsRendered++
	return nil
}

type viewPass func(*recording, *view) error
