package instancinggpu

import (
	"embed"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

//go:embed testdata/*.wgsl
var testShaders embed.FS

type vertex struct{ position, normal, tangent mgl32.Vec4 }

// transformed runs the shader's helpers on a vertex, for each transform.
func (w *world) transformed(v vertex, origin mgl32.Vec3, transforms ...mgl32.Mat4) []vertex {
	mesh := w.addMesh(boxMesh(mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}))
	for _, transform := range transforms {
		w.add(instancing.Instance{Mesh: mesh, Transform: transform, Layers: 1})
	}
	w.upload()
	scope := gputest.Scope(w.t)
	vertices := append([]vertex{v, {position: origin.Vec4(0)}}, make([]vertex, 1+len(transforms))...)
	buffer := scope.BufferWith("vertices", wgpu.ToBytes(vertices), wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	library := scope.Layout("library", LayoutEntries(0, wgpu.ShaderStageCompute))
	own := scope.Layout("own", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.WritableStorage()))
	shader := scope.Shader("transform", wgsl.Join(instancing.Shader(wgsl.Slot{}), wgsl.Embedded(testShaders, "testdata/transform.wgsl")))
	pipeline := scope.ComputePipeline(shader, "transform", library, own)
	require.NoError(w.t, scope.Err())
	gputest.Dispatch(w.t, pipeline, uint32(1+len(transforms)), 1,
		scope.BindGroup("library", library, w.newList().Entries(0)),
		scope.BindGroup("own", own, gpu.Entries(0, gpu.Bind(buffer))))
	return gputest.ReadBuffer[vertex](w.t, buffer)[3:]
}

func double(v mgl32.Vec4) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func TestHelpersMatchTheInverseTranspose(t *testing.T) {
	w := newWorld(t, 1)
	origin := mgl32.Vec3{5000, -5000, 5000}
	v := vertex{mgl32.Vec4{0.3, -0.2, 0.1}, mgl32.Vec4{0.6, 0, 0.8}, mgl32.Vec4{0.8, 0, -0.6, -1}}
	var transforms []mgl32.Mat4
	for i := range 60 {
		scale := []float32{1, 1e-12, 3}[i%3]
		transforms = append(transforms, mgl32.Mat4FromCols(
			w.vector(2*scale).Vec4(0), w.vector(scale).Vec4(0), w.vector(scale/2).Vec4(0), origin.Add(w.vector(2)).Vec4(1)))
	}
	for i, got := range w.transformed(v, origin, transforms...) {
		x, y, z, translation := transforms[i].Cols()
		linear := mgl64.Mat3FromCols(double(x), double(y), double(z))
		position := linear.Mul3x1(double(v.position)).Add(double(translation)).Sub(double(origin.Vec4(0)))
		require.Less(t, position.Sub(double(got.position)).Len(), 2e-6, "position %d", i)
		normal := linear.Mul(1 / double(x).Len()).Inv().Transpose().Mul3x1(double(v.normal)).Normalize()
		require.Less(t, normal.Sub(double(got.normal)).Len(), 1e-4, "normal %d", i)
		tangent := linear.Mul3x1(double(v.tangent)).Normalize()
		require.Less(t, tangent.Sub(double(got.tangent)).Len(), 1e-4, "tangent %d", i)
		bitangent := func(v vertex) mgl64.Vec3 { return double(v.normal).Cross(double(v.tangent)).Mul(float64(v.tangent[3])) }
		require.Positive(t, bitangent(got).Dot(linear.Mul3x1(bitangent(v))), "bitangent %d", i)
	}
}

func TestFlattenedAndBrokenTransforms(t *testing.T) {
	v := vertex{mgl32.Vec4{1, 1, 1}, mgl32.Vec4{0, 1, 0}, mgl32.Vec4{1, 0, 0, 1}}
	got := newWorld(t, 1).transformed(v, mgl32.Vec3{}, mgl32.Scale3D(2, 0, 4), mgl32.Scale3D(float32(math.NaN()), 1, 1))
	require.Equal(t, mgl32.Vec4{2, 0, 4}, got[0].position)
	require.Less(t, got[0].normal.Sub(v.normal).Len(), float32(1e-6))
	require.Equal(t, vertex{tangent: mgl32.Vec4{3: 1}}, got[1])
}
