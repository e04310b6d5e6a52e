package shgpu

import (
	"cmp"
	"errors"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/internal/cascade"
)

// batch is struct Batch in WGSL.
type batch struct {
	Unused                              [4]uint32
	Origin                              mgl32.Vec3
	First, Count, Epoch, Restart, Boxes uint32
	Listed, Begins, Subsets             uint32
	Tolerance                           float32
	IdleSweeps                          uint32
	_                                   [3]uint32
	Corners                             [2 * maxBoxes]mgl32.Vec4
}

// progress is struct Progress in WGSL.
type progress struct {
	Epoch, Restart, Phase, Sweeps, Subset, Idle uint32
	Last                                        float32
	Change, Changed                             uint32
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
	queue                  *wgpu.Queue
	uniform, work, entries *wgpu.Buffer
	writing, batching      *wgpu.BindGroup
	reading                gpu.Group
	feedback               *gpu.Feedback[progress]

	batch        batch
	list         []uint32 // the batch's entries, while there are cascades
	next         int      // probe
	sweeps       int      // since the restart
	swept, ready bool
	sky          uint64
	reshaped     []reshaped
	// unsurveyed is how far the sweeps must go to be past all probes that may still wait for their survey.
	unsurveyed int
}

// reshaped is a box of changed geometry, whose probes have to look around again.
type reshaped struct {
	aabb.Box
	left int // probes until all have been past it
}

// Update relights the next probes from source; most limits how many. It records one compute pass, "probes", or nothing
// once they have converged. A change in the source or the sky resumes the updates, and Update reports whether there was
// one. When a traced scene is replaced, the probes restart from black.
//
// Call it at most once per submit, and then call [Probes.Submitted]. Passing a different source restarts the probes.
func (p *Probes) Update(encoder *wgpu.CommandEncoder, timer *gpu.Timer, source Source, most int) (changed bool, err error) {
	if p.released || p.sky.released {
		return false, gpu.ErrReleased
	}
	if p.stored.count == 0 {
		return false, nil
	}
	news, err := source.follow()
	if err != nil {
		return false, err
	}
	p.uploaded += uint64(news.uploaded)
	if news.replaced && p.relighting != nil {
		if err := p.darken(); err != nil {
			return false, err
		}
	}
	if err := p.begin(source); err != nil {
		return false, err
	}
	r, s := p.relighting, &p.stored
	r.ready = r.ready || r.sweeps >= readySweeps || p.swept() == 1
	if len(s.pool.Cascades) > 0 {
		if news.scene == nil {
			return false, errors.New("sh: cascades need a traced source")
		}
		p.followEyes(news.scene, &news)
		if err := p.show(); err != nil {
			return false, err
		}
	}
	subsets, allowed := uint32(p.kernels.subsets), float32(tolerance)
	if p.Rough && subsets >= roughShare {
		subsets, allowed = subsets/roughShare, roughTolerance
	}
	news.changed = news.changed || subsets != cmp.Or(r.batch.Subsets, subsets)
	if r.batch.Subsets, r.batch.Tolerance, r.batch.IdleSweeps = subsets, allowed, 0; p.Lazy && r.ready {
		r.batch.IdleSweeps = idleSweeps
	}
	changed = r.follow(news, p.sky.generation, s.count)
	t := r.schedule(s, min(max(most, 1), p.kernels.batch), p.swept() == 1)
	if t.count == 0 {
		return changed, nil
	}
	survey := t.anyUnlit || r.unsurveyed > 0 || len(r.reshaped) > 0
	r.fillBatch(news.origin, t)
	return changed, p.sweep(encoder, timer, survey)
}

func (p *Probes) sweep(encoder *wgpu.CommandEncoder, timer *gpu.Timer, survey bool) error {
	r, k := p.relighting, p.kernels
	used := gpu.Bytes(&r.batch)[:unsafe.Offsetof(r.batch.Corners)+uintptr(2*r.batch.Boxes)*unsafe.Sizeof(mgl32.Vec4{})]
	p.uploaded += uint64(len(used) + 4*len(r.list))
	if err := gpu.Write(r.queue, encoder, r.uniform, 0, used); err != nil {
		return err
	}
	if len(r.list) > 0 {
		if err := gpu.Write(r.queue, encoder, r.entries, 0, wgpu.ToBytes(r.list)); err != nil {
			return err
		}
	}
	sourced, err := k.source.prepare(encoder, timer, int(r.batch.Count), func(slot int) mgl32.Vec3 { return p.position(int(r.batch.First) + slot) })
	if err != nil {
		return err
	}
	reading, err := r.reading.Get(p.device, "probes", k.reading, p.Entries(0), p.sky.Entries(sh.GridBindings))
	if err != nil {
		return err
	}
	r.record(timer.Compute(encoder, "probes"), k, &p.stored, survey, reading, sourced)
	r.feedback.RecordLast(encoder, r.work, 0)
	return nil
}

