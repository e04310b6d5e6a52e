package render_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

// onWall returns where a pixel of headOn meets the wall.
func onWall(x, y, side int) mgl64.Vec3 {
	return mgl64.Vec3{(float64(x)+0.5)/float64(side)*2 - 1, 1 - (float64(y)+0.5)/float64(side)*2, 0}
}

func TestSpotOnAMatteWallAtAnyBrightness(t *testing.T) {
	const side, height, reach, inner, outer = 16, 0.8, 1.5, 0.4, 1.0
	for _, candela := range []float32{1e-6, 3, 1e9} {
		for _, mode := range []asset.AlphaMode{asset.Opaque, asset.Blend} {
			material := matte(mgl32.Vec3{0.8, 0.4, 0.1})
			material.AlphaMode = mode
			spot := asset.Light{Kind: asset.Spot, Color: white, Intensity: candela, Range: reach, InnerCone: inner, OuterCone: outer}
			got := develop(t, headOn(side).draw(asset.Quad(), material, wall).shine(spot, asset.At(0, 0, height)), 1)
			for i, pixel := range got.Pixels {
				d := onWall(i%side, i/side, side).Sub(mgl64.Vec3{2: height}).Len()
				cone := mgl64.Clamp((height/d-math.Cos(outer))/(math.Cos(inner)-math.Cos(outer)), 0, 1)
				lux := max(0, 1-math.Pow(d/reach, 4)) / (d * d) * cone * cone * height / d
				floor := white.Mul(candela * 1e-5) // half floats end about 12 stops under the picture's white
				near(t, material.BaseColor.Vec3().Mul(candela*float32(lux/math.Pi)).Add(floor), pixel.Add(floor), 0.01, candela, mode, i)
			}
		}
	}
}

// specBRDF is appendix B of the glTF specification, as a specular lobe with no Fresnel term, and Schlick's weight.
func specBRDF(toEye, toLight mgl64.Vec3, roughness float64) (lobe, schlick float64) {
	a2, half := math.Pow(roughness, 4), toEye.Add(toLight).Normalize()
	nv, nl, nh := toEye[2], toLight[2], half[2]
	distribution := a2 / (math.Pi * math.Pow(nh*nh*(a2-1)+1, 2))
	visibility := 0.5 / (nl*math.Sqrt(a2+(1-a2)*nv*nv) + nv*math.Sqrt(a2+(1-a2)*nl*nl))
	return distribution * visibility, math.Pow(1-toEye.Dot(half), 5)
}

// lostEnergy integrates the lobe head on, and returns what it lacks as a share of what it has.
func lostEnergy(roughness float64) float64 {
	const steps = 20000
	var kept float64
	for i := range steps {
		sin, cos := math.Sincos((float64(i) + 0.5) / steps * math.Pi / 2)
		lobe, _ := specBRDF(mgl64.Vec3{2: 1}, mgl64.Vec3{sin, 0, cos}, roughness)
		kept += lobe * cos * sin * math.Pi * math.Pi / steps
	}
	return 1/kept - 1
}

func TestGlossyMaterialsFollowGLTF(t *testing.T) {
	const side, base = 16, 0.6
	for _, c := range []struct{ roughness, metallic, ior, specular float64 }{
		{0.2, 0, 1.5, 1}, {0.6, 0, 1.5, 1}, {0.4, 1, 1.5, 1}, {1, 1, 1.5, 1}, {0.4, 0.5, 1.5, 1}, {0.4, 0, 2, 0.6},
	} {
		for _, mode := range []asset.AlphaMode{asset.Opaque, asset.Blend} {
			m := asset.NewMaterial(white.Mul(base), float32(c.roughness))
			m.Metallic, m.IOR, m.Specular, m.AlphaMode = float32(c.metallic), float32(c.ior), float32(c.specular), mode
			got := develop(t, headOn(side).draw(asset.Quad(), m, wall).shine(asset.Light{Color: white, Intensity: 1}, asset.At(0.3, 0, 0.5)), 1)
			lost, f0 := lostEnergy(c.roughness), math.Pow((c.ior-1)/(c.ior+1), 2)*c.specular
			for i, pixel := range got.Pixels {
				offset := mgl64.Vec3{0.3, 0, 0.5}.Sub(onWall(i%side, i/side, side))
				lobe, schlick := specBRDF(mgl64.Vec3{2: 1}, offset.Normalize(), c.roughness)
				fresnel := f0 + (c.specular-f0)*schlick
				dielectric := (1-fresnel)*base/math.Pi + fresnel*lobe*(1+f0*lost)
				metal := (base + (1-base)*schlick) * lobe * (1 + base*lost)
				want := (dielectric + (metal-dielectric)*c.metallic) * offset[2] / math.Pow(offset.Len(), 3)
				near(t, white.Mul(float32(want)), pixel, 0.02, c, mode, i)
			}
		}
	}
}

func TestWhiteSphereVanishesUnderAUniformSky(t *testing.T) {
	for _, metallic := range []float32{0, 0.5, 1} {
		for _, roughness := range []float32{0, 0.4, 1} {
			m := asset.NewMaterial(white, roughness)
			m.Metallic = metallic
			frame := headOn(24).draw(asset.Sphere(24), m, wall)
			frame.Sky = asset.UniformSky(mgl32.Vec3{1, 2, 3})
			for _, pixel := range develop(t, frame, 1).Pixels {
				near(t, mgl32.Vec3{1, 2, 3}, pixel, 0.005, metallic, roughness)
			}
		}
	}
}

// The sky's light comes from the albedo table, and a sun's from the BRDF itself: they must agree.
func TestRoughMetalKeepsTheEnergyOfManySuns(t *testing.T) {
	const suns = 1500
	m := asset.NewMaterial(white, 0.8)
	m.Metallic = 1
	frame := headOn(12).draw(asset.Sphere(24), m, wall)
	for i := range suns {
		pitch, yaw := math.Asin((float64(i)+0.5)/suns*2-1), float64(i)*2*math.Pi/math.Phi
		frame.shine(asset.Light{Kind: asset.Directional, Color: white, Intensity: 4 * math.Pi / suns},
			asset.At(0, 0, 0).Turned(float32(math.Mod(yaw, 2*math.Pi)), float32(pitch)))
	}
	got := develop(t, frame, 1)
	for x := range 12 {
		near(t, white, got.at(x, 6), 0.015, x)
	}
}

func TestBadValuesSpoilOnlyThemselves(t *testing.T) {
	lamp := asset.Light{Color: white, Intensity: 2}
	build := func() *Frame { return headOn(8).draw(asset.Quad(), matte(white), wall).shine(lamp, asset.At(0, 0, 1)) }
	want, frame := develop(t, build(), 1), build()
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1))} {
		frame.draw(asset.Cube(), matte(white), asset.At(bad, 0, 0)).draw(asset.Cube(), matte(white), asset.At(0, 0, 0).Scaled(0, 0, 0))
		frame.shine(lamp, asset.At(0, bad, 1)).shine(asset.Light{Color: white, Intensity: bad}, asset.At(0, 0, 1))
		frame.shine(asset.Light{Kind: asset.Directional, Color: white, Intensity: 1}, asset.At(0, 0, 0).Scaled(0, 0, 0))
	}
	assert.Equal(t, want, develop(t, frame, 1))
}
