package gpu

import "github.com/oliverbestmann/webgpu/wgpu"

// smallUploads gathers a recording's small uploads in one buffer, which is written just before the submit. A buffer for
// each would cost far more than its bytes.
type smallUploads struct {
	buffer    *wgpu.Buffer
	bytes     []byte
	recording *Recording // that they are for, until it is released
	orphaned  bool       // the stager was released meanwhile
}

const smallUploadsBytes = 128 << 10

// stage reports false if the upload needs a buffer of its own.
func (u *smallUploads) stage(encoder *wgpu.CommandEncoder, size int, fill func([]byte)) (Staged, bool) {
	r, at := unsubmitted.recordingOf(encoder), len(u.bytes)
	if r == nil || u.recording != nil && u.recording != r || at+size > smallUploadsBytes {
		return Staged{}, false
	}
	if u.buffer == nil {
		buffer, err := r.Device.TryCreateBuffer(&wgpu.BufferDescriptor{Label: "small uploads", Size: smallUploadsBytes, Usage: wgpu.BufferUsageCopySrc | wgpu.BufferUsageCopyDst})
		if err != nil {
			return Staged{}, false
		}
		u.buffer, u.bytes = buffer, make([]byte, 0, smallUploadsBytes)
	}
	if u.recording == nil {
		u.recording, r.uploads = r, append(r.uploads, u)
	}
	u.bytes = u.bytes[:at+size]
	fill(u.bytes[at:])
	return Staged{encoder, u.buffer, at}, true
}

func (u *smallUploads) write(queue *wgpu.Queue) error {
	return queue.TryWriteBuffer(u.buffer, 0, u.bytes)
}

// end is called when the recording is released.
func (u *smallUploads) end() {
	if u.bytes, u.recording = u.bytes[:0], nil; u.orphaned {
		u.release()
	}
}

func (u *smallUploads) release() {
	if u.orphaned = true; u.recording == nil {
		u.buffer.Release()
	}
}
