package render

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Depth that was found in compute is in a float texture. Deferred lighting reads either kind, so it is
// drawn into the depth texture only if another pass asks for that.

// depth returns the depth texture. Call it outside any pass.
func (t *targets) depth(rec *recording) gpu.Target {
	if t.owed != nil {
		t.owed.record(rec, t.depthTexture)
		t.depthInTexture()
	}
	return t.depthTexture
}

func (t *targets) depthInTexture() { t.group, t.owed = t.drawnGroup, nil }

func (t *targets) depthIn(rec *recording, computed *wgpu.TextureView, copier *depthCopy) (err error) {
	if t.group, err = t.computedGroup.Get(t.scope.Device(), "G-buffer", t.layout, t.entries(computed, t.radiance)); err != nil {
		return err
	}
	if err := copier.from(computed); err != nil {
		return err
	}
	if t.owed = copier; rec.take.still { // its depth may be read back
		t.depth(rec)
	}
	return nil
}

// depthCopy draws a float texture into a depth texture, which nothing can copy or write to.
type depthCopy struct {
	device   *wgpu.Device
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.RenderPipeline
	cache    gpu.Group
	source   *wgpu.BindGroup
}

func newDepthCopy(scope *gpu.Scope) *depthCopy {
	c := &depthCopy{device: scope.Device()}
	scope.Adopt(&c.cache)
	c.layout = scope.Layout("depth", gpu.LayoutEntries(0, wgpu.ShaderStageFragment, anyDepth()))
	shader := scope.Shader("depth", wgsl.Embedded(shaders, "depth.wgsl"))
	c.pipeline = scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
		Label:        "depth",
		Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
		Primitive:    wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList},
		DepthStencil: &wgpu.DepthStencilState{Format: depthFormat, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionAlways},
		Fragment:     &wgpu.FragmentState{Module: shader, EntryPoint: "fragment"},
	}, c.layout)
	return c
}

// anyDepth is the layout of a texture_2d<f32> that takes both kinds.
func anyDepth() wgpu.BindGroupLayoutEntry {
	return gpu.Texture(wgpu.TextureSampleTypeUnfilterableFloat, wgpu.TextureViewDimension2D)
}

func (c *depthCopy) from(source *wgpu.TextureView) (err error) {
	c.source, err = c.cache.Get(c.device, "depth", c.layout, gpu.Entries(0, gpu.Bind(source)))
	return err
}

func (c *depthCopy) record(rec *recording, to gpu.Target) {
	pass := rec.timer.Render(rec.encoder, wgpu.RenderPassDescriptor{
		Label:                  "depth",
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: to.View, DepthLoadOp: wgpu.LoadOpLoad, DepthStoreOp: wgpu.StoreOpStore},
	})
	defer gpu.End(pass)
	pass.SetPipeline(c.pipeline)
	pass.SetBindGroup(0, c.source, nil)
	pass.Draw(3, 1, 0, 0)
}