func (r *relighting) record(pass *wgpu.ComputePassEncoder, k *kernels, s *storedProbes, survey bool, reading, sourced *wgpu.BindGroup) {
	defer gpu.End(pass)
	count := int(r.batch.Count)
	run := func(pipeline *wgpu.ComputePipeline, probes *wgpu.BindGroup, workgroups, rows uint32) {
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(probeGroup, probes, nil)
		pass.SetBindGroup(batchGroup, r.batching, nil)
		pass.SetBindGroup(sourceGroup, sourced, nil)
		pass.DispatchWorkgroups(workgroups, rows, 1)
	}
	run(k.pace, r.writing, 1, 1)
	if s.scrolled() {
		run(k.forget, r.writing, gpu.Workgroups(cascade.Probes, 64), uint32(len(s.shown)))
	}
	if survey {
		run(k.beginSurvey, r.writing, gpu.Workgroups(count, 64), 1)
		for range k.rounds {
			run(k.look, reading, gpu.Workgroups(count*len(sh.Sight{}), 64), 1)
			run(k.judge, r.writing, gpu.Workgroups(count, 64), 1)
		}
	}
	run(k.cast, reading, gpu.Workgroups(count*k.rays, 64), 2)
	run(k.bundle, r.writing, gpu.Workgroups(count, 32), uint32(k.rays/bundleRays))
	run(k.sum, r.writing, gpu.Workgroups(count, 32), 1)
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
			if err := p.darken(); err != nil {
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
		entries:  s.scope.Buffer("probe list", 4*min(s.count, k.batch), storage|wgpu.BufferUsageCopyDst),
		feedback: gpu.NewFeedback[progress](s.scope, "probe progress"),
	}
	s.scope.Adopt(r.queue)
	s.scope.Adopt(&r.reading)
	history := s.scope.Buffer("probe history", s.count*k.subsets*7*texel, storage)
	found := s.scope.Buffer("probe rays", min(s.count, k.batch)*max(4*k.rays, len(sh.Sight{}))*texel, storage)
	r.writing = s.scope.BindGroup("probes", k.writing, gpu.Entries(0, gpu.Bind(s.uniform), gpu.Bind(s.probes), gpu.Bind(s.sights), gpu.Bind(history)))
	r.batching = s.scope.BindGroup("probe batch", k.batchLayout, gpu.Entries(0, gpu.Bind(r.uniform), gpu.Bind(r.work), gpu.Bind(found), gpu.Bind(r.entries)))
	if err := s.scope.Err(); err != nil {
		return err
	}
	p.relighting = r
	everywhere := mgl32.Vec3{1e30, 1e30, 1e30}
	r.reshaped = []reshaped{{aabb.Box{Min: everywhere.Mul(-1), Max: everywhere}, s.count}}
	r.restart(s.count)
	return nil
}

func (r *relighting) follow(news sourceNews, sky uint64, probes int) (changed bool) {
	if changed = news.changed || sky != r.sky; changed {
		r.batch.Epoch, r.sky = r.batch.Epoch+1, sky
	}
	for _, box := range news.reshaped {
		next := reshaped{box, probes}
		r.unsurveyed = max(r.unsurveyed, (1+int(r.batch.IdleSweeps))*probes)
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

func (r *relighting) fillBatch(origin mgl32.Vec3, t turn) {
	b := &r.batch
	b.Origin, b.First, b.Count, b.Boxes = origin, uint32(t.first), uint32(t.count), uint32(len(r.reshaped))
	if b.Listed, b.Begins = uint32(min(len(r.list), 1)), 0; t.begins {
		b.Begins = 1
	}
	r.unsurveyed = max(r.unsurveyed-t.passed, 0)
	for i := range r.reshaped {
		box := &r.reshaped[i]
		b.Corners[2*i], b.Corners[2*i+1], box.left = box.Min.Sub(origin).Vec4(0), box.Max.Sub(origin).Vec4(0), box.left-t.passed
	}
	r.reshaped = slices.DeleteFunc(r.reshaped, func(box reshaped) bool { return box.left <= 0 })
}

// position is where a probe stands that has not been moved.
func (p *Probes) position(probe int) mgl32.Vec3 {
	grids := p.stored.fixed
	for probe >= grids[0].Probes() {
		probe, grids = probe-grids[0].Probes(), grids[1:]
	}
	s := grids[0].Spacing()
	return grids[0].Position(probe).Add(grids[0].Axes().Mul3x1(mgl32.Vec3{nudge[0] * s[0], nudge[1] * s[1], nudge[2] * s[2]}))
}
