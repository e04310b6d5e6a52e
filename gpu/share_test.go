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

func TestSharedPassesComputeTheSameInFewer(t *testing.T) {
	scope := gputest.Scope(t)
	layout := scope.Layout("step", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.WritableStorage()))
	pipeline := scope.ComputePipeline(scope.Shader("step", wgsl.File("step.wgsl", `
		@group(0) @binding(0) var<storage, read_write> words: array<u32, 2>;
		@compute @workgroup_size(1) fn step() { words[0] = 2u * words[0] + 1u; }`)), "step", layout)
	for sharing, want := range map[gpu.Sharing]int{gpu.ShareNone: 6, gpu.ShareByName: 4, gpu.ShareAll: 3} {
		words := scope.Buffer("words", 8, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
		midway := scope.Buffer("midway", 4, wgpu.BufferUsageCopyDst|wgpu.BufferUsageCopySrc)
		group := scope.BindGroup("words", layout, gpu.Entries(0, gpu.Bind(words)))
		require.NoError(t, scope.Err())
		r, passes := gpu.Recording{Device: scope.Device(), Sharing: sharing}, map[*wgpu.ComputePassEncoder]bool{}
		steps := func(encoder *wgpu.CommandEncoder, names ...string) {
			for _, name := range names {
				pass := (*gpu.Timer)(nil).Compute(encoder, name)
				pass.SetPipeline(pipeline)
				pass.SetBindGroup(0, group, nil)
				pass.DispatchWorkgroups(1, 1, 1)
				gpu.End(pass)
				passes[pass] = true
			}
		}
		encoder, err := r.Next()
		require.NoError(t, err)
		steps(encoder, "a", "a", "b")
		gpu.Outside(encoder).CopyBufferToBuffer(words, 0, midway, 0, 4)
		steps(encoder, "b")
		encoder, err = r.Next()
		require.NoError(t, err)
		steps(encoder, "b", "b")
		require.NoError(t, r.Submit())
		r.Release()

		assert.Len(t, passes, want, "sharing %d", sharing)
		assert.Equal(t, []uint32{7}, gputest.ReadBuffer[uint32](t, midway))
		assert.Equal(t, []uint32{63, 0}, gputest.ReadBuffer[uint32](t, words))
		for pass := range passes {
			assert.False(t, pass.IsValid(), "it is released")
		}
	}
}
