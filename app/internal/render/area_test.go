package render_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// placedLight is a light that has a size, and a CPU reference for it.
type placedLight struct {
	asset.Light
	at asset.Transform
}

// rays visits many rays from a point to the light, with the lux that each brings head on.
func (l placedLight) rays(from mgl64.Vec3, count int, visit func(ray mgl64.Vec3, lux float64)) {
	m := l.at.Matrix()
	x, y, z, centre := wide(m.Col(0).Vec3()), wide(m.Col(1).Vec3()), wide(m.Col(2).Vec3()), wide(l.at.Position).Sub(from)
	each, radius := float64(l.Intensity)/float64(count), float64(l.Radius)
	for i := range count {
		u, v := (float64(i)+0.5)/float64(count), math.Mod((float64(i)+0.5)/math.Phi, 1)
		sin, cos := math.Sincos(2 * math.Pi * v)
		var ray, facing mgl64.Vec3 // the latter times the whole area over that which shows from afar
		switch l.Kind {
		case asset.Directional:
			rim := math.Cos(float64(l.Angle) / 2)
			up := 1 - u*(1-rim)
			visit(x.Mul(cos).Add(y.Mul(sin)).Mul(math.Sqrt(1-up*up)).Add(z.Mul(up)).Mul(1e3), each*2/(1+rim))
			continue
		case asset.Rectangle:
			ray, facing = centre.Add(x.Mul((u-0.5)*float64(l.Width))).Add(y.Mul((v-0.5)*float64(l.Height))), z.Mul(-1)
		case asset.Tube:
			normal := y.Mul(cos).Add(z.Mul(sin))
			ray, facing = centre.Add(x.Mul((u-0.5)*float64(l.Length))).Add(normal.Mul(radius)), normal.Mul(math.Pi)
		default:
			normal := x.Mul(cos).Add(y.Mul(sin)).Mul(2 * math.Sqrt(u*(1-u))).Add(z.Mul(2*u - 1))
			ray, facing = centre.Add(normal.Mul(radius)), normal.Mul(4)
		}
		if shown := -facing.Dot(ray); shown > 0 {
			visit(ray, each*shown/math.Pow(ray.Len(), 3))
		}
	}
}

// errorsOf returns the errors in order, each as a share of what is wanted there plus a tenth of the mean.
func errorsOf(got picture, want []float64) (mean float64, sorted []float64) {
	var floor float64
	for _, w := range want {
		floor += w / float64(10*len(want))
	}
	for i, w := range want {
		sorted = append(sorted, math.Abs(float64(got.Pixels[i][0])-w)/(w+floor))
		mean += sorted[i] / float64(len(want))
	}
	slices.Sort(sorted)
	return mean, sorted
}

// The horizon cuts those that are called low.
var sizedLights = map[string]placedLight{
	"ball":          {asset.Light{Radius: 0.3}, asset.At(0.2, 0.1, 0.7)},
	"low ball":      {asset.Light{Radius: 0.5}, asset.At(3, 0, 0.2)},
	"sun":           {asset.Light{Kind: asset.Directional, Angle: 0.6}, asset.At(0, 0, 0).Turned(0.35, 0.1)},
	"low sun":       {asset.Light{Kind: asset.Directional, Angle: 0.6}, asset.At(0, 0, 0).Turned(1.65, 0)},
	"rectangle":     {asset.Light{Kind: asset.Rectangle, Width: 1.2, Height: 0.5}, asset.At(0.2, 0, 0.8).Turned(0.4, 0.3)},
	"low rectangle": {asset.Light{Kind: asset.Rectangle, Width: 1.5, Height: 1}, asset.At(2.6, 0, 0.4).Turned(1.3, 0)},
	"tube":          {asset.Light{Kind: asset.Tube, Length: 1.5, Radius: 0.04}, asset.At(0, 0.2, 0.7).Turned(0.3, 0)},
	"line":          {asset.Light{Kind: asset.Tube, Length: 1.5}, asset.At(0, 0.2, 0.7).Turned(0.3, 0)},
}

func TestSizedLightsOnAMatteWall(t *testing.T) {
	const side = 8
	for name, light := range sizedLights {
		light.Color, light.Intensity, light.NoShadow = white, 2, true
		want := make([]float64, side*side)
		for i := range want {
			light.rays(onWall(i%side, i/side, side), 4000, func(ray mgl64.Vec3, lux float64) { want[i] += lux * max(ray.Normalize()[2], 0) / math.Pi })
		}
		for _, mode := range []asset.AlphaMode{asset.Opaque, asset.Blend} {
			m := matte(white)
			m.AlphaMode = mode
			_, errors := errorsOf(develop(t, headOn(side).draw(asset.Quad(), m, wall).shine(light.Light, light.at), 1), want)
			assert.Less(t, slices.Max(errors), 0.015, "%s, mode %d", name, mode)
		}
	}
}

