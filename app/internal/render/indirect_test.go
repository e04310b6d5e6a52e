package render_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/sh"
)

// beforeAMirror has a red glow behind the camera's right half, under a white sky.
func beforeAMirror(alpha float32) *Frame {
	mirror := asset.NewMaterial(white, 0)
	if mirror.Metallic = 1; alpha < 1 {
		mirror.AlphaMode, mirror.BaseColor[3] = asset.Blend, alpha
	}
	glow := glowing(mgl32.Vec3{3, 0, 0})
	glow.DoubleSided = true
	f := headOn(8).draw(asset.Quad(), mirror, wall).draw(asset.Quad(), glow, asset.At(2, 0, 11).Scaled(4, 4, 4))
	f.Lighting = command.Lighting{GI: command.GITraced, Probes: &sh.Layout{Grids: []sh.Grid{{Box: cubeAround(mgl32.Vec3{}, 2), Counts: [3]int{2, 2, 2}}}}}
	f.Sky = asset.UniformSky(white)
	return f
}

func TestSolidAndBlendedMirrorsShowWhatIsBehindTheCamera(t *testing.T) {
	for _, alpha := range []float32{1, 0.5} {
		p := develop(t, beforeAMirror(alpha), 1)
		near(t, white, p.at(2, 4), 0.03, "the sky, at an alpha of", alpha)
		near(t, mgl32.Vec3{3, 0, 0}.Mul(alpha).Add(white.Mul(1-alpha)), p.at(5, 4), 0.03, "the glow, at an alpha of", alpha)
	}
}

func TestTracedLightNeedsNoProbesUntilSomethingIsBlended(t *testing.T) {
	r, err := newRenderer(gputest.Device(t), render.Config{})
	require.NoError(t, err)
	defer r.Release()
	require.NoError(t, r.Render(beforeAMirror(1)))
	assert.EqualValues(t, 1, r.GI().Progress())
	require.NoError(t, r.Render(beforeAMirror(0.5)))
	assert.Less(t, r.GI().Progress(), float32(1))
}

// Only the nearest blended surface is traced. The mirror behind it reads a reflection probe.
func TestAMirrorBehindGlassFollowsARoomWhoseProbesNeverRest(t *testing.T) {
	r, err := newRenderer(gputest.Device(t), render.Config{})
	require.NoError(t, err)
	defer r.Release()
	paint, glass, mirror := unlit(white), matte(mgl32.Vec3{}), whiteMetal(0)
	glass.AlphaMode, glass.BaseColor[3] = asset.Blend, 0.02
	mirror.AlphaMode, mirror.BaseColor[3] = asset.Blend, 0.98
	frame := seenFrom(8, asset.At(0, 0, 1)).
		draw(asset.Quad(), paint, asset.At(0, 0, 1.95).Turned(math.Pi, 0).Scaled(1.5, 1.5, 1.5)).draw(asset.Quad(), paint, wall).
		draw(asset.Quad(), glass, asset.At(0, 0, 0.5)).draw(asset.Quad(), mirror, asset.At(0, 0, 0)).
		boxedIn(mgl32.Vec3{}, [6]*asset.Material{paint, paint, paint, paint, paint, paint}).
		probed(cubeAround(mgl32.Vec3{}, 3), sh.ReflectionProbe{Box: cubeAround(mgl32.Vec3{}, 4), Position: mgl32.Vec3{0, 0, 0.75}})
	frame.GI = command.GITraced
	// The panel behind the camera is small, or the grid's light alone would tint an old capture.
	panel, mover := &frame.Draws[0], &frame.Draws[1]
	for _, color := range []mgl32.Vec3{{1, 0.1, 0.1}, {0.1, 0.1, 1}} {
		panel.Model = modelOf(asset.Quad(), unlit(color))
		for i := range 100 {
			mover.Transform = asset.At(0, 0, -1-float32(i%2)/2).Scaled(4, 4, 4).Matrix()
			require.NoError(t, r.Render(frame))
			r.Wait()
		}
		require.Less(t, r.GI().Progress(), float32(1))
		got, err := r.Radiance()
		require.NoError(t, err)
		near(t, color.Normalize(), got.Pixels[4*8+4].Normalize(), 0.05) // the grid scales a reflection, so only its hue is known
	}
}
