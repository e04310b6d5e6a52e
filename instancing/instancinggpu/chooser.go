package instancinggpu

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

// Chooser picks levels of detail for a camera and remembers them, which gives [instancing.Hysteresis].
// Keep one for each camera, and set it as the [List.Chooser] of each list that draws for that camera.
type Chooser struct {
	culler          *Culler
	choices, params buffer
	group           gpu.Group
	flushes         uint64 // the culler's, at the last choice

	released bool
}

// gaugeRecord mirrors Gauge in level.wgsl.
type gaugeRecord struct {
	position     mgl32.Vec3
	scale        float32
	orthographic uint32
	_            [3]uint32
}

func newGaugeRecord(g instancing.Gauge) gaugeRecord {
	return gaugeRecord{position: g.Position, scale: g.Scale, orthographic: flag(g.Orthographic)}
}

// choice mirrors Choice in choose.wgsl.
type choice struct {
	Unused [4]uint32
	gauge  gaugeRecord
	slots  uint32
	_      [3]uint32
}

type choosePass struct {
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline
}

func chooseSource() wgsl.Source {
	return wgsl.Join(levelSource(), wgsl.Const("HYSTERESIS", float32(instancing.Hysteresis)), source("choose.wgsl"))
}

// compile makes the pipeline when it is first needed. The bindings have the numbers of a cull's.
func (p *choosePass) compile(scope *gpu.Scope) error {
	if p.pipeline == nil {
		p.layout = scope.Layout("choose levels", append(gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage()),
			gpu.LayoutEntries(4, wgpu.ShaderStageCompute, gpu.Storage(), gpu.WritableStorage(), gpu.Uniform())...))
		p.pipeline = scope.ComputePipeline(scope.Shader("choose levels", chooseSource()), "choose", p.layout)
	}
	return scope.Err()
}

// NewChooser returns a chooser that remembers nothing. It takes no GPU memory until the scene has a LOD.
func (c *Culler) NewChooser() *Chooser {
	ch := &Chooser{culler: c, choices: c.storage("chosen levels"), params: c.storage("gauge")}
	ch.params.Usage |= wgpu.BufferUsageUniform
	c.owned[ch] = struct{}{}
	return ch
}

// Choose records a compute pass that picks the level of every instance, in view or not, as
// [instancing.Scene.Level] does. Call it after each upload, before the culls that use it.
// If the scene has no LODs it records nothing.
func (ch *Chooser) Choose(encoder *wgpu.CommandEncoder, timer *gpu.Timer, gauge instancing.Gauge) error {
	if ch.released || ch.culler.released {
		return gpu.ErrReleased
	}
	c := ch.culler
	if !c.hasLODs {
		return nil
	}
	if err := ch.prepare(encoder, choice{gauge: newGaugeRecord(gauge), slots: uint32(c.slotCount)}); err != nil {
		return err
	}
	group, err := ch.group.Get(c.device, "choose levels", c.choose.layout, gpu.Entries(0, gpu.Bind(c.instances.Buffer())),
		gpu.Entries(4, gpu.Bind(c.lods.Buffer()), gpu.Bind(ch.choices.Buffer()), gpu.Bind(ch.params.Buffer())))
	if err != nil {
		return err
	}
	pass := timer.Compute(encoder, "levels")
	pass.SetPipeline(c.choose.pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.DispatchWorkgroups(gpu.Workgroups(c.slotCount, workgroupSize), 1, 1)
	gpu.End(pass)
	ch.flushes = c.flushes
	return nil
}

func (ch *Chooser) prepare(encoder *wgpu.CommandEncoder, p choice) error {
	c, size := ch.culler, int(unsafe.Sizeof(p))
	if err := c.choose.compile(c.scope); err != nil {
		return err
	}
	if _, err := ch.choices.reserve(c.device, encoder, 4*c.slotCount); err != nil {
		return err
	}
	if _, err := ch.params.reserve(c.device, nil, size); err != nil {
		return err
	}
	return c.send(encoder, ch.params.Buffer(), gpu.Bytes(&p))
}

// Release frees the chooser's GPU objects.
func (ch *Chooser) Release() {
	ch.released = true
	ch.choices.Release()
	ch.params.Release()
	ch.group.Release()
	ch.flushes = 0
	delete(ch.culler.owned, ch)
}
