package render_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/shadowatlas"
)

// randomFrame surrounds a camera with stretched, mirrored and blended shapes and all kinds of light.
func randomFrame(seed uint64) *Frame {
	random := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high float32) float32 { return low + (high-low)*random.Float32() }
	place := func() asset.Transform {
		return asset.At(between(-8, 8), between(-8, 8), between(-8, 8)).Turned(between(0, 7), between(-2, 2))
	}
	width, height := 20+random.IntN(60), 20+random.IntN(60)
	lens := []asset.Camera{{FovY: between(0.4, 2), Near: 0.1}, {FovY: 1, Near: 1, Far: 9}, {HalfHeight: 5, Near: -3, Far: 14}}[seed%3]
	frame := &Frame{Lighting: noGI, Width: width, Height: height, Views: []command.View{
		{ID: command.ID(seed), Camera: lens, Transform: place().LookingAt(mgl32.Vec3{}), AA: command.AAFast, Rect: image.Rect(0, 0, width, height), Layers: 1},
	}}
	meshes := []*asset.Mesh{asset.Cube(), asset.Sphere(8), asset.Torus(8, 0.3)}
	for i := range 120 {
		m := asset.NewMaterial(mgl32.Vec3{between(0, 1), between(0, 1), between(0, 1)}, between(0, 1))
		if i%10 == 0 {
			m.AlphaMode, m.BaseColor[3] = asset.Blend, 0.5
		}
		frame.draw(meshes[i%3], m, place().Scaled(between(-4, 4), between(0.2, 4), between(0.2, 4)))
		frame.Draws[i].Layers = uint32(1 + random.IntN(3))
	}
	for i := range 200 {
		cone := between(0.1, 1.57)
		frame.shine(asset.Light{Kind: asset.LightKind(i % 2), Color: white, Intensity: 3, Range: between(1, 7), InnerCone: cone / 2, OuterCone: cone}, place())
	}
	return frame
}

func TestShortcutsDoNotChangeThePicture(t *testing.T) {
	for seed := range uint64(9) {
		frame := randomFrame(seed)
		settle(t, frame)
		want, culled := develop(t, frame, 1), renderer(t).Counters()
		frame.Disable = command.Clusters | command.Culling
		require.True(t, slices.Equal(want.Pixels, develop(t, frame, 1).Pixels), "seed %d", seed)
		all := renderer(t).Counters()
		assert.Less(t, culled.InstancesDrawn, all.InstancesDrawn)
		assert.Less(t, culled.LightsVisible, all.LightsVisible)
		assert.True(t, slices.ContainsFunc(want.Pixels, func(p mgl32.Vec3) bool { return p[0] > 0.01 }), "seed %d is dark", seed)
	}
}

func TestEditedFrameEqualsAFreshOne(t *testing.T) {
	frame, other := randomFrame(3), randomFrame(4)
	// Every lamp gets the largest tile, so that its size does not depend on what came before.
	frame.Width, frame.Height, frame.Views[0].Rect = 96, 96, image.Rect(0, 0, 96, 96)
	for i := range frame.Lights {
		frame.Lights[i].Light.Range, other.Lights[i].Light.Range = 30, 30
		frame.Lights[i].Light.NoShadow, other.Lights[i].Light.NoShadow = i%8 > 1, i%8 > 1
	}
	var renderers [2]*Renderer
	for i := range renderers {
		var err error
		renderers[i], err = newRenderer(gputest.Device(t), render.Config{Shadows: shadowatlas.Config{Size: 2048, MaxTile: 128}})
		require.NoError(t, err)
		defer renderers[i].Release()
	}
	renderers[0].develop(t, frame, 1)
	for i := range 40 {
		frame.Draws[i].Transform, frame.Lights[i].Transform = other.Draws[i].Transform, other.Lights[i].Transform
		frame.Draws[40+i].Layers, frame.Lights[40+i].Light = other.Draws[i].Layers, other.Lights[i+1].Light
	}
	frame.Draws, frame.Lights = frame.Draws[:100], frame.Lights[:150]
	edited, fresh := renderers[0].develop(t, frame, 1), renderers[1].develop(t, frame, 1)
	frame.Disable = command.Shadows
	shaded := 0
	for i, unshadowed := range renderers[1].develop(t, frame, 1).Pixels {
		near(t, fresh.Pixels[i].Add(white.Mul(0.001)), edited.Pixels[i].Add(white.Mul(0.001)), 0.005, i)
		if fresh.Pixels[i].Len() < 0.95*unshadowed.Len() {
			shaded++
		}
	}
	assert.Greater(t, shaded, len(fresh.Pixels)/4, "shadows must matter")
}

