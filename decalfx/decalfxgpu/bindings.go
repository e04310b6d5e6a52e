package decalfxgpu

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
)

// Part returns [Decals.Shader] and its bindings, for [gpu.Scope.Compose]. Bind it with [View.Entries] or [Decals.Entries].
func (d *Decals) Part(stages wgpu.ShaderStage) gpu.Part {
	return gpu.Part{Shader: d.Shader, Layout: LayoutEntries(0, stages)}
}

// LayoutEntries returns the layout of the bindings of [decalfx.Shader].
func LayoutEntries(firstBinding uint32, stages wgpu.ShaderStage) []wgpu.BindGroupLayoutEntry {
	return gpu.LayoutEntries(firstBinding, stages, gpu.Uniform(), gpu.Storage(),
		gpu.Texture(wgpu.TextureSampleTypeUint, wgpu.TextureViewDimension2DArray),
		gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2DArray),
		gpu.Sampler(wgpu.SamplerBindingTypeFiltering))
}

// Entries returns what to bind for [LayoutEntries] in passes with no decal buffer, such as shadows. There,
// every surface hook acts on the whole volume. Set may change the entries, so keep them in a [gpu.Group].
// The slice is valid until the next call.
func (d *Decals) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	d.entries = d.bind(firstBinding, d.noCamera, d.noBuffer)
	return d.entries[:]
}

// Entries returns what to bind for [LayoutEntries]. Set and Plan may change the entries, so keep them in
// a [gpu.Group]. The slice is valid until the next call.
func (v *View) Entries(firstBinding uint32) []wgpu.BindGroupEntry {
	buffer := v.buffer.view
	if buffer == nil {
		buffer = v.decals.noBuffer
	}
	v.entries = v.decals.bind(firstBinding, v.uniform, buffer)
	return v.entries[:]
}

func (d *Decals) bind(first uint32, camera *wgpu.Buffer, buffer *wgpu.TextureView) [decalfx.Bindings]wgpu.BindGroupEntry {
	entries := [...]wgpu.BindGroupEntry{
		gpu.Bind(camera), gpu.Bind(d.tableBuffer.Buffer()), gpu.Bind(buffer), gpu.Bind(d.images.view), gpu.Bind(d.sampler),
	}
	for i := range entries {
		entries[i].Binding = first + uint32(i)
	}
	return entries
}

// cameraUniform is DecalCamera.
type cameraUniform struct {
	Unused        mgl32.Vec4
	ClipFromView  mgl32.Mat4
	WorldFromView mgl32.Mat4
	Size          mgl32.Vec2
	_             [2]uint32
	Slices        [decalfx.LayerCount]sliceUniform
}

// sliceUniform is DecalSlice.
type sliceUniform struct {
	Rect  [4]int32
	Index uint32
	_     [3]uint32
}

const (
	bufferFormat  = wgpu.TextureFormatRGBA32Uint
	imageFormat   = wgpu.TextureFormatRGBA8UnormSrgb
	linearFormat  = wgpu.TextureFormatRGBA16Float
	encodedFormat = wgpu.TextureFormatRGBA8Unorm

	uniformUsage = wgpu.BufferUsageUniform | wgpu.BufferUsageCopyDst
	passUsage    = wgpu.TextureUsageTextureBinding | wgpu.TextureUsageStorageBinding
)

// fixed is what never changes: layouts, and stand-ins for what a pass does without.
type fixed struct {
	layout        *wgpu.BindGroupLayout
	projectLayout *wgpu.BindGroupLayout
	// These are for writing a picture in linearFormat and in encodedFormat.
	linearLayout, encodedLayout *wgpu.BindGroupLayout

	sampler                       *wgpu.Sampler
	noCamera                      *wgpu.Buffer
	noBuffer, noImages, noObjects *wgpu.TextureView
}

func newFixed(scope *gpu.Scope) fixed {
	const flat, array = wgpu.TextureViewDimension2D, wgpu.TextureViewDimension2DArray
	passLayout := func(input wgpu.TextureSampleType, output wgpu.BindGroupLayoutEntry) *wgpu.BindGroupLayout {
		return scope.Layout("decal pass", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
			gpu.Uniform(), gpu.Texture(wgpu.TextureSampleTypeUnfilterableFloat, flat), gpu.Texture(input, flat), output))
	}
	blank := func(format wgpu.TextureFormat, dimension wgpu.TextureViewDimension) *wgpu.TextureView {
		texture := scope.Texture(wgpu.TextureDescriptor{
			Label: "no decals", Size: wgpu.Extent3D{Width: 1, Height: 1}, Format: format, Usage: wgpu.TextureUsageTextureBinding,
		})
		return scope.View(texture, wgpu.TextureViewDescriptor{Label: "no decals", Dimension: dimension})
	}
	return fixed{
		layout:        scope.Layout("decals", LayoutEntries(0, wgpu.ShaderStageCompute)),
		projectLayout: passLayout(wgpu.TextureSampleTypeUint, gpu.WritableTexture(bufferFormat, array)),
		linearLayout:  passLayout(wgpu.TextureSampleTypeFloat, gpu.WritableTexture(linearFormat, flat)),
		encodedLayout: passLayout(wgpu.TextureSampleTypeFloat, gpu.WritableTexture(encodedFormat, flat)),
		sampler: scope.Sampler(wgpu.SamplerDescriptor{
			Label: "decals", AddressModeU: wgpu.AddressModeClampToEdge, AddressModeV: wgpu.AddressModeClampToEdge,
			AddressModeW: wgpu.AddressModeClampToEdge, MagFilter: wgpu.FilterModeLinear, MinFilter: wgpu.FilterModeLinear,
			MipmapFilter: wgpu.MipmapFilterModeLinear,
		}),
		noCamera:  scope.Buffer("no decal camera", int(unsafe.Sizeof(cameraUniform{})), wgpu.BufferUsageUniform),
		noBuffer:  blank(bufferFormat, array),
		noImages:  blank(imageFormat, array),
		noObjects: blank(wgpu.TextureFormatR32Uint, flat),
	}
}
