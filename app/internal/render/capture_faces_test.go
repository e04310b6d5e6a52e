package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/sh/shgpu"
)

const faceSide = 16

// captureBothSides sees what headOn does, and the same from behind, each by a capture of its own in
// one frame. The frame's camera looks away.
func captureBothSides(t *testing.T, frame *Frame) (front, back []mgl32.Vec4) {
	t.Helper()
	frame.Views[0].Transform = asset.At(0, 0, 500).Turned(math.Pi, 0)
	develop(t, frame, 1)
	r, scope := renderer(t), gputest.Scope(t)
	var captures [2]shgpu.Capture
	for i := range captures {
		const usage = wgpu.TextureUsageRenderAttachment | wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopySrc
		lens := camera.Perspective(math.Pi/2, 1, 0.01, float32(math.Inf(1)), camera.Reversed)
		captures[i] = shgpu.Capture{
			Color: scope.Target("colour", faceSide, faceSide, shgpu.CaptureColorFormat, usage|wgpu.TextureUsageStorageBinding),
			Depth: scope.Target("depth", faceSide, faceSide, shgpu.CaptureDepthFormat, usage),
			Faces: []shgpu.Face{{
				Viewport: image.Rect(0, 0, faceSide, faceSide), Origin: mgl32.Vec3{0, 0, float32(1 - 2*i)},
				ClipFromRelative: lens.Mul4(mgl32.HomogRotate3DY(math.Pi * float32(i))),
			}},
		}
	}
	require.NoError(t, r.Capture((*command.Frame)(frame), asset.Box{Min: white.Mul(-4), Max: white.Mul(4)}, captures[:]...))
	return gputest.ReadTexture[mgl32.Vec4](t, captures[0].Color.Texture, 0), gputest.ReadTexture[mgl32.Vec4](t, captures[1].Color.Texture, 0)
}

func TestTheSunShinesAndCastsWhereNoCameraLooks(t *testing.T) {
	frame := headOn(8).draw(asset.Quad(), matte(white), wall).draw(asset.Quad(), matte(white), overRightHalf).shine(slantingSun, fromTheRight)
	front, back := captureBothSides(t, frame)
	for i := range front {
		want := mgl32.Vec4{1, 1, 1, 1}
		if i%faceSide >= faceSide/2 {
			want = mgl32.Vec4{3: 1}
		}
		require.InDeltaSlice(t, want[:], front[i][:], 0.01, "pixel %d", i)
		require.Zero(t, back[i][3], "the back of a one-sided wall")
	}
}

func TestMovingLampsShineAndCastWhereNoCameraLooks(t *testing.T) {
	twoSided := matte(white)
	twoSided.DoubleSided = true
	// The caster hides the wall's right half from the first lamp. The second lights a patch of its back.
	frame := headOn(8).draw(asset.Quad(), twoSided, wall).draw(asset.Quad(), twoSided, asset.At(1, 0, 2).Scaled(2, 4, 1))
	frame.shine(asset.Light{Color: white, Intensity: 9 * math.Pi, Range: 30}, asset.At(0, 1, 3))
	frame.shine(asset.Light{Color: white, Intensity: 1, Range: 0.5, NoShadow: true}, asset.At(0.5625, 0.5625, -0.25))
	develop(t, frame, 1)
	frame.Lights[0].Transform = asset.At(0, 0, 3).Matrix()
	front, back := captureBothSides(t, frame)
	for i := range front {
		x, y := float64(i%faceSide*2+1)/faceSide-1, 1-float64(i/faceSide*2+1)/faceSide
		want := 27 / math.Pow(9+x*x+y*y, 1.5)
		if x > 0 {
			want = 0
		}
		if math.Abs(x) > 0.1 {
			require.InDelta(t, want, front[i][0], 0.01, "pixel %d", i)
		}
		require.Equal(t, float32(1), back[i][3])
	}
	assert.InEpsilon(t, 16*(1-1.0/16)/math.Pi, back[3*faceSide+3][0], 0.01)
}

func TestCapturesTakeGlassAsShadowsDo(t *testing.T) {
	for alpha, want := range map[float32]mgl32.Vec4{0.2: {1, 0, 0, 1}, 0.8: {0, 1, 0, 1}} {
		glass := unlit(mgl32.Vec3{0, 1, 0})
		glass.AlphaMode, glass.BaseColor[3] = asset.Blend, alpha
		front, _ := captureBothSides(t, headOn(8).draw(asset.Quad(), unlit(mgl32.Vec3{1, 0, 0}), wall).draw(asset.Quad(), glass, asset.At(0, 0, 0.5)))
		assert.Equal(t, want, front[8*faceSide+8])
	}
}
