package gpu

import (
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// GrowingBuffer is a GPU buffer that is reallocated when it is too small. The zero value has no buffer until the first
// Reserve.
type GrowingBuffer struct {
	Label string
	// Usage is the buffer's usage. CopySrc and CopyDst are always added.
	Usage wgpu.BufferUsage
	// Limit, if not 0, caps the spare capacity: the buffer grows past this many bytes only as far as requested.
	Limit int

	buffer *wgpu.Buffer
	size   int
}

// smallestBuffer holds an element of most arrays, as a binding must.
const smallestBuffer = 256

// GrowingBuffer creates a [GrowingBuffer] with room for size bytes.
func (s *Scope) GrowingBuffer(label string, size int, usage wgpu.BufferUsage) *GrowingBuffer {
	b := &GrowingBuffer{Label: label, Usage: usage}
	if s.Adopt(b); s.err == nil {
		_, s.err = b.Reserve(s.device, nil, size)
	}
	return b
}

// Buffer returns the current buffer, which Reserve may replace.
func (b *GrowingBuffer) Buffer() *wgpu.Buffer { return b.buffer }

// Size returns the current buffer's size in bytes.
func (b *GrowingBuffer) Size() int { return b.size }

// Reserve makes room for size bytes, and reports whether it replaced the buffer. If keep is not nil, it records a copy
// of the old contents there. If allocation fails, the old buffer stays.
func (b *GrowingBuffer) Reserve(device *wgpu.Device, keep *wgpu.CommandEncoder, size int) (replaced bool, err error) {
	if b.buffer != nil && size <= b.size {
		return false, nil
	}
	roomy := max(b.size+b.size/2, smallestBuffer)
	if b.Limit > 0 {
		roomy = min(roomy, b.Limit)
	}
	size = max(size+3, roomy) &^ 3
	grown, err := device.TryCreateBuffer(&wgpu.BufferDescriptor{Label: b.Label, Size: uint64(size), Usage: b.Usage | wgpu.BufferUsageCopySrc | wgpu.BufferUsageCopyDst})
	if err != nil {
		return false, fmt.Errorf("%d bytes for %s: %w", size, b.Label, err)
	}
	if keep != nil && b.buffer != nil {
		err = Outside(keep).TryCopyBufferToBuffer(b.buffer, 0, grown, 0, uint64(b.size))
	}
	b.Release()
	b.buffer, b.size = grown, size
	return true, err
}

// Release frees the buffer, until the next Reserve.
func (b *GrowingBuffer) Release() {
	b.buffer.Release()
	b.buffer, b.size = nil, 0
}
