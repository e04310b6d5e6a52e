package asset

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// limb returns a chain of the nodes hip, neck and head, each a metre above the last, with a clip for each list of channels.
func limb(clips ...[]Channel) *Model {
	model := &Model{}
	for i, name := range []string{"hip", "neck", "head"} {
		model.Nodes = append(model.Nodes, Node{Name: name, Parent: i - 1, Transform: At(0, 1, 0), Weights: []float32{0.5}})
	}
	model.Nodes[1].Weights = nil
	for i, channels := range clips {
		model.Clips = append(model.Clips, Clip{Name: string(rune('a' + i)), Channels: channels})
	}
	return model
}

func held(node int, property Property, value ...float32) Channel {
	return Channel{Node: node, Property: property, Times: []float32{0}, Values: value}
}

func layers(list ...Layer) Pose { return Pose{Mix: &Mix{Layers: list}} }

func weighted(weights ...float32) (clips []Weighted) {
	for i, weight := range weights {
		clips = append(clips, Weighted{Clip: string(rune('a' + i)), Weight: weight})
	}
	return clips
}

func TestABlendIsTheWeightedMeanInAnyOrder(t *testing.T) {
	clip := func(x float32, yaw float64, sign float32) []Channel {
		q := mgl32.Vec4(aboutY(yaw)).Mul(sign)
		return []Channel{held(0, Position, x, 1, 0), held(0, Rotation, q[:]...)}
	}
	model := limb(clip(1, 0.2, 1), clip(2, 0.6, -1), clip(6, 1, 1))
	clips := weighted(3, 6, 3)
	for range 2 {
		sameMatrix(t, At(2.75, 1, 0).Turned(0.6, 0).Matrix(), matrixOf(t, model, layers(Layer{Clips: clips})))
		clips = append(clips[1:], clips[0])
	}
	sameMatrix(t, At(0.5, 1, 0).Turned(0.15, 0).Matrix(), matrixOf(t, model, layers(Layer{Clips: weighted(-1, 0.25, float32(math.NaN()))})), "rest has the remainder")
}

func TestALayerReachesWhatItsMaskAndItsClipsName(t *testing.T) {
	material := NewMaterial(mgl32.Vec3{}, 0)
	rough := held(0, Roughness, 1)
	rough.Material = material
	model := limb(
		[]Channel{held(0, Position, 8, 0, 0), held(1, Position, 8, 0, 0), held(2, Position, 8, 0, 0), held(2, Visible, 0), rough},
		[]Channel{held(0, Position, 0, 0, 4), held(1, Position, 0, 0, 4), held(2, Position, 0, 0, 4), held(0, Weights, 1)})
	for _, c := range []struct {
		mask      []Branch
		x         [3]float64
		visible   bool
		roughness float32
	}{
		{nil, [3]float64{8, 16, 24}, false, 1},
		{[]Branch{{"neck", 1}}, [3]float64{0, 8, 16}, false, 0},
		{[]Branch{{"head", 0}, {"hip", 0.5}}, [3]float64{4, 8, 8}, true, 0},
	} {
		pose := layers(Layer{Clips: weighted(1), Mask: c.mask})
		pose.Clip = "b"
		p := poserOf(t, model, pose)
		for node, x := range c.x {
			assert.InDeltaSlice(t, []float64{x, 0, 4*float64(node+1) - x/2}, new(p.ModelFromNode(node))[12:15], 1e-6, c.mask)
		}
		assert.Equal(t, c.visible, p.Visible(2))
		assert.Equal(t, c.roughness, p.Material(material).Roughness)
		assert.Equal(t, []float32{1}, p.Weights(0), "the layer's clip does not set them")
	}
}

func TestAnAdditiveClipAddsItsDifference(t *testing.T) {
	model := limb(
		[]Channel{ramp(Channel{}, Position, 5, 5, 5, 7, 5, 5), ramp(Channel{}, Rotation, slices.Concat(aboutY(1), aboutY(1.5))...), ramp(Channel{}, Scale, 2, 2, 2, 3, 2, 2)},
		[]Channel{held(0, Position, 0, 0, 3), held(0, Rotation, aboutY(0.25)...)})
	pose := layers(Layer{Clips: []Weighted{{Clip: "a", Seconds: 99, Once: true, Weight: 2}}, Additive: true})
	pose.Clip = "b"
	sameMatrix(t, At(4, 0, 3).Turned(1.25, 0).Scaled(2, 1, 1).Matrix(), matrixOf(t, model, pose))
	pose.Mix.Layers[0].Clips[0].Weight, pose.Mix.Layers[0].Reference.Clip = 1, "b"
	sameMatrix(t, At(7, 5, 5).Turned(1.5, 0).Scaled(3, 2, 2).Matrix(), matrixOf(t, model, pose), "added to its reference, it is itself")
	pose.Mix.Layers[0] = Layer{Clips: weighted(0, 1), Additive: true}
	sameMatrix(t, At(0, -1, 6).Turned(0.5, 0).Matrix(), matrixOf(t, model, pose), "a single key counts from rest")
}

