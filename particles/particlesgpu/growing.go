package particlesgpu

import (
	"math/bits"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

const uploadedStorage = wgpu.BufferUsageStorage | wgpu.BufferUsageCopyDst

// A growingBuffer holds an array that is always written whole.
type growingBuffer struct {
	label  string
	handle *wgpu.Buffer
	size   int
	scope  *gpu.Scope // of handle alone
}

// create makes the buffer, large enough to bind as an array of any record. scope releases it.
func (b *growingBuffer) create(scope *gpu.Scope, label string) {
	b.label, b.size, b.scope = label, 1024, gpu.NewScope(scope.Device())
	b.handle = scope.Buffer(label, b.size, uploadedStorage)
	scope.Adopt(b)
}

func (b *growingBuffer) Release() { b.scope.Release() }

// fill writes contents to the start of a buffer, which it first replaces if that is too small.
func (s *Simulator) fill(b *growingBuffer, contents []byte) error {
	if len(contents) > b.size {
		scope, size := gpu.NewScope(s.scope.Device()), 1<<bits.Len(uint(len(contents)-1))
		handle := scope.Buffer(b.label, size, uploadedStorage)
		if err := scope.Err(); err != nil {
			return err
		}
		b.Release()
		b.scope, b.handle, b.size = scope, handle, size
	}
	s.write(b.handle, 0, contents)
	return nil
}

func (s *Simulator) write(buffer *wgpu.Buffer, offset int, contents []byte) {
	if len(contents) > 0 {
		// It fails only if the device is lost, which the host learns when it finishes its encoder.
		_ = s.queue.TryWriteBuffer(buffer, uint64(offset), contents)
		s.uploaded += uint64(len(contents))
	}
}
