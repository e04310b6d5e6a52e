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

const twoStages = `
@vertex fn vertex() -> @builtin(position) vec4f { return vec4f(); }
@fragment fn fragment() -> @location(0) vec4f { return vec4f(); }`

func blending(s *gpu.Scope, blend *wgpu.BlendState, binding wgpu.BindGroupLayoutEntry) *wgpu.RenderPipeline {
	shader := s.Shader("stages", wgsl.File("stages.wgsl", twoStages))
	return s.RenderPipeline(wgpu.RenderPipelineDescriptor{
		Vertex:   wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
		Fragment: &wgpu.FragmentState{Module: shader, EntryPoint: "fragment", Targets: []wgpu.ColorTargetState{{Format: wgpu.TextureFormatRGBA8Unorm, Blend: blend}}},
	}, s.Layout("one", gpu.LayoutEntries(0, wgpu.ShaderStageFragment, binding)))
}

func TestScopesShareWhatTheyDescribeAlike(t *testing.T) {
	cache := gpu.NewPipelineCache(gputest.Device(t))
	defer cache.Release()
	first, second, keeper := gputest.Scope(t), gputest.Scope(t), gputest.Scope(t)
	over := func() *wgpu.BlendState { return new(wgpu.BlendStateAlphaBlending) }

	pipeline := blending(first, over(), gpu.Uniform())
	require.NoError(t, first.Err())
	cache.Keep(keeper, func() { assert.Same(t, pipeline, blending(second, over(), gpu.Uniform())) })
	assert.Equal(t, 2, cache.Compiled())
	assert.NotSame(t, pipeline, blending(second, &wgpu.BlendStatePremultipliedAlphaBlending, gpu.Uniform()))
	assert.NotSame(t, pipeline, blending(second, over(), gpu.Storage()))
	assert.Equal(t, 4, cache.Compiled())

	first.Release()
	second.Release()
	assert.Same(t, pipeline, blending(first, over(), gpu.Uniform()))
	first.Release()
	assert.True(t, pipeline.IsValid())
	keeper.Release()
	assert.False(t, pipeline.IsValid())
	assert.True(t, blending(first, over(), gpu.Uniform()).IsValid())
	assert.Equal(t, 6, cache.Compiled())
}

func TestEachScopeHearsOfAFaultyShader(t *testing.T) {
	cache := gpu.NewPipelineCache(gputest.Device(t))
	defer cache.Release()
	for _, name := range []string{"a.wgsl", "b.wgsl"} {
		scope := gputest.Scope(t)
		assert.Nil(t, scope.ComputePipeline(scope.Shader("broken", wgsl.File(name, "fn main() { missing(); }")), "main"))
		assert.ErrorContains(t, scope.Err(), name)
	}
	assert.Zero(t, cache.Compiled())
}
