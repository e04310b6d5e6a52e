package shgpu

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/sh"
)

// batch is struct Batch in WGSL.
type batch struct {
	Unused                              [4]uint32
	Origin                              mgl32.Vec3
	First, Count, Epoch, Restart, Boxes uint32
	Corners                             [2 * maxBoxes]mgl32.Vec4
}

// progress is struct Progress in WGSL.
type progress struct {
	Epoch, Restart, Phase, Sweeps, Subset uint32
	Last                                  float32
	Change, Changed                       uint32
}

// note is struct Note in WGSL.
type note struct {
	Offset    mgl32.Vec3
	Rounds    uint32
	Clearance float32
	Subsets   uint32
	_         [2]uint32
}

// relighting is the state of one set of grids under one source. Its objects belong to the grids' scope.
type relighting struct {
	queue             *wgpu.Queue
	uniform, work     *wgpu.Buffer
	writing, batching *wgpu.BindGroup
	reading           gpu.Group
	feedback          *gpu.Feedback[progress]

	batch    batch
	next     int // probe
	swept    bool
	sky      uint64
	reshaped []reshaped
}

// reshaped is a box of changed geometry, whose probes have to look around again.
type reshaped struct {
	aabb.Box
	left int // probes until all have been past it
}

// Update brings the next probes nearer to their source's light, at most some of them. It records one
// compute pass, "probes", or nothing once they have converged. A change in the source or the sky wakes
// them, and Update reports whether there was one.
//
// Call it at most once in each submit, and then [Probes.Submitted]. With another source it starts again.
func (p *Probes) Update(encoder *wgpu.CommandEncoder, timer *gpu.Timer, source Source, most int) (changed bool, err error) {
	if p.released || p.sky.released {
		return false, gpu.ErrReleased
	}
	if p.stored.count == 0 {
		return false, nil
	}
	if err := p.begin(source); err != nil {
		return false, err
	}
	r := p.relighting
	news, err := source.follow()
	if err != nil {
		return false, err
	}
	p.uploaded += uint64(news.uploaded)
	changed = r.follow(news, p.sky.generation, p.stored.count)

	// The turn moves on even at rest, so that a change meets the same probes however soon that was known.
	first, count := r.next, min(max(most, 1), p.kernels.batch, p.stored.count-r.next)
	r.next = (first + count) % p.stored.count
	if r.swept = r.swept || r.next == 0; p.Progress() == 1 {
		return changed, nil
	}
	r.fillBatch(news.origin, first, count)
	return changed, p.sweep(encoder, timer)
}

func (p *Probes) sweep(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
	r, k := p.relighting, p.kernels
	used := gpu.Bytes(&r.batch)[:unsafe.Offsetof(r.batch.Corners)+uintptr(2*r.batch.Boxes)*unsafe.Sizeof(mgl32.Vec4{})]
	p.uploaded += uint64(len(used))
	if err := r.queue.TryWriteBuffer(r.uniform, 0, used); err != nil {
		return err
	}
	sourced, err := k.source.prepare(encoder, timer, int(r.batch.Count), func(slot int) mgl32.Vec3 { return p.position(int(r.batch.First) + slot) })
	if err != nil {
		return err
	}
	reading, err := r.reading.Get(p.device, "probes", k.reading, p.Entries(0), p.sky.Entries(sh.GridBindings))
	if err != nil {
		return err
	}
	r.record(timer.Compute(encoder, "probes"), k, reading, sourced)
	r.feedback.Record(encoder, r.work, 0)
	return nil
}

func (r *relighting) record(pass *wgpu.ComputePassEncoder, k *kernels, reading, sourced *wgpu.BindGroup) {
	defer gpu.End(pass)
	count := int(r.batch.Count)
	run := func(pipeline *wgpu.ComputePipeline, probes *wgpu.BindGroup, workgroups uint32) {
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(probeGroup, probes, nil)
		pass.SetBindGroup(batchGroup, r.batching, nil)
		pass.SetBindGroup(sourceGroup, sourced, nil)
		pass.DispatchWorkgroups(workgroups, 1, 1)
	}
	run(k.pace, r.writing, 1)
	if r.batch.Boxes > 0 {
		run(k.beginSurvey, r.writing, gpu.Workgroups(count, 64))
		for range k.rounds {
			run(k.look, reading, gpu.Workgroups(count*len(sh.Sight{}), 64))
			run(k.judge, r.writing, gpu.Workgroups(count, 64))
		}
	}
	run(k.gather, reading, gpu.Workgroups(count*k.rays, 64))
	run(k.seek, reading, gpu.Workgroups(count*k.rays, 64))
	pass.SetPipeline(k.bundle)
	pass.SetBindGroup(probeGroup, r.writing, nil)
	pass.SetBindGroup(batchGroup, r.batching, nil)
	pass.DispatchWorkgroups(gpu.Workgroups(count, 32), uint32(k.rays/bundleRays), 1)
	run(k.sum, r.writing, gpu.Workgroups(count, 32))
}

