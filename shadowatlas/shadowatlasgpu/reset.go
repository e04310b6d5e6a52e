package shadowatlasgpu

import (
	"embed"
	"image"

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
	layout, sourceLayout *wgpu.BindGroupLayout
	cache, staticCache   gpu.Group
	group, static        *wgpu.BindGroup
	clear, restore       *wgpu.RenderPipeline
	// Where the rectangles end that clear the static half, that clear the dynamic half, and that restore it.
	ends [3]uint32
}

func (r *resetter) compile(scope *gpu.Scope) {
	if r.layout != nil {
		return
	}
	r.resets.Usage = wgpu.BufferUsageStorage
	scope.Adopt(&r.resets)
	scope.Adopt(&r.cache)
	scope.Adopt(&r.staticCache)
	r.layout = scope.Layout("shadow resets", gpu.LayoutEntries(0, wgpu.ShaderStageVertex, gpu.Storage()))
	r.sourceLayout = scope.Layout("static shadows",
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
	r.restore = scope.RenderPipeline(d, r.layout, r.sourceLayout)
}

func (r *resetter) upload(a *Atlas, draws []shadowatlas.Draw) (err error) {
	r.resets.items = r.resets.items[:0]
	for kind := range r.ends {
		for i := range draws {
			if d := &draws[i]; d.Restore == (kind == 2) && (d.Half == shadowatlas.Static) == (kind == 0) {
				r.resets.items = append(r.resets.items, reset{Corners: a.texture.corners(d.Scissor), Source: pair(d.From)})
			}
		}
		r.ends[kind] = uint32(len(r.resets.items))
	}
	if err := r.resets.upload(a); err != nil {
		return err
	}
	static := a.restoredFrom(shadowatlas.Dynamic)
	if r.static, err = r.staticCache.Get(a.scope.Device(), "static shadows", r.sourceLayout, gpu.Entries(0, gpu.Bind(static))); err != nil {
		return err
	}
	r.group, err = r.cache.Get(a.scope.Device(), "shadow resets", r.layout, gpu.Entries(0, gpu.Bind(r.resets.Buffer())))
	return err
}

// corners returns those of some texels, in clip space.
func (t *texture) corners(r image.Rectangle) mgl32.Vec4 {
	x := func(texel int) float32 { return 2*float32(texel)/float32(t.size.X) - 1 }
	y := func(texel int) float32 { return 1 - 2*float32(texel)/float32(t.size.Y) }
	return mgl32.Vec4{x(r.Min.X), y(r.Min.Y), x(r.Max.X), y(r.Max.Y)}
}

// copy draws a half of a smaller texture into the atlas's.
func (r *resetter) copy(a *Atlas, encoder *wgpu.CommandEncoder, from *texture, half shadowatlas.Half) error {
	scope, all := gpu.NewScope(a.scope.Device()), reset{Corners: a.texture.corners(image.Rectangle{Max: from.size})}
	defer scope.Release()
	rectangle := scope.BindGroup("shadow resets", r.layout, gpu.Entries(0, gpu.Bind(scope.BufferWith("shadows", gpu.Bytes(&all), wgpu.BufferUsageStorage))))
	source := scope.BindGroup("old shadows", r.sourceLayout, gpu.Entries(0, gpu.Bind(from.halves[half])))
	if err := scope.Err(); err != nil {
		return err
	}
	pass := a.beginHalf(encoder, nil, half)
	defer gpu.End(pass)
	pass.SetPipeline(r.restore)
	pass.SetBindGroup(0, rectangle, nil)
	pass.SetBindGroup(1, source, nil)
	pass.Draw(4, 1, 0, 0)
	return nil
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
	gpu.DrawIndirect(pass, sifter.job.Buffer(), 0)
}
