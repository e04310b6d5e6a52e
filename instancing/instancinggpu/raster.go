package instancinggpu

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/instancing"
)

// ErrNoAtomics means that the device was opened without the features that a [Rasteriser] needs.
var ErrNoAtomics = errors.New("instancing: rasterising in compute needs 64-bit atomics " +
	"(wgpu.NativeFeatureShaderInt64 and wgpu.NativeFeatureShaderInt64AtomicMinMax)")

// Rasteriser draws a list's triangles in compute shaders. It finds each pixel's depth and triangle, by
// the hardware's rules, and the host shades them with [instancing.HitShader]. It takes positions as they
// are, from three floats at the start of each vertex of stream 0, and cannot discard.
//
// One serves any number of views, one after another.
type Rasteriser struct {
	culler *Culler
	scope  *gpu.Scope
	passes rasterPasses
	canvas rasterCanvas

	plan, taken buffer
	runs        []RasterRun
	draws       []taken // of the runs

	phases                          [2]rasterPhase
	now                             rasterParams
	planGroup, fillGroup, readGroup [2]gpu.Group

	released bool
}

// RasterView is a picture for a [Rasteriser] to draw.
type RasterView struct {
	Camera camera.View
	// Origin is the camera's position, as the host gives it to instancing_position.
	Origin mgl32.Vec3
	// Width and Height are in pixels.
	Width, Height int
	// Runs are those to draw, of triangle lists: at most [instancing.MaxHitRuns].
	Runs []RasterRun
}

// RasterRun is a run of a list's last cull.
type RasterRun struct {
	instancing.Run
	// TwoSided also draws back faces. Front faces are counter-clockwise, unless the run is mirrored.
	TwoSided bool
}

// rasterPhase is a uniform buffer, and what it holds.
type rasterPhase struct {
	buffer *wgpu.Buffer
	params rasterParams
}

// rasterParams mirrors RasterParams in raster.wgsl.
type rasterParams struct {
	Unused                             [4]uint32
	clipFromRelative                   mgl32.Mat4
	origin                             mgl32.Vec3
	reversed                           uint32
	size                               [2]uint32
	firstDraw, firstStretch, stretches uint32
	_                                  [3]uint32
}

// taken mirrors Taken in raster_plan.wgsl.
type taken struct{ draw, kind uint32 }

const (
	twoSidedKind uint32 = 1 << 30
	mirroredKind uint32 = 1 << 31
	stretchSize         = 24 // of Stretch in raster.wgsl
)

// CanRasterise reports whether a device has the 64-bit atomics that a [Rasteriser] needs.
func CanRasterise(device *wgpu.Device) bool {
	return gpu.HasFeature(device, wgpu.NativeFeatureShaderInt64) && gpu.HasFeature(device, wgpu.NativeFeatureShaderInt64AtomicMinMax)
}

// NewRasteriser returns a rasteriser for the culler's lists.
func (c *Culler) NewRasteriser() (*Rasteriser, error) {
	if c.released {
		return nil, gpu.ErrReleased
	}
	if !CanRasterise(c.device) {
		return nil, ErrNoAtomics
	}
	stride := c.scene.VertexStrides()[0]
	if stride < int(unsafe.Sizeof(mgl32.Vec3{})) {
		return nil, fmt.Errorf("instancing: stream 0 has %d bytes a vertex, too few for a position", stride)
	}
	r := &Rasteriser{
		culler: c, scope: gpu.NewScope(c.device), canvas: rasterCanvas{scope: gpu.NewScope(c.device)},
		plan: c.storage("raster plan"), taken: c.storage("raster draws"),
	}
	r.passes = newRasterPasses(r.scope, stride)
	for i := range r.phases {
		r.phases[i].buffer = r.scope.Buffer("raster", int(unsafe.Sizeof(r.now)), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)
	}
	if err := r.scope.Err(); err != nil {
		r.Release()
		return nil, err
	}
	c.owned[r] = struct{}{}
	return r, nil
}

// Release frees the rasteriser's GPU objects.
func (r *Rasteriser) Release() {
	r.released = true
	for phase := range r.phases {
		r.planGroup[phase].Release()
		r.fillGroup[phase].Release()
		r.readGroup[phase].Release()
	}
	r.plan.release()
	r.taken.release()
	r.canvas.scope.Release()
	r.scope.Release()
	delete(r.culler.owned, r)
}

