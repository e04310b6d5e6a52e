package world

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// blinking has a node with levels below one that morphs. Its clips hide and move them, and change their materials.
func blinking() *asset.Model {
	fine, coarse, mesh := asset.NewMaterial(mgl32.Vec3{}, 1), asset.NewMaterial(mgl32.Vec3{}, 1), asset.Cube()
	coarse.AlphaMode, mesh.Morphs = asset.Mask, []asset.Morph{{Positions: []asset.Offset{{By: mgl32.Vec3{5, 0, 0}}}}}
	model := asset.NewModel(mesh, fine)
	model.Nodes[0].Weights = []float32{0}
	model.Nodes = append(model.Nodes, asset.Node{
		Parts: []asset.Part{{Mesh: asset.Cube(), Material: fine}}, Levels: []asset.Level{{Below: 0.1, Parts: []asset.Part{{Mesh: asset.Quad(), Material: coarse}}}},
	})
	for i, c := range []asset.Channel{
		{Property: asset.Visible, Values: []float32{1, 0}},
		{Property: asset.Visible, Node: 1, Values: []float32{0, 1}},
		{Property: asset.Weights, Values: []float32{0, 1}},
		{Property: asset.Position, Values: []float32{0, 0, 0, 1, 2, 3}},
		{Property: asset.Emissive, Material: fine, Values: []float32{-1, -1, -1, 1, 1, 1}},
		{Property: asset.BaseColor, Material: coarse, Values: []float32{1, 1, 1, 1, 1, 1, 1, 0}},
	} {
		c.Times = []float32{0, 1 + float32(i)/7}
		model.Clips = append(model.Clips, asset.Clip{Name: fmt.Sprint(i), Channels: []asset.Channel{c}})
	}
	return model
}

func TestAnAnimatedObjectEqualsAFreshOne(t *testing.T) {
	type summary struct {
		style
		rides     bool
		instances int
		box       asset.Box
	}
	summarise := func(o *Object) (list []summary) {
		for _, p := range o.pieces {
			list = append(list, summary{p.style, p.rides, len(p.handles), p.box})
		}
		return list
	}
	r, model, random := newRig(t), blinking(), rand.New(rand.NewPCG(1, 2))
	for _, copies := range [][]asset.Transform{nil, {asset.At(1, 0, 0), asset.At(2, 0, 0), asset.At(3, 0, 0)}} {
		object, err := r.Add(model, mgl32.Ident4(), copies, asset.Pose{}, 1)
		require.NoError(t, err)
		for range 100 {
			pose, some := at(asset.AllClips, 100*random.Float64()), copies[:random.IntN(len(copies)+1)]
			require.NoError(t, r.Update(object, mgl32.Ident4(), some, pose))
			fresh, err := r.Add(model, mgl32.Ident4(), some, pose, 1)
			require.NoError(t, err)
			require.Equal(t, summarise(fresh), summarise(object))
			r.Remove(fresh)
		}
		r.frame()
		r.Remove(object)
		assert.Equal(t, make([]int, 5), []int{r.Len(), len(r.census), len(r.moving), len(r.casters.casts), len(r.casters.movers.Items)})
	}
}
