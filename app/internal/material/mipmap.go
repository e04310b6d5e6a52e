package material

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// mipmapper fills a texture's smaller levels. It draws them, as an sRGB texture cannot be stored to.
type mipmapper struct {
	scope     *gpu.Scope
	layout    *wgpu.BindGroupLayout
	pipelines map[mipmapKey]*wgpu.RenderPipeline
}

type mipmapKey struct {
	format     wgpu.TextureFormat
	seeThrough bool
}

func newMipmapper(scope *gpu.Scope) *mipmapper {
	larger := gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2D)
	return &mipmapper{
		scope:     scope,
		layout:    scope.Layout("mipmap", gpu.LayoutEntries(0, wgpu.ShaderStageFragment, larger)),
		pipelines: map[mipmapKey]*wgpu.RenderPipeline{},
	}
}

func (m *mipmapper) fill(texture *wgpu.Texture, seeThrough bool) error {
	pipeline := m.pipeline(mipmapKey{texture.GetFormat(), seeThrough})
	if err := m.scope.Err(); err != nil {
		return err
	}
	scope := gpu.NewScope(m.scope.Device())
	defer scope.Release()
	level := func(n uint32) *wgpu.TextureView {
		return scope.View(texture, wgpu.TextureViewDescriptor{BaseMipLevel: n, MipLevelCount: 1})
	}
	return gpu.Submit(scope.Device(), "mipmap", func(encoder *wgpu.CommandEncoder) error {
		for n := uint32(1); n < texture.GetMipLevelCount(); n++ {
			group, target := scope.BindGroup("mipmap", m.layout, gpu.Entries(0, gpu.Bind(level(n-1)))), level(n)
			if err := scope.Err(); err != nil {
				return err
			}
			pass := encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{
				Label:            "mipmap",
				ColorAttachments: []wgpu.RenderPassColorAttachment{{View: target, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore}},
			})
			pass.SetPipeline(pipeline)
			pass.SetBindGroup(0, group, nil)
			pass.Draw(3, 1, 0, 0)
			gpu.End(pass)
		}
		return nil
	})
}

func (m *mipmapper) pipeline(key mipmapKey) *wgpu.RenderPipeline {
	if m.pipelines[key] == nil {
		shader := m.scope.Shader("mipmap", wgsl.Join(wgsl.Const("SEE_THROUGH", key.seeThrough), wgsl.Embedded(shaders, "mipmap.wgsl")))
		m.pipelines[key] = m.scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
			Label:  "mipmap",
			Vertex: wgpu.VertexState{Module: shader, EntryPoint: "cover"},
			Fragment: &wgpu.FragmentState{
				Module: shader, EntryPoint: "halve", Targets: []wgpu.ColorTargetState{{Format: key.format, WriteMask: wgpu.ColorWriteMaskAll}},
			},
		}, m.layout)
	}
	return m.pipelines[key]
}