// Fits reports whether the device can bind a picture of this size, and all the geometry, as storage.
func (r *Rasteriser) Fits(width, height int) bool {
	c := r.culler
	largest := max(width*height*pixelSize, c.indices.size)
	for i := range c.streams {
		largest = max(largest, c.streams[i].size)
	}
	return largest <= c.storageLimit
}

// DrawEarly starts a picture with the [Early] draws of a list. Then [Rasteriser.Depth] is ready for [List.CullLate].
func (r *Rasteriser) DrawEarly(encoder *wgpu.CommandEncoder, timer *gpu.Timer, list *List, view RasterView) error {
	if r.released {
		return gpu.ErrReleased
	}
	switch {
	case len(view.Runs) == 0 || len(view.Runs) > instancing.MaxHitRuns:
		return fmt.Errorf("instancing: %d runs to rasterise, where 1 to %d fit", len(view.Runs), instancing.MaxHitRuns)
	case min(view.Width, view.Height) < 1 || !r.Fits(view.Width, view.Height):
		return fmt.Errorf("%w: a picture of %dx%d, or the geometry, does not fit a storage binding", instancing.ErrTooLarge, view.Width, view.Height)
	}
	if err := r.take(encoder, view.Runs); err != nil {
		return err
	}
	if err := r.canvas.clear(encoder, image.Pt(view.Width, view.Height)); err != nil {
		return err
	}
	r.now = rasterParams{
		clipFromRelative: view.Camera.ClipFromView.Mul4(view.Camera.ViewFromWorld.Mat3().Mat4()), origin: view.Origin,
		size: [2]uint32{uint32(view.Width), uint32(view.Height)}, stretches: uint32(len(r.draws)),
		reversed: flag(view.Camera.DepthOrder() == camera.Reversed),
	}
	return r.draw(encoder, timer, list, Early, r.passes.showDepth)
}

// DrawLate finishes the picture with the [Late] draws. Then [Rasteriser.Depth] and the hits are ready.
func (r *Rasteriser) DrawLate(encoder *wgpu.CommandEncoder, timer *gpu.Timer, list *List) error {
	if r.released {
		return gpu.ErrReleased
	}
	return r.draw(encoder, timer, list, Late, r.passes.identify)
}

// Depth returns an r32float texture with the depth of the last picture in its top left corner.
// A larger picture replaces it, and the hits.
func (r *Rasteriser) Depth() *wgpu.TextureView { return r.canvas.depth.View }

// HitLayoutEntries returns the layout of the [instancing.HitBindings] bindings of [instancing.HitShader].
func HitLayoutEntries(firstBinding uint32, stages wgpu.ShaderStage) []wgpu.BindGroupLayoutEntry {
	words := gpu.Texture(wgpu.TextureSampleTypeUint, wgpu.TextureViewDimension2D)
	return gpu.LayoutEntries(firstBinding, stages, words, words)
}

// Entries returns the resources for [HitLayoutEntries], once a picture has been started.
func (r *Rasteriser) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(firstBinding, gpu.Bind(r.canvas.hits.View), gpu.Bind(r.canvas.tiles.View))
}

// take tells the GPU which draws to take, unless it knows.
func (r *Rasteriser) take(encoder *wgpu.CommandEncoder, runs []RasterRun) error {
	if slices.Equal(runs, r.runs) {
		return nil
	}
	r.runs, r.draws = r.runs[:0], r.draws[:0]
	for i, run := range runs {
		kind := uint32(i)
		if run.TwoSided {
			kind |= twoSidedKind
		}
		if run.Mirrored {
			kind |= mirroredKind
		}
		for k := range run.Count {
			r.draws = append(r.draws, taken{uint32(run.First + k), kind})
		}
	}
	bytes := wgpu.ToBytes(r.draws)
	_, planErr := r.plan.reserve(r.culler.device, nil, stretchSize*(len(r.phases)*len(r.draws)+1))
	_, takenErr := r.taken.reserve(r.culler.device, nil, len(bytes))
	if err := errors.Join(planErr, takenErr); err != nil {
		return err
	}
	if err := r.culler.send(encoder, r.taken.handle, bytes); err != nil {
		return err
	}
	r.runs = append(r.runs, runs...)
	return nil
}
