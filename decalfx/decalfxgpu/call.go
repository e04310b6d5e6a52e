package decalfxgpu

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// arguments is DecalCall.
type arguments struct {
	Unused                           uint32
	Layer, Listener                  uint32
	HasObjects, Encoded, HasExposure uint32
	Exposure                         float32 // only ever written by the GPU
	Everywhere                       uint32
	Rect                             [4]int32
}

// call is group 1 of one dispatch. Each of a frame's dispatches has its own, because all uploads land
// before any pass runs.
type call struct {
	arguments arguments
	uniform   *wgpu.Buffer
	layout    *wgpu.BindGroupLayout
	group     gpu.Group
	bound     *wgpu.BindGroup
}

func (v *View) nextCall(encoder *wgpu.CommandEncoder, layout *wgpu.BindGroupLayout, a arguments, depth, input, output *wgpu.TextureView) (*call, error) {
	if v.callCount == len(v.calls) {
		c := &call{}
		if c.uniform = v.scope.BufferWith("decal call", gpu.Bytes(&c.arguments), uniformUsage); c.uniform == nil {
			return nil, v.scope.Err()
		}
		v.calls = append(v.calls, c)
	}
	c := v.calls[v.callCount]
	v.callCount++
	if c.arguments != a {
		c.arguments = a
		v.decals.uploaded += uint64(len(gpu.Bytes(&a)))
		if err := gpu.Write(v.decals.queue, encoder, c.uniform, 0, gpu.Bytes(&c.arguments)); err != nil {
			return nil, err
		}
	}
	if c.layout != layout {
		c.layout = layout
		c.group.Release()
	}
	var err error
	c.bound, err = c.group.Get(v.scope.Device(), "decal call", layout,
		gpu.Entries(0, gpu.Bind(c.uniform), gpu.Bind(depth), gpu.Bind(input), gpu.Bind(output)))
	return c, err
}

func (c *call) dispatch(pass *wgpu.ComputePassEncoder, pipeline *wgpu.ComputePipeline, shared *wgpu.BindGroup, rect image.Rectangle) {
	pass.SetPipeline(pipeline)
	pass.SetBindGroup(0, shared, nil)
	pass.SetBindGroup(1, c.bound, nil)
	pass.DispatchWorkgroups(gpu.Workgroups(rect.Dx(), tile), gpu.Workgroups(rect.Dy(), tile), 1)
}

func word(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
