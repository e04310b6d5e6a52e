package instancinggpu

import (
	"slices"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

// keepPass copies instances and positions before they change.
type keepPass struct {
	on         bool
	kept, plan buffer
	now, last  keepPlan

	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline
	group    gpu.Group
}

// KeepPrevious turns on or off the saving of the previous frame, which [instancing.PreviousShader] reads for motion
// vectors. While it is on, each [Culler.Upload] begins a frame, and first copies what that frame changes. Turning it
// off frees the copies, and the previous frame then reads as the current one. It is cheap to call in every frame.
func (c *Culler) KeepPrevious(on bool) error {
	if c.released {
		return gpu.ErrReleased
	}
	k := &c.keep
	if k.on && !on {
		empty := c.storage(k.kept.Label)
		if _, err := empty.reserve(c.device, nil, 0); err != nil {
			return err
		}
		k.release()
		k.kept, k.now, k.last = empty, keepPlan{}, keepPlan{}
	}
	k.on = on
	return nil
}

// Moved reports whether any instance or vertex may differ from its previous self, as of the last upload.
// Adding and removing are not moves. It is false unless [Culler.KeepPrevious] is on.
func (c *Culler) Moved() bool { return len(c.keep.now.pages) > 0 }

// PreviousPart returns [instancing.PreviousShader] and its one binding. Bind it with [Culler.PreviousEntries].
func PreviousPart(stages wgpu.ShaderStage) gpu.Part {
	return gpu.Part{Shader: instancing.PreviousShader, Layout: gpu.LayoutEntries(0, stages, gpu.Storage())}
}

// PreviousEntries returns the resource for [PreviousPart], whether or not anything is kept.
// Uploads and [Culler.KeepPrevious] may change it, so give it to a [gpu.Group].
func (c *Culler) PreviousEntries(binding uint32) []wgpu.BindGroupEntry {
	return gpu.Entries(binding, gpu.Bind(c.keep.kept.Buffer()))
}

// keepPrevious comes before the changes are applied.
func (c *Culler) keepPrevious(encoder *wgpu.CommandEncoder, timer *gpu.Timer, changes *instancing.Changes) error {
	k := &c.keep
	if !k.on {
		return nil
	}
	k.now, k.last = k.last, k.now
	k.now.fill(changes, c.storageLimit)
	if !c.Moved() {
		if len(k.last.pages) > 0 {
			k.group.Release() // it would hold on to buffers that have since grown
			gpu.Outside(encoder).ClearBuffer(k.kept.Buffer(), 0, rowBytes)
		}
		return nil
	}
	// Usually the same things move as in the last frame.
	if k.now.keepHeader != k.last.keepHeader || !slices.Equal(k.now.pages, k.last.pages) {
		if err := c.sendKeepPlan(encoder); err != nil {
			return err
		}
	}
	return c.dispatchKeep(encoder, timer)
}

func (c *Culler) sendKeepPlan(encoder *wgpu.CommandEncoder) error {
	const headerBytes = int(unsafe.Sizeof(keepHeader{}))
	k := &c.keep
	size := headerBytes + rowBytes*len(k.now.pages)
	if _, err := k.plan.reserve(c.device, nil, size); err != nil {
		return err
	}
	if _, err := k.kept.reserve(c.device, nil, rowBytes*k.now.rows); err != nil {
		return err
	}
	gpu.Outside(encoder).ClearBuffer(k.kept.Buffer(), 0, uint64(rowBytes*k.now.tableRows()))
	return c.copyWrites(encoder, k.plan.Buffer(), []write{{0, gpu.Bytes(&k.now.keepHeader)}, {headerBytes, wgpu.ToBytes(k.now.pages)}}, 1, size)
}

func keepSource() wgsl.Source {
	return wgsl.Join(instancing.Shader(wgsl.Slot{Group: 1}), instancing.PreviousShader(wgsl.Slot{Group: 2}), source("previous.wgsl"))
}

func (c *Culler) dispatchKeep(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
	k := &c.keep
	if k.pipeline == nil {
		k.layout = c.scope.Layout("previous", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage(), gpu.Storage(), gpu.Storage(), gpu.WritableStorage()))
		k.pipeline = c.scope.ComputePipeline(c.scope.Shader("previous", keepSource()), "keep", k.layout)
		if err := c.scope.Err(); err != nil {
			return err
		}
	}
	// A stream may be too large to bind whole. A page is a multiple of 256 bytes, as an offset must be.
	stream := &c.streams[0]
	offset := int(k.now.vertices.first) * pageSize * 4 * int(k.now.vertexWords)
	vertices := wgpu.BindGroupEntry{Buffer: stream.Buffer(), Offset: uint64(offset), Size: uint64(min(stream.Size()-offset, c.storageLimit&^3))}
	group, err := k.group.Get(c.device, "previous", k.layout,
		gpu.Entries(0, gpu.Bind(k.plan.Buffer()), gpu.Bind(c.instances.Buffer()), vertices, gpu.Bind(k.kept.Buffer())))
	if err != nil {
		return err
	}
	pass := timer.Compute(encoder, "previous")
	pass.SetPipeline(k.pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.DispatchWorkgroups(gpu.Workgroups(len(k.now.pages)*pageSize, workgroupSize), 1, 1)
	gpu.End(pass)
	return nil
}

func (k *keepPass) release() {
	k.group.Release()
	k.kept.Release()
	k.plan.Release()
}
