package render_test

import (
	"image/color"
	"math"
	"math/cmplx"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
)

// followsLobe checks a wall under a lamp against a BRDF, both solid and blended. The eye is along +Z.
func followsLobe(t *testing.T, m asset.Material, lampZ float32, brdf func(toLight mgl64.Vec3) float64) {
	t.Helper()
	const side = 12
	for _, mode := range []asset.AlphaMode{asset.Opaque, asset.Blend} {
		m := m
		m.AlphaMode = mode
		got := develop(t, headOn(side).draw(asset.Quad(), &m, wall).shine(asset.Light{Color: white, Intensity: 1}, asset.At(0.3, 0, lampZ)), 1)
		for i, pixel := range got.Pixels {
			offset := mgl64.Vec3{0.3, 0, float64(lampZ)}.Sub(onWall(i%side, i/side, side))
			want := brdf(offset.Normalize()) * math.Abs(offset[2]) / math.Pow(offset.Len(), 3)
			assert.InDelta(t, want, pixel[0], 0.04*want+1e-4, "mode %d, pixel %d", mode, i)
		}
	}
}

func halfOf(toLight mgl64.Vec3) mgl64.Vec3 { return toLight.Add(mgl64.Vec3{2: 1}).Normalize() }

func TestLayersFollowGLTF(t *testing.T) {
	coated := matte(white.Mul(0.5))
	coated.Clearcoat, coated.ClearcoatRoughness = 1, 0.4
	followsLobe(t, *coated, 0.5, func(l mgl64.Vec3) float64 {
		lobe, schlick := specBRDF(mgl64.Vec3{2: 1}, l, 0.4)
		return 0.96*0.5/math.Pi + (0.04+0.96*schlick)*lobe
	})

	velvet := matte(mgl32.Vec3{})
	velvet.SheenColor, velvet.SheenRoughness = white, 0.6
	followsLobe(t, *velvet, 0.5, func(l mgl64.Vec3) float64 {
		const inverseAlpha = 1 / 0.36
		return (2 + inverseAlpha) * math.Pow(1-math.Pow(halfOf(l)[2], 2), inverseAlpha/2) / (2 * math.Pi) / 4
	})

	brushed := whiteMetal(0.4)
	brushed.Anisotropy, brushed.AnisotropyRotation = 0.6, math.Pi/2
	along, across := 0.16+0.84*0.36, 0.16
	gain := 1 + lostEnergy(math.Pow(along*across, 0.25))
	followsLobe(t, *brushed, 0.5, func(l mgl64.Vec3) float64 {
		h := halfOf(l)
		distribution := 1 / (math.Pi * along * across * math.Pow(mgl64.Vec3{h[0] / across, h[1] / along, h[2]}.LenSqr(), 2))
		return gain * distribution * 0.5 / (l[2] + mgl64.Vec3{l[0] * across, l[1] * along, l[2]}.Len())
	})

	leaf := matte(white)
	leaf.DiffuseTransmission, leaf.DiffuseTransmissionColor = 0.6, white.Mul(0.5)
	followsLobe(t, *leaf, 0.5, func(mgl64.Vec3) float64 { return 0.4 / math.Pi })
	followsLobe(t, *leaf, -0.5, func(mgl64.Vec3) float64 { return 0.3 / math.Pi })
}

// A sky's light comes from tables, and that of suns from the lobes themselves.
func TestSheenReflectsAsMuchOfASkyAsItsLobeAddsUpTo(t *testing.T) {
	for _, roughness := range []float64{0.4, 0.7, 1} {
		velvet := matte(mgl32.Vec3{})
		velvet.SheenColor, velvet.SheenRoughness = white, float32(roughness)
		frame := headOn(2).draw(asset.Quad(), velvet, wall)
		frame.Sky = asset.UniformSky(white)
		const rings = 200
		want, inverseAlpha := 0.0, 1/(roughness*roughness)
		for ring := range rings {
			cosine := (float64(ring) + 0.5) / rings
			want += (2 + inverseAlpha) * math.Pow((1-cosine)/2, inverseAlpha/2) / 4 * cosine / rings
		}
		assert.InDelta(t, want, develop(t, frame, 1).at(0, 0)[0], 0.01, roughness)
	}
}

