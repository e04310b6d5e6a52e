package gather

import (
	"cmp"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// recorder records a view's passes. After an error it records nothing.
type recorder struct {
	*View
	encoder *wgpu.CommandEncoder
	timer   *gpu.Timer
	round   *round
	layers  Layers
	bound   []boundLayer // those that are not zero
	pass    *wgpu.ComputePassEncoder
	beside  func(*wgpu.ComputePassEncoder) // nil once it has been called
	err     error
}

// groupSide is that of most workgroups.
const groupSide = 8

// tallGroups returns the size of a dispatch whose workgroups are some times as tall as most.
func tallGroups(size image.Point, times int) image.Point {
	return image.Pt(int(gpu.Workgroups(size.X, groupSide)), int(gpu.Workgroups(size.Y, times*groupSide)))
}

// pixelGroups is for the passes of reflections. A GPU would take longer to start smaller ones than to run those that have none.
func (g grid) pixelGroups() image.Point { return tallGroups(g.size, 2) }

// plan lists the cells that cast rays.
func (r *recorder) plan(recalled, reflections *wgpu.TextureView) {
	m := r.memory
	r.run(variant{kernel: plan, glossy: !m.matte}, tallGroups(m.cells, 4), m.guides[0], recalled, reflections)
}

// trace traces them, in a pass of its own. The barriers for a resource's first use in a pass come before the pass, so
// none stands between the tracing and the host's dispatches.
func (r *recorder) trace(name string, recalled *wgpu.TextureView) {
	inputs, err := r.bindTraceInputs(r.round, r.layers)
	r.err = cmp.Or(r.err, err)
	gpu.Outside(r.encoder)
	r.within(name, func() {
		m := r.memory
		if r.bind(variant{kernel: tracePaths, glossy: !m.matte}, m.guides[0], recalled, m.verdict, m.samples, m.reflections, m.layers[0], m.layers[1]) {
			r.pass.SetBindGroup(inputGroup, inputs, nil)
			r.pass.SetBindGroup(tracerGroup, r.gatherer.tracer.Group(), nil)
			gpu.DispatchIndirect(r.pass, m.launch, 0)
		}
		if beside := r.beside; beside != nil {
			r.beside = nil
			beside(r.pass)
		}
	})
}

// gather traces, and adds what it finds to the histories and to the cache. The first of each pair is then the newer.
// A frame's last round also filters them.
func (r *recorder) gather(last bool) {
	m := r.memory
	for _, pair := range [...]*[2]*wgpu.TextureView{&m.guides, &m.history, &m.reflectionHistory} {
		pair[0], pair[1] = pair[1], pair[0]
	}
	cells, casts := groups(m.cells, groupSide), r.latest.Pace != coasting
	recalled := m.history[0]
	if casts {
		recalled = m.filtered[0] // which is free until the filter
		m.clearJobs(r.encoder)
	}
	r.within("gather", func() {
		if r.run(variant{kernel: recall}, cells, m.guides[1], m.history[1], m.memories, m.guides[0], recalled); casts {
			r.plan(recalled, m.reflections)
			r.planLayers(recalled)
		}
	})
	if casts {
		r.trace("gather", recalled)
	}
	r.within("denoise", func() {
		if casts {
			r.run(variant{kernel: diffuseMean}, cells, m.samples, m.guides[0], recalled, m.history[0], m.tallies)
			r.run(variant{kernel: judge}, groups(m.cells, tileCells*groupSide), m.tallies, m.memories)
			r.run(variant{kernel: sumUp}, image.Pt(1, 1), m.memories, m.verdict)
			r.run(variant{kernel: learn}, image.Pt(m.slots/slotsInAHistogram, 1), m.verdict)
		}
		if !m.matte {
			r.run(variant{kernel: specularMean}, m.pixelGroups(), m.reflections, m.reflectionHistory[1], m.memories, m.reflectionHistory[0])
		}
		if last {
			r.filter()
		}
		if casts {
			r.filterLayers()
		}
	})
	if !casts {
		r.reflect()
	}
}

// widestStep returns how many cells apart the diffuse filter's taps may be. With few rays, it takes a large part of
// the picture to tell the light of a small, bright spot.
func (g grid) widestStep() int {
	if g.rays > 4 {
		return min(16, g.cells.Y/18)
	}
	return g.cells.Y / 6
}

// filter blurs the histories into what the host reads.
func (r *recorder) filter() {
	m := r.memory
	r.diffuse = m.history[0]
	passes := 0
	blur := func(step int) {
		r.run(variant{kernel: diffuseFilter, step: uint32(step)}, groups(m.cells, groupSide), m.guides[0], r.diffuse, m.filtered[passes%2])
		r.diffuse, passes = m.filtered[passes%2], passes+1
	}
	for step := 1; step <= m.widestStep(); step *= 3 { // so that no two taps share a sample
		blur(step)
	}
	blur(1) // or a bright cell that only the wide steps spread would leave a grid of dots
	if !m.matte {
		r.run(variant{kernel: specularFilter}, m.pixelGroups(), m.reflectionHistory[0], m.reflections)
	}
}

func (r *recorder) within(name string, record func()) {
	if r.err == nil {
		r.pass = r.timer.Compute(r.encoder, name)
		defer gpu.End(r.pass)
		r.pass.SetBindGroup(inputGroup, r.round.group, nil)
		record()
	}
}

func (r *recorder) run(v variant, workgroups image.Point, textures ...*wgpu.TextureView) {
	if r.bind(v, textures...) {
		r.pass.DispatchWorkgroups(uint32(workgroups.X), uint32(workgroups.Y), 1)
	}
}

// bind reports whether the kernel is ready to run.
func (r *recorder) bind(v variant, textures ...*wgpu.TextureView) bool {
	g, m := r.gatherer, r.memory
	pipeline, err := g.pipeline(v)
	own := m.bind(g, v.kernel, textures)
	if r.err = cmp.Or(r.err, err, g.scope.Err(), m.scope.Err()); r.err != nil {
		return false
	}
	r.pass.SetPipeline(pipeline)
	r.pass.SetBindGroup(ownGroup, own, nil)
	if v.buffers != noBuffers {
		r.pass.SetBindGroup(bufferGroup, m.bufferGroups[v.buffers], nil)
	}
	return true
}
