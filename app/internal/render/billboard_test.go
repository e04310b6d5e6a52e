package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/particle"
	"github.com/sconce3d/sconce/particles"
)

// card is an emitter of one square billboard that stays where it is.
func card(at mgl32.Vec3, size float32, color mgl32.Vec4) particles.Emitter {
	return particles.Emitter{
		Bursts: []particles.Burst{{Count: 1}}, Offset: at, Size: particles.Range{Min: size, Max: size},
		ColorOverLife: particles.ColorCurve{{Color: color}}, Billboard: particles.Billboard{Texture: "white"},
	}
}

// withCards makes emitters the frame's one effect.
func (f *Frame) withCards(t *testing.T, emitters ...particles.Emitter) *Frame {
	system, paper := &particles.System{GUID: particles.GUID{0xca, 0x4d}, Emitters: emitters}, image.NewNRGBA(image.Rect(0, 0, 1, 1))
	paper.Set(0, 0, color.White)
	looks := make([]particle.Look, len(emitters))
	for i := range looks {
		looks[i].Image = paper
	}
	require.NoError(t, renderer(t).Particles().Add(system, looks))
	t.Cleanup(func() { renderer(t).Particles().Remove(system.GUID) })
	f.ParticleEffects, f.ParticleLayers = []particles.Effect{{System: system.GUID, ID: 1, Time: 0.5, SpawnTime: 0.5}}, []uint32{1}
	return f
}

func TestBillboardsMeetSurfaces(t *testing.T) {
	blue, halfRed := mgl32.Vec3{0, 0, 1}, mgl32.Vec4{3, 0, 0, 0.5}
	for name, c := range map[string]struct {
		change func(*particles.Emitter, *Frame)
		want   mgl32.Vec3
	}{
		"in front":     {func(*particles.Emitter, *Frame) {}, mgl32.Vec3{1.5, 0, 0.5}},
		"behind":       {func(e *particles.Emitter, _ *Frame) { e.Offset[2] = -1 }, blue},
		"additive":     {func(e *particles.Emitter, _ *Frame) { e.Billboard.Blend = particles.Additive }, mgl32.Vec3{1.5, 0, 1}},
		"soft":         {func(e *particles.Emitter, _ *Frame) { e.Billboard.Softness = 2 }, mgl32.Vec3{0.75, 0, 0.75}},
		"soft, on sky": {func(e *particles.Emitter, f *Frame) { e.Billboard.Softness, f.Draws = 200, nil }, mgl32.Vec3{1.5, 0, 0}},
		"soft, in perspective": {func(e *particles.Emitter, f *Frame) {
			e.Billboard.Softness, f.Views[0].Camera = 2, asset.Camera{FovY: 0.2, Near: 0.1}
		}, mgl32.Vec3{0.75, 0, 0.75}},
		"on another layer": {func(_ *particles.Emitter, f *Frame) { f.Draws[0].Layers, f.Views[0].Layers = 2, 2 }, blue},
		"disabled":         {func(_ *particles.Emitter, f *Frame) { f.Disable = command.Particles }, blue},
	} {
		e, frame := card(mgl32.Vec3{0, 0, 1}, 1, halfRed), headOn(16).draw(asset.Quad(), unlit(blue), wall)
		c.change(&e, frame)
		frame.withCards(t, e)
		for _, frame.Raster = range rasters {
			near(t, c.want, develop(t, frame, 1).at(8, 8), 0.01, name, frame.Raster)
		}
	}
}

func TestALitBillboardIsAMatteBall(t *testing.T) {
	albedo := mgl32.Vec3{0.8, 0.4, 0.2}
	e := card(mgl32.Vec3{}, 2, albedo.Vec4(1))
	e.Billboard.Lit = true
	frame := headOn(16)
	frame.Sky = asset.UniformSky(mgl32.Vec3{2, 2, 2})
	near(t, albedo.Mul(2), develop(t, frame.withCards(t, e), 1).at(5, 9), 0.01, "under a uniform sky")

	// Its own shadow caster crosses it, and must not darken it.
	e.Shadows = true
	got := develop(t, headOn(16).shine(slantingSun, fromTheRight).withCards(t, e), 1)
	for column := range 16 {
		x, y := (float64(column)+0.5)/8-1, 1.0/16
		want := max(x+math.Sqrt(1-x*x-y*y), 0) * float64(albedo[0])
		assert.InDelta(t, want, got.at(column, 8)[0], 0.02, column)
	}
}

