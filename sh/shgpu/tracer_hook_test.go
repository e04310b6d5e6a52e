package shgpu

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/internal/tracetest"
	"github.com/sconce3d/sconce/sh/trace"
)

// ballHook cuts away what is in a ball of the world, from surfaces with hook 7 that face up.
func ballHook(t *testing.T, centre mgl32.Vec3, radius float32) *Hook {
	ball := centre.Vec4(radius)
	buffer := gputest.Scope(t).BufferWith("ball", gpu.Bytes(&ball), wgpu.BufferUsageStorage)
	return &Hook{
		Parts: gpu.Parts{{Layout: gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage()), Shader: func(slot wgsl.Slot) wgsl.Source {
			return wgsl.Join(slot.Consts("BALL"), wgsl.File("ball", `
                @group(BALL_GROUP) @binding(BALL_BINDING) var<storage> ball: vec4f;
                fn trace_hook(p: TraceHookPoint) -> bool { return p.hook != 7u || p.normal.z < 0.99 || distance(p.origin + p.position, ball.xyz) > ball.w; }`))
		}}},
		Resources: []gpu.Resources{gpu.OwnEntries(gpu.Bind(buffer))},
	}
}

func TestAHookCutsHoles(t *testing.T) {
	rig, at := newTracerRig(t, tracerCastKernel), mgl32.Vec3{500, 0, 0}
	// The first is merged, the second is an instance, and the third has no hook.
	for i, hook := range []uint32{7, 7, 0} {
		tracetest.Must(rig.scene.Add(trace.Instance{
			Mesh: tracetest.Must(rig.scene.AddMesh(tracetest.Square())), Material: tracetest.Must(rig.scene.AddMaterial(trace.Material{Hook: hook})),
			Transform: mgl32.Translate3D(at[0], 0, -0.1*float32(i)), Moving: i == 1,
		}))
	}
	distances := func() (all []float32) {
		rig.compile()
		for _, reply := range rig.ask([]tracerQuery{
			{Position: mgl32.Vec4{500.1, 0, 1, 1.15}, Direction: mgl32.Vec4{2: -1}}, {Position: mgl32.Vec4{500.1, 0, 1, 9}, Direction: mgl32.Vec4{2: -1}},
			{Position: mgl32.Vec4{500.495, 0, 1, 9}, Direction: mgl32.Vec4{2: -1}}, {Position: mgl32.Vec4{500.6, 0, 1, 9}, Direction: mgl32.Vec4{2: -1}},
		}) {
			got := reply.answer()
			assert.Equal(t, got.Distance > 0, got.Blocked)
			all = append(all, got.Distance)
		}
		return all
	}
	generation := rig.Generation()
	require.NoError(t, rig.SetHook(ballHook(t, at, 0.5)))
	assert.NotEqual(t, generation, rig.Generation())
	assert.ErrorContains(t, rig.SetHook(&Hook{Parts: gpu.Parts{{Shader: func(wgsl.Slot) wgsl.Source { return wgsl.File("broken.wgsl", "fn trace_hook(;)") }}}}), "broken.wgsl")
	assert.InDeltaSlice(t, []float32{0, 1.2, 1.1, 1}, distances(), 1e-4)
	require.NoError(t, rig.SetHook(nil))
	assert.InDeltaSlice(t, []float32{1, 1, 1, 1}, distances(), 1e-4)
}

// A cache gives two hooks of the same bindings one layout.
func TestProbesFollowANewHookUnderAPipelineCache(t *testing.T) {
	defer gpu.NewPipelineCache(gputest.Device(t)).Release()
	tracer := tracetest.Must(NewTracer(gputest.Device(t), trace.NewScene()))
	defer tracer.Release()
	require.NoError(t, tracer.SetHook(ballHook(t, mgl32.Vec3{}, 1)))
	compiled := kernels{source: tracer.Source(), sourceKind: tracer.Source().describe()}
	assert.False(t, compiled.outdated())
	require.NoError(t, tracer.SetHook(ballHook(t, mgl32.Vec3{}, 2)))
	assert.True(t, compiled.outdated())
}
