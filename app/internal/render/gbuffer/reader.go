package gbuffer

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Reader is what the compute passes that shade a G-buffer have in common. Their first bind groups are the
// view, the G-buffer with the radiance that they write, and the lights.
type Reader struct {
	layouts map[lights.Needs]*wgpu.BindGroupLayout // of the G-buffer's group, by the extras that it has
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

// LayeringShader gives gbuffer_layering, from a binding of group 1 that has [GBuffer.LayeringOrNone].
func LayeringShader(binding uint32) wgsl.Source {
	return wgsl.Join(wgsl.Const("LAYERING_BINDING", binding), wgsl.Embedded(shaders, "layering_reader.wgsl"))
}

// LayeringOrNone returns the layers, or one texel that has none.
func (g GBuffer) LayeringOrNone(c *frame.Context, v *frame.View) gpu.Target {
	return c.OrUnused(v, g.Layering, frame.Texture{Format: LayeringFormat})
}
