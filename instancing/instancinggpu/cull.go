package instancinggpu

import (
	"fmt"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

// params mirrors Params in cull.wgsl.
type params struct {
	members, batches, views, rows uint32
	rowBlocks, listLength         uint32
}

// totals mirrors Totals in cull.wgsl.
type totals struct {
	listed, drawnLow, drawnHigh, overflowed uint32
}

const (
	drawSize     = 20 // of DrawIndexedIndirect's arguments
	drawnLowBits = 12
)

type cullPasses struct {
	layout                             *wgpu.BindGroupLayout
	mark, count, scan, compact, encode *wgpu.ComputePipeline
}

func cullSource() wgsl.Source {
	return wgsl.Join(
		instancing.Shader(wgsl.Slot{}),
		wgsl.Const("VIEWS_PER_THREAD", uint32(viewsPerThread)),
		wgsl.Const("BLOCK_WORDS", uint32(blockWords)),
		wgsl.Const("DRAWN_LOW_BITS", uint32(drawnLowBits)),
		source("cull.wgsl"), source("mark.wgsl"), source("compact.wgsl"))
}

func newCullPasses(scope *gpu.Scope) cullPasses {
	read, write := gpu.Storage(), gpu.WritableStorage()
	layout := scope.Layout("cull", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, read, read, write, read, read, read, write, write, gpu.Uniform()))
	shader := scope.Shader("cull", cullSource())
	pipeline := func(name string) *wgpu.ComputePipeline { return scope.ComputePipeline(shader, name, layout) }
	return cullPasses{layout, pipeline("mark"), pipeline("count"), pipeline("scan"), pipeline("compact"), pipeline("encode")}
}

// Cull records one compute pass that finds what each view sees of the scene as it was last uploaded.
// With no views or no instances it records nothing.
func (l *List) Cull(encoder *wgpu.CommandEncoder, timer *gpu.Timer, views []instancing.View) error {
	c := l.culler
	l.runs, l.batchCount = nil, 0
	if len(views) > MaxViews {
		return fmt.Errorf("%w: %d views, and a list holds %d", instancing.ErrTooLarge, len(views), MaxViews)
	}
	if len(views) == 0 || c.batchCount == 0 {
		l.outdated = l.recorded
		return nil
	}
	rowBlocks := c.memberCount/blockMembers + 1 // the end of the last batch has a rank too
	mostRows := max(min(l.budget.marks/(rowBlocks*blockMembers), l.budget.draws/c.batchCount), 1)
	if err := l.rows.assign(views, mostRows, l.Bypass); err != nil {
		return err
	}
	p := params{
		members: uint32(c.memberCount), batches: uint32(c.batchCount), views: uint32(len(l.rows.records)), rows: uint32(l.rows.count),
		rowBlocks: uint32(rowBlocks),
	}
	if err := l.prepare(encoder, p); err != nil {
		return err
	}
	group, err := l.bind()
	if err != nil {
		return err
	}
	l.dispatch(timer.Compute(encoder, "cull"), group, p)
	l.recorded = max(l.recorded, l.feedback.Record(encoder, l.marks.handle, 0))
	l.runs, l.batchCount = c.runs, c.batchCount
	return nil
}

func (l *List) dispatch(pass *wgpu.ComputePassEncoder, group *wgpu.BindGroup, p params) {
	defer gpu.End(pass)
	passes, blocks := &l.culler.passes, p.rows*p.rowBlocks
	run := func(pipeline *wgpu.ComputePipeline, threads, slices uint32) {
		pass.SetPipeline(pipeline)
		pass.DispatchWorkgroups(gpu.Workgroups(int(threads), workgroupSize), slices, 1)
	}
	pass.SetBindGroup(0, group, nil)
	run(passes.mark, p.members, gpu.Workgroups(int(p.views), viewsPerThread))
	run(passes.count, blocks, 1)
	run(passes.scan, 1, p.rows)
	run(passes.compact, blocks*blockWords, 1)
	run(passes.encode, p.rows*p.batches, 1)
}

// prepare makes room for a cull, clears the marks, and sends the views.
func (l *List) prepare(encoder *wgpu.CommandEncoder, p params) error {
	rows, blocks := int(p.rows), int(p.rows*p.rowBlocks)
	views := wgpu.ToBytes(l.rows.records)
	cleared := int(unsafe.Sizeof(totals{})) + 4*blocks*blockWords
	for _, need := range [...]struct {
		buffer *buffer
		size   int
	}{
		{&l.views, len(views)},
		{&l.marks, cleared + 4*(blocks+rows)},
		{&l.slots, 4 * (1 + rows + l.slotsWanted(rows, int(p.members)))},
		{&l.draws, drawSize * rows * int(p.batches)},
	} {
		replaced, err := need.buffer.reserve(l.culler.device, nil, need.size)
		if err != nil {
			return err
		}
		if replaced && need.buffer == &l.slots {
			l.generation++
		}
	}
	if err := encoder.TryClearBuffer(l.marks.handle, 0, uint64(cleared)); err != nil {
		return err
	}
	p.listLength = uint32(min(l.slots.size/4, 1+rows+l.budget.slots))
	return l.culler.sendPair(encoder, l.views.handle, l.params, len(views), int(unsafe.Sizeof(p)), func(a, b []byte) {
		copy(a, views)
		copy(b, gpu.Bytes(&p))
	})
}

// slotsWanted is a quarter more than the last known cull listed, and at first a generous guess,
// because what is drawn only once never gains from feedback.
func (l *List) slotsWanted(rows, members int) int {
	last, _ := l.feedback.Latest()
	listed := int(last.listed)
	return min(max(listed+listed/4, l.budget.firstSlots, l.budget.spareRows*members), rows*members, l.budget.slots)
}

func (l *List) bind() (*wgpu.BindGroup, error) {
	c := l.culler
	return l.group.Get(c.device, "cull", c.passes.layout, l.Entries(0), gpu.Entries(instancing.Bindings,
		gpu.Bind(c.bounds.handle), gpu.Bind(c.batches.handle), gpu.Bind(l.views.handle),
		gpu.Bind(l.marks.handle), gpu.Bind(l.draws.handle), gpu.Bind(l.params)))
}
