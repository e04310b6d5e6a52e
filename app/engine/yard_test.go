package engine

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/shadowatlas"
)

// yard is a corner under a sky, a sun and a lamp, with shadows, particles and automatic exposure.
type yard struct {
	*Headless
	engine *Engine
	t      *testing.T
	more   func(*Tick)
	placed *Placement // lasts a tick
}

// skyWith has one pixel of a brightness, and otherwise is dim.
func skyWith(x float32) *asset.Sky {
	return &asset.Sky{Panorama: asset.Radiance{Width: 2, Height: 1, Pixels: []mgl32.Vec3{{0.1, 0.1, 0.2}, {x, x, x}}}}
}

// fountain looks the same after each tick: its particles rise at a steady rate, and live less than a tick.
func fountain(id ID, at asset.Transform, prewarm float32) ParticleEffect {
	effect := playing(id, at)
	effect.Prewarm = prewarm
	return effect
}

func newYard(t *testing.T, gi GI) *yard {
	e := New(Config{TickRate: particleRate, ProbeCount: 64, Warn: func(string) {}, Shadows: shadowatlas.Config{Size: 1024, MaxTile: 128}})
	stone := e.Add(asset.NewModel(asset.Cube(), grey))
	for _, at := range []asset.Transform{asset.At(0, -0.1, 0).Scaled(4, 0.2, 4), asset.At(0, 1, -1).Scaled(4, 2, 0.2), asset.At(-0.7, 0.5, 0).Scaled(0.5, 1, 0.5)} {
		e.Place(Still{Model: stone, Transform: at})
	}
	rising := thrown(12)
	rising.Bursts, rising.Rate, rising.Lifetime, rising.Collision = nil, 64, exactly(0.055), particles.Collision{Colliders: true}
	register(t, e, crate, rising)
	y, sky, raster := &yard{engine: e, t: t}, skyWith(0), RasterHardware
	aa := AATemporal
	if gi != GIOff {
		aa = AAFast // whose stills take one sample
	}
	y.Headless = start(t, e, 32, 24, func(t *Tick) error {
		t.GI, t.Sky, t.Raster = gi, sky, raster
		t.View(View{ID: 1, AA: aa, Transform: asset.At(0, 1.5, 3).LookingAt(mgl32.Vec3{0, 0.4, 0})})
		t.Light(Light{ID: 1, Light: asset.Light{Kind: asset.Directional, Color: green, Intensity: 1}, Transform: asset.At(0, 0, 0).Turned(-1, -0.7)})
		t.Light(Light{ID: 2, Light: asset.Light{Color: blue, Intensity: 3, Range: 6}, Transform: asset.At(1, 1.5, 1)})
		t.Particles(fountain(1, asset.At(1.2, 0.1, 0), 1))
		if y.placed != nil {
			e.Remove(y.placed)
		}
		if y.more != nil {
			y.more(t)
		}
		return nil
	})
	if gi == GITraced && gpu.HasFeature(y.presenter.gpu.Device, wgpu.NativeFeatureShaderInt64AtomicMinMax) {
		raster = RasterCompute
	}
	require.NoError(t, y.Advance(0))
	return y
}

// with returns the picture after a tick that has something more. It also renders half way there.
func (y *yard) with(more func(*Tick)) *image.RGBA {
	y.t.Helper()
	y.more = more
	require.NoError(y.t, y.Advance(particleTick/2))
	require.NoError(y.t, y.Render())
	require.NoError(y.t, y.Advance(particleTick/2))
	require.NoError(y.t, y.RenderStill(y.t.Context(), 1))
	picture, err := y.Picture()
	require.NoError(y.t, err)
	return picture
}

// apart returns the largest difference between two pictures, in steps of 255.
func apart(a, b *image.RGBA) (most int) {
	for i := range a.Pix {
		most = max(most, int(a.Pix[i])-int(b.Pix[i]), int(b.Pix[i])-int(a.Pix[i]))
	}
	return most
}
