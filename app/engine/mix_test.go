package engine

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform/deformtest"
	"github.com/sconce3d/sconce/framebuf"
)

func namedFigure() *asset.Model {
	model := deformtest.Figure(1, 6)
	for i := range model.Nodes {
		model.Nodes[i].Name = fmt.Sprint(i)
	}
	return model
}

func randomPose(r *rand.Rand) asset.Pose {
	clip := func() string { return []string{"a", "b"}[r.IntN(2)] }
	pose := asset.Pose{Play: asset.Play{Clip: []string{"", "a"}[r.IntN(2)], Seconds: 0.5 + r.Float64()/4}, Mix: &asset.Mix{}}
	for range r.IntN(4) {
		layer := asset.Layer{Additive: r.IntN(3) == 0}
		for range 1 + r.IntN(3) {
			layer.Clips = append(layer.Clips, asset.Weighted{Clip: clip(), Seconds: 0.5 + r.Float64()/4, Weight: r.Float32()})
		}
		if r.IntN(2) == 0 {
			layer.Mask = []asset.Branch{{Node: fmt.Sprint(1 + r.IntN(2)), Weight: r.Float32()}}
		}
		pose.Mix.Layers = append(pose.Mix.Layers, layer)
	}
	for _, node := range []string{"0", "3"} {
		if r.IntN(2) == 0 {
			pose.Mix.Overrides = append(pose.Mix.Overrides, asset.Override{
				Node: node, Transform: asset.At(r.Float32(), 0, 0), Weight: float32(r.IntN(3)) / 2, Turn: mgl32.QuatRotate(r.Float32(), green),
			})
		}
	}
	if r.IntN(2) == 0 {
		pose.Mix.Morphs = []asset.MorphWeight{{Node: "7", Morph: r.IntN(2), Weight: r.Float32()}}
	}
	return pose
}

// poseNumbers returns the last joint's matrix and the morph weights.
func poseNumbers(poser *asset.Poser, pose asset.Pose) []float64 {
	poser.Set(pose)
	numbers := new(poser.ModelFromNode(deformtest.Joints))[:]
	for _, weight := range poser.Weights(deformtest.Joints + 1) {
		numbers = append(numbers, float64(weight))
	}
	return numbers
}

func TestAnyTwoMixesBlendWithoutAPop(t *testing.T) {
	r, poser := rand.New(rand.NewPCG(1, 0)), asset.NewPoser(namedFigure())
	var blender poseBlender
	for range 60 {
		a, b := randomPose(r), randomPose(r)
		at := func(share float32) []float64 {
			blender.begin(share, 1.0/60)
			return poseNumbers(poser, blender.between(a, b))
		}
		require.InDeltaSlice(t, poseNumbers(poser, a), at(0), 1e-4)
		require.InDeltaSlice(t, poseNumbers(poser, b), at(1), 1e-4)
		apart := func(from, to float32) (most float64) {
			was := at(from)
			for i, now := range at(to) {
				most = max(most, math.Abs(now-was[i]))
			}
			return most
		}
		// Halving towards the greater change closes in on any jump.
		from, to := float32(0), float32(1)
		for range 16 {
			if middle := (from + to) / 2; apart(from, middle) > apart(middle, to) {
				to = middle
			} else {
				from = middle
			}
		}
		require.Less(t, apart(from, to), 1e-3)
	}
}

func TestAClipPlaysOnAsItMovesIntoALayer(t *testing.T) {
	poser := asset.NewPoser(namedFigure())
	plain := func(seconds float64) asset.Pose { return asset.Pose{Play: asset.Play{Clip: "a", Seconds: seconds}} }
	layered := asset.Pose{Mix: &asset.Mix{Layers: []asset.Layer{{Clips: []asset.Weighted{{Clip: "a", Seconds: 1.2, Weight: 5}}}}}}
	var blender poseBlender
	blender.begin(0.25, 0.4)
	assert.InDeltaSlice(t, poseNumbers(poser, plain(0.9)), poseNumbers(poser, blender.between(plain(0.8), layered)), 1e-5)
	assert.InDeltaSlice(t, poseNumbers(poser, plain(1.1)), poseNumbers(poser, blender.between(layered, plain(0.8))), 1e-5)
}

func TestATickWithMixesAndQueriesAllocatesNothing(t *testing.T) {
	e, source, r := quiet(60), namedFigure(), rand.New(rand.NewPCG(2, 0))
	model, poser, poses := e.Add(source), asset.NewPoser(source), []asset.Pose{randomPose(r), randomPose(r), randomPose(r)}
	tick, step := &Tick{engine: e}, framebuf.Step{}
	var hits []Hit
	game := func(t *Tick) error {
		t.Raycast(Ray{Origin: mgl32.Vec3{0, 0, 5}, Direction: ahead})
		hits = t.Overlap(Sphere{Radius: 1}, hits[:0])
		t.Draw(Draw{ID: 1, Model: model, Pose: poses[t.Index%3]})
		t.Draw(Draw{ID: 2, Model: model, Pose: poses[(t.Index+1)%3]})
		return nil
	}
	var in interpolator
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for range 48 {
			step.Index, step.Time = step.Index+1, step.Time+time.Second/60
			require.NoError(t, tick.run(game, step))
			span, _ := e.timeline.At(step.Time - time.Second/120)
			require.NoError(t, in.fill(span, image.Pt(1, 1), func(*Model, string) (*asset.Model, error) { return source, nil }))
			poser.Set(in.Draws[0].Pose)
		}
	}))
	assert.NotEmpty(t, hits)
}

func TestAModelWithNoClipsFollowsAMixThatIsReused(t *testing.T) {
	source := glowing(red)
	node := &source.Nodes[0]
	node.Name, node.Weights = "sign", []float32{0}
	mesh := node.Parts[0].Mesh
	mesh.Morphs = []asset.Morph{{}}
	for vertex := range mesh.Positions {
		mesh.Morphs[0].Positions = append(mesh.Morphs[0].Positions, asset.Offset{Vertex: uint32(vertex), By: mgl32.Vec3{2, 0, 0}})
	}
	e := quiet(1)
	model, mix := e.Add(source), &asset.Mix{Overrides: []asset.Override{{Node: "sign", Transform: asset.At(7, 0, 0), Weight: 1}}}
	at := asset.At(-3.5, 0, -1)
	e.Place(Still{Model: model, Transform: at, Pose: asset.Pose{Mix: mix}})
	h := start(t, e, 8, 1, func(tick *Tick) error {
		tick.View(View{Camera: asset.Camera{HalfHeight: 0.5, Far: 9}, Exposure: new(float32), Skip: PassPost, AA: AAOff})
		tick.Draw(Draw{ID: 2, Model: model, Transform: at})
		draw := Draw{ID: 1, Model: model, Transform: at}
		if tick.Index > 0 {
			mix.Overrides[0].Transform.Position[0] = 2
			mix.Morphs = append(mix.Morphs[:0], asset.MorphWeight{Node: "sign", Weight: float32(tick.Index - 1)})
			draw.Pose.Mix = mix
		}
		tick.Draw(draw)
		mix.Overrides[0].Transform.Position[0] = 99
		return nil
	})
	for _, x := range []int{0, 1, 2, 3, 4} {
		want := slices.Repeat([]mgl32.Vec3{black}, 8)
		want[0], want[x], want[7] = red, red, red
		assert.Equal(t, want, seen(t, h, 0, 1, 2, 3, 4, 5, 6, 7))
		require.NoError(t, h.Advance(time.Second/2))
	}
}
