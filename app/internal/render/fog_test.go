package render_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

func (f *Frame) foggy(fog asset.Fog) *Frame {
	f.Fog = fog
	f.Fog.NoiseSize = max(fog.NoiseSize, 1)
	return f
}

func leftAfter(opticalDepth float64) float32 { return float32(math.Exp(-opticalDepth)) }

func TestFogDimsByItsDensityOnTheWay(t *testing.T) {
	backdrop := func() *Frame { return headOn(32).draw(asset.Quad(), unlit(white), wall) }
	near(t, white.Mul(leftAfter(1)), develop(t, backdrop().foggy(asset.Fog{Density: 0.1}), 1).at(3, 3), 0.01)

	thinning := develop(t, backdrop().foggy(asset.Fog{Density: 0.1, Height: -0.25, Falloff: 2}), 1)
	for _, row := range []int{4, 12, 28} {
		near(t, white.Mul(leftAfter(math.Exp(-max(onWall(0, row, 32)[1]+0.25, 0)/2))), thinning.at(3, row), 0.01, row)
	}

	frame := backdrop()
	frame.FogVolumes = []command.FogVolume{
		{FogVolume: asset.FogVolume{Density: 0.5}, Transform: asset.At(1, 0, 5).Scaled(0.5, 2, 1).Matrix()},
		{FogVolume: asset.FogVolume{Density: 0.1, Ball: true}, Transform: asset.At(-0.5, 0, 0).Scaled(0.7, 0.7, 4).Matrix()},
	}
	local := develop(t, frame, 1)
	near(t, white.Mul(leftAfter(1)), local.at(30, 16), 0.01, "through the box")
	near(t, white.Mul(leftAfter(0.4)), local.at(8, 16), 0.02, "the half of the ball that is before the wall")
	near(t, white, local.at(20, 1), 0.01, "beside both")

	patchy := develop(t, backdrop().foggy(asset.Fog{Density: 0.02, Noise: 1}), 1)
	mean, deviation := patchy.spread(0)
	assert.InDelta(t, leftAfter(0.2), mean, 0.03)
	assert.Greater(t, deviation, 0.003)
}

func TestFogThatOnlyScattersIsInvisibleUnderAnEvenSky(t *testing.T) {
	frame := seenFrom(24, asset.At(0, 0, 6)).draw(asset.Sphere(16), matte(white), wall).draw(asset.Quad(), glass(white, 0), asset.At(1, 1, 2)).
		foggy(asset.Fog{Density: 0.2, Color: white, Anisotropy: 0.6, Falloff: 3, Noise: 0.8})
	frame.Lighting, frame.Sky = noGI, asset.UniformSky(mgl32.Vec3{1, 2, 3})
	frame.FogVolumes = []command.FogVolume{{FogVolume: asset.FogVolume{Density: 2, Color: white, Ball: true}, Transform: mgl32.Translate3D(-1, 0, 3)}}
	for i, pixel := range develop(t, frame, 1).Pixels {
		near(t, mgl32.Vec3{1, 2, 3}, pixel, 0.015, i)
	}
}

func TestALampsGlowIsTheIntegralOfItsScattering(t *testing.T) {
	const side, density, g, steps = 64, 0.1, 0.5, 2000
	lamp := mgl64.Vec3{0, 1.5, 4}
	frame := headOn(side).draw(asset.Quad(), matte(white.Mul(0.1)), wall).shine(asset.Light{Color: white, Intensity: 1}, asset.At(0, 1.5, 4))
	got := develop(t, frame.foggy(asset.Fog{Density: density, Color: white.Mul(0.8), Anisotropy: g}), 1)
	lux := func(at mgl64.Vec3) float64 { return math.Exp(-density*lamp.Sub(at).Len()) / lamp.Sub(at).LenSqr() }
	for _, row := range []int{4, 20, 40, 60} {
		point := onWall(side/2, row, side)
		want := 0.1 / math.Pi * lux(point) * lamp.Sub(point).Normalize()[2] * math.Exp(-10*density)
		for i := range steps {
			point[2] = 10 * (float64(i) + 0.5) / steps
			phase := (1 - g*g) / (4 * math.Pi * math.Pow(1+g*g+2*g*lamp.Sub(point).Normalize()[2], 1.5))
			want += lux(point) * phase * 0.8 * density * math.Exp(-density*(10-point[2])) * 10 / steps
		}
		near(t, white.Mul(float32(want)), got.at(side/2, row), 0.04, row)
	}
}

