// Package unlit keeps the colours of unlit materials apart from the light, so that no exposure or tone curve changes them.
package unlit

import (
	_ "embed"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed unlit.wgsl
var source string

// Pass splits unlit colours off.
type Pass struct {
	scope    *gpu.Scope
	scene    *gpuscene.Scene
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline // nil until first used
}

// New returns the pass.
func New(scope *gpu.Scope, scene *gpuscene.Scene) *Pass {
	written := frame.Written(frame.RadianceFormat)
	return &Pass{scope: scope, scene: scene, layout: gbuffer.ReadLayout(scope, frame.Sampled(wgpu.TextureSampleTypeFloat), written, written)}
}

// Split takes the opaque surfaces' radiance, in which unlit ones glow so that they light their neighbours.
func (p *Pass) Split(c *frame.Context, v *frame.View, g gbuffer.GBuffer, radiance gpu.Target) frame.Lit {
	if v.Debug != command.DebugNone || !p.scene.World.HasUnlit() {
		return frame.Lit{Radiance: radiance}
	}
	if p.pipeline == nil {
		shader := p.scope.Shader("unlit", wgsl.Join(material.SurfaceShader(), gbuffer.ReadShader(), wgsl.File("unlit.wgsl", source)))
		p.pipeline = p.scope.ComputePipeline(shader, "split", p.scene.Layouts.View, p.layout)
	}
	frame.Check(p.scope.Err())
	lit := frame.Lit{Radiance: c.Texture(v, frame.Radiance("radiance without unlit", v.Size)), Unlit: c.Texture(v, frame.Radiance("unlit", v.Size))}
	pass := c.Compute("unlit", v.Group, g.Bind(c, p.layout, radiance, lit.Radiance, lit.Unlit))
	frame.Dispatch(pass, p.pipeline, v.Size)
	return lit
}
