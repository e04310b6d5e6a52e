package instancinggpu

import (
	"errors"
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/parallel"
	"github.com/sconce3d/sconce/instancing"
)

// Upload records the scene's changes since the last upload, and nothing if there are none.
// The encoder must be submitted, or they are lost. Lists must be culled again before they are drawn.
//
// If the scene does not fit the device's limits, the error is [instancing.ErrTooLarge], nothing is
// recorded, and the changes wait for the next call.
func (c *Culler) Upload(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
	if c.released {
		return gpu.ErrReleased
	}
	if c.broken != nil {
		return c.broken
	}
	c.stager.Begin()
	return c.scene.Flush(func(changes instancing.Changes) error {
		if changes.Serial != c.flushes {
			return errors.New("instancing: the scene has been uploaded by another culler")
		}
		err := c.eachArray(&changes, func(b *buffer, patch instancing.Patch) error { return b.check(patch.Count * patch.Stride) })
		if err != nil {
			return err
		}
		if err = c.keepPrevious(encoder, timer, &changes); err == nil {
			err = c.eachArray(&changes, func(b *buffer, patch instancing.Patch) error { return c.apply(encoder, timer, b, patch) })
		}
		if err != nil {
			c.broken = fmt.Errorf("instancing: an earlier upload failed: %w", err)
			return err
		}
		c.memberCount, c.batchCount, c.runs = changes.Members.Count, changes.Batches.Count, changes.Runs
		c.slotCount, c.hasLODs = changes.Instances.Count, changes.LODs.Count > 0
		c.countTriangles(changes.Batches)
		c.flushes++
		return nil
	})
}

func (c *Culler) countTriangles(batches instancing.Patch) {
	kept := min(batches.Count, len(c.batchTriangles))
	for _, triangles := range c.batchTriangles[kept:] {
		c.triangles -= triangles
	}
	c.batchTriangles = append(c.batchTriangles[:kept], make([]int, batches.Count-kept)...)
	if batches.Writes == nil {
		return
	}
	for first, data := range batches.Writes {
		for i, batch := range wgpu.FromBytes[struct{ indices, _, _, _, members uint32 }](data) {
			triangles := int(batch.indices/3) * int(batch.members)
			c.triangles += triangles - c.batchTriangles[first+i]
			c.batchTriangles[first+i] = triangles
		}
	}
}

// Triangles returns the most that a view can draw of the scene as it was last uploaded, counting every level of detail.
func (c *Culler) Triangles() int { return c.triangles }

func (c *Culler) eachArray(changes *instancing.Changes, visit func(*buffer, instancing.Patch) error) error {
	err := errors.Join(
		visit(&c.instances, changes.Instances), visit(&c.members, changes.Members),
		visit(&c.batches, changes.Batches), visit(&c.bounds, changes.Bounds), visit(&c.lods, changes.LODs),
		visit(&c.indices, changes.Indices))
	for i, patch := range changes.Streams {
		err = errors.Join(err, visit(&c.streams[i], patch))
	}
	return err
}

func (c *Culler) apply(encoder *wgpu.CommandEncoder, timer *gpu.Timer, b *buffer, patch instancing.Patch) error {
	_, err := b.reserve(c.device, encoder, patch.Count*patch.Stride)
	if err != nil || patch.Writes == nil {
		return err
	}
	// Listing the writes first leaves a tight loop to copy them, whose cache misses overlap.
	writes, size := c.writes[:0], 0
	for first, data := range patch.Writes {
		writes, size = append(writes, write{first, data}), size+len(data)
	}
	c.writes = writes
	defer clear(writes)
	// Geometry, which has a usage of its own, may be too large to bind.
	switch isTable := b.Usage == wgpu.BufferUsageStorage; {
	case size == 0:
		return nil
	case isTable && len(writes) > fewCopies && size/len(writes) < longCopyBytes:
		return c.scatterWrites(encoder, timer, b, writes, patch.Stride, size)
	default:
		return c.copyWrites(encoder, b.Buffer(), writes, patch.Stride, size)
	}
}

// write is new contents for an array, from the element first on.
type write struct {
	first int
	data  []byte
}

func pack(packed []byte, writes []write) {
	for _, w := range writes {
		if len(w.data) >= 2*copyShare {
			copyInShares(packed, w.data)
		} else {
			copy(packed, w.data)
		}
		packed = packed[len(w.data):]
	}
}

// One core copies this many bytes in the time that it takes to wake another.
const copyShare = 512 << 10

func copyInShares(to, from []byte) {
	parallel.RangesOf(copyShare, len(from), func(first, end int) { copy(to[first:], from[first:end]) })
}

// send fills the start of a buffer.
func (c *Culler) send(encoder *wgpu.CommandEncoder, to *wgpu.Buffer, data []byte) error {
	return c.copyWrites(encoder, to, []write{{0, data}}, len(data), len(data))
}

// copyWrites sends writes with one copy for each stretch of adjoining ones.
func (c *Culler) copyWrites(encoder *wgpu.CommandEncoder, to *wgpu.Buffer, writes []write, stride, size int) error {
	return c.stage(encoder, size, func(packed []byte) { pack(packed, writes) }, func(staged gpu.Staged) error {
		for from, left := 0, writes; len(left) > 0; {
			at, length := left[0].first*stride, 0
			for len(left) > 0 && left[0].first*stride == at+length {
				left, length = left[1:], length+len(left[0].data)
			}
			if err := staged.Copy(from, to, at, length); err != nil {
				return err
			}
			from += length
		}
		return nil
	})
}
