package trace_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/sh/internal/tracetest"
	"github.com/sconce3d/sconce/sh/trace"
)

var (
	ahead = mgl32.Vec3{0, 0, -1}
	nan   = float32(math.NaN())
	inf   = float32(math.Inf(1))
)

// depth returns how far a ray from z = 10 gets, or 0.
func depth(s *trace.Snapshot, x, y float32) float32 {
	hit, _ := s.Cast(mgl32.Vec3{x, y, 10}, ahead, inf)
	return hit.Distance
}

func TestEditsEqualAFreshBuildAndBruteForce(t *testing.T) {
	for seed := range uint64(6) {
		e := tracetest.NewEditor(seed)
		first, things := e.Scene.Snapshot(), slices.Clone(e.Things)
		var rays, unlikeFresh, unlikeBrute int
		compare := func(s *trace.Snapshot, things []tracetest.Thing, fresh *trace.Snapshot) {
			for range 100 {
				origin, direction, most := e.Centre.Add(e.Point(5)), e.Direction(), 12*e.Float32()
				got := tracetest.Ask(s, origin, direction, most)
				if rays++; !got.Like(tracetest.Ask(fresh, origin, direction, most)) {
					unlikeFresh++
				}
				if !got.Like(tracetest.Brute(things, origin, direction, most)) {
					unlikeBrute++
				}
			}
		}
		for round := range 150 {
			e.Edit()
			if e.Scene.Commit(seed < 4); round%10 == 0 {
				now, fresh := tracetest.Committed(e.Scene), e.Fresh()
				require.Equal(t, fresh.Fingerprint(), now.Fingerprint())
				compare(now, e.Things, fresh)
			}
		}
		compare(first, things, first)
		// A ray may land within rounding of the edge of a texel, and brute force has more bits for UVs and alpha.
		assert.LessOrEqual(t, unlikeFresh, rays/1000, "seed %d", seed)
		assert.LessOrEqual(t, unlikeBrute, rays/200, "seed %d", seed)
	}
}

func TestInstancesShareTheirMesh(t *testing.T) {
	scene := trace.NewScene()
	ball, black := tracetest.Must(scene.AddMesh(tracetest.Ball(16))), tracetest.Must(scene.AddMaterial(trace.Material{}))
	var ids []trace.InstanceID
	for i := range 1000 {
		ids = append(ids, tracetest.Must(scene.Add(trace.Instance{Mesh: ball, Material: black, Transform: mgl32.Translate3D(float32(3*i), 0, 0)})))
	}
	before := tracetest.Committed(scene)
	assert.Less(t, before.Size(), 256<<10)
	// One after another they move, and so pass through every tier of instances.
	for i, id := range ids[:100] {
		require.NoError(t, scene.Move(id, mgl32.Translate3D(float32(3*i), 0, -1)))
		scene.Commit(true)
	}
	for i := range ids {
		want := 9.0
		if i < 100 {
			want = 10
		}
		require.InDelta(t, want, depth(scene.Snapshot(), float32(3*i), 0), 1e-3)
		require.InDelta(t, 9, depth(before, float32(3*i), 0), 1e-3)
	}
}

func TestAwkwardGeometry(t *testing.T) {
	t.Run("a floor scaled to no height is there", func(t *testing.T) {
		scene := trace.NewScene()
		flat := mgl32.Scale3D(5, 5, 0)
		id := tracetest.Put(scene, tracetest.Square(), trace.Material{}, flat)
		assert.InDelta(t, 10, depth(tracetest.Committed(scene), 4, 3), 1e-4)
		require.NoError(t, scene.Move(id, mgl32.Translate3D(0, 0, 1).Mul4(flat)))
		assert.InDelta(t, 9, depth(tracetest.Committed(scene), 4, 3), 1e-4)
	})

	t.Run("what is not finite spoils only itself", func(t *testing.T) {
		scene, torn := trace.NewScene(), tracetest.Square()
		torn.Positions[3][0], torn.UVs[0][0][0] = nan, inf
		tracetest.Put(scene, torn, trace.Material{Color: mgl32.Vec4{nan, 1, -1, 1}, Emission: mgl32.Vec3{inf, 0, 2}}, mgl32.Ident4())
		tracetest.Put(scene, trace.Mesh{Positions: []mgl32.Vec3{{}, {nan}}, Indices: []uint32{0, 0, 1}}, trace.Material{Emission: mgl32.Vec3{1}}, mgl32.Ident4())
		for _, transform := range []mgl32.Mat4{{}, mgl32.Translate3D(nan, 0, 1), mgl32.Scale3D(inf, 1, 1), mgl32.Scale3D(1e30, 1e30, 1)} {
			tracetest.Put(scene, tracetest.Square(), trace.Material{}, transform)
		}
		s := tracetest.Committed(scene)
		got := tracetest.Ask(s, mgl32.Vec3{0.5, -0.5, 10}, ahead, inf)
		assert.True(t, got.Like(tracetest.Answer{Distance: 10, Normal: ahead.Mul(-1), Albedo: mgl32.Vec3{0, 1, 0}, Emission: mgl32.Vec3{0, 0, 2}}), "%+v", got)
		assert.Zero(t, depth(s, -0.5, 0.5))
		assert.Zero(t, depth(s, nan, 0))
		box, _ := s.Bounds()
		assert.InDeltaSlice(t, []float32{1, 1, 0}, box.Max[:], 1e-5)
	})

	t.Run("a room 5 km out is as precise, with its place in its vertices", func(t *testing.T) {
		for _, moving := range []bool{false, true} {
			scene, far := trace.NewScene(), tracetest.Square()
			for i := range far.Positions {
				far.Positions[i] = far.Positions[i].Add(mgl32.Vec3{5000, 0, 5000 + far.Positions[i][0]/2})
			}
			tracetest.Must(scene.Add(trace.Instance{
				Mesh: tracetest.Must(scene.AddMesh(far)), Material: tracetest.Must(scene.AddMaterial(trace.Material{})), Transform: mgl32.Ident4(), Moving: moving,
			}))
			hit, _ := tracetest.Committed(scene).Cast(mgl32.Vec3{5000, 0, 5001}, mgl32.Vec3{0.6, 0, -0.8}, inf)
			assert.InDelta(t, 1/1.1, hit.Distance, 1e-5)
		}
	})
}

func TestPartsGiveTrianglesThatFaceAsRaysFindThem(t *testing.T) {
	scene := trace.NewScene()
	tracetest.Put(scene, tracetest.Square(), trace.Material{}, mgl32.Translate3D(100, 0, 0).Mul4(mgl32.Scale3D(2, 3, -1)))
	s := tracetest.Committed(scene)
	var area mgl32.Vec3
	for part := range s.Shown() {
		for i := range part.Triangles() {
			c := part.Triangle(i)
			area = area.Add(c[1].Sub(c[0]).Cross(c[2].Sub(c[0])).Mul(0.5))
		}
	}
	assert.Equal(t, mgl32.Vec3{0, 0, -24}, area)
	hit, _ := s.Cast(mgl32.Vec3{101, 1, 1}, ahead, 2)
	assert.True(t, hit.Back)
}
