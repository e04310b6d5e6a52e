package grid

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/camera"
)

func TestStorageFitsTheDeviceAndSettles(t *testing.T) {
	const maxBytes = 128 << 20
	view := camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: camera.Perspective(1, 1, 1, 9, camera.Reversed)}
	r := rand.New(rand.NewPCG(1, 1))
	upTo := func(bits int) int { return 1 + r.IntN(1<<r.IntN(bits+1)) }
	for range 300 {
		shape, err := NewShape(upTo(8), blockSide*upTo(5))
		require.NoError(t, err)
		var room Storage
		maxListBytes := upTo(30)
		for range 10 {
			g, err := shape.Divide(view, upTo(16), upTo(16))
			require.NoError(t, err)
			require.LessOrEqual(t, int(g.Blocks[0]+g.Blocks[1]+g.Blocks[2]), cellPlanes)
			require.LessOrEqual(t, slicingWords+2*g.blockCount(), shape.FirstPlane())

			g.Elements = uint32(upTo(21))
			wanted := upTo(24)
			room = shape.Fit(room, &g, wanted, maxListBytes, maxBytes)
			words, _, survivors := shape.Bytes(room)
			require.LessOrEqual(t, max(words, survivors), maxBytes)
			require.GreaterOrEqual(t, room.Batches*batchElements, int(g.Elements))
			require.GreaterOrEqual(t, room.Pages*pageEntries, room.Batches*batchElements, "the slow path always has room")
			require.Equal(t, room, shape.Fit(room, &g, wanted, maxListBytes, maxBytes))
		}
	}
}
