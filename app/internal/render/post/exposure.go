package post

import (
	"slices"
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

	// The frame is shaded with one state, and the meter writes the other. They trade places, so none is copied.
	states        [2]*wgpu.Buffer
	frame, newest int
	metering      [2]*wgpu.BindGroup    // by frame
	exposing      [2][2]*wgpu.BindGroup // by frame and newest

	calls  *wgpu.Buffer // a slot for each of the latest calls
	slots  [maxCallsPerSubmit]call
	usedAt [maxCallsPerSubmit]uint64
	clock  uint64
	offset [1]uint32 // kept here so that handing it to the binding allocates nothing
}

// exposureState mirrors struct Exposure.
type exposureState struct {
	Unused       uint32
	Pre, EV      float32
	HasSeenLight uint32
}

// call mirrors struct Call.
type call struct {
	Unused           uint32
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
	const usage = wgpu.BufferUsageUniform | wgpu.BufferUsageStorage | wgpu.BufferUsageCopySrc
	scope := gpu.NewScope(p.scope.Device())
	e := &Exposure{scope: scope, queue: p.queue}
	// The binding does not zero what only a dynamic offset reaches.
	e.calls = scope.BufferWith("exposure calls", make([]byte, maxCallsPerSubmit*slotBytes), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)
	for i := range e.states {
		e.states[i] = scope.BufferWith("exposure", gpu.Bytes(&exposureState{Pre: 1}), usage)
	}
	entries := func(frame, metered int) []wgpu.BindGroupEntry {
		slot := wgpu.BindGroupEntry{Buffer: e.calls, Size: uint64(unsafe.Sizeof(call{}))}
		return gpu.Entries(0, gpu.Bind(e.states[frame]), gpu.Bind(e.states[metered]), slot)
	}
	for frame := range e.states {
		e.metering[frame] = scope.BindGroup("metering", p.metering, entries(frame, 1-frame))
		for newest := range e.states {
			e.exposing[frame][newest] = scope.BindGroup("exposing", p.exposing, entries(frame, newest))
		}
	}
	if err := scope.Err(); err != nil {
		scope.Release()
		return nil, err
	}
	return e, nil
}

// CopyPre copies the f32 that shading multiplies radiance by.
func (e *Exposure) CopyPre(encoder *wgpu.CommandEncoder, to *wgpu.Buffer, offset uint64) {
	encoder.CopyBufferToBuffer(e.states[e.frame], uint64(unsafe.Offsetof(exposureState{}.Pre)), to, offset, 4)
}

// Advance starts a frame: the pre-exposure becomes the one that the meter last chose.
func (e *Exposure) Advance() { e.frame = e.newest }

// ReadPre waits for the GPU and returns the pre-exposure of the last frame submitted.
func (e *Exposure) ReadPre() (float32, error) { return e.readPre(e.states[e.frame]) }

// ReadNextPre waits for the GPU and returns the pre-exposure that the next Advance will bring in.
func (e *Exposure) ReadNextPre() (float32, error) { return e.readPre(e.states[e.newest]) }

func (e *Exposure) readPre(buffer *wgpu.Buffer) (float32, error) {
	state, err := gpu.ReadBuffer[exposureState](e.scope.Device(), buffer)
	if err != nil {
		return 0, err
	}
	return state[0].Pre, nil
}

// Release frees the exposure's buffers.
func (e *Exposure) Release() { e.scope.Release() }

// begin makes arguments the ones that are bound. A call like a recent one uploads nothing.
func (e *Exposure) begin(arguments call) error {
	slot := slices.Index(e.slots[:], arguments)
	if slot < 0 {
		slot = slices.Index(e.usedAt[:], slices.Min(e.usedAt[:]))
		e.slots[slot] = arguments
		if err := e.queue.TryWriteBuffer(e.calls, uint64(slot*slotBytes), gpu.Bytes(&e.slots[slot])); err != nil {
			return err
		}
	}
	e.clock++
	e.usedAt[slot], e.offset[0] = e.clock, uint32(slot*slotBytes)
	return nil
}

// bindMetering binds the state for a pass that writes the next one.
func (e *Exposure) bindMetering(pass *wgpu.ComputePassEncoder) {
	pass.SetBindGroup(1, e.metering[e.frame], e.offset[:])
	e.newest = 1 - e.frame
}

func (e *Exposure) bindExposing(pass *wgpu.ComputePassEncoder) {
	pass.SetBindGroup(1, e.exposing[e.frame][e.newest], e.offset[:])
}
