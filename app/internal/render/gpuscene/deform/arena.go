package deform

import (
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

const wordBytes = 4

// block is a stretch of the arena, counted in words.
type block struct {
	first, size int
	unsent      []uint32 // nil once it is on the GPU, or removed
}

// arena is one buffer for all sources. New blocks go at its end. When that is reached, the blocks in
// use move to a new buffer of twice their size, which also closes the gaps.
type arena struct {
	device *wgpu.Device
	buffer *wgpu.Buffer
	sent   map[*block]struct{}
	unsent []*block

	used, end, capacity, limit int // in words
}

func (a *arena) add(b *block) error {
	if a.used+b.size > a.limit {
		return fmt.Errorf("skins and morph targets need %d bytes in all, and the device's limit is %d", (a.used+b.size)*wordBytes, a.limit*wordBytes)
	}
	a.used, a.unsent = a.used+b.size, append(a.unsent, b)
	return nil
}

func (a *arena) remove(b *block) {
	a.used, b.unsent = a.used-b.size, nil
	delete(a.sent, b)
}

// upload sends the new blocks, and returns how many bytes that took.
func (a *arena) upload(encoder *wgpu.CommandEncoder, queue *wgpu.Queue) (bytes int, err error) {
	needed := a.end
	for _, b := range a.unsent {
		needed += len(b.unsent)
	}
	if needed > a.capacity {
		if err := a.move(encoder); err != nil {
			return 0, err
		}
	}
	for _, b := range a.unsent {
		if b.unsent == nil {
			continue
		}
		if err := queue.TryWriteBuffer(a.buffer, uint64(a.end*wordBytes), wgpu.ToBytes(b.unsent)); err != nil {
			return bytes, err
		}
		b.first, b.unsent, a.sent[b] = a.end, nil, struct{}{}
		a.end, bytes = a.end+b.size, bytes+b.size*wordBytes
	}
	clear(a.unsent)
	a.unsent = a.unsent[:0]
	return bytes, nil
}

func (a *arena) move(encoder *wgpu.CommandEncoder) error {
	capacity := min(2*a.used, a.limit)
	buffer, err := a.device.TryCreateBuffer(&wgpu.BufferDescriptor{
		Label: "skins and morph targets", Size: uint64(capacity * wordBytes), Usage: wgpu.BufferUsageStorage | wgpu.BufferUsageCopySrc | wgpu.BufferUsageCopyDst,
	})
	if err != nil {
		return fmt.Errorf("%d bytes for skins and morph targets: %w", capacity*wordBytes, err)
	}
	old := a.buffer
	defer old.Release()
	a.buffer, a.capacity, a.end = buffer, capacity, 0
	for b := range a.sent {
		if err := gpu.Outside(encoder).TryCopyBufferToBuffer(old, uint64(b.first*wordBytes), buffer, uint64(a.end*wordBytes), uint64(b.size*wordBytes)); err != nil {
			return err
		}
		b.first, a.end = a.end, a.end+b.size
	}
	return nil
}
