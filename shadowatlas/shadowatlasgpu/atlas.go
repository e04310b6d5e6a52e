// Package shadowatlasgpu holds a shadow atlas on the GPU, and carries out a shadowatlas.Plan.
package shadowatlasgpu

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/shadowatlas"
)

const format = wgpu.TextureFormatDepth32Float

// DepthState returns the depth state of a pipeline that draws casters. It has no colour targets.
func DepthState() *wgpu.DepthStencilState {
	return &wgpu.DepthStencilState{
		Format: format, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionGreater, DepthBiasSlopeScale: shadowatlas.SlopeBias(),
	}
}

// Part returns [shadowatlas.Shader] and its bindings, for [gpu.Scope.Compose]. Bind it with [View.Entries].
func Part(stages wgpu.ShaderStage) gpu.Part {
	return gpu.Part{Shader: shadowatlas.Shader, Layout: LayoutEntries(0, stages)}
}

// FloatPart is [Part] for [shadowatlas.FloatShader]. Bind it with [View.FloatEntries].
func FloatPart(stages wgpu.ShaderStage) gpu.Part {
	return gpu.Part{Shader: shadowatlas.FloatShader, Layout: gpu.LayoutEntries(0, stages,
		gpu.Texture(wgpu.TextureSampleTypeUnfilterableFloat, wgpu.TextureViewDimension2DArray), gpu.Sampler(wgpu.SamplerBindingTypeNonFiltering), gpu.Storage())}
}

// LayoutEntries returns the layout of the bindings of shadowatlas.Shader.
func LayoutEntries(firstBinding uint32, stages wgpu.ShaderStage) []wgpu.BindGroupLayoutEntry {
	return gpu.LayoutEntries(firstBinding, stages,
		gpu.Texture(wgpu.TextureSampleTypeDepth, wgpu.TextureViewDimension2DArray), gpu.Sampler(wgpu.SamplerBindingTypeComparison), gpu.Storage())
}

// Atlas is the shadow texture for one planner, and is resized to match it. It takes no memory until there is a shadow.
// With only suns, it is just large enough for their tiles.
type Atlas struct {
	// Computed makes [Host.Compute] draw the casters, into a float texture that only shadowatlas.FloatShader can read.
	// Changing it discards all shadows, so set Frame.Redraw for the next plan.
	Computed bool
	// Sift speeds up large copies from the static half: a compute pass finds the blocks that differ, and only those are
	// written. The result is the same. It helps on GPUs that rasterise slowly, such as an H100, but not on a CPU
	// driver.
	Sift bool

	scope               *gpu.Scope
	queue               *wgpu.Queue
	planner             *shadowatlas.Planner
	fullSize            image.Point
	comparing, sampling *wgpu.Sampler
	none, texture       texture // the first has one texel, and is the second until there is a draw

	casterLayout *wgpu.BindGroupLayout
	projections  list[projection]
	casterGroup  gpu.Group
	resetter     resetter
	sifter       sifter
	canvas       canvas
	uploaded     uint64
	views        map[*View]struct{}

	released bool
}

// New returns the atlas for a planner.
func New(device *wgpu.Device, planner *shadowatlas.Planner) (*Atlas, error) {
	a := &Atlas{scope: gpu.NewScope(device), queue: device.GetQueue(), planner: planner, sifter: sifter{least: leastSifted}}
	a.scope.Adopt(a.queue)
	a.views = map[*View]struct{}{}
	if err := a.followPlanner(); err != nil {
		a.Release()
		return nil, err
	}
	sampler := wgpu.SamplerDescriptor{
		Label: "shadows", MagFilter: wgpu.FilterModeNearest, MinFilter: wgpu.FilterModeNearest, MipmapFilter: wgpu.MipmapFilterModeNearest,
		AddressModeU: wgpu.AddressModeClampToEdge, AddressModeV: wgpu.AddressModeClampToEdge,
	}
	a.sampling = a.scope.Sampler(sampler)
	sampler.MagFilter, sampler.MinFilter, sampler.Compare = wgpu.FilterModeLinear, wgpu.FilterModeLinear, wgpu.CompareFunctionGreaterEqual
	a.comparing = a.scope.Sampler(sampler)
	a.none = newTexture(a.scope, extent{image.Pt(1, 1), 1}, false)
	a.texture = a.none
	a.casterLayout = a.scope.Layout("shadow draw", projectionLayout())
	a.projections.Usage = wgpu.BufferUsageUniform
	a.scope.Adopt(&a.projections)
	a.scope.Adopt(&a.casterGroup)
	a.canvas.init(a.scope)
	if err := a.scope.Err(); err != nil {
		a.Release()
		return nil, err
	}
	return a, nil
}

// followPlanner starts afresh if the planner has another size.
func (a *Atlas) followPlanner() error {
	size := image.Pt(a.planner.LayerSize())
	if size == a.fullSize {
		return nil
	}
	if most := int(a.scope.Device().GetLimits().MaxTextureDimension2D); size.X > most {
		return fmt.Errorf("shadowatlas: Size is %d, and this device takes %d at most", size.X, most)
	}
	a.texture.release(a)
	a.canvas.Release()
	a.fullSize, a.texture = size, a.none
	return nil
}

func projectionLayout() []wgpu.BindGroupLayoutEntry {
	projection := gpu.Uniform()
	projection.Buffer.HasDynamicOffset = true
	return gpu.LayoutEntries(0, wgpu.ShaderStageVertex|wgpu.ShaderStageFragment, projection)
}

// Reserve compiles the pipelines now, instead of when the first shadow is drawn.
func (a *Atlas) Reserve() error {
	switch {
	case a.released:
		return gpu.ErrReleased
	case a.Computed:
		a.canvas.compile(a.scope)
	case a.Sift && a.sifter.pipeline == nil:
		a.sifter.create(a.scope)
		fallthrough
	default:
		a.resetter.compile(a.scope)
	}
	return a.scope.Err()
}

// CasterLayout returns the layout of the bind group of shadowatlas.CasterShader. The atlas owns it.
func (a *Atlas) CasterLayout() *wgpu.BindGroupLayout { return a.casterLayout }

// BytesUploaded returns all that has been sent to the GPU so far, the views' suns included.
func (a *Atlas) BytesUploaded() uint64 { return a.uploaded }

// Release frees the atlas and its views.
func (a *Atlas) Release() {
	a.released = true
	for view := range a.views {
		view.Release()
	}
	a.texture.release(a)
	a.scope.Release()
}

// list is a slice, and a buffer that grows to hold it.
type list[T any] struct {
	items []T
	gpu.GrowingBuffer
}

// reserve drops what the buffer holds if it has to grow.
func (l *list[T]) reserve(a *Atlas, count int) error {
	var item T
	l.Label = "shadows"
	_, err := l.Reserve(a.scope.Device(), nil, max(count, 1)*int(unsafe.Sizeof(item)))
	return err
}

func (l *list[T]) upload(a *Atlas) error {
	if err := l.reserve(a, len(l.items)); err != nil || len(l.items) == 0 {
		return err
	}
	bytes := wgpu.ToBytes(l.items)
	a.uploaded += uint64(len(bytes))
	return a.queue.TryWriteBuffer(l.Buffer(), 0, bytes)
}
