package particlesgpu

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

const uploadedStorage = wgpu.BufferUsageStorage | wgpu.BufferUsageCopyDst

// newArray returns a buffer for an array that is always written whole. It starts large enough to bind for any record.
func newArray(scope *gpu.Scope, label string) *gpu.GrowingBuffer {
	return scope.GrowingBuffer(label, 1024, wgpu.BufferUsageStorage)
}

// fill writes contents to the start of such a buffer.
func (s *Simulator) fill(b *gpu.GrowingBuffer, contents []byte) error {
	_, err := b.Reserve(s.scope.Device(), nil, len(contents))
	if err == nil {
		s.write(b.Buffer(), 0, contents)
	}
	return err
}

func (s *Simulator) write(buffer *wgpu.Buffer, offset int, contents []byte) {
	if len(contents) > 0 {
		// It fails only if the device is lost, which the host learns when it finishes its encoder.
		_ = s.queue.TryWriteBuffer(buffer, uint64(offset), contents)
		s.uploaded += uint64(len(contents))
	}
}
