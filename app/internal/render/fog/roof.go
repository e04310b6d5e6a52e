package fog

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
)

// roofFinder is the pipeline of roof.wgsl.
type roofFinder struct {
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline
	// The scope holds the pipeline, which serves one generation of the tracer.
	scope      *gpu.Scope
	tracer     *shgpu.Tracer
	generation uint64
}

// roofed holds a view's struct Roofed.
type roofed struct {
	buffer *wgpu.Buffer
	frame  uint64
}

// hazy reports whether anything is far enough from a view to be veiled.
func (p *Pass) hazy(v *frame.View) bool {
	return v.Debug == command.DebugNone && p.scene.Sky.HasHaze() && farthest(p.scene.World.Bounds(), v.Transform.Position) > sh.HazeStart
}

// FindRoof tells a view how far its air lies under a roof. The sky does not light that air, so it has no haze.
func (p *Pass) FindRoof(c *frame.Context, v *frame.View, g gbuffer.GBuffer, budget Budget, wait bool) {
	if !p.hazy(v) || c.Lighting.GI != command.GITraced || c.Lighting.Baked != nil {
		return
	}
	tracer, f := p.scene.Tracer(c, wait), &p.roof
	if f.layout == nil {
		f.layout = frame.ComputeLayout(p.scope, "roof", gbuffer.DepthEntry(), gpu.WritableStorage())
		f.scope = frame.Own(p.scope, gpu.NewScope(c.Device))
	}
	if f.tracer != tracer || f.generation != tracer.Generation() {
		f.scope.Release()
		shader := f.scope.Shader("roof", wgsl.Join(frame.Shader(), tracer.Shader(2), wgsl.Const[float32]("HAZE_START", sh.HazeStart), wgsl.Embedded(shaders, "roof.wgsl")))
		f.pipeline = f.scope.ComputePipeline(shader, "find_roof", p.scene.Layouts.View, f.layout, tracer.Layout())
		frame.Check(f.scope.Err())
		f.tracer, f.generation = tracer, tracer.Generation()
	}
	r := frame.Keep(v, footprint.Fog, func(scope *gpu.Scope) *roofed {
		return &roofed{buffer: scope.Buffer("roof", 8, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc|wgpu.BufferUsageCopyDst)}
	})
	if v.Age == 0 || budget.Samples > 0 || r.frame+1 != c.Number {
		gpu.Outside(c.Encoder()).ClearBuffer(r.buffer, 0, 8)
	}
	r.frame = c.Number
	pass := c.Compute("fog", v.Group, c.Bind("roof", f.layout, gpu.Entries(0, gpu.Bind(g.Depth.Readable.View), gpu.Bind(r.buffer))), tracer.Group())
	pass.SetPipeline(f.pipeline)
	pass.DispatchWorkgroups(1, 1, 1)
	v.SetRoofed(c, frame.Scalar{Buffer: r.buffer})
}
