// Package shadowatlasgpu holds a shadow atlas on the GPU, and carries out a shadowatlas.Plan.
package shadowatlasgpu

import (
	"cmp"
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

// LayoutEntries returns the layout of the bindings of shadowatlas.Shader.
func LayoutEntries(firstBinding uint32, stages wgpu.ShaderStage) []wgpu.BindGroupLayoutEntry {
	return gpu.LayoutEntries(firstBinding, stages,
		gpu.Texture(wgpu.TextureSampleTypeDepth, wgpu.TextureViewDimension2DArray), gpu.Sampler(wgpu.SamplerBindingTypeComparison), gpu.Storage())
}

// Atlas is the texture of one planner. It takes no memory until there is a shadow, and follows the planner's size.
type Atlas struct {
	// Sift makes large restores write only the blocks that differ, which a compute pass finds. The picture
	// is the same. It pays where drawing is slow beside compute, as on an H100, and not on a CPU.
	Sift bool

	scope   *gpu.Scope
	queue   *wgpu.Queue
	planner *shadowatlas.Planner
	texture *gpu.Scope // of all that depends on the size
	size    image.Point
	sampler *wgpu.Sampler
	whole   *wgpu.TextureView
	layers  [2]*wgpu.TextureView // nil until the first draw

	casterLayout *wgpu.BindGroupLayout
	projections  list[projection]
	casterGroup  gpu.Group
	resetter     resetter
	sifter       sifter
	uploaded     uint64
	views        map[*View]struct{}

	released bool
}

// New returns the atlas for a planner.
func New(device *wgpu.Device, planner *shadowatlas.Planner) (*Atlas, error) {
	a := &Atlas{scope: gpu.NewScope(device), queue: device.GetQueue(), planner: planner, texture: gpu.NewScope(device), sifter: sifter{least: leastSifted}}
	a.scope.Adopt(a.queue)
	a.scope.Adopt(a.texture)
	a.views = map[*View]struct{}{}
	if err := a.checkSize(); err != nil {
		a.Release()
		return nil, err
	}
	a.sampler = a.scope.Sampler(wgpu.SamplerDescriptor{
		Label: "shadows", MagFilter: wgpu.FilterModeLinear, MinFilter: wgpu.FilterModeLinear, Compare: wgpu.CompareFunctionGreaterEqual,
		AddressModeU: wgpu.AddressModeClampToEdge, AddressModeV: wgpu.AddressModeClampToEdge,
	})
	_, a.whole = a.newTexture(image.Pt(1, 1))
	projection := gpu.Uniform()
	projection.Buffer.HasDynamicOffset = true
	a.casterLayout = a.scope.Layout("shadow draw", gpu.LayoutEntries(0, wgpu.ShaderStageVertex|wgpu.ShaderStageFragment, projection))
	a.projections.usage = wgpu.BufferUsageUniform
	a.scope.Adopt(&a.projections)
	a.scope.Adopt(&a.casterGroup)
	if err := cmp.Or(a.scope.Err(), a.texture.Err()); err != nil {
		a.Release()
		return nil, err
	}
	return a, nil
}

func (a *Atlas) checkSize() error {
	size, _ := a.planner.LayerSize()
	if most := int(a.scope.Device().GetLimits().MaxTextureDimension2D); size > most {
		return fmt.Errorf("shadowatlas: Size is %d, and this device takes %d at most", size, most)
	}
	return nil
}

func (a *Atlas) newTexture(size image.Point) (*wgpu.Texture, *wgpu.TextureView) {
	texture := a.texture.Texture(wgpu.TextureDescriptor{
		Label: "shadow atlas", Format: format, Usage: wgpu.TextureUsageTextureBinding | wgpu.TextureUsageRenderAttachment,
		Size: wgpu.Extent3D{Width: uint32(size.X), Height: uint32(size.Y), DepthOrArrayLayers: 2},
	})
	return texture, a.texture.View(texture, wgpu.TextureViewDescriptor{Dimension: wgpu.TextureViewDimension2DArray})
}

// Reserve takes the memory and makes the pipelines now, which the first shadow would do otherwise.
func (a *Atlas) Reserve() error {
	if a.released {
		return gpu.ErrReleased
	}
	if a.Sift && a.sifter.pipeline == nil {
		a.sifter.create(a.scope)
	}
	return a.allocate()
}

func (a *Atlas) allocate() error {
	if size := image.Pt(a.planner.LayerSize()); size != a.size {
		if err := a.checkSize(); err != nil {
			return err
		}
		a.texture.Release()
		a.size = size
		var texture *wgpu.Texture
		texture, a.whole = a.newTexture(a.size)
		for i := range a.layers {
			a.layers[i] = a.texture.View(texture, wgpu.TextureViewDescriptor{Dimension: wgpu.TextureViewDimension2D, BaseArrayLayer: uint32(i), ArrayLayerCount: 1})
		}
		if a.resetter.layout == nil {
			a.resetter.create(a.scope)
		}
		a.resetter.static = a.texture.BindGroup("static shadows", a.resetter.staticLayout, gpu.Entries(0, gpu.Bind(a.layers[shadowatlas.Static])))
	}
	return cmp.Or(a.scope.Err(), a.texture.Err())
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
	a.scope.Release()
}

// list is a slice, and a buffer that grows to hold it.
type list[T any] struct {
	items  []T
	usage  wgpu.BufferUsage
	buffer *wgpu.Buffer
}

// reserve drops what the buffer holds if it has to grow.
func (l *list[T]) reserve(a *Atlas, size uint64) (err error) {
	if l.buffer == nil || l.buffer.GetSize() < size {
		l.Release()
		l.buffer, err = a.scope.Device().TryCreateBuffer(&wgpu.BufferDescriptor{Label: "shadows", Size: 2 * size, Usage: l.usage | wgpu.BufferUsageCopyDst})
	}
	return err
}

func (l *list[T]) upload(a *Atlas) error {
	var item T
	size := uint64(max(len(l.items), 1)) * uint64(unsafe.Sizeof(item))
	if err := l.reserve(a, size); err != nil || len(l.items) == 0 {
		return err
	}
	a.uploaded += size
	return a.queue.TryWriteBuffer(l.buffer, 0, wgpu.ToBytes(l.items))
}

func (l *list[T]) Release() {
	l.buffer.Release()
	l.buffer = nil
}
