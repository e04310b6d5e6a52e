package shadowatlasgpu

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/shadowatlas"
)

//go:embed *.wgsl
var shaders embed.FS

// reset is struct Reset in WGSL.
type reset struct {
	Corners mgl32.Vec4
	Source  [2]int32
	_       [2]int32
}

// resetter clears and restores all of a pass's rectangles, with one draw for each of the two.
type resetter struct {
	resets               list[reset]
	layout, staticLayout *wgpu.BindGroupLayout
	cache                gpu.Group
	group, static        *wgpu.BindGroup
	clear, restore       *wgpu.RenderPipeline
	// Where the rectangles end that clear the static half, that clear the dynamic half, and that restore it.
	ends [3]uint32
}

func (r *resetter) create(scope *gpu.Scope) {
	r.resets.usage = wgpu.BufferUsageStorage
	scope.Adopt(&r.resets)
	scope.Adopt(&r.cache)
	r.layout = scope.Layout("shadow resets", gpu.LayoutEntries(0, wgpu.ShaderStageVertex, gpu.Storage()))
	r.staticLayout = scope.Layout("static shadows",
		gpu.LayoutEntries(0, wgpu.ShaderStageFragment, gpu.Texture(wgpu.TextureSampleTypeDepth, wgpu.TextureViewDimension2D)))
	shader := scope.Shader("shadow resets", wgsl.Embedded(shaders, "reset_type.wgsl", "reset.wgsl"))
	d := wgpu.RenderPipelineDescriptor{
		Label:        "shadow resets",
		Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "rectangle"},
		Primitive:    wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleStrip},
		DepthStencil: &wgpu.DepthStencilState{Format: format, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionAlways},
	}
	r.clear = scope.RenderPipeline(d, r.layout)
	d.Fragment = &wgpu.FragmentState{Module: shader, EntryPoint: "restore"}
	r.restore = scope.RenderPipeline(d, r.layout, r.staticLayout)
}

func (r *resetter) upload(a *Atlas, draws []shadowatlas.Draw) (err error) {
	r.resets.items = r.resets.items[:0]
	x := func(texel int) float32 { return 2*float32(texel)/float32(a.size.X) - 1 }
	y := func(texel int) float32 { return 1 - 2*float32(texel)/float32(a.size.Y) }
	for kind := range r.ends {
		for i := range draws {
			if d := &draws[i]; d.Restore == (kind == 2) && (d.Half == shadowatlas.Static) == (kind == 0) {
				r.resets.items = append(r.resets.items, reset{
					Corners: mgl32.Vec4{x(d.Scissor.Min.X), y(d.Scissor.Min.Y), x(d.Scissor.Max.X), y(d.Scissor.Max.Y)},
					Source:  [2]int32{int32(d.From.X), int32(d.From.Y)},
				})
			}
		}
		r.ends[kind] = uint32(len(r.resets.items))
	}
	if err := r.resets.upload(a); err != nil {
		return err
	}
	r.group, err = r.cache.Get(a.scope.Device(), "shadow resets", r.layout, gpu.Entries(0, gpu.Bind(r.resets.buffer)))
	return err
}

// record restores the blocks of a sifter in place of whole rectangles, if it is given their group.
func (r *resetter) record(pass *wgpu.RenderPassEncoder, half shadowatlas.Half, sifter *sifter, blocks *wgpu.BindGroup) {
	pass.SetBindGroup(0, r.group, nil)
	pass.SetPipeline(r.clear)
	if half == shadowatlas.Static {
		pass.Draw(4, r.ends[0], 0, 0)
		return
	}
	pass.Draw(4, r.ends[1]-r.ends[0], 0, r.ends[0])
	pass.SetBindGroup(1, r.static, nil)
	pass.SetPipeline(r.restore)
	if blocks == nil {
		pass.Draw(4, r.ends[2]-r.ends[1], 0, r.ends[1])
		return
	}
	pass.SetBindGroup(0, blocks, nil)
	gpu.DrawIndirect(pass, sifter.job.buffer, 0)
}
