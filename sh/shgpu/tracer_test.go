package shgpu

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/sh/internal/tracetest"
	"github.com/sconce3d/sconce/sh/trace"
)

const tracerCastKernel = `
    let hit = trace_nearest(position, direction, most);
    let surface = trace_surface(hit);
    let met = f32(hit.distance < TRACE_MISS);
    return mat4x4f(
        vec4f(hit.normal, hit.distance) * met, vec4f(surface.albedo, f32(hit.back)),
        vec4f(surface.emission, f32(trace_blocked(position, direction, most))), vec4f(f32(trace_hidden(position, direction, most))),
    );`

func (r tracerReply) answer() tracetest.Answer {
	return tracetest.Answer{
		Normal: r[0].Vec3(), Distance: r[0][3], Albedo: r[1].Vec3(), Back: r[1][3] != 0, Emission: r[2].Vec3(), Blocked: r[2][3] != 0,
	}
}

func TestTracerCasts(t *testing.T) {
	rig := newTracerRig(t, tracerCastKernel)

	t.Run("an empty scene has nothing", func(t *testing.T) {
		assert.Zero(t, rig.ask([]tracerQuery{{Position: mgl32.Vec4{3: 1e9}, Direction: mgl32.Vec4{1}}})[0])
	})

	t.Run("as the CPU and brute force do, after any edits", func(t *testing.T) {
		for seed := range uint64(4) {
			e := tracetest.NewEditor(seed)
			rig.use(e.Scene)
			rays, hits, unlikeCPU, unlikeBrute := 0, 0, 0, 0
			for range 40 {
				queries := make([]tracerQuery, 64)
				for i := range queries {
					queries[i] = tracerQuery{Position: e.Centre.Add(e.Point(4)).Vec4(1 + 12*e.Float32()), Direction: e.Direction().Vec4(0)}
				}
				for i, reply := range rig.ask(queries) {
					origin, direction, most, got := queries[i].Position.Vec3(), queries[i].Direction.Vec3(), queries[i].Position[3], reply.answer()
					require.Equal(t, got.Distance > 0, reply[3][0] != 0, "trace_hidden agrees with trace_nearest")
					if rays++; got.Distance > 0 {
						hits++
					}
					if !got.Like(tracetest.Ask(rig.shown, origin, direction, most)) {
						unlikeCPU++
					}
					if !got.Like(tracetest.Brute(e.Things, origin, direction, most)) {
						unlikeBrute++
					}
				}
				e.Edit()
			}
			assert.Greater(t, hits, rays/4)
			// A ray may land within rounding of the edge of a texel, and brute force has more bits for UVs and alpha.
			assert.LessOrEqual(t, unlikeCPU, rays/1000, "seed %d", seed)
			assert.LessOrEqual(t, unlikeBrute, rays/200, "seed %d", seed)
		}
	})

	t.Run("no ray leaves a closed mesh by an edge or a corner", func(t *testing.T) {
		random, ball := tracetest.Seeded(1), tracetest.Ball(12)
		for round := range 8 {
			scene, transform := trace.NewScene(), random.Transform(mgl32.Vec3{5000 * float32(round%2)})
			rig.use(scene)
			tracetest.Must(scene.Add(trace.Instance{
				Mesh: tracetest.Must(scene.AddMesh(ball)), Material: tracetest.Must(scene.AddMaterial(trace.Material{})),
				Transform: transform, Moving: round >= 4,
			}))
			var queries []tracerQuery
			for i := range 4 * len(ball.Indices) {
				a, b := ball.Positions[ball.Indices[i/4]], ball.Positions[ball.Indices[i/12*3+(i/4+1)%3]]
				from, to := random.Point(0.4), a.Add(b.Sub(a).Mul(float32(i%4)*random.Float32()/3))
				queries = append(queries, tracerQuery{
					Position: transform.Mul4x1(from.Vec4(1)).Vec3().Vec4(math.MaxFloat32), Direction: transform.Mul4x1(to.Sub(from).Vec4(0)).Normalize(),
				})
			}
			for i, reply := range rig.ask(queries) {
				got := reply.answer()
				require.True(t, got.Back && got.Blocked, "round %d, ray %d: %+v", round, i, got)
				require.True(t, tracetest.Ask(rig.shown, queries[i].Position.Vec3(), queries[i].Direction.Vec3(), 9).Back)
			}
		}
	})
}

func TestTracerUploadsOnlyWhatChanges(t *testing.T) {
	scene := trace.NewScene()
	tracetest.Put(scene, tracetest.Ball(100), trace.Material{}, mgl32.Translate3D(1000, 0, 0))
	door := tracetest.Put(scene, tracetest.Square(), trace.Material{}, mgl32.Translate3D(1005, 0, 0))
	source, err := NewTraced(gputest.Device(t), scene)
	require.NoError(t, err)
	defer source.Release()
	tracer := source.tracer
	upload := func() sourceNews {
		scene.Commit(true)
		news, err := source.follow()
		require.NoError(t, err)
		return news
	}

	tracer.mostRows = 8
	scene.Commit(true)
	_, err = source.follow()
	require.ErrorContains(t, err, "takes 3 MiB to trace, and this GPU holds 1 MiB")
	tracer.mostRows = 64

	news := upload()
	assert.True(t, news.changed)
	assert.Greater(t, news.uploaded, 1<<20)
	assert.InDelta(t, 1000, news.origin[0], 64)
	assert.Equal(t, sourceNews{origin: news.origin, scene: news.scene}, upload())

	require.NoError(t, scene.Move(door, mgl32.Translate3D(1005, 3, 0)))
	upload()
	require.NoError(t, scene.Move(door, mgl32.Translate3D(1005, 6, 0)))
	news = upload()
	assert.Less(t, news.uploaded, 1024)
	require.Len(t, news.reshaped, 2)
	assert.InDelta(t, 2, news.reshaped[0].Min[1], 1e-3)
	assert.InDelta(t, 7, news.reshaped[1].Max[1], 1e-3)
	assert.False(t, upload().changed, "the door comes to rest")

	require.NoError(t, scene.SetSun(0, trace.Sun{Direction: mgl32.Vec3{0, -1, 0}, Illuminance: mgl32.Vec3{1, 1, 1}}))
	news = upload()
	assert.True(t, news.changed)
	assert.Empty(t, news.reshaped)
	assert.Less(t, news.uploaded, 128)

	require.NoError(t, scene.RemoveMesh(tracetest.Must(scene.AddMesh(tracetest.Square()))))
	assert.False(t, upload().changed)
}
