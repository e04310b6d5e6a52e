// Package radix sorts pairs of a key and a value on the GPU, stably, and drops unwanted ones.
//
// It takes the key a byte at a time, from the lowest (Satish, Harris and Garland, "Designing efficient
// sorting algorithms for manycore GPUs", 2009). Each byte has three dispatches: count the digits of
// each block, sum the counts, and move the pairs. Sorts that need one dispatch a byte have workgroups
// wait for each other, which WebGPU does not promise to end.
package radix

import (
	_ "embed"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Drop is the key of a pair that the sort leaves out.
const Drop = ^uint32(0)

const (
	digits = 256
	turns  = 4    // even, so the pairs end where they began
	block  = 2048 // pairs that one workgroup moves
	batch  = 8    // blocks that the scan reads at once
)

// Pair is a vec2u in WGSL.
type Pair struct{ Key, Value uint32 }

//go:embed sort.wgsl
var kernels string

// Consts declares [Drop] as RADIX_DROP.
func Consts() wgsl.Source { return wgsl.Const("RADIX_DROP", Drop) }

// Sorter holds the pipelines, for any number of lists.
type Sorter struct {
	layout               *wgpu.BindGroupLayout
	count, scan, scatter *wgpu.ComputePipeline
	shifts               [turns]*wgpu.Buffer
}

// NewSorter creates a sorter in scope, which reports any failure.
func NewSorter(scope *gpu.Scope) *Sorter {
	s := &Sorter{layout: scope.Layout("radix sort", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
		gpu.Uniform(), gpu.Storage(), gpu.WritableStorage(), gpu.WritableStorage(), gpu.WritableStorage()))}
	shader := scope.Shader("radix sort", source())
	s.count = scope.ComputePipeline(shader, "count", s.layout)
	s.scan = scope.ComputePipeline(shader, "scan", s.layout)
	s.scatter = scope.ComputePipeline(shader, "scatter", s.layout)
	for turn := range s.shifts {
		s.shifts[turn] = scope.BufferWith("radix shift", gpu.Bytes(&[2]uint32{1: 8 * uint32(turn)}), wgpu.BufferUsageUniform)
	}
	return s
}

// List is storage that is sorted in place.
type List struct {
	// Pairs is an array of [Pair].
	Pairs *wgpu.Buffer
	// Count begins with a u32: how many pairs there are to sort, and afterwards how many were kept.
	Count *wgpu.Buffer

	sorter *Sorter
	groups [turns]*wgpu.BindGroup
}

// NewList creates room for at least one pair in scope, which reports any failure.
func (s *Sorter) NewList(scope *gpu.Scope, capacity int) *List {
	const usage = wgpu.BufferUsageStorage | wgpu.BufferUsageCopySrc | wgpu.BufferUsageCopyDst
	l := &List{
		Pairs:  scope.Buffer("radix pairs", 8*capacity, usage),
		Count:  scope.Buffer("radix tally", 4*(2+digits), usage),
		sorter: s,
	}
	from, to := l.Pairs, scope.Buffer("radix spare", 8*capacity, wgpu.BufferUsageStorage)
	table := scope.Buffer("radix table", 4*digits*batch*int(gpu.Workgroups(capacity, batch*block)), wgpu.BufferUsageStorage)
	for turn, shift := range s.shifts {
		l.groups[turn] = scope.BindGroup("radix sort", s.layout,
			gpu.Entries(0, gpu.Bind(shift), gpu.Bind(from), gpu.Bind(to), gpu.Bind(l.Count), gpu.Bind(table)))
		from, to = to, from
	}
	return l
}

// Sort orders the pairs by ascending key. The count on the GPU is no more than most, which is no more
// than the capacity. It replaces the pass's pipeline and first bind group.
func (l *List) Sort(pass *wgpu.ComputePassEncoder, most int) {
	blocks := gpu.Workgroups(most, block)
	for _, group := range l.groups {
		pass.SetBindGroup(0, group, nil)
		pass.SetPipeline(l.sorter.count)
		pass.DispatchWorkgroups(blocks, 1, 1)
		pass.SetPipeline(l.sorter.scan)
		pass.DispatchWorkgroups(1, 1, 1)
		pass.SetPipeline(l.sorter.scatter)
		pass.DispatchWorkgroups(blocks, 1, 1)
	}
}

func source() wgsl.Source {
	return wgsl.Join(Consts(), wgsl.Const[uint32]("DIGITS", digits), wgsl.Const[uint32]("BLOCK", block), wgsl.File("sort.wgsl", kernels))
}
