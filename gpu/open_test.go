//go:build !js

package gpu

import (
	"errors"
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
	c, err := openAdapter(Config{}, newInstance(nil), 0)
	require.NoError(t, err)
	defer c.Release()
	require.Equal(t, adapters[0], c.Info)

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

func TestAdaptersAreTriedInTurnAsFarAsTheUserAllows(t *testing.T) {
	all := []wgpu.AdapterInfo{
		{Device: "NVIDIA RTX", BackendType: wgpu.BackendTypeVulkan},
		{Device: "NVIDIA RTX", BackendType: wgpu.BackendTypeD3D12},
		{Device: "Intel Iris", BackendType: wgpu.BackendTypeVulkan},
	}
	for _, c := range []struct {
		config        Config
		name, backend string // in the environment
		broken        int    // so many of the first
		opened        int
		fault         string
	}{
		{},
		{broken: 2, opened: 2},
		{name: "iris", opened: 2},
		{backend: "DX12", opened: 1},
		{backend: "metal, vk", broken: 1, opened: 2},
		{config: Config{Adapter: "rtx", Backend: "d3d12"}, name: "iris", backend: "vulkan", opened: 1},
		{name: "rtx", broken: 2, fault: "opening NVIDIA RTX on vulkan: broken\nopening NVIDIA RTX on d3d12: broken"},
		{backend: "gl", fault: `WGPU_BACKEND "gl" is not vulkan, metal or dx12`},
		{config: Config{Backend: "dx12"}, name: "iris", fault: `no adapter matches WGPU_ADAPTER_NAME "iris" and the backend "dx12"; ` +
			"this machine has NVIDIA RTX on vulkan, NVIDIA RTX on d3d12, Intel Iris on vulkan"},
	} {
		t.Setenv("WGPU_ADAPTER_NAME", c.name)
		t.Setenv("WGPU_BACKEND", c.backend)
		opened, err := firstThatOpens(c.config, all, func(place int, info wgpu.AdapterInfo) (*Context, error) {
			if place < c.broken {
				return nil, errors.New("broken")
			}
			return &Context{Info: info}, nil
		})
		if c.fault != "" {
			assert.EqualError(t, err, c.fault)
		} else if assert.NoError(t, err) {
			assert.Equal(t, all[c.opened], opened.Info, "%+v", c)
		}
	}
}
