package world

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func TestBatchesOnManyCoresEqualUpdates(t *testing.T) {
	batched, plain, random := newRig(t), newRig(t), rand.New(rand.NewPCG(1, 0))
	model := asset.NewModel(asset.Cube(), asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1))
	model.Nodes[0].Transform = asset.At(0, 1, 0).Turned(1, 0)
	model.Nodes = append(model.Nodes, asset.Node{Parts: model.Nodes[0].Parts, Copies: []asset.Transform{asset.At(1, 0, 0), asset.At(0, 0, 1)}})
	var objects, twins []*Object
	for range 300 {
		objects, twins = append(objects, batched.add(model, identity, asset.Pose{})), append(twins, plain.add(model, identity, asset.Pose{}))
	}
	var batches [3]Batch
	for range 5 {
		places := make([]mgl32.Mat4, len(objects))
		for i := range places {
			size := float32(random.IntN(8) - 1) // some mirror, and some vanish
			places[i] = asset.At(float32(4*i), 3*random.Float32(), 0).Turned(random.Float32(), 0).Scaled(size, size, size).Matrix()
			require.NoError(t, plain.Update(twins[i], places[i], nil, asset.Pose{}))
		}
		var cores sync.WaitGroup
		for k := range batches {
			cores.Go(func() {
				for i := 100 * k; i < 100*(k+1); i++ {
					batched.Move(&batches[k], objects[i], &places[i], &asset.Pose{})
				}
			})
		}
		cores.Wait()
		for k := range batches {
			batched.Commit(&batches[k])
		}
		for i, o := range objects {
			for k := range o.pieces {
				got, want := Piece{batched.World, &o.pieces[k]}, Piece{plain.World, &twins[i].pieces[k]}
				for place := range want.Places() {
					require.Equal(t, want.Place(place), got.Place(place))
				}
			}
		}
		got, want := batched.TakeCasters(), plain.TakeCasters()
		require.Equal(t, want.Movers, got.Movers)
		require.Equal(t, want.Scene, got.Scene)
		for _, box := range want.MoversChanged {
			told := slices.ContainsFunc(got.MoversChanged, func(around asset.Box) bool { return holds(&around, &box) })
			require.True(t, told, "shadows do not hear of %v", box)
		}
	}
}
