package particlesgpu

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/particles"
)

// The sizes of the parts of struct ParticlesBins: its header, a span with its sprite, and a mask.
const binsHeaderBytes, binnedBytes, maskBytes = 16, 16 + 192, particles.MaxBinned / 8

const binWorkgroup = 64

// binner has the pipelines of [particles.BinShader], once a view has needed them.
type binner struct {
	layout        *wgpu.BindGroupLayout
	project, mark *wgpu.ComputePipeline
}

func (b *binner) compile(scope *gpu.Scope) error {
	const label, compute = "billboard bins", wgpu.ShaderStageCompute
	if b.layout == nil {
		b.layout = scope.Layout(label, slices.Concat(ListLayoutEntries(0),
			gpu.LayoutEntries(particles.Bindings, compute, gpu.Storage()), gpu.LayoutEntries(particles.ListBindings, compute, gpu.WritableStorage())))
		shader := scope.Shader(label, particles.BinShader())
		b.project, b.mark = scope.ComputePipeline(shader, "project", b.layout), scope.ComputePipeline(shader, "mark", b.layout)
	}
	return scope.Err()
}

// bins is a view's billboards, by the tiles that they reach.
type bins struct {
	buffer *gpu.GrowingBuffer
	size   image.Point
	group  gpu.Group
}

// FitsBins reports whether the last Fill found few enough slots for [View.Bin]: at most [particles.MaxBinned].
func (v *View) FitsBins() bool { return v.sight.candidates <= particles.MaxBinned }

// Bin records the pass, named "billboard bins", that finds the billboards of each tile of a picture, for
// [particles.TileShader]. Call it after a Fill that left the view neither empty nor too full. It takes 4 MiB at 1080p.
func (v *View) Bin(encoder *wgpu.CommandEncoder, timer *gpu.Timer, size image.Point) error {
	b := v.billboards
	if _, live := b.views[v]; !live {
		return gpu.ErrReleased
	}
	if v.empty || !v.FitsBins() || min(size.X, size.Y) < 1 {
		return fmt.Errorf("particles: bins need a picture, not %dx%d, and a view with 1 to %d slots", size.X, size.Y, particles.MaxBinned)
	}
	masks := int(gpu.Workgroups(size.X, particles.TileSide) + gpu.Workgroups(size.Y, particles.TileSide))
	replaced, err := v.bins.buffer.Reserve(v.scope.Device(), nil, binsHeaderBytes+particles.MaxBinned*binnedBytes+masks*maskBytes)
	if err = cmp.Or(err, b.binner.compile(b.scope)); err != nil {
		return err
	}
	if replaced || size != v.bins.size {
		v.bins.size = size
		b.simulator.write(v.bins.buffer.Buffer(), 0, gpu.Bytes(&[2]uint32{uint32(size.X), uint32(size.Y)}))
	}
	group, err := v.bins.group.Get(v.scope.Device(), "billboard bins", b.binner.layout, v.ListEntries(0),
		gpu.Entries(particles.Bindings, gpu.Bind(b.pictures.buffer.Buffer())), gpu.Entries(particles.ListBindings, gpu.Bind(v.bins.buffer.Buffer())))
	if err != nil {
		return err
	}
	slots := int(v.sight.candidates)
	pass := timer.Compute(encoder, "billboard bins")
	defer gpu.End(pass)
	pass.SetBindGroup(0, group, nil)
	pass.SetPipeline(b.binner.project)
	pass.DispatchWorkgroups(gpu.Workgroups(slots, binWorkgroup), 1, 1)
	pass.SetPipeline(b.binner.mark)
	pass.DispatchWorkgroups(gpu.Workgroups(slots, 32), gpu.Workgroups(masks, binWorkgroup), 1)
	return nil
}

// TilePart returns [particles.TileShader] and its bindings. Bind it with [View.TileEntries].
func TilePart() gpu.Part {
	const compute = wgpu.ShaderStageCompute
	return gpu.Part{Shader: particles.TileShader, Layout: append(
		gpu.LayoutEntries(particles.Bindings+1, compute, gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2DArray), gpu.Sampler(wgpu.SamplerBindingTypeFiltering)),
		gpu.LayoutEntries(particles.BillboardBindings, compute, gpu.Storage())...)}
}

// TileEntries returns the resources for [TilePart], after [View.Bin].
func (v *View) TileEntries(firstBinding uint32) []wgpu.BindGroupEntry {
	p := &v.billboards.pictures
	return append(gpu.Entries(firstBinding+particles.Bindings+1, gpu.Bind(p.view), gpu.Bind(p.sampler)),
		gpu.Entries(firstBinding+particles.BillboardBindings, gpu.Bind(v.bins.buffer.Buffer()))...)
}
