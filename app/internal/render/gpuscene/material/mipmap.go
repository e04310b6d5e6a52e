package material

import (
	"cmp"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// MeanShader gives mean_over, which makes a mipmap's texel from the texture in binding 0. It needs a function decoded,
// from a texel of that to a linear colour.
func MeanShader() wgsl.Source { return wgsl.Embedded(shaders, "mean.wgsl") }

// mipmapper fills a texture's smaller levels. It draws them, as an sRGB texture cannot be stored to.
type mipmapper struct {
	scope     *gpu.Scope
	layout    *wgpu.BindGroupLayout
	pipelines map[wgpu.TextureFormat]*wgpu.RenderPipeline
}

func newMipmapper(scope *gpu.Scope) *mipmapper {
	larger := gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2D)
	return &mipmapper{
		scope:     scope,
		layout:    scope.Layout("mipmap", gpu.LayoutEntries(0, wgpu.ShaderStageFragment, larger)),
		pipelines: map[wgpu.TextureFormat]*wgpu.RenderPipeline{},
	}
}

// mipmaps is what it takes to fill one texture's smaller levels.
type mipmaps struct {
	pipeline *wgpu.RenderPipeline
	steps    []mipmapStep
}

type mipmapStep struct {
	larger  *wgpu.BindGroup
	smaller *wgpu.TextureView
}

func (m *mipmapper) prepare(scope *gpu.Scope, texture *wgpu.Texture) (mipmaps, error) {
	made := mipmaps{pipeline: m.pipeline(texture.GetFormat())}
	larger := scope.View(texture, wgpu.TextureViewDescriptor{MipLevelCount: 1})
	for level := uint32(1); level < texture.GetMipLevelCount(); level++ {
		smaller := scope.View(texture, wgpu.TextureViewDescriptor{BaseMipLevel: level, MipLevelCount: 1})
		made.steps = append(made.steps, mipmapStep{scope.BindGroup("mipmap", m.layout, gpu.Entries(0, gpu.Bind(larger))), smaller})
		larger = smaller
	}
	return made, cmp.Or(m.scope.Err(), scope.Err())
}

// record records the passes that make each level from the one before.
func (m mipmaps) record(encoder *wgpu.CommandEncoder) {
	for _, step := range m.steps {
		pass := gpu.Outside(encoder).BeginRenderPass(&wgpu.RenderPassDescriptor{
			Label:            "mipmap",
			ColorAttachments: []wgpu.RenderPassColorAttachment{{View: step.smaller, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore}},
		})
		pass.SetPipeline(m.pipeline)
		pass.SetBindGroup(0, step.larger, nil)
		pass.Draw(3, 1, 0, 0)
		gpu.End(pass)
	}
}

func (m *mipmapper) pipeline(format wgpu.TextureFormat) *wgpu.RenderPipeline {
	if m.pipelines[format] == nil {
		shader := m.scope.Shader("mipmap", wgsl.Join(MeanShader(), wgsl.Embedded(shaders, "mipmap.wgsl")))
		m.pipelines[format] = m.scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
			Label:  "mipmap",
			Vertex: wgpu.VertexState{Module: shader, EntryPoint: "cover"},
			Fragment: &wgpu.FragmentState{
				Module: shader, EntryPoint: "halve", Targets: []wgpu.ColorTargetState{{Format: format, WriteMask: wgpu.ColorWriteMaskAll}},
			},
		}, m.layout)
	}
	return m.pipelines[format]
}
