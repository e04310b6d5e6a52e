package indirect

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/shgpu/gather"
)

// The gather's bindings follow those of layer.wgsl.
const gatherBinding = 4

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
		p.layerLayout = p.scope.Layout("blended layer", slices.Concat(
			gpu.LayoutEntries(0, wgpu.ShaderStageCompute, floats, floats, floats, floats), gather.LayoutEntries(gatherBinding, wgpu.ShaderStageCompute)))
		p.replace = p.reader.NewKernel(wgsl.Join(wgsl.Const[uint32]("LAYER_GROUP", gbuffer.OwnGroup),
			gather.Shader(wgsl.Slot{Group: gbuffer.OwnGroup, Binding: gatherBinding}), wgsl.Embedded(shaders, "layer.wgsl")), p.layerLayout).With(gbuffer.Fog)
	}
	frame.Check(traced.Reflect(c.Encoder, c.Timer, int(kind), layer.Depth.View, layer.Normals.View))
	own := c.Bind("blended layer", p.layerLayout, frame.Views(layer.Depth, layer.Normals, layer.Weights, radiance), traced.LayerEntries(gatherBinding))
	radiance = c.Texture(v, frame.Radiance("radiance with reflections", v.Size))
	pass := p.replace.Begin(c, "reflections", v, g, lights, radiance)
	defer gpu.End(pass)
	pass.SetBindGroup(gbuffer.OwnGroup, own, nil)
	frame.Dispatch(pass, p.replace.Pipeline("replace"), v.Size)
	return radiance
}
