package instancinggpu

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
)

// Upload records the scene's changes since the last upload, and nothing if there are none.
// The encoder must be submitted, or they are lost. Lists must be culled again before they are drawn.
//
// If the scene does not fit the device's limits, the error is [instancing.ErrTooLarge], nothing is
// recorded, and the changes wait for the next call.
func (c *Culler) Upload(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
	if c.broken != nil {
		return c.broken
	}
	return c.scene.Flush(func(changes instancing.Changes) error {
		if changes.Serial != c.flushes {
			return errors.New("instancing: the scene has been uploaded by another culler")
		}
		err := c.eachArray(&changes, func(b *buffer, patch instancing.Patch) error { return b.check(patch.Count * patch.Stride) })
		if err != nil {
			return err
		}
		err = c.eachArray(&changes, func(b *buffer, patch instancing.Patch) error { return c.apply(encoder, timer, b, patch) })
		if err != nil {
			c.broken = fmt.Errorf("an earlier upload failed: %w", err)
			return err
		}
		c.memberCount, c.batchCount, c.runs = changes.Members.Count, changes.Batches.Count, changes.Runs
		c.flushes++
		return nil
	})
}

func (c *Culler) eachArray(changes *instancing.Changes, visit func(*buffer, instancing.Patch) error) error {
	err := errors.Join(
		visit(&c.instances, changes.Instances), visit(&c.members, changes.Members),
		visit(&c.batches, changes.Batches), visit(&c.bounds, changes.Bounds), visit(&c.indices, changes.Indices))
	for i, patch := range changes.Streams {
		err = errors.Join(err, visit(&c.streams[i], patch))
	}
	return err
}

func (c *Culler) apply(encoder *wgpu.CommandEncoder, timer *gpu.Timer, b *buffer, patch instancing.Patch) error {
	replaced, err := b.reserve(c.device, encoder, patch.Count*patch.Stride)
	if replaced {
		c.generation++
	}
	if err != nil || patch.Writes == nil {
		return err
	}
	writes, size := measure(patch)
	// Geometry, which has a usage of its own, may be too large to bind.
	switch isTable := b.usage == 0; {
	case size == 0:
		return nil
	case isTable && writes > fewCopies && size/writes < longCopyBytes:
		return c.scatterWrites(encoder, timer, b, patch, size)
	default:
		return c.copyWrites(encoder, b, patch, size)
	}
}

func measure(patch instancing.Patch) (writes, size int) {
	for _, data := range patch.Writes {
		writes, size = writes+1, size+len(data)
	}
	return writes, size
}

// copyWrites sends a patch with one copy for each stretch of adjoining writes.
func (c *Culler) copyWrites(encoder *wgpu.CommandEncoder, b *buffer, patch instancing.Patch, size int) error {
	type stretch struct{ from, to, size int }
	var stretches []stretch
	staging, err := c.stage(size, func(bytes []byte) {
		from := 0
		for first, data := range patch.Writes {
			if n := len(stretches) - 1; n < 0 || stretches[n].to+stretches[n].size != first*patch.Stride {
				stretches = append(stretches, stretch{from: from, to: first * patch.Stride})
			}
			stretches[len(stretches)-1].size += len(data)
			from += copy(bytes[from:], data)
		}
	})
	if err != nil {
		return err
	}
	defer staging.Release()
	for _, s := range stretches {
		if err := encoder.TryCopyBufferToBuffer(staging, uint64(s.from), b.handle, uint64(s.to), uint64(s.size)); err != nil {
			return err
		}
	}
	return nil
}

type scatterPass struct {
	layout          *wgpu.BindGroupLayout
	pipeline        *wgpu.ComputePipeline
	targets, values buffer
}

func (c *Culler) newScatterPass() scatterPass {
	layout := c.scope.Layout("scatter", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage(), gpu.Storage(), gpu.WritableStorage()))
	pipeline := c.scope.ComputePipeline(c.scope.Shader("scatter", source("scatter.wgsl")), "scatter", layout)
	return scatterPass{layout, pipeline, c.storage("changed indices"), c.storage("changed values")}
}

// scatterWrites sends a patch's elements packed together, and has a compute pass put them in place.
func (c *Culler) scatterWrites(encoder *wgpu.CommandEncoder, timer *gpu.Timer, b *buffer, patch instancing.Patch, size int) error {
	s, count := &c.scatter, size/patch.Stride
	targetsSize := 4 * (2 + count)
	if _, err := s.targets.reserve(c.device, nil, targetsSize); err != nil {
		return err
	}
	if _, err := s.values.reserve(c.device, nil, size); err != nil {
		return err
	}
	err := c.sendPair(encoder, s.values.handle, s.targets.handle, size, targetsSize, func(values, targets []byte) {
		put := binary.LittleEndian.AppendUint32
		targets = put(put(targets[:0], uint32(count)), uint32(patch.Stride/4))
		for index, data := range patch.Writes {
			values = values[copy(values, data):]
			for left := len(data); left > 0; left, index = left-patch.Stride, index+1 {
				targets = put(targets, uint32(index))
			}
		}
	})
	if err != nil {
		return err
	}
	scope := gpu.NewScope(c.device)
	defer scope.Release()
	group := scope.BindGroup("scatter", s.layout, gpu.Entries(0, gpu.Bind(s.targets.handle), gpu.Bind(s.values.handle), gpu.Bind(b.handle)))
	if err := scope.Err(); err != nil {
		return err
	}
	pass := timer.Compute(encoder, "upload")
	pass.SetPipeline(s.pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.DispatchWorkgroups(gpu.Workgroups(count, workgroupSize), 1, 1)
	gpu.End(pass)
	return nil
}
