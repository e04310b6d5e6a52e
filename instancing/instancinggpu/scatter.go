package instancinggpu

import (
	"encoding/binary"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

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

// scatterWrites sends elements packed together, and has a compute pass put them in place.
func (c *Culler) scatterWrites(encoder *wgpu.CommandEncoder, timer *gpu.Timer, b *buffer, writes []write, stride, size int) error {
	s, count := &c.scatter, size/stride
	targetsSize := 4 * (2 + count)
	if _, err := s.targets.reserve(c.device, nil, targetsSize); err != nil {
		return err
	}
	if _, err := s.values.reserve(c.device, nil, size); err != nil {
		return err
	}
	err := c.sendPair(encoder, s.values.Buffer(), s.targets.Buffer(), size, targetsSize, func(values, targets []byte) {
		pack(values, writes)
		put := binary.LittleEndian.AppendUint32
		targets = put(put(targets[:0], uint32(count)), uint32(stride/4))
		for _, w := range writes {
			for left, index := len(w.data), w.first; left > 0; left, index = left-stride, index+1 {
				targets = put(targets, uint32(index))
			}
		}
	})
	if err != nil {
		return err
	}
	scope := gpu.NewScope(c.device)
	defer scope.Release()
	group := scope.BindGroup("scatter", s.layout, gpu.Entries(0, gpu.Bind(s.targets.Buffer()), gpu.Bind(s.values.Buffer()), gpu.Bind(b.Buffer())))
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
