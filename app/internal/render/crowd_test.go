package render_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/gputest"
)

// storedInstance is as the instancing library has one on the GPU.
type storedInstance struct {
	Rows         [3]mgl32.Vec4
	_            [2]uint32
	Layers, Mesh uint32
}

func crowdOf(random *rand.Rand, count int) []asset.Transform {
	number := func() float32 { return 2*random.Float32() - 1 }
	copies := make([]asset.Transform, count)
	for i := range copies {
		if copies[i].Position = (mgl32.Vec3{9 * number(), number(), 3 * number()}); i%7 > 0 { // the rest are unset
			copies[i].Rotation = mgl32.Quat{W: number(), V: mgl32.Vec3{number(), number(), number()}}.Normalize()
			copies[i].Scale = mgl32.Vec3{2 + number(), 2 + number(), 2 + number()}
		}
	}
	return copies
}

func TestACrowdsInstancesAreRightAsItStartsAndStopsStreaming(t *testing.T) {
	r, err := newRenderer(gputest.Device(t), render.Config{})
	require.NoError(t, err)
	defer r.Release()
	random := rand.New(rand.NewPCG(1, 2))
	model := modelOf(asset.Quad(), matte(white))
	model.Nodes[0].Transform = asset.At(0.5, 2, 0).Turned(1, 0.3).Scaled(1, 2, 3)
	model.Nodes = append(model.Nodes, asset.Node{Parent: 0, Transform: asset.At(0, 0, 1), Parts: model.Nodes[0].Parts})
	model.Clips = slide(0, mgl32.Vec3{}, mgl32.Vec3{4, 0, 0})
	f := headOn(1)
	f.Views[0].Layers = 2 // nothing need be drawn
	f.Draws = []command.Draw{{Model: model, Transform: mgl32.Ident4(), Layers: 1}}
	draw := &f.Draws[0]
	var remembered []asset.Transform
	move := func() { draw.Copies = crowdOf(random, max(len(draw.Copies), world.FewestStreamed)) }
	for i, step := range []struct {
		change  func()
		streams bool
	}{
		{move, false}, {func() { move(); remembered = draw.Copies }, false}, {move, true},
		{func() { draw.Copies = slices.Concat(remembered, remembered[:1]) }, false}, // the scene has these already, and yet must send them
		{move, false}, {move, true}, {func() {}, false},
		{move, false}, {func() { move(); draw.Transform = asset.At(30, 0, -5).Turned(2, 1).Scaled(2, 1, 1).Matrix() }, true},
		{func() { draw.Transform[13] = 4 }, true},
		{func() { move(); draw.Pose = playing("slide", 0.5) }, true},
		{func() { move(); draw.Copies[1].Scale[0] = -1 }, false}, {move, false}, {move, true},
		{func() { draw.Copies = crowdOf(random, world.FewestStreamed+9) }, false}, {move, false}, {move, true},
		{func() { move(); draw.Transform = mgl32.Scale3D(1, -1, 1) }, false}, {move, false}, {move, false},
	} {
		step.change()
		require.NoError(t, r.Render(f))
		require.Equal(t, step.streams, len(slices.Collect(r.World.Streams())) == 1, "step %d", i)

		var want, got []mgl32.Mat4
		poser := asset.NewPoser(model)
		poser.Set(draw.Pose)
		for node := range model.Nodes {
			for _, at := range draw.Copies {
				want = append(want, draw.Transform.Mul4(at.Matrix()).Mul4(precise.Narrow(poser.ModelFromNode(node))))
			}
		}
		for _, in := range gputest.ReadBuffer[storedInstance](t, r.Instances()) {
			if place := mgl32.Mat4FromRows(in.Rows[0], in.Rows[1], in.Rows[2], mgl32.Vec4{3: 1}); in.Layers != 0 {
				got = append(got, place)
				require.Equal(t, place.Det() < 0, in.Mesh>>31 == 1, "step %d: it is in the batch for its winding", i)
			}
		}
		require.Len(t, got, len(want), "step %d", i)
		slices.SortFunc(got, func(a, b mgl32.Mat4) int { return cmp.Compare(a[12], b[12]) })
		bounds := r.World.Bounds()
		for _, place := range want {
			from, _ := slices.BinarySearchFunc(got, place[12]-1e-3, func(m mgl32.Mat4, x float32) int { return cmp.Compare(m[12], x) })
			require.True(t, slices.ContainsFunc(got[from:], func(m mgl32.Mat4) bool {
				return m.ApproxFuncEqual(place, func(a, b float32) bool { return mgl32.Abs(a-b) < 1e-3 })
			}), "step %d: no instance is at %v", i, place)
			quad := aabb.Box{Min: mgl32.Vec3{-0.499, -0.499, 0}, Max: mgl32.Vec3{0.499, 0.499, 0}}.Transformed(place)
			require.Equal(t, bounds, bounds.Union(aabb.Box{Min: quad.Min.Add(mgl32.Vec3{1e-3, 1e-3, 1e-3}), Max: quad.Max.Sub(mgl32.Vec3{1e-3, 1e-3, 1e-3})}), "step %d", i)
		}
	}
	draw.Transform = mgl32.Ident4()
	for range 2 {
		move()
		require.NoError(t, r.Render(f))
	}
	f.Draws = nil
	require.NoError(t, r.Render(f))
	assert.Empty(t, slices.Collect(r.World.Streams()))
}
