package instancing

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/camera"
)

func TestASizeIsAPartOfThePicturesHeight(t *testing.T) {
	s, mesh := sceneWithMesh(t)
	lod, err := s.AddLOD(LOD{Centre: mgl32.Vec3{1, 0, 0}, Radius: 0.5, Levels: []Level{{Mesh: mesh, MinSize: 0.101}, {MinSize: 0.099}, {Mesh: mesh, MinSize: 0.01}}})
	require.NoError(t, err)
	// Four metres across at (2, 0, 0), where both cameras see 40 metres.
	h, err := s.Add(Instance{LOD: lod, Transform: mgl32.Scale3D(2, -4, 1), Layers: 1})
	require.NoError(t, err)
	level := func(gauge Gauge, previous int) int {
		level, err := s.Level(h, gauge, previous)
		require.NoError(t, err)
		return level
	}
	for _, lens := range []mgl32.Mat4{camera.Perspective(math.Pi/2, 3, 1, 99, camera.Reversed), camera.Orthographic(7, 20, 0, 99, camera.Ordinary)} {
		view := everywhere
		view.Gauge = GaugeOf(camera.View{ViewFromWorld: mgl32.Translate3D(-2, 0, -20), ClipFromView: lens})
		require.Equal(t, []int{1, 0, 2, 2}, []int{level(view.Gauge, NoLevel), level(view.Gauge, 0), level(view.Gauge, 2), level(view.Gauge, 3)})
		require.Empty(t, s.Cull(view), "the level has no mesh")
		view.Gauge.Scale /= 2
		require.Equal(t, []InstanceID{h}, s.Cull(view))
		view.Gauge.Scale /= 10
		require.Equal(t, 3, level(view.Gauge, 0))
		require.Empty(t, s.Cull(view), "it has vanished")
	}
	require.Zero(t, level(Gauge{}, 2))
	require.Zero(t, level(Gauge{Position: mgl32.Vec3{2, 0, 0}, Scale: 1}, NoLevel))
}

func TestBadLODsAreRefused(t *testing.T) {
	s, mesh := sceneWithMesh(t)
	one, nan := []Level{{Mesh: mesh}}, float32(math.NaN())
	for _, l := range []LOD{
		{}, {Levels: make([]Level, MaxLevels+1)}, {Radius: -1, Levels: one}, {Centre: mgl32.Vec3{nan}, Levels: one},
		{Levels: []Level{{MinSize: nan}}}, {Levels: []Level{{MinSize: -1}}}, {Levels: []Level{{Mesh: mesh, MinSize: 1}, {MinSize: 2}}},
	} {
		_, err := s.AddLOD(l)
		require.ErrorIs(t, err, ErrInvalidLOD, "%+v", l)
	}
	require.NoError(t, s.RemoveMesh(mesh), "nothing holds it")
	_, err := s.AddLOD(LOD{Levels: one})
	require.ErrorIs(t, err, ErrStaleHandle)
}

func TestALODHoldsItsMeshesAndLeavesNothing(t *testing.T) {
	s, mesh := sceneWithMesh(t)
	lod, err := s.AddLOD(LOD{Radius: 1, Levels: []Level{{Mesh: mesh, MinSize: 1}, {Mesh: mesh}}})
	require.NoError(t, err)
	want := Instance{LOD: lod, Transform: mgl32.Scale3D(-1, 1, 1), Layers: 1}
	h, err := s.Add(want)
	require.NoError(t, err)
	got, err := s.Get(h)
	require.NoError(t, err)
	require.Equal(t, want, got)
	require.ErrorIs(t, s.RemoveLOD(lod), ErrInUse)
	require.NoError(t, s.Remove(h))
	require.ErrorIs(t, s.RemoveMesh(mesh), ErrInUse)
	require.NoError(t, s.RemoveLOD(lod))
	_, err = s.Add(Instance{Mesh: mesh, LOD: lod})
	require.ErrorIs(t, err, ErrStaleHandle)
	require.NoError(t, s.RemoveMesh(mesh))
	require.NoError(t, s.Flush(func(c Changes) error {
		require.Zero(t, c.LODs.Count+c.Members.Count+c.Batches.Count)
		return nil
	}))
}
