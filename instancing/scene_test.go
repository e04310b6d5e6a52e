package instancing

import (
	"math"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

var (
	nan, inf   = float32(math.NaN()), float32(math.Inf(1))
	everywhere = View{Frustum: camera.Frustum{{3: 1}, {3: 1}, {3: 1}, {3: 1}, {3: 1}, {3: 1}}, Layers: ^uint32(0)}
)

func triangle() Mesh {
	return Mesh{Streams: [][]byte{make([]byte, 36)}, Indices: []uint32{0, 1, 2}, Bounds: aabb.Box{Max: mgl32.Vec3{1, 1, 1}}}
}

func sceneWithMesh(t testing.TB) (*Scene, MeshID) {
	s, err := NewScene(Config{})
	require.NoError(t, err)
	mesh, err := s.AddMesh(triangle())
	require.NoError(t, err)
	return s, mesh
}

func add(t testing.TB, s *Scene, mesh MeshID, transform mgl32.Mat4) InstanceID {
	h, err := s.Add(Instance{Mesh: mesh, Transform: transform, Layers: 1})
	require.NoError(t, err)
	return h
}

func discard(Changes) error { return nil }

func TestLayouts(t *testing.T) {
	wgsltest.SameLayout[record](t, Shader(wgsl.Slot{}), "InstancingInstance")
	passes := wgsl.Embedded(os.DirFS("instancinggpu"), "box.wgsl", "level.wgsl", "compact.wgsl")
	wgsltest.SameLayout[box](t, passes, "Bounds")
	wgsltest.SameLayout[lodRecord](t, passes, "Lod")
	wgsltest.SameLayout[batchRecord](t, passes, "Batch")
}

func TestStaleHandles(t *testing.T) {
	s, mesh := sceneWithMesh(t)
	old := add(t, s, mesh, mgl32.Ident4())
	require.ErrorIs(t, s.RemoveMesh(mesh), ErrInUse)
	require.NoError(t, s.Remove(old))
	current := add(t, s, mesh, mgl32.Ident4())
	require.Equal(t, old.Slot(), current.Slot())
	for _, h := range []InstanceID{{}, old, {ref{99, 1}}} {
		_, err := s.Get(h)
		for _, err := range []error{err, s.Move(h, mgl32.Ident4()), s.SetLayers(h, 1), s.SetData(h, [2]uint32{}), s.Remove(h)} {
			assert.ErrorIs(t, err, ErrStaleHandle)
		}
	}
	require.NoError(t, s.Remove(current))
	require.NoError(t, s.RemoveMesh(mesh))
	_, err := s.AddMesh(triangle())
	require.NoError(t, err)
	for _, id := range []MeshID{{}, mesh} {
		_, rangeErr := s.Range(id)
		_, addErr := s.Add(Instance{Mesh: id})
		for _, err := range []error{rangeErr, addErr, s.RemoveMesh(id), s.SetBounds(id, aabb.Box{Min: mgl32.Vec3{}, Max: mgl32.Vec3{}})} {
			assert.ErrorIs(t, err, ErrStaleHandle)
		}
	}
}

func TestAWornOutIndexIsRetired(t *testing.T) {
	var p pool[int]
	first := p.add(1)
	p.entries[first.index].generation = math.MaxUint32
	p.remove(p.ref(first.index))
	p.add(2)
	assert.Nil(t, p.find(first))
}

func TestBadMeshesAreRefused(t *testing.T) {
	s, _ := sceneWithMesh(t)
	for cause, spoil := range map[string]func(*Mesh){
		"0 streams":             func(m *Mesh) { m.Streams = nil },
		"stream 0 has 37 bytes": func(m *Mesh) { m.Streams[0] = make([]byte, 37) },
		"no indices":            func(m *Mesh) { m.Indices = nil },
		"index 3, with only 3":  func(m *Mesh) { m.Indices[1] = 3 },
		"NaN":                   func(m *Mesh) { m.Bounds.Min[1] = nan },
		"Inf":                   func(m *Mesh) { m.Bounds.Max[2] = inf },
		"from [2 0 0]":          func(m *Mesh) { m.Bounds.Min[0] = 2 },
	} {
		mesh := triangle()
		spoil(&mesh)
		_, err := s.AddMesh(mesh)
		assert.ErrorIs(t, err, ErrInvalidMesh)
		assert.ErrorContains(t, err, cause)
	}
	_, err := NewScene(Config{VertexStrides: []int{12, 6}})
	assert.ErrorContains(t, err, "stream 1 is 6")
}

func TestMeshDataIsCopiedAndThenDropped(t *testing.T) {
	s, _ := NewScene(Config{})
	mesh := triangle()
	id, err := s.AddMesh(mesh)
	require.NoError(t, err)
	mesh.Streams[0][0] = 7
	var sent []byte
	require.NoError(t, s.Flush(func(c Changes) error {
		for _, data := range c.Streams[0].Writes {
			sent = append(sent, data...)
		}
		return nil
	}))
	assert.Equal(t, triangle().Streams[0], sent)
	assert.Nil(t, s.meshes.find(id.ref).unsent)
}

func TestTransformsThatCannotBeDrawn(t *testing.T) {
	s, mesh := sceneWithMesh(t)
	h := add(t, s, mesh, mgl32.Ident4())
	for _, transform := range []mgl32.Mat4{
		{}, mgl32.Scale3D(0, 0, 0), mgl32.Scale3D(0, 3, 0), mgl32.Scale3D(1, inf, 1), mgl32.Scale3D(0, inf, 1),
		mgl32.Translate3D(nan, 0, 0), mgl32.Translate3D(inf, -inf, 0),
	} {
		require.NoError(t, s.Move(h, transform))
		require.NoError(t, s.SetLayers(h, 2))
		assert.Empty(t, s.Cull(everywhere), transform)
		require.NoError(t, s.Move(h, mgl32.Ident4()))
		assert.Len(t, s.Cull(View{Frustum: everywhere.Frustum, Layers: 2}), 1)
		require.NoError(t, s.SetLayers(h, 1))
	}
	for _, transform := range []mgl32.Mat4{
		mgl32.Scale3D(0, 1, 1), mgl32.Scale3D(1, 0, 1), mgl32.Scale3D(1, 1, 0), mgl32.Scale3D(1e-30, 1e-30, 1e-30), mgl32.Scale3D(1e30, 1e30, 1e30),
	} {
		require.NoError(t, s.Move(h, transform))
		assert.Len(t, s.Cull(everywhere), 1, transform)
	}
}

func TestCullUsesTheOrientedBox(t *testing.T) {
	s, mesh := sceneWithMesh(t)
	// A rod beside its pivot, turned to lie along the plane x + y = 0, from 1 to 2 m behind it.
	require.NoError(t, s.SetBounds(mesh, aabb.Box{Min: mgl32.Vec3{-102, -50, 0}, Max: mgl32.Vec3{-101, 50, 1}}))
	add(t, s, mesh, mgl32.HomogRotate3DZ(math.Pi/4).Mul4(mgl32.Translate3D(100, 0, 0)))
	view := everywhere
	for offset, seen := range map[float32]int{0.99: 0, 1.01: 1} {
		view.Frustum[3] = mgl32.Vec4{math.Sqrt2 / 2, math.Sqrt2 / 2, 0, offset}
		assert.Len(t, s.Cull(view), seen)
	}
}

func TestASettledSceneDoesNotAllocate(t *testing.T) {
	s, mesh := sceneWithMesh(t)
	h, x := add(t, s, mesh, mgl32.Ident4()), float32(0)
	require.NoError(t, s.Flush(discard))
	assert.Zero(t, testing.AllocsPerRun(10, func() { _ = s.Flush(discard) }))
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		x++
		_ = s.Move(h, mgl32.Translate3D(x, 0, 0))
	}))
}

func BenchmarkAddAMillion(b *testing.B) {
	for b.Loop() {
		s, mesh := sceneWithMesh(b)
		for range 1_000_000 {
			_, _ = s.Add(Instance{Mesh: mesh, Transform: mgl32.Ident4(), Layers: 1})
		}
		require.NoError(b, s.Flush(discard))
	}
}

func BenchmarkAddAndRemove(b *testing.B) {
	s, mesh := sceneWithMesh(b)
	handles := make([]InstanceID, 100_000)
	for i := range handles {
		handles[i] = add(b, s, mesh, mgl32.Ident4())
	}
	require.NoError(b, s.Flush(discard))
	for i := 0; b.Loop(); i = (i + 7919) % len(handles) {
		_ = s.Remove(handles[i])
		handles[i], _ = s.Add(Instance{Mesh: mesh, Transform: mgl32.Ident4(), Layers: 1})
	}
}