func TestOverridesAndMorphsNeedNoClip(t *testing.T) {
	model := limb()
	model.Nodes[0].Transform = At(0, 1, 0).Turned(1, 2).Scaled(-2, 2, 2)
	p := NewPoser(model)
	weights, before := p.Weights(2), model.WorldFromNodes(mgl32.Ident4(), Pose{})[1]
	turn := mgl32.QuatRotate(0.7, mgl32.Vec3{0, 1, 0})
	pose := Pose{Mix: &Mix{Overrides: []Override{{Node: "neck", Turn: turn}}, Morphs: []MorphWeight{{Node: "head", Weight: 1.5, Fade: 0.25}}}}
	moved, morphed := p.Set(pose)
	assert.Equal(t, [][]int{{1, 2}, {2}}, [][]int{moved, morphed})
	assert.Equal(t, []float32{1.25}, weights)
	want := turn.Mat4().Mul4(before)
	want.SetCol(3, before.Col(3))
	sameMatrix(t, want, model.WorldFromNodes(mgl32.Ident4(), pose)[1], "a turn is about the model's axes")

	p.Set(Pose{})
	assert.Equal(t, NewPoser(model).ModelFromNode(2), p.ModelFromNode(2))
	assert.Equal(t, []float32{0.5}, model.Nodes[2].Weights)
	pose.Mix.Overrides[0] = Override{Node: "hip", Transform: At(4, 1, 0).Turned(1, 2).Scaled(-2, 2, 2), Weight: 0.25}
	sameMatrix(t, At(1, 1, 0).Turned(1, 2).Scaled(-2, 2, 2).Matrix(), matrixOf(t, model, pose))
}

func TestRootMotionGivesBackWhatItTakesOut(t *testing.T) {
	model := limb([]Channel{
		{Node: 1, Times: []float32{0, 1}, Values: []float32{1, 0, 2, 3, 1, -4}},
		{Node: 1, Property: Rotation, Times: []float32{0, 1}, Values: slices.Concat(aboutY(0.3), aboutY(1.5))},
	})
	model.Nodes[0].Transform = At(3, 1, 0).Turned(1, 0.2).Scaled(-2, 2, 2)
	for _, root := range []Root{{Node: "neck"}, {Node: "neck", Turns: true, Climbs: true}} {
		p, start := NewPoser(model), At(5, 0, 0).Turned(2, 0).Scaled(3, 3, 3)
		figure, pose := start, Pose{Play: Play{Clip: "a"}, Mix: &Mix{Root: root}}
		for pose.Seconds = 0.125; pose.Seconds < 1; pose.Seconds += 0.125 {
			figure = p.RootMotion(figure, pose, 0.125)
			want, got := model.WorldFromNodes(start.Matrix(), Pose{Play: pose.Play})[2], model.WorldFromNodes(figure.Matrix(), pose)[2]
			assert.InDeltaSlice(t, want[:], got[:], 1e-4)
			was, now := model.WorldFromNodes(mgl32.Ident4(), at("a", 0))[1], model.WorldFromNodes(mgl32.Ident4(), pose)[1]
			assert.InDelta(t, 0, mgl32.Vec2{now[12] - was[12], now[14] - was[14]}.Len(), 1e-5, "it stays on the spot")
		}
		for ; pose.Seconds <= 3.5; pose.Seconds += 0.125 {
			figure = p.RootMotion(figure, pose, 0.125)
		}
		pose.Seconds = 3.5
		atOnce := p.RootMotion(start, pose, 3.5)
		assert.InDelta(t, 0, atOnce.Position.Sub(figure.Position).Len(), 1e-3, "over several loops")
		pose.Seconds = 0
		assert.InDelta(t, 0, p.RootMotion(atOnce, pose, -3.5).Position.Sub(start.Position).Len(), 1e-3, "and back")
	}
}

func TestRootMotionIsBlended(t *testing.T) {
	stride := func(metres float32) []Channel {
		return []Channel{{Times: []float32{0, 1}, Values: []float32{0, 1, 0, 0, 1, metres}}}
	}
	p := NewPoser(limb(stride(1), stride(5), []Channel{held(2, Position, 1, 1, 1)}))
	pose := layers(Layer{Clips: weighted(3, 1)}, Layer{Clips: weighted(0, 0, 1)}, Layer{Clips: weighted(0, 1), Mask: []Branch{{"neck", 1}}})
	pose.Mix.Root.Node, pose.Mix.Layers[0].Clips[0].Speed = "hip", 2
	assert.InDelta(t, 0.5*(0.75*2+0.25*5), p.RootMotion(Transform{}, pose, 0.5).Position[2], 1e-5)
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		p.Set(pose)
		p.RootMotion(Transform{}, pose, 0.5)
	}))
}

func TestAMixNamesWhatTheModelLacks(t *testing.T) {
	model := limb([]Channel{held(0, Position, 1, 1, 1)})
	for want, mix := range map[string]*Mix{
		`no animation is named "b"`:                 {Layers: []Layer{{Clips: weighted(1, 1)}}},
		`no animation is named "c"`:                 {Layers: []Layer{{Clips: weighted(1), Additive: true, Reference: Play{Clip: "c"}}}},
		`"tail": the model has "hip", "neck", "hea`: {Layers: []Layer{{Clips: weighted(1), Mask: []Branch{{"tail", 1}}}}},
		`no node is named ""`:                       {Overrides: []Override{{Weight: 1}}},
		`no node is named "feet"`:                   {Root: Root{Node: "feet"}},
		`morph 1 is not one of the 1 that node`:     {Morphs: []MorphWeight{{Node: "hip", Morph: 1}}},
	} {
		require.ErrorContains(t, model.CheckPose(Pose{Mix: mix}), want)
		require.ErrorContains(t, NewPoser(model).CheckPose(Pose{Mix: mix}), want)
		assert.NotPanics(t, func() { NewPoser(model).Set(Pose{Mix: mix}) })
	}
}