func TestNoLightInFogComesThroughAWall(t *testing.T) {
	// The wall runs away from the camera, through many cells, with a bright lamp just behind it.
	frame := seenFrom(48, asset.At(0, 0, 6)).draw(asset.Quad(), matte(white), asset.At(0, 0, 0).Turned(1.1, 0).Scaled(400, 400, 1)).
		shine(asset.Light{Color: white, Intensity: 1000}, asset.At(-0.3, 0, -0.1)).foggy(asset.Fog{Density: 0.2, Color: white})
	frame.Lighting, frame.Views[0].Camera.FovY = noGI, 0.6
	for i, pixel := range develop(t, frame, 1).Pixels {
		require.Less(t, pixel[0], float32(1e-3), i)
	}
}

func TestFogLiesOverFilmsAndBillboards(t *testing.T) {
	want := red.Mul(0.5 * leftAfter(0.2)).Add(green.Mul(0.25 * leftAfter(0.5))).Add(blue.Mul(0.25 * leftAfter(1)))
	frame := headOn(8).draw(asset.Quad(), unlit(blue), wall).draw(asset.Quad(), film(red, 0.5), asset.At(0, 0, 8).Scaled(2, 2, 2)).
		withCards(t, card(mgl32.Vec3{2: 5}, 1, green.Vec4(0.5))).foggy(asset.Fog{Density: 0.1, Color: white})
	frame.Sky = asset.UniformSky(white)
	scattered := 1 - want[0] - want[1] - want[2]
	near(t, want.Add(white.Mul(scattered)), develop(t, frame, 1).at(4, 4), 0.01)
}

func TestAMirrorShowsTheFogOnBothWays(t *testing.T) {
	got := develop(t, beforeAMirror(1).foggy(asset.Fog{Density: 0.05}), 1)
	near(t, red.Mul(3*leftAfter(0.05*(10+11))), got.at(5, 4), 0.04)
}

func TestABeamIsSteadyAndLeavesNoTrail(t *testing.T) {
	const side = 64
	beam := asset.Light{Kind: asset.Spot, Color: white, Intensity: 10, InnerCone: 0.03, OuterCone: 0.06}
	frame := headOn(side).draw(asset.Quad(), matte(mgl32.Vec3{}), wall).foggy(asset.Fog{Density: 0.05, Color: white})
	frame.shine(beam, asset.At(-0.5, 4, 5).Turned(0, -math.Pi/2))
	column := func(x int) (sum float32) {
		require.NoError(t, renderer(t).Render(frame))
		radiance, err := renderer(t).Radiance()
		require.NoError(t, err)
		for y := range side {
			sum += picture{radiance}.at(x, y)[0]
		}
		return sum
	}
	for range 40 {
		column(0)
	}
	lit := column(side / 4)
	assert.InEpsilon(t, lit, column(side/4), 0.03)
	frame.Lights[0].Transform[12] = 0.5
	assert.Less(t, column(side/4), lit/100)
}

