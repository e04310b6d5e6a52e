// Package ssao is screen-space ambient occlusion with one bounce, which users know as "contact". It gives
// the grids' light the detail that is finer than their cells. Where something on the screen blocks a
// direction, its radiance takes the place of what the grids give from there. So a furnace stays flat,
// and a red wall tints the floor at its foot.
//
// It works at half size, in a fixed pattern that its blur cancels, so one frame is enough.
package ssao

import (
	"embed"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed *.wgsl
var shaders embed.FS

const format = wgpu.TextureFormatRGBA32Uint

// Pass finds and applies occlusion.
type Pass struct {
	scene  *gpuscene.Scene
	kernel *gbuffer.Kernel
	layout *wgpu.BindGroupLayout
}

// New returns the pass.
func New(scope *gpu.Scope, scene *gpuscene.Scene, reader *gbuffer.Reader) *Pass {
	layout := frame.ComputeLayout(scope, "SSAO", frame.Sampled(wgpu.TextureSampleTypeFloat), frame.Sampled(wgpu.TextureSampleTypeUint), frame.Written(format))
	source := wgsl.Join(wgsl.Const[uint32]("SSAO_GROUP", gbuffer.OwnGroup), wgsl.Embedded(shaders, "ssao.wgsl", "gather.wgsl"))
	return &Pass{scene, reader.NewKernel(source, layout), layout}
}

// Apply returns shown with ambient occlusion applied. The occluders' own light is read from lit, which is the same
// texture except in a debug view.
func (p *Pass) Apply(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lights gpuscene.Lights, lit, shown gpu.Target) gpu.Target {
	if !c.Enabled(command.Contact) || c.Traces() || len(p.scene.Probes.Grids()) == 0 || v.Debug != command.DebugNone && v.Debug != command.DebugIndirect {
		return shown
	}
	half := v.Size.Add(image.Pt(1, 1)).Div(2)
	a := c.Texture(v, frame.Texture{Label: "SSAO", Size: half, Format: format, Usage: frame.Computed})
	b := c.Texture(v, frame.Texture{Label: "SSAO, gathered", Size: half, Format: format, Usage: frame.Computed})
	occluded := c.Texture(v, frame.Radiance("occluded radiance", v.Size))
	pass := p.kernel.Begin(c, "contact", v, g, lights, occluded)
	step := func(entryPoint string, size image.Point, light, from, to gpu.Target) {
		pass.SetBindGroup(gbuffer.OwnGroup, c.Bind("SSAO", p.layout, frame.Views(light, from, to)), nil)
		frame.Dispatch(pass, p.kernel.Pipeline(entryPoint), size)
	}
	step("shrink", half, lit, b, a)
	step("gather", half, lit, a, b)
	step("blur", half, lit, b, a)
	step("apply", v.Size, shown, a, b)
	return occluded
}
