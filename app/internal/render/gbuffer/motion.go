package gbuffer

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// motionPass is what [Pass.AddCameraMotion] compiles, when first used.
type motionPass struct {
	scope        *gpu.Scope
	view, layout *wgpu.BindGroupLayout
	pipeline     *wgpu.ComputePipeline
}

// AddCameraMotion finishes the motion vectors, if there are any: those of still things and the sky follow from their depth.
func (p *Pass) AddCameraMotion(c *frame.Context, v *frame.View, g GBuffer) GBuffer {
	if g.Motion.View == nil {
		return g
	}
	m := &p.motion
	if m.pipeline == nil {
		m.layout = ReadLayout(m.scope, frame.Written(MotionFormat))
		shader := m.scope.Shader("motion", wgsl.Join(material.SurfaceShader(), ReadShader(), wgsl.Embedded(shaders, "motion.wgsl")))
		m.pipeline = m.scope.ComputePipeline(shader, "camera_motion", m.view, m.layout)
	}
	frame.Check(m.scope.Err())
	pass := c.Compute("motion", v.Group, g.Bind(c, m.layout, g.Motion))
	frame.Dispatch(pass, m.pipeline, v.Size)
	return g
}
