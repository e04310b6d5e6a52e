package instancinggpu

import (
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
)

// buffer is a storage buffer that grows.
type buffer struct {
	label       string
	usage       wgpu.BufferUsage // besides storage and copies
	limit, size int              // in bytes
	handle      *wgpu.Buffer
}

func (b *buffer) check(size int) error {
	if size > b.limit {
		return fmt.Errorf("%w: %s need %d bytes, and the device's limit is %d", instancing.ErrTooLarge, b.label, size, b.limit)
	}
	return nil
}

// reserve makes room for size bytes, and reports whether that took a new buffer.
// With an encoder it keeps the contents.
func (b *buffer) reserve(device *wgpu.Device, keep *wgpu.CommandEncoder, size int) (replaced bool, err error) {
	if b.handle != nil && size <= b.size {
		return false, nil
	}
	if err := b.check(size); err != nil {
		return false, err
	}
	size = min(max(size, b.size+b.size/2, smallestBuffer), b.limit) &^ 3
	grown, err := device.TryCreateBuffer(&wgpu.BufferDescriptor{
		Label: b.label, Size: uint64(size),
		Usage: b.usage | wgpu.BufferUsageStorage | wgpu.BufferUsageCopySrc | wgpu.BufferUsageCopyDst,
	})
	if err != nil {
		return false, fmt.Errorf("instancing: %d bytes for %s: %w", size, b.label, err)
	}
	if keep != nil && b.handle != nil {
		err = keep.TryCopyBufferToBuffer(b.handle, 0, grown, 0, uint64(b.size))
	}
	b.release()
	b.handle, b.size = grown, size
	return true, err
}

func (b *buffer) release() {
	if b.handle != nil {
		b.handle.Release()
		b.handle, b.size = nil, 0
	}
}

// stage returns a buffer to copy from, with the bytes that fill gives it. Release it once the copies
// are recorded. Unlike the queue's writes, such copies happen where they stand in the encoder.
func (c *Culler) stage(size int, fill func([]byte)) (*wgpu.Buffer, error) {
	staging, err := gpu.Staging(c.device, "instancing staging", size, fill)
	if err != nil {
		return nil, fmt.Errorf("instancing: %d bytes for an upload: %w", size, err)
	}
	c.uploaded += uint64(size)
	return staging, nil
}

// sendPair uploads the start of two buffers at once.
func (c *Culler) sendPair(encoder *wgpu.CommandEncoder, a, b *wgpu.Buffer, sizeA, sizeB int, fill func(a, b []byte)) error {
	staging, err := c.stage(sizeA+sizeB, func(bytes []byte) { fill(bytes[:sizeA], bytes[sizeA:]) })
	if err != nil {
		return err
	}
	defer staging.Release()
	if err := encoder.TryCopyBufferToBuffer(staging, 0, a, 0, uint64(sizeA)); err != nil {
		return err
	}
	return encoder.TryCopyBufferToBuffer(staging, uint64(sizeA), b, 0, uint64(sizeB))
}
