package gpu

import (
	"sync/atomic"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// recordings counts those that have begun, on any device.
var recordings atomic.Uint64

// LastUse moves the copies and clears that prepare some buffers to the start of a [Recording], unless it has used them already.
// There they run together. Between passes each would end a shared pass, and make the GPU wait twice. The zero value is ready.
type LastUse struct{ recordings uint64 }

// Mark notes that a command is being recorded that reads or writes the buffers.
func (u *LastUse) Mark() { u.recordings = recordings.Load() }

// Hoist returns the encoder in which to prepare the buffers, and marks them. That is the one given, if they are in use
// or it is not a recording's. Use it through [Outside], as any other. What is copied from must not be the work of earlier passes.
func (u *LastUse) Hoist(encoder *wgpu.CommandEncoder) *wgpu.CommandEncoder {
	defer u.Mark()
	if r := unsubmitted.recordingOf(encoder); r != nil && u.recordings < r.number {
		if start, err := r.start(); err == nil {
			return start
		}
	}
	return encoder
}

// Write is the queue's WriteBuffer, for a buffer that an encoder is about to use: it lands before all of the submit's
// commands. In a [Recording] it costs less, and lands after the queue's own writes.
func Write(queue *wgpu.Queue, encoder *wgpu.CommandEncoder, to *wgpu.Buffer, offset int, bytes []byte) error {
	r := unsubmitted.recordingOf(encoder)
	if r == nil || len(bytes) == 0 {
		return queue.TryWriteBuffer(to, uint64(offset), bytes)
	}
	start, err := r.start()
	if err != nil {
		return err
	}
	var once Stager
	return once.Stage(r.Device, start, len(bytes), func(staged []byte) { copy(staged, bytes) }, func(staged Staged) error {
		return staged.Copy(0, to, offset, len(bytes))
	})
}
