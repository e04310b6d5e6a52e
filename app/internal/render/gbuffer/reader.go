package gbuffer

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Reader is what the compute passes that shade a G-buffer have in common. Their first bind groups are the
// view, the G-buffer with the radiance that they write, and the lights.
type Reader struct {
	layout *wgpu.BindGroupLayout
	scope  *gpu.Scope
	scene  *gpuscene.Scene
}

// The later bind groups of a pass over a G-buffer.
const (
	lightsGroup = 2
	OwnGroup    = 3
)

// NewReader returns a reader, whose pipelines belong to scope.
func NewReader(scope *gpu.Scope, scene *gpuscene.Scene) *Reader {
	return &Reader{ReadLayout(scope, frame.Written(frame.RadianceFormat)), scope, scene}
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
	groups    []*wgpu.BindGroupLayout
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
		reader: r, source: source, groups: append([]*wgpu.BindGroupLayout{r.scene.Layouts.View, r.layout, r.scene.Layouts.Shading}, own...),
		shaders: map[lights.Needs]*wgpu.ShaderModule{}, pipelines: map[kernelKey]*wgpu.ComputePipeline{},
	}
}

// Pipeline returns an entry point's, for the scene's lights as they are.
func (k *Kernel) Pipeline(entryPoint string) *wgpu.ComputePipeline {
	scope, key := k.reader.scope, kernelKey{entryPoint, k.reader.scene.Lights.Needs()}
	if k.shaders[key.needs] == nil {
		k.shaders[key.needs] = scope.Shader(entryPoint, wgsl.Join(shading.ShaderFor(lightsGroup, key.needs), ReadShader(), wgsl.Embedded(shaders, "radiance.wgsl"), k.source))
	}
	if k.pipelines[key] == nil {
		k.pipelines[key] = scope.ComputePipeline(k.shaders[key.needs], entryPoint, k.groups...)
	}
	return frame.Must(k.pipelines[key], scope.Err())
}

// Begin begins a compute pass with the first three groups set. Finish it with [gpu.End].
func (k *Kernel) Begin(c *frame.Context, name string, v *frame.View, g GBuffer, lights gpuscene.Lights, radiance gpu.Target) *wgpu.ComputePassEncoder {
	return c.Compute(name, v.Group, g.Bind(c, k.reader.layout, radiance), lights.Group)
}
