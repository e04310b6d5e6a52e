package instancing

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"
)

func TestACrowdMovesAsItsMembersWouldOneByOne(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	random := rand.New(rand.NewPCG(1, 2))
	together, mesh := sceneWithMesh(t)
	singly, _ := sceneWithMesh(t)
	handles, places := make([]InstanceID, 3*crowdShare+5), make([]mgl32.Mat4, 3*crowdShare+5)
	for i := range handles {
		for _, s := range []*Scene{together, singly} {
			var err error
			handles[i], err = s.Add(Instance{Mesh: mesh, Transform: mgl32.Ident4(), Layers: uint32(i % 7)})
			require.NoError(t, err)
		}
	}
	for round := range 4 {
		together.records.settle()
		singly.records.settle()
		if round == 3 {
			handles[0] = handles[len(handles)-1]
		}
		for i, h := range handles {
			scale := float32(random.IntN(4) - 1) // mirrored, collapsed, or often the same
			places[i] = mgl32.Scale3D(scale, scale, scale)
			require.NoError(t, singly.Move(h, places[i]))
		}
		require.NoError(t, together.MoveAll(handles, places))
		require.Equal(t, singly.records, together.records)
		require.Equal(t, singly.collapsed, together.collapsed)
		require.Equal(t, singly.Cull(everywhere), together.Cull(everywhere))
	}
}
