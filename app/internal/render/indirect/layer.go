package indirect

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/shgpu/gather"
)

// LayerKind tells apart the layers of a view.
type LayerKind int

// The kinds.
const (
	Coats LayerKind = iota
	NearestBlended
)

// Reflect returns the radiance with traced reflections on a layer, if there is one.
func (p *Pass) Reflect(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lights gpuscene.Lights, traced *gather.View, kind LayerKind, layer gbuffer.Layer, radiance gpu.Target) gpu.Target {
	if traced == nil || layer.Depth.View == nil {
		return radiance
	}
	if p.replace == nil {
		floats := gbuffer.DepthEntry()
		p.layer = p.scope.Compose("blended layer", gpu.OwnPart(wgpu.ShaderStageCompute, floats, floats, floats, floats), gather.Part(wgpu.ShaderStageCompute))
		source := p.layer.Shader(gbuffer.OwnGroup, wgsl.Const[uint32]("LAYER_GROUP", gbuffer.OwnGroup), wgsl.Embedded(shaders, "layer.wgsl"))
		p.replace = p.reader.NewKernel(source, p.layer.Layout).With(gbuffer.Fog)
	}
	frame.Check(traced.Reflect(c.Encoder(), c.Timer, int(kind), layer.Depth.View, layer.Normals.View))
	own := c.Compose(p.layer, gpu.OwnEntries(gpu.Bind(layer.Depth.View), gpu.Bind(layer.Normals.View), gpu.Bind(layer.Weights.View), gpu.Bind(radiance.View)), traced.LayerEntries)
	radiance = c.Texture(v, frame.Radiance("radiance with reflections", v.Size))
	pass := p.replace.Begin(c, "reflections", v, g, lights, radiance)
	pass.SetBindGroup(gbuffer.OwnGroup, own, nil)
	frame.Dispatch(pass, p.replace.Pipeline("replace"), v.Size)
	return radiance
}