func TestManyLampsGlowLiveAsInAStill(t *testing.T) {
	const side = 64
	for _, lamps := range []int{40, 200} {
		frame := headOn(side).draw(asset.Quad(), matte(mgl32.Vec3{}), wall).foggy(asset.Fog{Density: 0.05, Color: white})
		frame.Lighting = noGI
		for i := range lamps {
			// Their colours repeat as the parts do, so a part that was left out or counted twice would tint the fog.
			color, angle := [...]mgl32.Vec3{red, green, blue, red}[i%4], 2.4*float64(i)
			frame.shine(asset.Light{Color: color, Intensity: 1, NoShadow: true}, asset.At(float32(3*math.Cos(angle)), float32(3*math.Sin(angle)), 5))
		}
		want := develop(t, frame, 1)
		for range 12 {
			require.NoError(t, renderer(t).Render(frame))
		}
		radiance, err := renderer(t).Radiance()
		require.NoError(t, err)
		for x := 8; x < side-8; x++ {
			near(t, want.at(x, x), picture{radiance}.at(x, x), 0.03, lamps, x)
		}
	}
}

func TestHazeVeilsOnlyWhatIsFarAndUnderTheSky(t *testing.T) {
	seen := func(metres, haze float32) mgl32.Vec3 {
		frame := seenFrom(8, asset.At(0, 0, metres)).draw(asset.Quad(), matte(mgl32.Vec3{}), asset.At(0, 0, 0).Scaled(metres/2, metres/2, 1))
		frame.Lighting, frame.Sky = noGI, &asset.Sky{Atmosphere: &asset.Atmosphere{TowardSun: mgl32.Vec3{0, 1, 1}, Haze: haze}}
		frame.Views[0].Camera.FovY = 1
		return develop(t, frame, 1).at(4, 4)
	}
	assert.Zero(t, seen(10, 1))
	assert.Zero(t, seen(2000, 0))
	far := seen(2000, 1)
	assert.Greater(t, far[2], far[0], "it is blue")
	assert.InEpsilon(t, 2*far[0], seen(4000, 1)[0], 0.1)
}

func TestHazeVeilsABillboardAsItDoesASurface(t *testing.T) {
	const metres = 2000
	seen := func(add func(*Frame)) mgl32.Vec3 {
		frame := seenFrom(8, asset.At(0, 0, metres))
		frame.Lighting, frame.Sky = noGI, &asset.Sky{Atmosphere: &asset.Atmosphere{TowardSun: mgl32.Vec3{0, 1, 1}, Haze: 3}}
		frame.Views[0].Camera.FovY = 1
		add(frame)
		return develop(t, frame, 1).at(4, 4)
	}
	want := seen(func(f *Frame) { f.draw(asset.Quad(), matte(mgl32.Vec3{}), asset.At(0, 0, 0).Scaled(metres, metres, 1)) })
	require.Positive(t, want[2])
	for _, lit := range []bool{false, true} {
		t.Run(fmt.Sprint("lit ", lit), func(t *testing.T) {
			black := card(mgl32.Vec3{}, metres, mgl32.Vec4{3: 1})
			black.Billboard.Lit = lit
			near(t, want, seen(func(f *Frame) { f.withCards(t, black) }), 0.02)
		})
	}
}

func TestHazeStartsWhereTheRoofEnds(t *testing.T) {
	const metres = 4000
	seen := func(roofed float32) float32 {
		black := matte(mgl32.Vec3{})
		frame := seenFrom(8, asset.At(0, 0, metres)).draw(asset.Quad(), black, asset.At(0, 0, 0).Scaled(metres, metres, 1))
		frame = frame.draw(asset.Cube(), black, asset.At(0, 20, metres).Scaled(2*metres, 1, 2*roofed))
		frame.Lighting, frame.Sky = beforeAMirror(1).Lighting, &asset.Sky{Atmosphere: &asset.Atmosphere{TowardSun: mgl32.Vec3{0, 1, 1}, Haze: 1}}
		frame.Views[0].Camera.FovY = 0.002
		return develop(t, frame, 1).at(4, 4)[0]
	}
	open := seen(1)
	require.Positive(t, open)
	assert.InEpsilon(t, 0.77*open, seen(900), 0.1)
	assert.Zero(t, seen(metres+100))
}
