package gpu

import "github.com/oliverbestmann/webgpu/wgpu"

// relay stands between a [Feedback] and an encoder of the host's own. Submitting a copy into a mapped buffer
// aborts the process, so such an encoder copies into this one, which is never mapped. The value's serial
// number travels with it: a read that comes too early finds the one before, and knows it.
type relay struct {
	scope           *Scope
	queue           *wgpu.Queue
	buffer, serials *wgpu.Buffer // the first has the value, and then its serial number
	valueBytes      uint64
	newest          uint64 // serial number
	unread          int    // copies since the last forward
}

const (
	serialBytes = 8
	// Each recent copy's serial number has its own place, since all writes land before the next submit.
	serialsKept = 4 * framesInFlight
)

// record reports whether the copy was recorded.
func (r *relay) record(encoder *wgpu.CommandEncoder, source *wgpu.Buffer, offset, serial uint64) bool {
	if r.buffer == nil && r.scope.Err() == nil {
		const usage = wgpu.BufferUsageCopySrc | wgpu.BufferUsageCopyDst
		r.queue = r.scope.device.GetQueue()
		r.scope.Adopt(r.queue)
		r.buffer, r.serials = r.scope.Buffer("relay", int(r.valueBytes+serialBytes), usage), r.scope.Buffer("relay's serials", serialsKept*serialBytes, usage)
	}
	at := serial % serialsKept * serialBytes
	if r.scope.Err() != nil || r.unread == framesInFlight || r.queue.TryWriteBuffer(r.serials, at, Bytes(&serial)) != nil {
		return false
	}
	Outside(encoder).CopyBufferToBuffer(source, offset, r.buffer, 0, r.valueBytes)
	Outside(encoder).CopyBufferToBuffer(r.serials, at, r.buffer, r.valueBytes, serialBytes)
	r.newest, r.unread = serial, r.unread+1
	return true
}

// forward submits a copy of whatever the relay holds by now.
func (r *relay) forward(staging *wgpu.Buffer) error {
	r.unread = 0
	return Submit(r.scope.device, "relay", func(encoder *wgpu.CommandEncoder) error {
		return Outside(encoder).TryCopyBufferToBuffer(r.buffer, 0, staging, 0, r.valueBytes+serialBytes)
	})
}
