//go:build !js

package gpu_test

import (
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// It sums 1 to 4, and then reads far past the end of their array.
const sumAndStray = `
@group(0) @binding(0) var<storage, read_write> out: array<u32, 2>;
@compute @workgroup_size(1) fn main() {
	var numbers = array(1u, 2u, 3u, 4u);
	for (var i = 0u; i < 4u; i++) { out[0] += numbers[i]; }
	out[1] = numbers[out[0] * 10000000u];
}`

func TestIndicesAreCheckedWithOrWithoutLoopGuards(t *testing.T) {
	scope := gputest.Scope(t)
	trusted := gpu.TrustedShader(scope.Device(), "sum", sumAndStray)
	require.NotNil(t, trusted)
	scope.Adopt(trusted)
	layout := scope.Layout("sum", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.WritableStorage()))
	for _, module := range []*wgpu.ShaderModule{trusted, scope.Shader("sum", wgsl.Untrusted("sum.wgsl", sumAndStray))} {
		pipeline, out := scope.ComputePipeline(module, "main", layout), scope.Buffer("out", 8, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
		group := scope.BindGroup("sum", layout, gpu.Entries(0, gpu.Bind(out)))
		require.NoError(t, scope.Err())
		gputest.Dispatch(t, pipeline, 1, 1, group)
		found := gputest.ReadBuffer[uint32](t, out)
		assert.Equal(t, uint32(10), found[0])
		assert.LessOrEqual(t, found[1], uint32(4))
	}
	assert.Nil(t, gpu.TrustedShader(scope.Device(), "broken", "fn f() { missing(); }"))
}

func TestOneUntrustedFileTaintsASource(t *testing.T) {
	own := wgsl.Join(wgsl.Const("A", true), wgsl.File("own.wgsl", "fn f() {}"))
	assert.True(t, own.Trusted())
	assert.False(t, wgsl.Join(own, wgsl.Untrusted("effect.wgsl", "fn g() { loop {} }")).Trusted())
}
