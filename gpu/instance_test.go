package gpu

import (
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

// This machine's backend stands in for Direct3D 12. The check shows in that it drops a dispatch over the limit.
func TestIndirectCallsAreCheckedOnTheBackendThatNeedsIt(t *testing.T) {
	adapters := Adapters()
	require.NotEmpty(t, adapters, ErrNoAdapter)
	c, err := bestAdapter(adapters[0].BackendType)
	require.NoError(t, err)
	defer c.Release()
	require.Equal(t, adapters[0], c.Adapter.GetInfo())
	c.Device, err = c.Adapter.RequestDevice(describeDevice(c.Adapter, Config{}))
	require.NoError(t, err)

	scope := NewScope(c.Device)
	defer scope.Release()
	layout := scope.Layout("count", LayoutEntries(0, wgpu.ShaderStageCompute, WritableStorage()))
	pipeline := scope.ComputePipeline(scope.Shader("count", wgsl.File("count.wgsl", `
		@group(0) @binding(0) var<storage, read_write> total: atomic<u32>;
		@compute @workgroup_size(1) fn count() { atomicAdd(&total, 1u); }`)), "count", layout)
	total := scope.Buffer("total", 4, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	group := scope.BindGroup("count", layout, Entries(0, Bind(total)))
	tooMany := c.Device.GetLimits().MaxComputeWorkgroupsPerDimension + 1
	calls := scope.BufferWith("calls", Bytes(&[...]uint32{7, 1, 1, tooMany, 1, 1}), wgpu.BufferUsageIndirect)
	require.NoError(t, scope.Err())
	require.NoError(t, Submit(c.Device, "count", func(encoder *wgpu.CommandEncoder) error {
		pass := encoder.BeginComputePass(nil)
		defer End(pass)
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, group, nil)
		pass.DispatchWorkgroupsIndirect(calls, 0)
		pass.DispatchWorkgroupsIndirect(calls, 12)
		return nil
	}))
	counted, err := ReadBuffer[uint32](c.Device, total)
	require.NoError(t, err)
	assert.Equal(t, []uint32{7}, counted)
}