func TestEveryMapAtOnceDrivesItsOwnFactor(t *testing.T) {
	build := func(m *asset.Material) picture {
		frame := headOn(6).draw(asset.Quad(), m, wall).shine(asset.Light{Color: white, Intensity: 1}, asset.At(0, 0, 1))
		frame.Sky = asset.UniformSky(white.Mul(0.2))
		return develop(t, frame, 1)
	}
	mapped := asset.NewMaterial(white, 1)
	mapped.Metallic, mapped.Emissive, mapped.OcclusionStrength = 1, white.Mul(0.1), 0
	mapped.Transmission, mapped.Clearcoat, mapped.ClearcoatRoughness, mapped.Iridescence, mapped.Anisotropy, mapped.DiffuseTransmission = 0.5, 1, 1, 1, 1, 1
	mapped.SheenColor, mapped.SheenRoughness, mapped.NormalScale, mapped.ClearcoatNormalScale = white, 1, 0, 0
	plain := *mapped
	for _, source := range material.Maps(mapped) {
		source.Image = imageOf(1, color.NRGBA{255, 188, 204, 102})
	}
	const linearGreen, linearBlue, alpha = 188.0 / 255, 0.8, 0.4
	tint := mgl32.Vec3{1, 0.503, 0.604}
	plain.BaseColor, plain.Roughness, plain.Metallic, plain.Emissive = tint.Vec4(1), linearGreen, linearBlue, tint.Mul(0.1)
	plain.Specular, plain.SpecularColor, plain.IridescenceThickness = alpha, tint, 100+300*linearGreen
	plain.ClearcoatRoughness, plain.SheenColor, plain.SheenRoughness = linearGreen, tint, alpha
	plain.Anisotropy, plain.AnisotropyRotation = linearBlue, float32(math.Atan(2*linearGreen-1))
	plain.DiffuseTransmission, plain.DiffuseTransmissionColor = alpha, tint
	want := build(&plain)
	for i, pixel := range build(mapped).Pixels {
		near(t, want.Pixels[i], pixel, 0.02, i)
	}
}

func TestAThinFilmHasTheColourOfItsInterference(t *testing.T) {
	const filmIOR, baseIOR = 2.0, 1.5
	for _, nanometres := range []float64{70, 140, 200} {
		m := asset.NewMaterial(mgl32.Vec3{}, 0)
		m.Iridescence, m.IridescenceIOR, m.IridescenceThickness = 1, filmIOR, float32(nanometres)
		frame := headOn(4).draw(asset.Quad(), m, wall)
		frame.Sky = asset.UniformSky(white)
		var got mgl32.Vec3
		for _, pixel := range develop(t, frame, 1).Pixels {
			got = got.Add(pixel.Mul(1.0 / 16)) // reflectance is dithered
		}
		want := colorOfSpectrum(func(wavelength float64) float64 {
			top, bottom := complex((1-filmIOR)/(1+filmIOR), 0), cmplx.Rect((filmIOR-baseIOR)/(filmIOR+baseIOR), 4*math.Pi*filmIOR*nanometres/wavelength)
			return math.Pow(cmplx.Abs((top+bottom)/(1+top*bottom)), 2)
		})
		assert.InDeltaSlice(t, want[:], got[:], 0.015, "%v nm", nanometres)
	}
}

// colorOfSpectrum takes an even one to white. The curves are the fit of Wyman, Sloan and Shirley (2013) to the CIE's.
func colorOfSpectrum(at func(nanometres float64) float64) mgl64.Vec3 {
	var sum, even mgl64.Vec3
	rgbFromXYZ := mgl64.Mat3{3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570}
	for l := 380.0; l < 780; l++ {
		bell := func(peak, below, above float64) float64 {
			if l < peak {
				above = below
			}
			return math.Exp(-0.5 * math.Pow((l-peak)/above, 2))
		}
		rgb := rgbFromXYZ.Mul3x1(mgl64.Vec3{
			1.056*bell(599.8, 37.9, 31) + 0.362*bell(442, 16, 26.7) - 0.065*bell(501.1, 20.4, 26.2),
			0.821*bell(568.8, 46.9, 40.5) + 0.286*bell(530.9, 16.3, 31.1), 1.217*bell(437, 11.8, 36) + 0.681*bell(459, 26, 13.8),
		})
		sum, even = sum.Add(rgb.Mul(at(l))), even.Add(rgb)
	}
	return mgl64.Vec3{sum[0] / even[0], sum[1] / even[1], sum[2] / even[2]}
}