func TestStillFrameUploadsNextToNothing(t *testing.T) {
	frame := randomFrame(1)
	for range 3 {
		require.NoError(t, renderer(t).Render(frame))
	}
	assert.Less(t, renderer(t).Counters().BytesUploaded, 1024)
}

func TestTwoViewsOfOneSizeAreEachRight(t *testing.T) {
	frame := headOn(4).draw(asset.Quad(), glowing(red), wall).draw(asset.Quad(), glowing(green), wall)
	frame.Draws[1].Layers = 2
	left := &frame.Views[0]
	left.Layers, left.Exposure = 1, new(float32(-1))
	left.Look = command.DefaultLook
	left.Look.ToneMap = command.ToneMapNeutral
	right := *left
	right.ID, right.Layers, right.Rect = 1, 2, left.Rect.Add(image.Pt(4, 0))
	frame.Width, frame.Views, frame.Disable = 9, append(frame.Views, right), command.Post
	for range 3 {
		require.NoError(t, renderer(t).Render(frame))
	}
	shown, err := renderer(t).Picture()
	require.NoError(t, err)
	assert.Equal(t, []uint8{188, 0, 0, 255, 0, 188, 0, 255}, shown.Pix[4*3:4*5])
	assert.Equal(t, []uint8{0, 0, 0, 255}, shown.Pix[4*8:4*9])
	assert.Equal(t, 2, renderer(t).Counters().ViewsRendered)
}

func TestSamplesMeasureCoverage(t *testing.T) {
	// The quad's corner covers a quarter of one pixel's width and three quarters of its height.
	got := develop(t, headOn(2).draw(asset.Quad(), unlit(white), asset.At(-0.75, 0.25, 0).Scaled(2, 2, 2)), 16)
	near(t, white.Mul(0.25), got.at(1, 0), 0.002)
	near(t, white.Mul(0.75), got.at(0, 1), 0.002)
}

func TestDepthIsInMetres(t *testing.T) {
	frame := headOn(8).draw(asset.Quad(), matte(white), asset.At(0, 0, -2.5).Scaled(4, 4, 4))
	frame.Views[0].Camera, frame.Views[0].Debug = asset.Camera{FovY: 1, Near: 0.1}, command.DebugDepth
	got := develop(t, frame, 1)
	near(t, white.Mul(12.5), got.at(4, 4), 1e-5)
	assert.Zero(t, got.at(0, 0))
}

func TestBadFramesAreRefusedByCauseAndDoNoHarm(t *testing.T) {
	for cause, spoil := range map[string]func(*Frame){
		"two draws have the id 0":  func(f *Frame) { f.Draws = append(f.Draws, f.Draws[0]) },
		"two views have the id 0":  func(f *Frame) { f.Views = append(f.Views, f.Views[0]) },
		"needs a FovY":             func(f *Frame) { f.Views[0].Camera = asset.Camera{} },
		"index 9 is past":          func(f *Frame) { f.draw(&asset.Mesh{Indices: []uint32{0, 0, 9}}, matte(white), wall) },
		"a mesh and a material":    func(f *Frame) { f.draw(asset.Quad(), nil, wall) },
		"the picture is 100000x2,": func(f *Frame) { f.Width = 100000 },
	} {
		good := headOn(2).draw(asset.Quad(), unlit(red), wall)
		bad := headOn(2)
		bad.Draws = slices.Clone(good.Draws)
		spoil(bad)
		assert.ErrorContains(t, renderer(t).Render(bad), cause)
		near(t, red, develop(t, good, 1).at(0, 0), 0.002, cause)
	}
}
