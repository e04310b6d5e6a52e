package shgpu

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/internal/ggx"
)

const mathText = `
struct Case { rotation: mat4x4f, directions: array<vec4f, 4>, radiances: array<vec4f, 4> }
@group(0) @binding(0) var<storage> cases: array<Case>;
@group(0) @binding(1) var<storage, read_write> results: array<ShCoefficients>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    var sum = ShCoefficients();
    for (var i = 0; i < 4; i++) {
        sum = sh_add(sum, sh_project(cases[id.x].directions[i].xyz, cases[id.x].radiances[i].rgb, 0.5));
    }
    let m = cases[id.x].rotation;
    results[id.x] = sh_windowed(sh_irradiance(sh_rotated(sum, mat3x3f(m[0].xyz, m[1].xyz, m[2].xyz))));
}`

func TestMathShaderAgreesWithGo(t *testing.T) {
	type testCase struct {
		rotation              mgl32.Mat4
		directions, radiances [4]mgl32.Vec4
	}
	random, directions := rand.New(rand.NewPCG(2, 1)), spread(1000)
	cases, want := make([]testCase, 200), make([]sh.Coefficients, 200)
	for i := range cases {
		var samples []sh.Sample
		for j := range 1 + i%4 {
			radiance := mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}.Mul([]float32{1e-6, 1, 1e9}[i%3])
			samples = append(samples, sh.Sample{Direction: directions[random.IntN(1000)], Radiance: radiance, SolidAngle: 0.5})
			cases[i].directions[j], cases[i].radiances[j] = samples[j].Direction.Vec4(0), radiance.Vec4(0)
		}
		rotation := mgl32.QuatRotate(7*random.Float32(), directions[random.IntN(1000)])
		cases[i].rotation, want[i] = rotation.Mat4(), sh.ProjectSamples(samples).Rotated(rotation).Irradiance().Windowed()
	}

	scope := gputest.Scope(t)
	layout := scope.Layout("maths", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Storage(), gpu.WritableStorage()))
	// The two shaders share a file, and must join.
	source := wgsl.Join(sh.MathShader(), sh.SkyShader(wgsl.Slot{Group: 1}), wgsl.File("maths.wgsl", mathText))
	pipeline := scope.ComputePipeline(scope.Shader("maths", source), "main", layout)
	results := scope.Buffer("results", len(cases)*9*16, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	group := scope.BindGroup("maths", layout,
		gpu.Entries(0, gpu.Bind(scope.BufferWith("cases", wgpu.ToBytes(cases), wgpu.BufferUsageStorage)), gpu.Bind(results)))
	require.NoError(t, scope.Err())
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		dispatch(encoder, pipeline, group, uint32(len(cases)))
		return nil
	})
	for i, got := range gputest.ReadBuffer[[9]mgl32.Vec4](t, results) {
		for j := range got {
			require.InDeltaSlice(t, want[i][j][:], got[j][:3], 1e-3*float64(want[i][0].Len()), "case %d, coefficient %d", i, j)
		}
	}
}

func TestLayouts(t *testing.T) {
	wgsltest.SameLayout[skyUniform](t, sh.SkyShader(wgsl.Slot{}), "ShSky")
	wgsltest.SmallWorkgroups(t, airShader())
	wgsltest.SameLayout[hourUniform](t, airShader(), "Hour")
	wgsltest.SameLayout[ggx.Tap](t, wgsl.Embedded(shaders, "convolve.wgsl"), "Tap")
}
