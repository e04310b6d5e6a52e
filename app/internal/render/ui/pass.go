package ui

import (
	"cmp"
	"embed"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed ui.wgsl
var shaders embed.FS

func source() wgsl.Source {
	return wgsl.Join(
		wgsl.Const("KIND_LINE", uint32(kindLine)), wgsl.Const("KIND_GLYPH", uint32(kindGlyph)), wgsl.Const("KIND_IMAGE", uint32(kindImage)),
		wgsl.Const("KIND_TARGET", uint32(kindTarget)), wgsl.Embedded(shaders, "ui.wgsl"))
}

const quadBytes = int(unsafe.Sizeof(quad{}))

// pass draws lists of quads.
type pass struct {
	device                  *wgpu.Device
	pipeline                *wgpu.RenderPipeline
	quadLayout, sheetLayout *wgpu.BindGroupLayout
	sampler                 *wgpu.Sampler
	blank                   sheet // for a batch that shows none

	// Every write lands before the submit, so each list of a frame takes its own part of the buffer.
	quads *gpu.GrowingBuffer
	group gpu.Group
	used  int
}

func newPass(scope *gpu.Scope) (*pass, error) {
	p := &pass{device: scope.Device(), quads: scope.GrowingBuffer("ui quads", quadBytes, wgpu.BufferUsageStorage)}
	scope.Adopt(&p.group)
	scope.Adopt(&p.blank.group)
	p.blank.Target = scope.Target("ui blank", 1, 1, wgpu.TextureFormatR8Unorm, sheetUsage)
	p.quadLayout = scope.Layout("ui quads", gpu.LayoutEntries(0, wgpu.ShaderStageVertex, gpu.Storage()))
	p.sheetLayout = scope.Layout("ui sheet", gpu.LayoutEntries(0, wgpu.ShaderStageFragment,
		gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2D), gpu.Sampler(wgpu.SamplerBindingTypeFiltering)))
	p.sampler = scope.Sampler(wgpu.SamplerDescriptor{
		Label: "ui", AddressModeU: wgpu.AddressModeClampToEdge, AddressModeV: wgpu.AddressModeClampToEdge,
		MagFilter: wgpu.FilterModeLinear, MinFilter: wgpu.FilterModeLinear, MipmapFilter: wgpu.MipmapFilterModeLinear,
	})
	shader := scope.Shader("ui", source())
	p.pipeline = scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
		Label:  "ui",
		Vertex: wgpu.VertexState{Module: shader, EntryPoint: "place"},
		Fragment: &wgpu.FragmentState{Module: shader, EntryPoint: "fill", Targets: []wgpu.ColorTargetState{
			{Format: wgpu.TextureFormatRGBA8Unorm, Blend: &wgpu.BlendStatePremultipliedAlphaBlending, WriteMask: wgpu.ColorWriteMaskAll},
		}},
	}, p.quadLayout, p.sheetLayout)
	return p, scope.Err()
}

// upload stores quads and returns the index of the first.
func (p *pass) upload(up *uploader, quads []quad) (first uint32, err error) {
	if needed := (p.used + len(quads)) * quadBytes; needed > p.quads.Size() {
		if _, err := p.quads.Reserve(p.device, nil, 2*needed); err != nil {
			return 0, err
		}
		p.used = 0
	}
	first = uint32(p.used)
	p.used += len(quads)
	up.bytes += len(quads) * quadBytes
	return first, up.queue.TryWriteBuffer(p.quads.Buffer(), uint64(first)*uint64(quadBytes), wgpu.ToBytes(quads))
}

func (p *pass) record(encoder *wgpu.CommandEncoder, timer *gpu.Timer, onto *wgpu.TextureView, first uint32, batches []batch) error {
	quads, err := p.group.Get(p.device, "ui quads", p.quadLayout, gpu.Entries(0, gpu.Bind(p.quads.Buffer())))
	if err != nil {
		return err
	}
	pass := timer.Render(encoder, wgpu.RenderPassDescriptor{
		Label:            "ui",
		ColorAttachments: []wgpu.RenderPassColorAttachment{{View: onto, LoadOp: wgpu.LoadOpLoad, StoreOp: wgpu.StoreOpStore}},
	})
	defer gpu.End(pass)
	pass.SetPipeline(p.pipeline)
	pass.SetBindGroup(0, quads, nil)
	for _, b := range batches {
		shown := cmp.Or(b.sheet, &p.blank)
		group, err := shown.group.Get(p.device, "ui sheet", p.sheetLayout, gpu.Entries(0, gpu.Bind(shown.View), gpu.Bind(p.sampler)))
		if err != nil {
			return err
		}
		pass.SetBindGroup(1, group, nil)
		pass.Draw(6*b.count, 1, 6*first, 0)
		first += b.count
	}
	return nil
}
