package oit

import (
	"image"
	"math/bits"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// froster blurs what is behind rough glass, from a pyramid that holds nothing else: so what is in front leaves no halo.
type froster struct {
	halveLayout, addLayout *wgpu.BindGroupLayout
	halve, add             *wgpu.ComputePipeline // nil until first used
	sampler                *wgpu.Sampler
	scope                  *gpu.Scope
	view                   *wgpu.BindGroupLayout
}

// frost.wgsl says what they hold.
const frostLayers = 3

func frostTexture(v *frame.View) frame.Texture {
	levels := max(bits.Len(uint(min(v.Size.X, v.Size.Y)))-1, 1)
	return frame.Texture{Label: "behind rough glass", Size: v.Size, Layers: frostLayers, Levels: levels, Format: frame.RadianceFormat, Usage: frame.Computed}
}

func newFroster(scope *gpu.Scope, scene *gpuscene.Scene) *froster {
	return &froster{scope: scope, view: scene.Layouts.View}
}

func (f *froster) create() {
	pyramid, sampler := gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2DArray), gpu.Sampler(wgpu.SamplerBindingTypeFiltering)
	floats, written := frame.Sampled(wgpu.TextureSampleTypeFloat), frame.Written(frame.RadianceFormat)
	f.halveLayout = frame.ComputeLayout(f.scope, "halve frost", sampler, pyramid, gpu.WritableTexture(frame.RadianceFormat, wgpu.TextureViewDimension2DArray))
	f.addLayout = f.scope.Layout("add frost", append(gpu.LayoutEntries(0, wgpu.ShaderStageCompute, sampler, pyramid), gpu.LayoutEntries(3, wgpu.ShaderStageCompute, floats, floats, written, written)...))
	f.sampler = f.scope.Sampler(wgpu.SamplerDescriptor{
		Label: "frost", MagFilter: wgpu.FilterModeLinear, MinFilter: wgpu.FilterModeLinear, MipmapFilter: wgpu.MipmapFilterModeLinear,
		AddressModeU: wgpu.AddressModeClampToEdge, AddressModeV: wgpu.AddressModeClampToEdge,
	})
	shader := f.scope.Shader("frost", wgsl.Join(frame.Shader(), wgsl.Embedded(shaders, "frost.wgsl")))
	f.halve, f.add = f.scope.ComputePipeline(shader, "halve", f.view, f.halveLayout), f.scope.ComputePipeline(shader, "add", f.view, f.addLayout)
}

func (f *froster) record(j *job) frame.Lit {
	if f.halve == nil {
		f.create()
	}
	frame.Check(f.scope.Err())
	c, v, pyramid := j.c, j.v, frostTexture(j.v)
	frosted := c.Like(v, j.blended, "frosted")
	pass := c.Compute("frost", v.Group)
	for level := 1; level < pyramid.Levels; level++ {
		larger, smaller := c.Level(v, pyramid, level-1), c.Level(v, pyramid, level)
		pass.SetBindGroup(1, c.Bind("halve frost", f.halveLayout, gpu.Entries(0, gpu.Bind(f.sampler), gpu.Bind(larger.View), gpu.Bind(smaller.View))), nil)
		frame.Dispatch(pass, f.halve, image.Pt(v.Size.X>>level, v.Size.Y>>level))
	}
	unlit, frostedUnlit := c.UnlitPair(v, j.blended, frosted)
	pass.SetBindGroup(1, c.Bind("add frost", f.addLayout, gpu.Entries(0, gpu.Bind(f.sampler), gpu.Bind(j.frost.View)),
		gpu.Entries(3, gpu.Bind(j.blended.Radiance.View), gpu.Bind(unlit.View), gpu.Bind(frosted.Radiance.View), gpu.Bind(frostedUnlit.View))), nil)
	frame.Dispatch(pass, f.add, v.Size)
	return frosted
}
