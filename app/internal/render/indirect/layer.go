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

// Layers has a view's by their kinds.
type Layers [len(gather.Layers{})]gbuffer.Layer

func (l Layers) textures() (all gather.Layers) {
	for kind, layer := range l {
		all[kind] = gather.Layer{Depth: layer.Depth.View, Normals: layer.Normals.View}
	}
	return all
}

// Reflect returns the radiance with traced reflections on a layer, if there is one. It traces them unless the gather has.
func (p *Pass) Reflect(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lights gpuscene.Lights, traced Light, kind LayerKind, layer gbuffer.Layer, radiance gpu.Target) gpu.Target {
	if traced.View == nil || layer.Depth.View == nil {
		return radiance
	}
	if p.replace == nil {
		floats := gbuffer.DepthEntry()
		p.layer = p.scope.Compose("blended layer", gpu.OwnPart(wgpu.ShaderStageCompute, floats, floats, floats, floats), gather.Part(wgpu.ShaderStageCompute))
		source := p.layer.Shader(gbuffer.OwnGroup, wgsl.Const[uint32]("LAYER_GROUP", gbuffer.OwnGroup), wgsl.Embedded(shaders, "layer.wgsl"))
		p.replace = p.reader.NewKernel(source, p.layer.Layout).With(gbuffer.Fog)
	}
	if traced.layers[kind].Depth.View == nil {
		var late Layers
		late[kind] = layer
		frame.Check(traced.Reflect(c.Encoder(), c.Timer, late.textures()))
	}
	own := c.Compose(p.layer, gpu.OwnEntries(gpu.Bind(layer.Depth.View), gpu.Bind(layer.Normals.View), gpu.Bind(layer.Weights.View), gpu.Bind(radiance.View)), traced.LayerEntries(int(kind)))
	radiance = c.Texture(v, frame.Radiance("radiance with reflections", v.Size))
	pass := p.replace.Begin(c, "reflections", v, g, lights, radiance)
	pass.SetBindGroup(gbuffer.OwnGroup, own, nil)
	frame.Dispatch(pass, p.replace.Pipeline("replace"), v.Size)
	return radiance
}
