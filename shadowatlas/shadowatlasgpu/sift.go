package shadowatlasgpu

import (
	"errors"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/shadowatlas"
)

const (
	blockSide = 32
	// Fewer blocks than this are restored sooner than they are sifted.
	leastSifted  = 2048
	blockColumns = 256 // of a dispatch that has a workgroup for each
)

// area and job are their namesakes in sift.wgsl.
type (
	area struct {
		Low, High, Source [2]int32
		Columns, Before   uint32
	}
	job struct{ Corners, Blocks, FirstVertex, FirstInstance, Areas uint32 }
)

// sifter finds the blocks in which the rectangles to restore differ from their sources. A box around
// movers can be far larger than their shadows.
type sifter struct {
	least int // blocks

	areas  list[area]
	job    list[job]
	blocks list[reset] // which only the GPU writes

	layout       *wgpu.BindGroupLayout
	pipeline     *wgpu.ComputePipeline // made when first used
	cache, drawn gpu.Group
}

func siftShader() wgsl.Source {
	return wgsl.Join(wgsl.Const[uint32]("BLOCK", blockSide), wgsl.Const("STATIC", uint32(shadowatlas.Static)), wgsl.Const("DYNAMIC", uint32(shadowatlas.Dynamic)),
		wgsl.Embedded(shaders, "reset_type.wgsl", "sift.wgsl"))
}

func (s *sifter) create(scope *gpu.Scope) {
	s.areas.Usage, s.job.Usage, s.blocks.Usage = wgpu.BufferUsageStorage, wgpu.BufferUsageStorage|wgpu.BufferUsageIndirect, wgpu.BufferUsageStorage
	scope.Adopt(s)
	s.layout = scope.Layout("shadow sift", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
		gpu.Texture(wgpu.TextureSampleTypeDepth, wgpu.TextureViewDimension2DArray), gpu.Storage(), gpu.WritableStorage(), gpu.WritableStorage()))
	s.pipeline = scope.ComputePipeline(scope.Shader("shadow sift", siftShader()), "sift", s.layout)
}

// record comes between the passes of the two halves. It returns the group with which to draw the
// blocks, or nil if the rectangles are too small to be worth it.
func (s *sifter) record(a *Atlas, encoder *wgpu.CommandEncoder, timer *gpu.Timer, draws []shadowatlas.Draw) (*wgpu.BindGroup, error) {
	if !a.Sift {
		return nil, nil
	}
	count := s.list(draws)
	if count < s.least {
		return nil, nil
	}
	s.job.items = append(s.job.items[:0], job{Corners: 4, Areas: uint32(len(s.areas.items))})
	if err := errors.Join(a.scope.Err(), s.areas.upload(a), s.job.upload(a), s.blocks.reserve(a, count)); err != nil {
		return nil, err
	}
	device := a.scope.Device()
	group, err := s.cache.Get(device, "shadow sift", s.layout,
		gpu.Entries(0, gpu.Bind(a.texture.whole), gpu.Bind(s.areas.Buffer()), gpu.Bind(s.job.Buffer()), gpu.Bind(s.blocks.Buffer())))
	if err != nil {
		return nil, err
	}
	pass := timer.Compute(encoder, "shadow sift")
	defer gpu.End(pass)
	pass.SetPipeline(s.pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.DispatchWorkgroups(blockColumns, gpu.Workgroups(count, blockColumns), 1)
	return s.drawn.Get(device, "shadow blocks", a.resetter.layout, gpu.Entries(0, gpu.Bind(s.blocks.Buffer())))
}

func pair(p image.Point) [2]int32 { return [2]int32{int32(p.X), int32(p.Y)} }

// list returns the number of blocks.
func (s *sifter) list(draws []shadowatlas.Draw) (count int) {
	s.areas.items = s.areas.items[:0]
	for i := range draws {
		if d := &draws[i]; d.Restore && !d.Scissor.Empty() {
			columns, rows := gpu.Workgroups(d.Scissor.Dx(), blockSide), gpu.Workgroups(d.Scissor.Dy(), blockSide)
			s.areas.items = append(s.areas.items, area{pair(d.Scissor.Min), pair(d.Scissor.Max), pair(d.From), columns, uint32(count)})
			count += int(columns * rows)
		}
	}
	return count
}

func (s *sifter) Release() {
	s.areas.Release()
	s.job.Release()
	s.blocks.Release()
	s.cache.Release()
	s.drawn.Release()
}
