package instancinggpu

import (
	"errors"
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
)

// buffer is a storage buffer that grows no further than its limit.
type buffer struct{ gpu.GrowingBuffer }

func newBuffer(label string, usage wgpu.BufferUsage, limit int) buffer {
	return buffer{gpu.GrowingBuffer{Label: label, Usage: usage | wgpu.BufferUsageStorage, Limit: limit}}
}

func (b *buffer) check(size int) error {
	if size > b.Limit {
		return fmt.Errorf("%w: %s need %d bytes, and the device's limit is %d", instancing.ErrTooLarge, b.Label, size, b.Limit)
	}
	return nil
}

func (b *buffer) reserve(device *wgpu.Device, keep *wgpu.CommandEncoder, size int) (replaced bool, err error) {
	if err := b.check(size); err != nil {
		return false, err
	}
	return b.Reserve(device, keep, size)
}

// stage is [gpu.Stager.Stage]. Unlike the queue's writes, its copies happen where they stand in the encoder.
func (c *Culler) stage(encoder *wgpu.CommandEncoder, size int, fill func([]byte), record func(gpu.Staged) error) error {
	if err := c.stager.Stage(c.device, encoder, size, fill, record); err != nil {
		return fmt.Errorf("instancing: %d bytes for an upload: %w", size, err)
	}
	c.uploaded += uint64(size)
	return nil
}

// sendPair uploads the start of two buffers at once.
func (c *Culler) sendPair(encoder *wgpu.CommandEncoder, a, b *wgpu.Buffer, sizeA, sizeB int, fill func(a, b []byte)) error {
	return c.stage(encoder, sizeA+sizeB, func(bytes []byte) { fill(bytes[:sizeA], bytes[sizeA:]) }, func(staged gpu.Staged) error {
		return errors.Join(staged.Copy(0, a, 0, sizeA), staged.Copy(sizeA, b, 0, sizeB))
	})
}
