package render_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/ui"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/shadowatlas"
)

func TestLeanShadingEqualsFullShading(t *testing.T) {
	shared := renderer(t)
	fresh, err := newRenderer(gputest.Device(t), render.Config{Shadows: shadowatlas.Config{Size: 2048}})
	require.NoError(t, err)
	sharedRenderer = fresh
	t.Cleanup(func() {
		sharedRenderer = shared
		fresh.Release()
	})

	frame := randomFrame(0).shine(asset.Light{Kind: asset.Directional, Color: white, Intensity: 0.3}, asset.At(0, 0, 0).Turned(1, -1))
	frame.Disable = command.Shadows
	for i := range frame.Lights {
		frame.Lights[i].Light.NoShadow = true
	}
	skies := []*asset.Sky{nil, asset.UniformSky(mgl32.Vec3{0, 0.2, 0.4})}
	var lean []picture
	for _, frame.Sky = range skies {
		lean = append(lean, develop(t, frame, 1))
	}
	require.Zero(t, fresh.Scene().Lights.Needs())

	frame.Lights[0].Light.NoShadow = false
	develop(t, frame, 1)
	require.Equal(t, lights.NeedsLampShadows, fresh.Scene().Lights.Needs())

	frame.Lights[len(frame.Lights)-1].Light.NoShadow = false
	require.NoError(t, fresh.Scene().Lights.SetProbes(sh.Layout{Reflections: make([]sh.ReflectionProbe, 1)}))
	require.NoError(t, fresh.Scene().Lights.SetProbes(sh.Layout{}))
	for i := range skies {
		frame.Sky = skies[i]
		for pixel, want := range develop(t, frame, 1).Pixels {
			near(t, want.Add(white.Mul(1e-4)), lean[i].Pixels[pixel].Add(white.Mul(1e-4)), 0.002, i, pixel)
		}
	}
	require.Equal(t, lights.AllNeeds, fresh.Scene().Lights.Needs())
}

func TestAViewThatFillsTheScreenEqualsACopiedOne(t *testing.T) {
	for _, disabled := range []command.Feature{0, command.Post} {
		frame := headOn(24).draw(asset.Quad(), unlit(red), asset.At(0, 0, 0).Turned(0.5, 0.5))
		view := &frame.Views[0]
		frame.Disable, view.Exposure = disabled, new(float32(-1))
		view.UI = []ui.Element{{Size: mgl32.Vec2{3, 3}, Color: mgl32.Vec4{0, 1, 0, 1}}}
		var shown [2]*image.RGBA
		for margin := range shown {
			frame.Height = 24 + margin
			settle(t, frame)
			var err error
			shown[margin], err = renderer(t).Picture()
			require.NoError(t, err)
		}
		require.Equal(t, shown[1].Pix[:len(shown[0].Pix)], shown[0].Pix)
		require.Greater(t, shown[0].RGBAAt(12, 12).R, uint8(150))
		require.Equal(t, uint8(255), shown[0].RGBAAt(1, 1).G)
	}
}
