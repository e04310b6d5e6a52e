package frame

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// Short forms of descriptors that most passes write.

// ComputeLayout returns a layout for the compute stage, from binding 0 on.
func ComputeLayout(scope *gpu.Scope, label string, entries ...wgpu.BindGroupLayoutEntry) *wgpu.BindGroupLayout {
	return scope.Layout(label, gpu.LayoutEntries(0, wgpu.ShaderStageCompute, entries...))
}

// Sampled is the layout of a 2D texture that is read.
func Sampled(kind wgpu.TextureSampleType) wgpu.BindGroupLayoutEntry {
	return gpu.Texture(kind, wgpu.TextureViewDimension2D)
}

// Written is the layout of a 2D storage texture.
func Written(format wgpu.TextureFormat) wgpu.BindGroupLayoutEntry {
	return gpu.WritableTexture(format, wgpu.TextureViewDimension2D)
}

// Bilinear returns a sampler that clamps to the edge.
func Bilinear(scope *gpu.Scope) *wgpu.Sampler {
	return scope.Sampler(wgpu.SamplerDescriptor{
		Label: "bilinear", MagFilter: wgpu.FilterModeLinear, MinFilter: wgpu.FilterModeLinear,
		AddressModeU: wgpu.AddressModeClampToEdge, AddressModeV: wgpu.AddressModeClampToEdge, AddressModeW: wgpu.AddressModeClampToEdge,
	})
}

// SizeOf returns a texture's size.
func SizeOf(t gpu.Target) image.Point {
	return image.Pt(int(t.Texture.GetWidth()), int(t.Texture.GetHeight()))
}

// WriteDepth is a depth attachment that a pass draws into.
func WriteDepth(depth gpu.Target, load wgpu.LoadOp) *wgpu.RenderPassDepthStencilAttachment {
	return &wgpu.RenderPassDepthStencilAttachment{View: depth.View, DepthLoadOp: load, DepthStoreOp: wgpu.StoreOpStore}
}

// TestDepth is a depth attachment that a pass only tests against.
func TestDepth(depth gpu.Target) *wgpu.RenderPassDepthStencilAttachment {
	return &wgpu.RenderPassDepthStencilAttachment{View: depth.View, DepthReadOnly: true}
}

type binder interface {
	SetBindGroup(index uint32, group *wgpu.BindGroup, offsets []uint32)
}

// SetGroups sets the bind groups of a render pass or a compute pass, from group 0 on.
func SetGroups(pass binder, groups ...*wgpu.BindGroup) {
	for i, group := range groups {
		pass.SetBindGroup(uint32(i), group, nil)
	}
}

// Own has a scope release an object, and returns the object.
func Own[T interface{ Release() }](scope *gpu.Scope, object T) T {
	scope.Adopt(object)
	return object
}
