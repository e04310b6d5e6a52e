package gpu

import "github.com/oliverbestmann/webgpu/wgpu"

// smallUploads gathers a recording's small uploads in one buffer, which is written just before the submit. A buffer for
// each would cost far more than its bytes.
type smallUploads struct {
	buffer *wgpu.Buffer
	bytes  []byte
}

const smallUploadsBytes = 256 << 10

// stageSmall reports false if the upload needs a buffer of its own.
func stageSmall(encoder *wgpu.CommandEncoder, size int, fill func([]byte)) (Staged, bool) {
	r := unsubmitted.recordingOf(encoder)
	if r == nil || len(r.uploads.bytes)+size > smallUploadsBytes {
		return Staged{}, false
	}
	u := &r.uploads
	if u.buffer == nil {
		buffer, err := r.Device.TryCreateBuffer(&wgpu.BufferDescriptor{Label: "small uploads", Size: smallUploadsBytes, Usage: wgpu.BufferUsageCopySrc | wgpu.BufferUsageCopyDst})
		if err != nil {
			return Staged{}, false
		}
		u.buffer = buffer
	}
	at := len(u.bytes)
	u.bytes = append(u.bytes, make([]byte, size)...)
	fill(u.bytes[at:])
	return Staged{encoder, u.buffer, at}, true
}

func (u *smallUploads) write(queue *wgpu.Queue) error {
	if len(u.bytes) == 0 {
		return nil
	}
	return queue.TryWriteBuffer(u.buffer, 0, u.bytes)
}
