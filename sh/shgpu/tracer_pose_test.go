package shgpu

import (
	"math"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/sh/internal/tracetest"
	"github.com/sconce3d/sconce/sh/trace"
)

type posedVertex struct{ position, normal mgl32.Vec3 }

// bend appends a ball's vertices, waved by some amount, and returns them as a mesh and as a pose too.
func bend(vertices []posedVertex, ball trace.Mesh, amount float32) ([]posedVertex, trace.Mesh, trace.Pose) {
	bent, pose := trace.Mesh{Indices: ball.Indices}, trace.Pose{FirstVertex: uint32(len(vertices)), Bounds: aabb.Empty()}
	for _, p := range ball.Positions {
		sin, cos := math.Sincos(3 * float64(p[2]))
		v := posedVertex{mgl32.Vec3{p[0] + amount*float32(sin), p[1] + amount, p[2]}, mgl32.Vec3{p[0], p[1], p[2] - 3*amount*float32(cos)*p[0]}.Normalize()}
		vertices, bent.Positions, bent.Normals = append(vertices, v), append(bent.Positions, v.position), append(bent.Normals, v.normal)
		pose.Bounds = pose.Bounds.Union(aabb.Box{Min: v.position, Max: v.position})
	}
	return vertices, bent, pose
}

func (r *tracerRig) setVertices(vertices []posedVertex) {
	const stride = int(unsafe.Sizeof(posedVertex{}))
	buffer := gputest.Scope(r.t).BufferWith("vertices", wgpu.ToBytes(vertices), wgpu.BufferUsageStorage)
	r.SetVertices(Vertices{buffer, buffer, VertexLayout{PositionStride: stride, NormalOffset: stride / 2, NormalStride: stride}})
}

func TestAPoseIsTracedAsAMeshOfItsVerticesIs(t *testing.T) {
	rig := newTracerRig(t, `
        let hit = trace_nearest(position, direction, most);
        let e = trace_emitter(random);
        let there = trace_nearest(e.position + e.normal * 1e-3, -e.normal, 2e-3);
        return mat4x4f(vec4f(trace_shading(hit).normal, min(hit.distance, most)), vec4f(e.density, trace_surface(there).density, 0.0, 0.0), vec4f(), vec4f());`)
	random, ball, glowing := tracetest.Seeded(6), tracetest.Ball(24), trace.Material{Emission: mgl32.Vec3{1, 1, 1}}
	ball.Normals = ball.Positions
	queries := make([]tracerQuery, 2048)
	for i := range queries {
		queries[i] = tracerQuery{Position: random.Point(3).Vec4(9), Direction: random.Direction().Vec4(0), Random: random.Color().Vec4(0)}
	}
	scene, posed := rig.scene, rig.Tracer
	mesh, material := tracetest.Must(scene.AddMesh(ball)), tracetest.Must(scene.AddMaterial(glowing))
	var ids [2]trace.InstanceID
	for round := range 3 {
		var vertices []posedVertex
		rigid := trace.NewScene()
		for i := range ids {
			var bent trace.Mesh
			var pose trace.Pose
			vertices, bent, pose = bend(vertices, ball, 0.3*float32(round+i))
			transform := mgl32.Translate3D(float32(3*i)-1.5, 0, 0).Mul4(mgl32.HomogRotate3DX(float32(i)))
			if tracetest.Put(rigid, bent, glowing, transform); round == 0 {
				ids[i] = tracetest.Must(scene.Add(trace.Instance{Mesh: mesh, Material: material, Transform: transform, Pose: pose}))
			} else {
				require.NoError(t, scene.SetPose(ids[i], pose))
			}
		}
		// The heap grows over the rows where the poses were.
		tracetest.Put(scene, tracetest.Ball(20), trace.Material{}, mgl32.Translate3D(0, 0, 20))
		rig.use(rigid)
		want := rig.ask(queries)
		rig.Tracer = posed
		rig.setVertices(vertices)
		hits, found := 0, 0
		for i, got := range rig.ask(queries) {
			require.InDeltaSlice(t, want[i][0][:], got[0][:], 2e-3, "round %d, ray %d", round, i)
			if got[0][3] < 9 {
				hits++
			}
			if mgl32.Abs(got[1][1]/got[1][0]-1) < 0.01 {
				found++
			}
		}
		assert.Greater(t, hits, len(queries)/20)
		assert.Greater(t, found, len(queries)*98/100, "a ray finds each sample of the emitters")
	}
}

// BenchmarkRefit times the upload of ten figures of about 25,000 triangles each.
func BenchmarkRefit(b *testing.B) {
	rig, ball := newTracerRig(b, "return mat4x4f();"), tracetest.Ball(80)
	mesh, material := tracetest.Must(rig.scene.AddMesh(ball)), tracetest.Must(rig.scene.AddMaterial(trace.Material{}))
	var vertices []posedVertex
	var id trace.InstanceID
	var pose trace.Pose
	for range 10 {
		vertices, _, pose = bend(vertices, ball, 0.3)
		id = tracetest.Must(rig.scene.Add(trace.Instance{Mesh: mesh, Material: material, Transform: mgl32.Ident4(), Pose: pose}))
	}
	rig.setVertices(vertices)
	gputest.Bench(b, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
		require.NoError(b, rig.scene.SetPose(id, pose))
		rig.scene.Commit(true)
		return rig.Upload(encoder, timer)
	})
}