func (p *Probes) begin(source Source) error {
	if p.kernels == nil || p.kernels.source != source || p.kernels.outdated() {
		k, err := newKernels(p.device, source)
		if err != nil {
			return err
		}
		old := p.kernels
		if p.kernels = k; old != nil {
			old.scope.Release()
		}
		if old != nil && old.source != source {
			if err := p.SetGrids(p.stored.grids); err != nil {
				return err
			}
		}
	}
	if p.relighting != nil {
		return nil
	}
	s, k := &p.stored, p.kernels
	const storage, texel = wgpu.BufferUsageStorage, int(unsafe.Sizeof(mgl32.Vec4{}))
	r := &relighting{
		queue:    p.device.GetQueue(),
		uniform:  s.scope.Buffer("probe batch", int(unsafe.Sizeof(batch{})), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst),
		work:     s.scope.Buffer("probe notes", int(unsafe.Sizeof(progress{}))+s.count*int(unsafe.Sizeof(note{})), storage|wgpu.BufferUsageCopySrc),
		feedback: gpu.NewFeedback[progress](s.scope, "probe progress"),
	}
	s.scope.Adopt(r.queue)
	s.scope.Adopt(&r.reading)
	history := s.scope.Buffer("probe history", s.count*k.subsets*7*texel, storage)
	found := s.scope.Buffer("probe rays", min(s.count, k.batch)*max(4*k.rays, len(sh.Sight{}))*texel, storage)
	r.writing = s.scope.BindGroup("probes", k.writing, gpu.Entries(0, gpu.Bind(s.uniform), gpu.Bind(s.probes), gpu.Bind(s.sights), gpu.Bind(history)))
	r.batching = s.scope.BindGroup("probe batch", k.batchLayout, gpu.Entries(0, gpu.Bind(r.uniform), gpu.Bind(r.work), gpu.Bind(found)))
	if err := s.scope.Err(); err != nil {
		return err
	}
	p.relighting = r
	everywhere := mgl32.Vec3{1e30, 1e30, 1e30}
	r.reshaped = []reshaped{{aabb.Box{Min: everywhere.Mul(-1), Max: everywhere}, s.count}}
	p.Restart()
	return nil
}

func (r *relighting) follow(news sourceNews, sky uint64, probes int) (changed bool) {
	if changed = news.changed || sky != r.sky; changed {
		r.batch.Epoch, r.sky = r.batch.Epoch+1, sky
	}
	for _, box := range news.reshaped {
		next := reshaped{box, probes}
		at := slices.IndexFunc(r.reshaped, next.near)
		if at < 0 && len(r.reshaped) < maxBoxes {
			r.reshaped = append(r.reshaped, next)
			continue
		}
		if at < 0 {
			at = maxBoxes - 1
		}
		joined := &r.reshaped[at]
		joined.Box, joined.left = joined.Union(box), probes
	}
	return changed
}

// near reports whether two boxes are much the same, as those of a mover in two frames are.
func (a reshaped) near(b reshaped) bool {
	return a.Min.Sub(b.Min).Len()+a.Max.Sub(b.Max).Len() <= a.Max.Sub(a.Min).Len()/4
}

func (r *relighting) fillBatch(origin mgl32.Vec3, first, count int) {
	b := &r.batch
	b.Origin, b.First, b.Count, b.Boxes = origin, uint32(first), uint32(count), uint32(len(r.reshaped))
	for i := range r.reshaped {
		box := &r.reshaped[i]
		b.Corners[2*i], b.Corners[2*i+1], box.left = box.Min.Sub(origin).Vec4(0), box.Max.Sub(origin).Vec4(0), box.left-count
	}
	r.reshaped = slices.DeleteFunc(r.reshaped, func(box reshaped) bool { return box.left <= 0 })
}

// position is where a probe stands that has not been moved.
func (p *Probes) position(probe int) mgl32.Vec3 {
	grids := p.stored.grids
	for probe >= grids[0].Probes() {
		probe, grids = probe-grids[0].Probes(), grids[1:]
	}
	s := grids[0].Spacing()
	return grids[0].Position(probe).Add(grids[0].Axes().Mul3x1(mgl32.Vec3{nudge[0] * s[0], nudge[1] * s[1], nudge[2] * s[2]}))
}

// Restart makes the next updates converge as fast as they can, at the price of noise on the way.
// It suits a still picture or a bake. Without it probes follow a change smoothly.
func (p *Probes) Restart() {
	if r := p.relighting; r != nil {
		r.batch.Restart, r.batch.Epoch, r.next = r.batch.Restart+1, r.batch.Epoch+1, 0
		for i := range r.reshaped {
			r.reshaped[i].left = p.stored.count
		}
	}
}

// Submitted tells the probes that every encoder they have recorded into has been submitted.
// Without it they never learn that they have converged, and so never rest.
func (p *Probes) Submitted() {
	if p.relighting != nil {
		p.relighting.feedback.Submitted()
	}
}

// Lit reports whether every probe has some light. Until then a host does better to use the sky alone.
func (p *Probes) Lit() bool {
	return p.loaded || p.stored.count == 0 || p.relighting != nil && p.relighting.swept
}

// Progress estimates how far the probes have converged. It is exactly 1 once they have, which is
// known a few frames late unless the host waits for the GPU.
func (p *Probes) Progress() float32 {
	r := p.relighting
	if r == nil {
		if p.Lit() {
			return 1
		}
		return 0
	}
	heard, _ := r.feedback.Latest()
	sweeps, subsets := float32(heard.Sweeps)+float32(cmp.Or(r.next, p.stored.count))/float32(p.stored.count), float32(p.kernels.subsets)
	bounceShare := 8 / (7.1 + subsets)
	switch {
	case heard.Epoch != r.batch.Epoch:
		return 0
	case heard.Phase == bouncing:
		return bounceShare * sweeps / (sweeps + 3)
	case heard.Phase == refining:
		return bounceShare + (1-bounceShare)*sweeps/subsets
	case heard.Phase == following:
		return sweeps / (sweeps + subsets/2)
	}
	return 1
}
