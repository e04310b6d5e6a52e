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
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/sh/trace"
)

// Reader is what the compute passes that shade a G-buffer have in common. Their first bind groups are the
// view, the G-buffer with the radiance that they write, and the lights.
type Reader struct {
	layouts map[lights.Needs]*wgpu.BindGroupLayout // of the G-buffer's group, by what materials need
	scope   *gpu.Scope
	scene   *gpuscene.Scene
}

// The later bind groups of a pass over a G-buffer.
const (
	lightsGroup = 2
	OwnGroup    = 3
)

// NewReader returns a reader, whose pipelines belong to scope.
func NewReader(scope *gpu.Scope, scene *gpuscene.Scene) *Reader {
	return &Reader{map[lights.Needs]*wgpu.BindGroupLayout{}, scope, scene}
}

// What materials need comes after the radiance, as no other group has room.
const (
	layeringBinding = 4
	tracerBinding   = 5
)

func (r *Reader) layout(needs lights.Needs) *wgpu.BindGroupLayout {
	if r.layouts[needs] == nil {
		own := []wgpu.BindGroupLayoutEntry{frame.Written(frame.RadianceFormat)}
		if needs != 0 {
			own = append(own, frame.Sampled(wgpu.TextureSampleTypeUint))
		}
		if needs&lights.NeedsGlass != 0 {
			own = append(own, shgpu.TracerLayoutEntries(tracerBinding)...)
		}
		r.layouts[needs] = ReadLayout(r.scope, own...)
	}
	return r.layouts[needs]
}

// ReadShader declares the G-buffer, as the start of group 1. It needs a Surface beside it.
func ReadShader() wgsl.Source {
	return wgsl.Join(LayoutShader(), wgsl.Embedded(shaders, "reader.wgsl"))
}

// ReadLayout returns the layout of that group, which goes on with a pass's own entries from binding 3.
func ReadLayout(scope *gpu.Scope, own ...wgpu.BindGroupLayoutEntry) *wgpu.BindGroupLayout {
	words := frame.Sampled(wgpu.TextureSampleTypeUint)
	return frame.ComputeLayout(scope, "G-buffer", append([]wgpu.BindGroupLayoutEntry{DepthEntry(), words, words}, own...)...)
}

// Bind returns that group.
func (g GBuffer) Bind(c *frame.Context, layout *wgpu.BindGroupLayout, own ...gpu.Target) *wgpu.BindGroup {
	return c.Bind("G-buffer", layout, frame.Views(append([]gpu.Target{g.Depth.Readable, g.Core, g.Extra}, own...)...))
}

// Kernel is WGSL that shades a G-buffer. It is compiled for each set of things that the lights need, when first met.
type Kernel struct {
	reader    *Reader
	source    wgsl.Source
	own       []*wgpu.BindGroupLayout
	materials bool
	shaders   map[lights.Needs]*wgpu.ShaderModule
	pipelines map[kernelKey]*wgpu.ComputePipeline
}

type kernelKey struct {
	entryPoint string
	needs      lights.Needs
}

// NewKernel takes the pass's own source, and the layout of its [OwnGroup] if it has one.
func (r *Reader) NewKernel(source wgsl.Source, own ...*wgpu.BindGroupLayout) *Kernel {
	return &Kernel{
		reader: r, source: source, own: own,
		shaders: map[lights.Needs]*wgpu.ShaderModule{}, pipelines: map[kernelKey]*wgpu.ComputePipeline{},
	}
}

// WithMaterials gives the kernel gbuffer_layering and the tracer, in the scenes that have layers or glass, and returns it.
func (k *Kernel) WithMaterials() *Kernel {
	k.materials = true
	return k
}

func (k *Kernel) materialNeeds() (needs lights.Needs) {
	w := k.reader.scene.World
	if !k.materials {
		return 0
	}
	if (w.SolidFeatures()|w.BlendedFeatures())&material.Layered != 0 {
		needs |= lights.NeedsLayers
	}
	if w.BlendedFeatures()&material.Glass != 0 {
		needs |= lights.NeedsGlass
	}
	return needs
}

func (k *Kernel) sourceFor(needs lights.Needs) wgsl.Source {
	source := wgsl.Join(shading.ShaderFor(lightsGroup, needs), ReadShader(), wgsl.Embedded(shaders, "radiance.wgsl"), k.source)
	if needs&lights.NeedsLayers != 0 {
		source = wgsl.Join(source, LayeringShader(layeringBinding))
	} else {
		source = wgsl.Join(source, wgsl.File("no layers", "fn gbuffer_layering(pixel: vec2u) -> Layering { return Layering(); }"))
	}
	if needs&lights.NeedsGlass != 0 {
		source = wgsl.Join(source, trace.Options{Clear: true}.Shader(wgsl.Slot{Group: 1, Binding: tracerBinding}))
	}
	return source
}

// LayeringShader gives gbuffer_layering, from a binding of group 1 that has [GBuffer.LayeringOrNone].
func LayeringShader(binding uint32) wgsl.Source {
	return wgsl.Join(wgsl.Const("LAYERING_BINDING", binding), wgsl.Embedded(shaders, "layering_reader.wgsl"))
}

// LayeringOrNone returns the layers, or one texel that has none.
func (g GBuffer) LayeringOrNone(c *frame.Context, v *frame.View) gpu.Target {
	return c.OrUnused(v, g.Layering, frame.Texture{Format: LayeringFormat})
}

// Pipeline returns an entry point's, for the scene's lights as they are.
func (k *Kernel) Pipeline(entryPoint string) *wgpu.ComputePipeline {
	scope, key := k.reader.scope, kernelKey{entryPoint, k.reader.scene.Lights.Needs() | k.materialNeeds()}
	if k.shaders[key.needs] == nil {
		k.shaders[key.needs] = scope.Shader(entryPoint, k.sourceFor(key.needs))
	}
	if k.pipelines[key] == nil {
		layouts := &k.reader.scene.Layouts
		groups := append([]*wgpu.BindGroupLayout{layouts.View, k.reader.layout(k.materialNeeds()), layouts.Shading}, k.own...)
		k.pipelines[key] = scope.ComputePipeline(k.shaders[key.needs], entryPoint, groups...)
	}
	return frame.Must(k.pipelines[key], scope.Err())
}

// Begin begins a compute pass with the first three groups set. Finish it with [gpu.End].
func (k *Kernel) Begin(c *frame.Context, name string, v *frame.View, g GBuffer, shining gpuscene.Lights, radiance gpu.Target) *wgpu.ComputePassEncoder {
	needs, textures := k.materialNeeds(), []gpu.Target{g.Depth.Readable, g.Core, g.Extra, radiance}
	if needs != 0 {
		textures = append(textures, g.LayeringOrNone(c, v))
	}
	var tracer []wgpu.BindGroupEntry
	if needs&lights.NeedsGlass != 0 {
		tracer = shining.Glass.Entries(tracerBinding)
	}
	return c.Compute(name, v.Group, c.Bind("G-buffer", k.reader.layout(needs), frame.Views(textures...), tracer), shining.Group)
}
