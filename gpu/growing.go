package gpu

import (
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"
)

// GrowingBuffer is a buffer that a larger one replaces when it is too small. It has none until the first Reserve.
type GrowingBuffer struct {
	Label string
	// Usage is besides copies from it and to it.
	Usage wgpu.BufferUsage
	// Limit, if not 0, is the size in bytes past which it takes no room to spare.
	Limit int

	buffer *wgpu.Buffer
	size   int
}

// smallestBuffer holds an element of most arrays, as a binding must.
const smallestBuffer = 256

// GrowingBuffer creates one that has room for some bytes.
func (s *Scope) GrowingBuffer(label string, size int, usage wgpu.BufferUsage) *GrowingBuffer {
	b := &GrowingBuffer{Label: label, Usage: usage}
	if s.Adopt(b); s.err == nil {
		_, s.err = b.Reserve(s.device, nil, size)
	}
	return b
}

// Buffer returns the one of the moment.
func (b *GrowingBuffer) Buffer() *wgpu.Buffer { return b.buffer }

// Size returns its bytes.
func (b *GrowingBuffer) Size() int { return b.size }

// Reserve makes room for size bytes, and reports whether that took a new buffer. With an encoder it keeps the
// contents. If no buffer can be had, the old one stays.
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
		err = keep.TryCopyBufferToBuffer(b.buffer, 0, grown, 0, uint64(b.size))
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
