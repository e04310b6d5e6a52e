package post

import (
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

func exposureStruct() wgsl.Source { return wgsl.Embedded(shaders, "exposure.wgsl") }

// Exposure is what a view keeps from frame to frame: its pre-exposure, at first 1, and the level
// that its automatic exposure has adapted to. It serves up to 32 calls of [Chain.Meter] and
// [Chain.Display] between two submits.
type Exposure struct {
	scope *gpu.Scope
	queue *wgpu.Queue

	frame   *wgpu.Buffer // the state that this frame is shaded with
	metered *wgpu.Buffer // the state that the meter last wrote
	calls   *wgpu.Buffer // a ring of slots, each one call

	metering, exposing *wgpu.BindGroup

	// Kept here so that handing them to the binding allocates nothing.
	call   call
	offset [1]uint32
}

// exposureState mirrors struct Exposure.
type exposureState struct {
	Pre, EV               float32
	HasSeenLight, Padding uint32
}

// call mirrors struct Call.
type call struct {
	Seconds, FixedEV float32
	IsFixed, Dither  uint32
}

func (p *Pipelines) describeExposure() {
	slot := gpu.Uniform()
	slot.Buffer.HasDynamicOffset = true
	p.metering = p.layout("metering", gpu.Uniform(), gpu.WritableStorage(), slot)
	p.exposing = p.layout("exposing", gpu.Uniform(), gpu.Uniform(), slot)
}

// NewExposure returns the state of a view that has seen nothing yet.
func (p *Pipelines) NewExposure() (*Exposure, error) {
	const usage = wgpu.BufferUsageUniform | wgpu.BufferUsageStorage | wgpu.BufferUsageCopySrc | wgpu.BufferUsageCopyDst
	scope := gpu.NewScope(p.scope.Device())
	initial := gpu.Bytes(&exposureState{Pre: 1})
	e := &Exposure{
		scope:   scope,
		queue:   p.queue,
		frame:   scope.BufferWith("exposure", initial, usage),
		metered: scope.BufferWith("metered exposure", initial, usage),
		calls:   scope.Buffer("exposure calls", maxCallsPerSubmit*slotBytes, wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst),
	}
	slot := wgpu.BindGroupEntry{Buffer: e.calls, Size: uint64(unsafe.Sizeof(call{}))}
	entries := gpu.Entries(0, gpu.Bind(e.frame), gpu.Bind(e.metered), slot)
	e.metering = scope.BindGroup("metering", p.metering, entries)
	e.exposing = scope.BindGroup("exposing", p.exposing, entries)
	if err := scope.Err(); err != nil {
		scope.Release()
		return nil, err
	}
	return e, nil
}

// CopyPre copies the f32 that shading multiplies radiance by.
func (e *Exposure) CopyPre(encoder *wgpu.CommandEncoder, to *wgpu.Buffer, offset uint64) {
	encoder.CopyBufferToBuffer(e.frame, uint64(unsafe.Offsetof(exposureState{}.Pre)), to, offset, 4)
}

// Advance starts a frame: the pre-exposure becomes the one that the meter last chose.
func (e *Exposure) Advance(encoder *wgpu.CommandEncoder) {
	encoder.CopyBufferToBuffer(e.metered, 0, e.frame, 0, uint64(unsafe.Sizeof(exposureState{})))
}

// ReadPre waits for the GPU and returns the pre-exposure of the last frame submitted.
func (e *Exposure) ReadPre() (float32, error) { return e.readPre(e.frame) }

// ReadNextPre waits for the GPU and returns the pre-exposure that the next Advance will bring in.
func (e *Exposure) ReadNextPre() (float32, error) { return e.readPre(e.metered) }

func (e *Exposure) readPre(buffer *wgpu.Buffer) (float32, error) {
	state, err := gpu.ReadBuffer[exposureState](e.scope.Device(), buffer)
	if err != nil {
		return 0, err
	}
	return state[0].Pre, nil
}

// Release frees the exposure's buffers.
func (e *Exposure) Release() { e.scope.Release() }

// begin makes arguments the ones that bind binds. A call like the last one uploads nothing.
func (e *Exposure) begin(arguments call) error {
	if arguments == e.call {
		return nil
	}
	e.call = arguments
	e.offset[0] = (e.offset[0] + slotBytes) % (maxCallsPerSubmit * slotBytes)
	return e.queue.TryWriteBuffer(e.calls, uint64(e.offset[0]), gpu.Bytes(&e.call))
}

func (e *Exposure) bind(pass *wgpu.ComputePassEncoder, group *wgpu.BindGroup) {
	pass.SetBindGroup(1, group, e.offset[:])
}
