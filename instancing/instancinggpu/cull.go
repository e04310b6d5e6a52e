package instancinggpu

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
)

// params mirrors Params in cull.wgsl.
type params struct {
	Unused                        [4]uint32
	view                          viewRecord
	eye                           eye
	members, batches, views, rows uint32
	rowsAtOnce, rowBlocks         uint32
	marksAt, chosen               uint32
	onlySeen, exempt              uint32
	_                             [2]uint32
}

// totals is the words that cull.wgsl's TOTAL_ constants name.
type totals struct {
	listed, drawnLow, drawnHigh, overflowed, _ uint32
}

const (
	drawSize     = 20 // of DrawIndexedIndirect's arguments
	drawnLowBits = 12
	listHeader   = 2 // words before the slots
)

// markWords is the length of all that follows the slots in the list. The totals end it.
func (p *params) markWords() int {
	return int(p.rows)*(int(p.rowBlocks)*(blockWords+1)+1) + int(unsafe.Sizeof(totals{}))/4
}

// Cull records one compute pass that finds what each view sees of the scene as it was last uploaded.
// With no views or no instances it records nothing.
func (l *List) Cull(encoder *wgpu.CommandEncoder, timer *gpu.Timer, views []instancing.View) error {
	if l.released {
		return gpu.ErrReleased
	}
	if empty, err := l.begin(views); empty || err != nil {
		return err
	}
	if err := l.markFrustum(encoder, timer); err != nil {
		return err
	}
	l.report(encoder)
	return nil
}

// begin forgets the last cull, and gives the views their rows.
func (l *List) begin(views []instancing.View) (empty bool, err error) {
	c := l.culler
	l.runs, l.batchCount, l.lateDue, l.skipped, l.flushes = nil, 0, false, false, c.flushes
	if len(views) > MaxViews {
		return false, fmt.Errorf("%w: %d views, and a list holds %d", instancing.ErrTooLarge, len(views), MaxViews)
	}
	if len(views) == 0 || c.batchCount == 0 {
		l.outdated = l.recorded
		return true, nil
	}
	chosen := c.hasLODs && l.Chooser != nil
	if chosen && (l.Chooser.culler != c || l.Chooser.flushes != c.flushes) {
		return false, errors.New("instancing: the list's chooser has not chosen since its scene was uploaded")
	}
	rowBlocks := c.memberCount/blockMembers + 1 // the end of the last batch has a rank too
	mostRows := max(min(l.budget.marks/(rowBlocks*blockMembers), l.budget.draws/c.batchCount), 1)
	if err := l.rows.assign(views, mostRows, l.Bypass, c.hasLODs && !chosen); err != nil {
		return false, err
	}
	l.sent = params{
		view: l.rows.records[0], members: uint32(c.memberCount), batches: uint32(c.batchCount), views: uint32(len(l.rows.records)),
		rows: uint32(l.rows.count), rowsAtOnce: uint32(l.rows.count), rowBlocks: uint32(rowBlocks), chosen: flag(chosen),
	}
	return false, nil
}

func flag(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

// markFrustum records all of a plain cull, or the early phase.
func (l *List) markFrustum(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
	if err := l.prepare(encoder); err != nil {
		return err
	}
	c, p := l.culler, &l.sent
	s := l.beginPass(encoder, timer, "cull")
	defer gpu.End(s.pass)
	l.bindViews(&s)
	mark := kernelKey{"mark_many", c.hasLODs}
	if p.views == 1 {
		mark.entryPoint = "mark_one"
	}
	s.run(mark, gpu.Workgroups(c.memberCount, workgroupSize), gpu.Workgroups(int(p.views), viewsPerThread))
	if l.compact(&s); s.err == nil {
		l.runs, l.batchCount = c.runs, c.batchCount
	}
	return s.err
}

func (l *List) beginPass(encoder *wgpu.CommandEncoder, timer *gpu.Timer, name string) steps {
	c := l.culler
	choices := c.lods.Buffer() // never read
	if l.sent.chosen != 0 {
		choices = l.Chooser.choices.Buffer()
	}
	l.use.Mark()
	s := steps{culler: c, pass: timer.Compute(encoder, name)}
	s.bind(0, &l.groups.common, c.kernels.common, gpu.Bind(c.instances.Buffer()), gpu.Bind(c.members.Buffer()), gpu.Bind(l.slots.Buffer()),
		gpu.Bind(c.bounds.Buffer()), gpu.Bind(c.lods.Buffer()), gpu.Bind(choices), gpu.Bind(l.params))
	return s
}

func (l *List) bindViews(s *steps) {
	s.bind(1, &l.groups.views, l.culler.kernels.pair, gpu.Bind(l.views.Buffer()), gpu.Bind(l.seen.Buffer()))
}

// compact turns marks into draws. The views are bound.
func (l *List) compact(s *steps) {
	c, p := l.culler, &l.sent
	s.run(kernelKey{entryPoint: "scan"}, 1, p.rowsAtOnce)
	s.bind(1, &l.groups.draws, c.kernels.pair, gpu.Bind(c.batches.Buffer()), gpu.Bind(l.draws.Buffer()))
	s.run(kernelKey{entryPoint: "compact"}, gpu.Workgroups(int(p.rowsAtOnce*(p.rowBlocks*blockWords+p.batches)), workgroupSize), 1)
}

func (l *List) report(encoder *wgpu.CommandEncoder) {
	end := 4 * (int(l.sent.marksAt) + l.sent.markWords())
	l.recorded = max(l.recorded, l.feedback.RecordLast(encoder, l.slots.Buffer(), uint64(end)-uint64(unsafe.Sizeof(totals{}))))
}

// prepare makes room for a cull, clears the marks and the draws of a phase that is skipped, and sends the views.
func (l *List) prepare(encoder *wgpu.CommandEncoder) error {
	p, views := &l.sent, wgpu.ToBytes(l.rows.records)
	for _, need := range [...]struct {
		buffer *buffer
		size   int
	}{
		{&l.views, len(views)},
		{&l.seen, 0},
		{&l.slots, 4 * (listHeader + l.slotsWanted(int(p.rowsAtOnce), int(p.members)) + p.markWords())},
		{&l.draws, drawSize * int(p.rows) * int(p.batches)},
	} {
		if _, err := need.buffer.reserve(l.culler.device, nil, need.size); err != nil {
			return err
		}
	}
	p.marksAt = uint32(min(l.slots.Size()/4-p.markWords(), listHeader+l.budget.slots))
	encoder = l.use.Hoist(encoder)
	err := gpu.Outside(encoder).TryClearBuffer(l.slots.Buffer(), 4*uint64(p.marksAt), 4*uint64(p.markWords()))
	if size := uint64(p.batches * drawSize); err == nil && l.skipped {
		err = gpu.Outside(encoder).TryClearBuffer(l.draws.Buffer(), Late*size, size)
	}
	if err != nil {
		return err
	}
	return l.culler.sendPair(encoder, l.views.Buffer(), l.params, len(views), int(unsafe.Sizeof(*p)), func(a, b []byte) {
		copy(a, views)
		copy(b, gpu.Bytes(p))
	})
}

// slotsWanted is a quarter more than the last known cull listed, and at first a generous guess,
// because what is drawn only once never gains from feedback.
func (l *List) slotsWanted(rows, members int) int {
	last, _ := l.feedback.Latest()
	listed := int(last.listed)
	return min(max(listed+listed/4, l.budget.firstSlots, l.budget.spareRows*members), rows*members, l.budget.slots)
}
