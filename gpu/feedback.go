package gpu

import (
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// Feedback brings a small value, such as a counter, back from the GPU a few frames late and
// without waiting. T holds no pointers, and its size is a multiple of 4.
type Feedback[T any] struct {
	slots    [framesInFlight]feedbackSlot
	recorded uint64
	latest   T
	serial   uint64 // of latest; 0 until a value arrives
	released releaseFlag
}

// releaseFlag is set when the scope that adopted it is released.
type releaseFlag bool

func (f *releaseFlag) Release() { *f = true }

// framesInFlight bounds the copies on their way. Beyond it a frame's value is skipped.
const framesInFlight = 4

type feedbackSlot struct {
	staging *wgpu.Buffer
	state   slotState
	serial  uint64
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
	scope.Adopt(&f.released)
	for i := range f.slots {
		f.slots[i].staging = scope.Buffer(label, int(unsafe.Sizeof(f.latest)), wgpu.BufferUsageMapRead|wgpu.BufferUsageCopyDst)
	}
	return f
}

// Record copies the value at offset in source, which needs CopySrc usage. It returns the copy's
// serial number, which counts from 1, or 0 if too many are on their way and this one is skipped.
func (f *Feedback[T]) Record(encoder *wgpu.CommandEncoder, source *wgpu.Buffer, offset uint64) (serial uint64) {
	f.collect()
	for i := range f.slots {
		if slot := &f.slots[i]; slot.state == slotFree {
			encoder.CopyBufferToBuffer(source, offset, slot.staging, 0, uint64(unsafe.Sizeof(f.latest)))
			f.recorded++
			slot.state, slot.serial = slotRecorded, f.recorded
			return f.recorded
		}
	}
	return 0
}

// Submitted starts reading what was recorded. Call it only once every encoder that was given to
// Record has been submitted or dropped: submitting a copy into a mapped buffer aborts the process.
func (f *Feedback[T]) Submitted() {
	for i := range f.slots {
		slot := &f.slots[i]
		if slot.state != slotRecorded || f.released {
			continue
		}
		slot.state = slotMapping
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
		if slot.serial > f.serial {
			copy(Bytes(&f.latest), slot.staging.GetMappedRange(0, uint(unsafe.Sizeof(f.latest))))
			f.serial = slot.serial
		}
		_ = slot.staging.TryUnmap() // fails only with the device
		slot.state = slotFree
	}
}
