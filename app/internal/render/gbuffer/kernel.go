package gbuffer

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Kernel is WGSL that shades a G-buffer. It is compiled for each set of things that the scene needs, when first met.
type Kernel struct {
	reader    *Reader
	source    wgsl.Source
	own       []*wgpu.BindGroupLayout
	wanted    lights.Needs
	has       lights.Needs // of those, as of the last Begin or Bind
	shaders   map[lights.Needs]*wgpu.ShaderModule
	pipelines map[kernelKey]*wgpu.ComputePipeline
}

type kernelKey struct {
	entryPoint string
	needs      lights.Needs
}

// The extras that a kernel may ask for. Where a view has none, it gets functions that do nothing.
const (
	Layers = lights.NeedsLayers // gbuffer_layering
	Glass  = lights.NeedsGlass  // the tracer, and tinted shadows
	Fog    = lights.NeedsFog    // fog_to, fog_reflected, and dimmed lamps
	All    = Layers | Glass | Fog
)

// Their textures are bound after the radiance, as no other group has room.
const (
	layeringBinding = 4
	fogBinding      = 5
)

// NewKernel takes the pass's own source, and the layout of its [OwnGroup] if it has one.
func (r *Reader) NewKernel(source wgsl.Source, own ...*wgpu.BindGroupLayout) *Kernel {
	return &Kernel{reader: r, source: source, own: own, shaders: map[lights.Needs]*wgpu.ShaderModule{}, pipelines: map[kernelKey]*wgpu.ComputePipeline{}}
}

// With asks for extras, and returns the kernel.
func (k *Kernel) With(extras lights.Needs) *Kernel {
	k.wanted = extras
	return k
}

// Begin returns a compute pass with the first three groups set.
func (k *Kernel) Begin(c *frame.Context, name string, v *frame.View, g GBuffer, shining gpuscene.Lights, radiance gpu.Target) *wgpu.ComputePassEncoder {
	pass := c.Compute(name)
	k.Bind(c, pass, v, g, shining, radiance)
	return pass
}

// Bind sets those groups in a pass that has begun.
func (k *Kernel) Bind(c *frame.Context, pass *wgpu.ComputePassEncoder, v *frame.View, g GBuffer, shining gpuscene.Lights, radiance gpu.Target) {
	var layering, fog []wgpu.BindGroupEntry
	w := k.reader.scene.World
	if k.has = 0; k.wanted&Layers != 0 && (w.SolidFeatures()|w.BlendedFeatures())&material.Layered != 0 {
		k.has, layering = k.has|Layers, gpu.Entries(layeringBinding, gpu.Bind(g.LayeringOrNone(c, v).View))
	}
	if k.wanted&Fog != 0 && shining.Fog.View != nil {
		k.has, fog = k.has|Fog, gpu.Entries(fogBinding, gpu.Bind(shining.Fog.View))
	}
	if k.wanted&Glass != 0 && shining.GlassGroup != nil {
		k.has, shining.Group = k.has|Glass, shining.GlassGroup
	}
	group := c.Bind("G-buffer", k.reader.layout(k.has), frame.Views(g.Depth.Readable, g.Core, g.Extra, radiance), layering, fog)
	frame.SetGroups(pass, v.Group, group, shining.Group)
}

// Pipeline returns an entry point's, for the groups that were last set.
func (k *Kernel) Pipeline(entryPoint string) *wgpu.ComputePipeline {
	scope, key := k.reader.scope, kernelKey{entryPoint, k.reader.scene.Lights.Needs() | k.has}
	if k.shaders[key.needs] == nil {
		k.shaders[key.needs] = scope.Shader(entryPoint, k.sourceFor(key.needs))
	}
	if k.pipelines[key] == nil {
		layouts := &k.reader.scene.Layouts
		groups := append([]*wgpu.BindGroupLayout{layouts.View, k.reader.layout(k.has), layouts.Shading}, k.own...)
		if k.has&Glass != 0 {
			groups[lightsGroup] = layouts.GlassShading
		}
		k.pipelines[key] = scope.ComputePipeline(k.shaders[key.needs], entryPoint, groups...)
	}
	return frame.Must(k.pipelines[key], scope.Err())
}

func (k *Kernel) sourceFor(needs lights.Needs) wgsl.Source {
	layering, fog := wgsl.File("no layers", "fn gbuffer_layering(pixel: vec2u) -> Layering { return Layering(); }"), wgsl.Embedded(shaders, "no_fog.wgsl")
	if needs&Layers != 0 {
		layering = LayeringShader(layeringBinding)
	}
	if needs&Fog != 0 {
		fog = wgsl.Join(wgsl.Const[uint32]("FOG_BINDING", fogBinding), wgsl.Embedded(shaders, "fog.wgsl"))
	}
	return wgsl.Join(shading.ShaderFor(lightsGroup, needs), ReadShader(), wgsl.Embedded(shaders, "radiance.wgsl"), k.source, layering, fog)
}

func (r *Reader) layout(extras lights.Needs) *wgpu.BindGroupLayout {
	const compute = wgpu.ShaderStageCompute
	if r.layouts[extras] == nil {
		words := frame.Sampled(wgpu.TextureSampleTypeUint)
		entries := gpu.LayoutEntries(0, compute, DepthEntry(), words, words, frame.Written(frame.RadianceFormat))
		if extras&Layers != 0 {
			entries = append(entries, gpu.LayoutEntries(layeringBinding, compute, words)...)
		}
		if extras&Fog != 0 {
			entries = append(entries, gpu.LayoutEntries(fogBinding, compute, gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension3D))...)
		}
		r.layouts[extras] = r.scope.Layout("G-buffer", entries)
	}
	return r.layouts[extras]
}
