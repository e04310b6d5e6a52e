package instancing

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"
)

func TestMoveAllMovesAllOrNone(t *testing.T) {
	s, mesh := sceneWithMesh(t)
	var handles []InstanceID
	var transforms []mgl32.Mat4
	for i := range 2*moveChunk + 5 {
		h, err := s.Add(Instance{Mesh: mesh, Transform: mgl32.Ident4(), Layers: 1})
		require.NoError(t, err)
		handles, transforms = append(handles, h), append(transforms, mgl32.Scale3D(float32(i%3-1), float32(i%3-1), float32(i+1)))
	}
	require.ErrorContains(t, s.MoveAll(handles, transforms[1:]), "132 transforms for 133 instances")
	require.ErrorIs(t, s.MoveAll([]InstanceID{handles[0], {}}, transforms[:2]), ErrStaleHandle)
	unmoved, _ := s.Get(handles[0])
	require.Equal(t, mgl32.Ident4(), unmoved.Transform)
	require.NoError(t, s.MoveAll(handles, transforms))
	for i, h := range handles {
		moved, _ := s.Get(h)
		require.Equal(t, transforms[i], moved.Transform)
	}
	require.Len(t, s.Cull(everywhere), 89, "a third have shrunk to a line")
}