func TestHighlightsHaveTheLightsSizeAndEnergy(t *testing.T) {
	const side, base = 8, 0.6
	for name, light := range sizedLights {
		for _, roughness := range []float64{0.15, 0.4, 1} {
			for _, slant := range []float32{0, -1.1} {
				light.Color, light.Intensity, light.NoShadow = white, 2, true
				m := asset.NewMaterial(white.Mul(base), float32(roughness))
				m.Metallic = 1
				frame := headOn(side).draw(asset.Quad(), m, wall.Scaled(6, 6, 1))
				toEye := mgl64.Vec3{math.Sin(float64(slant)), 0, math.Cos(float64(slant))}
				frame.Views[0].Transform = asset.At(4*float32(toEye[0]), 0, 4*float32(toEye[2])).Turned(slant, 0)
				gain, want := 1+base*lostEnergyFrom(toEye, roughness), make([]float64, side*side)
				for i := range want {
					p := onWall(i%side, i/side, side)
					p[0] /= toEye[2]
					light.rays(p, 3000, func(ray mgl64.Vec3, lux float64) {
						if ray = ray.Normalize(); ray[2] > 0 {
							lobe, schlick := specBRDF(toEye, ray, roughness)
							want[i] += (base + (1-base)*schlick) * lobe * gain * lux * ray[2]
						}
					})
				}
				mean, _ := errorsOf(develop(t, frame.shine(light.Light, light.at), 1), want)
				most := 0.04
				if strings.HasPrefix(name, "low") && roughness > 0.15 {
					most = 0.35 // masking changes fastest at the horizon, and is taken at one place
				}
				assert.Less(t, mean, most, "%s, roughness %v, seen from %v", name, roughness, slant)
			}
		}
	}
}

// lostEnergyFrom is lostEnergy for any view.
func lostEnergyFrom(toEye mgl64.Vec3, roughness float64) float64 {
	const steps = 30_000
	var kept float64
	for i := range steps {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / math.Phi)
		height := (float64(i) + 0.5) / steps
		across := math.Sqrt(1 - height*height)
		lobe, _ := specBRDF(toEye, mgl64.Vec3{across * cos, across * sin, height}, roughness)
		kept += lobe * height * 2 * math.Pi / steps
	}
	return 1/kept - 1
}

// A plate out of view hides the right half of each light from the middle of the wall.
func TestEveryKindOfSizedLightCastsAPenumbra(t *testing.T) {
	const side, edge, height = 16, 2.0, 2.0
	for name, light := range map[string]asset.Light{
		"ball": {Radius: 0.5}, "spot": {Kind: asset.Spot, Radius: 0.5, InnerCone: 0.7, OuterCone: 0.8}, "sun": {Kind: asset.Directional, Angle: 0.3},
		"rectangle": {Kind: asset.Rectangle, Width: 1, Height: 0.4}, "tube": {Kind: asset.Tube, Length: 1, Radius: 0.05},
	} {
		light.Color, light.Intensity = white, 30
		placed := placedLight{light, asset.At(2*edge, 0, 2*height).Turned(math.Pi/4, 0)}
		frame := headOn(side).draw(asset.Quad(), matte(white), wall).draw(asset.Quad(), matte(white), asset.At(edge+3, 0, height).Scaled(6, 8, 1))
		got := develop(t, frame.shine(light, placed.at), 1)
		for x := range side {
			var open, want, column float64
			for y := range side {
				p := onWall(x, y, side)
				placed.rays(p, 300, func(ray mgl64.Vec3, lux float64) {
					lux *= ray.Normalize()[2] / math.Pi
					if open += lux; p[0]+ray[0]*height/ray[2] < edge {
						want += lux
					}
				})
				column += float64(got.at(x, y)[0])
			}
			// A slanting plate is on average nearer the light than its edge, which widens the penumbra a little.
			assert.InDelta(t, want/open, column/open, 0.1, "%s, column %d", name, x)
		}
	}
}

func TestALampOfNoSizeIsTheSameBesideOneThatHasOne(t *testing.T) {
	frame := headOn(8).draw(asset.Quad(), matte(white), wall).shine(asset.Light{Color: white, Intensity: 2}, asset.At(0, 0, 1))
	want := develop(t, frame, 1)
	for _, size := range []float32{1, -1, float32(math.NaN()), float32(math.Inf(1))} {
		// It faces away from the wall.
		frame.shine(asset.Light{Kind: asset.Rectangle, Color: white, Intensity: 2, Width: size, Height: size}, asset.At(0, 0, 1).Turned(math.Pi, 0))
	}
	frame.shine(asset.Light{Color: white, Intensity: 2, Radius: float32(math.NaN())}, asset.At(0, 0, 1))
	for i, pixel := range develop(t, frame, 1).Pixels {
		near(t, want.Pixels[i], pixel, 0.002, i)
	}
}