func TestABillboardShadesByItsOpacity(t *testing.T) {
	for _, opacity := range []float32{1.0 / 16, 0.25, 0.5, 13.0 / 16, 1} {
		// Out of view, and facing the sun: its shadow is 1 m high, and the square root of 2 wide.
		e := card(mgl32.Vec3{3, 0, 3}, 1, white.Vec4(opacity))
		e.Shadows = true
		got := develop(t, headOn(64).draw(asset.Quad(), matte(white), wall).shine(slantingSun, fromTheRight).withCards(t, e), 1)
		var lost float32
		for _, pixel := range got.Pixels {
			lost += (1 - pixel[0]) * 4 / (64 * 64)
		}
		assert.InEpsilon(t, opacity*math.Sqrt2, lost, 0.06, opacity)
		// At a half the texels alternate, and the cubic filter leaves 1/18 of that.
		for i := 0; opacity == 0.5 && i < 16*16; i++ {
			require.InDelta(t, 0.5, got.at(24+i%16, 24+i/16)[0], 1.0/18+0.005)
		}
	}
}

// A lamp is 1 m from a wall. The shadows lie across an edge of its cube, and around a corner.
func TestABillboardsShadowIsWholeAcrossALampsFaces(t *testing.T) {
	const side, half = 96, 0.2
	lamp := mgl32.Vec3{0, 0, 1}
	for _, towards := range []mgl32.Vec3{{1, 0, -1}, {1, 1, -1}, {-1, -1, -1}} {
		axis := towards.Normalize()
		frame := headOn(side).draw(asset.Quad(), matte(white), asset.At(0, 0, 0).Scaled(8, 8, 8)).
			shine(asset.Light{Kind: asset.Point, Color: white, Intensity: 10, Range: 10}, asset.At(0, 0, 1))
		// The camera is beneath the billboard, and does not see it.
		frame.Views[0].Transform, frame.Views[0].Camera = asset.At(towards[0], towards[1], 0.05), asset.Camera{HalfHeight: 1.5, Far: 1}
		open := develop(t, frame, 1)
		e := card(lamp.Add(axis), 2*half, white.Vec4(1))
		e.Shadows = true
		got := develop(t, frame.withCards(t, e), 1)

		// The square is as the lamp would see it if it looked down, and turned the shortest way.
		turn := mgl32.QuatBetweenVectors(mgl32.Vec3{0, -1, 0}, axis).Inverse()
		dark := 0
		for i, pixel := range got.Pixels {
			x, y := 3*(float32(i%side)+0.5)/side-1.5, 1.5-3*(float32(i/side)+0.5)/side
			ray := turn.Rotate(towards.Add(mgl32.Vec3{x, y, 0}))
			reach := max(mgl32.Abs(ray[0]), mgl32.Abs(ray[2])) / max(-ray[1], 1e-6)
			if share := pixel[0] / open.Pixels[i][0]; reach < 0.8*half {
				require.InDelta(t, 0, share, 0.01, "%v at %v, %v", towards, x, y)
				dark++
			} else if reach > 1.2*half {
				require.InDelta(t, 1, share, 0.01, "%v at %v, %v", towards, x, y)
			}
		}
		require.Greater(t, dark, 200)
	}
}

func TestGridsLightBillboardsAsFragmentsWould(t *testing.T) {
	pass := renderer(t).Billboards()
	mostGrids := pass.MostGrids
	t.Cleanup(func() { pass.MostGrids = mostGrids })
	for name, c := range map[string]struct {
		count      int
		size, most float32
	}{
		"small ones are exact":      {8, 0.15, 0.001},
		"large ones":                {3, 1.5, 0.02},
		"more than there is room":   {60, 0.9, 0.04},
		"some reach behind the eye": {4, 9, 0.02},
	} {
		e := card(mgl32.Vec3{}, c.size, mgl32.Vec4{0.8, 0.6, 0.4, 0.3})
		e.Bursts[0].Count, e.Billboard.Lit, e.Angle = c.count, true, particles.Range{Max: 6}
		e.Shape = particles.Shape{Kind: particles.Box, Size: mgl32.Vec3{3, 3, 1}}
		frame := headOn(128).shine(slantingSun, fromTheRight).shine(asset.Light{Color: white, Intensity: 9, Range: 9}, asset.At(-2, 1, 4))
		frame.Views[0].Camera, frame.Views[0].Transform = asset.Camera{FovY: 1.2, Near: 0.1}, asset.At(0, 0, 2.5)
		frame.withCards(t, e, card(mgl32.Vec3{}, 0.2, white.Vec4(0.5)))
		pass.MostGrids = 1
		want := develop(t, frame, 1)
		pass.MostGrids = mostGrids
		for _, frame.Raster = range rasters {
			var wrong, all float32
			for i, pixel := range develop(t, frame, 1).Pixels {
				wrong, all = wrong+pixel.Sub(want.Pixels[i]).Len(), all+want.Pixels[i].Len()
			}
			assert.Less(t, wrong/all, c.most, "%s, with rasteriser %v", name, frame.Raster)
		}
	}
}
