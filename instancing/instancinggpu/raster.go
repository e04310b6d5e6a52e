package instancinggpu

import (
	"errors"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/instancing"
)

// ErrNoAtomics means that the device was opened without the features that a [Rasteriser] needs.
var ErrNoAtomics = errors.New("instancing: rasterising in compute needs 64-bit atomics " +
	"(wgpu.NativeFeatureShaderInt64 and wgpu.NativeFeatureShaderInt64AtomicMinMax)")

// Rasteriser draws a list's triangles in compute shaders, by the hardware's rasterisation rules. The result is a
// visibility buffer, with each pixel's depth and triangle, which you shade with [instancing.HitShader].
//
// One serves any number of views, one after another.
type Rasteriser struct {
	core   *rasterCore
	canvas rasterCanvas

	readLayout          *wgpu.BindGroupLayout
	showDepth, identify *wgpu.ComputePipeline

	view   rasterView
	phases rasterPhases
}

// rasterPhases has a pair for each list, so that views which take turns keep their uniforms and bind groups.
type rasterPhases map[*List]*[Late + 1]rasterPhase

type rasterPhase struct {
	rasterJob
	reading gpu.Group
}

func (all rasterPhases) of(list *List, phase int) *rasterPhase {
	if all[list] == nil {
		all[list] = new([Late + 1]rasterPhase)
	}
	return &all[list][phase]
}

func (all rasterPhases) drop(unwanted func(*List) bool) {
	for list, phases := range all {
		if !unwanted(list) {
			continue
		}
		for i := range phases {
			phases[i].Release()
			phases[i].reading.Release()
		}
		delete(all, list)
	}
}

func (all rasterPhases) Release() { all.drop(func(*List) bool { return true }) }

// RasterView is a picture for a [Rasteriser] to draw.
type RasterView struct {
	Camera camera.View
	// Origin is the camera's position, as the host gives it to instancing_position.
	Origin mgl32.Vec3
	// Width and Height are in pixels.
	Width, Height int
	// Runs are the runs to draw: at most [instancing.MaxHitRuns]. Their meshes must be triangle lists.
	Runs []RasterRun
}

// CanRasterise reports whether a device has the 64-bit atomics that a [Rasteriser] needs.
func CanRasterise(device *wgpu.Device) bool {
	return gpu.HasFeature(device, wgpu.NativeFeatureShaderInt64) && gpu.HasFeature(device, wgpu.NativeFeatureShaderInt64AtomicMinMax)
}

// NewRasteriser returns a rasteriser for the culler's lists.
func (c *Culler) NewRasteriser() (*Rasteriser, error) {
	if !c.released && !CanRasterise(c.device) {
		return nil, ErrNoAtomics
	}
	core, err := c.newRasterCore(hitsTarget)
	if err != nil {
		return nil, err
	}
	scope := core.scope
	r := &Rasteriser{core: core, canvas: rasterCanvas{scope: gpu.NewScope(c.device)}, phases: rasterPhases{}}
	scope.Adopt(r.canvas.scope)
	scope.Adopt(r.phases)
	read := gpu.Storage()
	depth, words := gpu.WritableTexture(rasterDepthFormat, wgpu.TextureViewDimension2D), gpu.WritableTexture(hitFormat, wgpu.TextureViewDimension2D)
	r.readLayout = core.layout(read, read, read, depth, read, read, read, words, words)
	reading := scope.Shader("raster", directSource("raster_triangle.wgsl", "raster_read.wgsl"))
	r.showDepth, r.identify = scope.ComputePipeline(reading, "show_depth", r.readLayout), scope.ComputePipeline(reading, "identify", r.readLayout)
	if err := scope.Err(); err != nil {
		r.Release()
		return nil, err
	}
	return r, nil
}

// Release frees the rasteriser's GPU objects.
func (r *Rasteriser) Release() { r.core.Release() }

// NewKernel compiles a kernel for this rasteriser's runs. scope owns it, and reports any error in [gpu.Scope.Err].
func (r *Rasteriser) NewKernel(scope *gpu.Scope, config KernelConfig) *RasterKernel {
	return r.core.newKernel(scope, config)
}

// Fits reports whether the device can bind a picture of this size, and all the geometry, as storage.
func (r *Rasteriser) Fits(width, height int) bool {
	return max(width, height) <= maxPictureSide && width*height*pixelSize <= r.core.culler.storageLimit && r.core.fitsGeometry()
}

