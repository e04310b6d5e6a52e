package render_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/x448/float16"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/app/internal/render/particle"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/particles"
)

// spy keeps the motion vectors that a sampler is given.
type spy struct {
	render.Sampler
	g gbuffer.GBuffer
}

func (s *spy) Resolve(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lit frame.Lit) frame.Lit {
	s.g = g
	return s.Sampler.Resolve(c, v, g, lit)
}

const motionSide = 32

// motionAtMiddle renders a frame, and returns the step from its middle pixel to where that was, and its change of depth.
func motionAtMiddle(t *testing.T, f *Frame) []float32 {
	t.Helper()
	options := renderer(t).Live()
	s := &spy{Sampler: options.Sampler}
	options.Sampler = s
	require.NoError(t, renderer(t).Renderer.Render((*command.Frame)(f), options))
	require.Empty(t, renderer(t).ShaderErrors())
	texel := gputest.ReadTexture[[4]float16.Float16](t, s.g.Motion.Texture, 0)[motionSide*(motionSide+1)/2]
	return []float32{texel[0].Float32(), texel[1].Float32(), texel[2].Float32()}
}

// Each case moves what is seen an eighth of a metre, or two pixels, to the right in each step.
func TestMotionVectorsFollowAllThatMoves(t *testing.T) {
	const stride = 0.125
	deforming := func(skinned bool) *asset.Model {
		quad := asset.Quad()
		quad.Morphs = make([]asset.Morph, 1)
		for i := range quad.Positions {
			quad.Influences = append(quad.Influences, asset.Influence{Weight: 1})
			quad.Morphs[0].Positions = append(quad.Morphs[0].Positions, asset.Offset{Vertex: uint32(i), By: mgl32.Vec3{1, 0, 0}})
		}
		model := asset.NewModel(quad, matte(white))
		if skinned {
			model.Nodes = append(model.Nodes, asset.Node{Parent: asset.NoParent, Transform: asset.At(0, 0, 0)})
			model.Nodes[0].Skin = &asset.Skin{Joints: []asset.Joint{{Node: 1, JointFromMesh: mgl32.Ident4()}}}
			model.Clips = slide(1, mgl32.Vec3{}, mgl32.Vec3{1, 0, 0})
			return model
		}
		model.Nodes[0].Weights = []float32{0}
		model.Clips = []asset.Clip{{Name: "slide", Channels: []asset.Channel{{Property: asset.Weights, Times: []float32{0, 1}, Values: []float32{0, 1}}}}}
		return model
	}
	posed := func(f *Frame, x float32) { f.Draws[0].Pose = playing("slide", float64(x)) }
	swaying := decalfx.Listener{Effect: shove, Params: decalfx.Params{}.With("speed", 1, 0, 0)}
	system := &particles.System{GUID: particles.GUID{0x30, 0x7e}, Emitters: []particles.Emitter{{
		Bursts: []particles.Burst{{Count: 1}}, Mesh: "ball", Size: particles.Range{Min: 1, Max: 1}, Lifetime: particles.Range{Min: 9, Max: 9}, Local: true,
	}}}
	require.NoError(t, renderer(t).Particles().Add(system, []particle.Look{{Model: modelOf(asset.Sphere(8), matte(white))}}))
	defer renderer(t).Particles().Remove(system.GUID)

	for name, c := range map[string]struct {
		model *asset.Model
		move  func(f *Frame, x float32)
	}{
		"the camera": {modelOf(asset.Quad(), matte(white)), func(f *Frame, x float32) { f.Views[0].Transform.Position[0] = -x }},
		"a draw":     {modelOf(asset.Quad(), matte(white)), func(f *Frame, x float32) { f.Draws[0].Transform = asset.At(x, 0, 0).Matrix() }},
		"a copy":     {modelOf(asset.Quad(), matte(white)), func(f *Frame, x float32) { f.Draws[0].Copies = []asset.Transform{asset.At(9, 0, 0), asset.At(x, 0, 0)} }},
		"a streamed copy": {modelOf(asset.Quad(), matte(white)), func(f *Frame, x float32) {
			f.Draws[0].Copies = append(slices.Repeat([]asset.Transform{asset.At(9, 0, 0)}, world.FewestStreamed), asset.At(x, 0, 0))
		}},
		"a skin":  {deforming(true), posed},
		"a morph": {deforming(false), posed},
		"displaced vertices": {modelOf(asset.Quad(), with(matte(white), swaying)), func(f *Frame, x float32) {
			f.Projectors, f.Seconds = []decalfx.Projector{box(0, wall)}, float32(math.Asin(float64(x)))
		}},
		"a painted draw": {modelOf(asset.Quad(), matte(white)), func(f *Frame, x float32) {
			f.Projectors = []decalfx.Projector{{WorldFromShape: wall.Matrix(), Reaches: 1, Paint: decalfx.Paint{Color: true}, Source: decalfx.Source{Color: red.Vec4(1)}}}
			f.Draws[0].Transform = asset.At(x, 0, 0).Matrix()
		}},
		"a mesh particle": {nil, func(f *Frame, x float32) {
			now := float64(1 + x)
			f.ParticleLayers = []uint32{1}
			f.ParticleEffects = []particles.Effect{{System: system.GUID, ID: 1, Time: now, SpawnTime: now, Offset: mgl32.Vec3{x, 0, 0}}}
		}},
	} {
		for _, raster := range []command.Raster{command.RasterHardware, command.RasterCompute} {
			require.NoError(t, renderer(t).Render(headOn(1)))
			f := temporal(headOn(motionSide))
			if f.Raster = raster; c.model != nil {
				f.Draws = []command.Draw{{Model: c.model, Transform: mgl32.Ident4(), Layers: 1}}
			}
			for i, want := range []float32{0, -2, -2, 0} {
				c.move(f, stride*float32(min(i, 2)))
				assert.InDeltaSlice(t, []float32{want, 0, 0}, motionAtMiddle(t, f), 0.01, "%s, %v, frame %d", name, raster, i)
			}
		}
	}
}

func TestMotionVectorsHaveParallaxAndDepth(t *testing.T) {
	f := temporal(headOn(motionSide)).draw(asset.Quad(), matte(white), wall)
	view := &f.Views[0]
	view.Camera, view.Transform = asset.Camera{FovY: math.Pi / 2, Near: 0.1}, asset.At(0, 0, 4)
	motionAtMiddle(t, f)
	view.Transform = asset.At(0, 0.5, 4)
	assert.InDeltaSlice(t, []float32{0, -2, 0}, motionAtMiddle(t, f), 0.01, "half a metre at 4 m is 2 pixels")
	view.Transform = asset.At(0, 0.5, 2)
	assert.InDelta(t, -0.5, motionAtMiddle(t, f)[2], 0.001, "it was twice as far")

	f.Draws, view.Transform = nil, asset.At(5, 0, 0)
	assert.InDeltaSlice(t, []float32{0, 0, 0}, motionAtMiddle(t, f), 0.001, "the sky has no parallax")
	view.Transform = view.Transform.Turned(0.1, 0)
	assert.InDelta(t, -16*math.Tan(0.1), motionAtMiddle(t, f)[0], 0.02, "but it turns")
}
