package gpu

import (
	"cmp"
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// Feedback brings a small value, such as a counter, back from the GPU a few frames late and
// without waiting. T holds no pointers, and its size is a multiple of 4.
type Feedback[T any] struct {
	slots    [framesInFlight]feedbackSlot
	relay    relay
	recorded uint64
	latest   T
	serial   uint64 // of latest; 0 until a value arrives
	last     *lastCopy
	released releaseFlag
}

// lastCopy waits for the end of a recording.
type lastCopy struct {
	slot              *feedbackSlot
	source            *wgpu.Buffer
	offset            uint64
	recording, serial uint64
}

// noValue is the serial number of a slot into which nothing has been copied.
const noValue = math.MaxUint64

// releaseFlag is set when the scope that adopted it is released.
type releaseFlag bool

func (f *releaseFlag) Release() { *f = true }

// framesInFlight bounds the copies on their way. Beyond it a frame's value is skipped.
const framesInFlight = 4

type feedbackSlot struct {
	staging *wgpu.Buffer
	state   slotState
	serial  uint64               // 0 if it comes with the value, through the relay
	encoder *wgpu.CommandEncoder // while it is recorded
}

type slotState uint8

const (
	slotFree slotState = iota
	slotRecorded
	slotMapping
	slotMapped
)

// NewFeedback creates the staging buffers in scope, which releases them. After that no more values arrive.
func NewFeedback[T any](scope *Scope, label string) *Feedback[T] {
	f := &Feedback[T]{}
	f.relay = relay{scope: NewScope(scope.device), valueBytes: uint64(unsafe.Sizeof(f.latest))}
	scope.Adopt(&f.released)
	scope.Adopt(f.relay.scope)
	for i := range f.slots {
		f.slots[i].staging = scope.Buffer(label, int(f.relay.valueBytes+serialBytes), wgpu.BufferUsageMapRead|wgpu.BufferUsageCopyDst)
	}
	return f
}

// Record copies the value at offset in source, which needs CopySrc usage. It returns the copy's
// serial number, which counts from 1, or 0 if too many are on their way and this one is skipped.
func (f *Feedback[T]) Record(encoder *wgpu.CommandEncoder, source *wgpu.Buffer, offset uint64) (serial uint64) {
	slot, serial := f.freeSlot(), f.recorded+1
	switch {
	case slot == nil:
		return 0
	case unsubmitted.has(encoder):
		Outside(encoder).CopyBufferToBuffer(source, offset, slot.staging, 0, f.relay.valueBytes)
		slot.state, slot.serial, slot.encoder = slotRecorded, serial, encoder
	case !f.relay.record(encoder, source, offset, serial):
		return 0
	}
	f.recorded = serial
	return serial
}

// RecordLast is [Feedback.Record] for a source that keeps its value until the next call, or else the end of the submit.
// A [Recording] makes only the last such copy, at its end, so that its shared pass can go on.
func (f *Feedback[T]) RecordLast(encoder *wgpu.CommandEncoder, source *wgpu.Buffer, offset uint64) (serial uint64) {
	r := unsubmitted.recordingOf(encoder)
	if r == nil {
		return f.Record(encoder, source, offset)
	}
	if f.last == nil || f.last.recording != r.number {
		slot := f.freeSlot()
		if slot == nil {
			return 0
		}
		last := &lastCopy{slot: slot, recording: r.number}
		slot.state, slot.serial, slot.encoder = slotRecorded, noValue, encoder
		f.last, r.last = last, append(r.last, func(encoder *wgpu.CommandEncoder) { f.copyLast(encoder, last) })
	}
	f.recorded++
	f.last.source, f.last.offset, f.last.serial = source, offset, f.recorded
	return f.recorded
}

func (f *Feedback[T]) copyLast(encoder *wgpu.CommandEncoder, last *lastCopy) {
	if last.source.IsValid() && !bool(f.released) {
		Outside(encoder).CopyBufferToBuffer(last.source, last.offset, last.slot.staging, 0, f.relay.valueBytes)
		last.slot.serial = last.serial
	}
}

// Submitted starts reading what was recorded. Call it after each submit. Calling it too early does no harm: what
// has not been submitted waits for the next call. If the encoder was not one of [Submit] or a [Recording], it submits one small copy.
func (f *Feedback[T]) Submitted() {
	if f.released {
		return
	}
	for i := range f.slots {
		if slot := &f.slots[i]; slot.state == slotRecorded && !unsubmitted.has(slot.encoder) {
			slot.read()
		}
	}
	if f.relay.newest <= f.serial {
		return
	}
	if slot := f.freeSlot(); slot != nil && f.relay.forward(slot.staging) == nil {
		slot.serial = 0
		slot.read()
	}
}

func (f *Feedback[T]) freeSlot() *feedbackSlot {
	f.collect()
	for i := range f.slots {
		if f.slots[i].state == slotFree && !bool(f.released) {
			return &f.slots[i]
		}
	}
	return nil
}

func (slot *feedbackSlot) read() {
	slot.state, slot.encoder = slotMapping, nil
	err := mapToRead(slot.staging, func(status wgpu.MapAsyncStatus) {
		slot.state = slotFree
		if status == wgpu.MapAsyncStatusSuccess {
			slot.state = slotMapped
		}
	})
	if err != nil {
		slot.state = slotFree
	}
}

// Latest returns the newest value that has arrived, and its serial number, or 0 if none has.
// Values arrive when the device is polled or given more work.
func (f *Feedback[T]) Latest() (value T, serial uint64) {
	f.collect()
	return f.latest, f.serial
}

func (f *Feedback[T]) collect() {
	for i := range f.slots {
		slot := &f.slots[i]
		if slot.state != slotMapped || f.released {
			continue
		}
		bytes := slot.staging.GetMappedRange(0, uint(f.relay.valueBytes+serialBytes))
		if serial := cmp.Or(slot.serial, binary.LittleEndian.Uint64(bytes[f.relay.valueBytes:])); serial > f.serial && serial != noValue {
			copy(Bytes(&f.latest), bytes)
			f.serial = serial
		}
		_ = slot.staging.TryUnmap() // fails only with the device
		slot.state = slotFree
	}
}