// DrawEarly starts a picture with the [Early] draws of a list. Then [Rasteriser.Depth] is ready for [List.CullLate].
func (r *Rasteriser) DrawEarly(encoder *wgpu.CommandEncoder, timer *gpu.Timer, list *List, view RasterView) error {
	if r.core.released {
		return gpu.ErrReleased
	}
	switch {
	case len(view.Runs) == 0 || len(view.Runs) > instancing.MaxHitRuns:
		return fmt.Errorf("instancing: %d runs to rasterise, where 1 to %d fit", len(view.Runs), instancing.MaxHitRuns)
	case min(view.Width, view.Height) < 1 || !r.Fits(view.Width, view.Height):
		return fmt.Errorf("%w: a picture of %dx%d, or the geometry, does not fit a storage binding", instancing.ErrTooLarge, view.Width, view.Height)
	}
	size := image.Pt(view.Width, view.Height)
	if err := r.core.take(encoder, list, view.Runs); err != nil {
		return err
	}
	pixels := r.canvas.pixels
	if err := errors.Join(r.core.reserve(Late+1, size.X*size.Y), r.canvas.clear(encoder, size)); err != nil {
		return err
	}
	r.phases.drop(func(l *List) bool { return l.released || r.canvas.pixels != pixels })
	r.view = rasterView{
		clipFromRelative: view.Camera.ClipFromRelative(), origin: view.Origin,
		size: pair(size), windowSize: pair(size), pitch: uint32(size.X), reversed: flag(view.Camera.DepthOrder() == camera.Reversed),
	}
	if list.skipped {
		return r.draw(encoder, timer, list, Early, r.identify)
	}
	return r.draw(encoder, timer, list, Early, r.showDepth)
}

// DrawLate finishes the picture with the [Late] draws. Then [Rasteriser.Depth] and the hits are ready.
func (r *Rasteriser) DrawLate(encoder *wgpu.CommandEncoder, timer *gpu.Timer, list *List) error {
	if r.core.released {
		return gpu.ErrReleased
	}
	if list.skipped {
		return r.core.check(list)
	}
	return r.draw(encoder, timer, list, Late, r.identify)
}

// draw records one phase, and then reads the pixels with a pipeline.
func (r *Rasteriser) draw(encoder *wgpu.CommandEncoder, timer *gpu.Timer, list *List, phase int, read *wgpu.ComputePipeline) error {
	core, job, canvas := r.core, r.phases.of(list, phase), &r.canvas
	if err := core.check(list); err != nil {
		return err
	}
	if len(core.draws) == 0 || canvas.pixels == nil || len(list.rows.ofView) <= Late {
		return errors.New("instancing: rasterising starts with List.CullEarly and Rasteriser.DrawEarly")
	}
	r.view.firstDraw = uint32(list.firstDraw(phase))
	if err := job.prepare(core, encoder, list, canvas.pixels, phase*len(core.draws), r.view); err != nil {
		return err
	}
	reading, err := job.reading.Get(core.culler.device, "raster", r.readLayout, job.uniforms(),
		gpu.Entries(2, gpu.Bind(core.plan.Buffer()), gpu.Bind(core.culler.indices.Buffer()), gpu.Bind(canvas.pixels), gpu.Bind(canvas.depth.View)),
		list.Entries(instancesBinding), r.Entries(instancesBinding+instancing.Bindings))
	if err != nil {
		return err
	}
	canvas.use.Mark()
	pass := timer.Compute(encoder, "raster")
	defer gpu.End(pass)
	job.record(core, pass)
	pass.SetPipeline(read)
	pass.SetBindGroup(0, reading, []uint32{0})
	pass.DispatchWorkgroups(gpu.Workgroups(int(r.view.size[0]), instancing.HitTile), gpu.Workgroups(int(r.view.size[1]), instancing.HitTile), 1)
	return nil
}

// Depth returns an r32float texture with the last picture's depth in its top left corner. Drawing a larger picture
// reallocates it and the visibility buffer.
func (r *Rasteriser) Depth() *wgpu.TextureView { return r.canvas.depth.View }

// HitPart returns [instancing.HitShader] and its bindings. Bind it with [Rasteriser.Entries].
func HitPart(stages wgpu.ShaderStage) gpu.Part {
	return gpu.Part{Shader: instancing.HitShader, Layout: HitLayoutEntries(0, stages)}
}

// HitLayoutEntries returns the layout of the [instancing.HitBindings] bindings of [instancing.HitShader].
func HitLayoutEntries(firstBinding uint32, stages wgpu.ShaderStage) []wgpu.BindGroupLayoutEntry {
	words := gpu.Texture(wgpu.TextureSampleTypeUint, wgpu.TextureViewDimension2D)
	return gpu.LayoutEntries(firstBinding, stages, words, words)
}

// Entries returns the resources for [HitLayoutEntries], once a picture has been started.
func (r *Rasteriser) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(firstBinding, gpu.Bind(r.canvas.hits.View), gpu.Bind(r.canvas.tiles.View))
}
