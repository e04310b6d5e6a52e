package gltf

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

func TestGlassAndLayers(t *testing.T) {
	want := asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1)
	want.Metallic, want.Transmission, want.Thickness, want.Dispersion = 1, 1, 2, 3
	want.AttenuationColor, want.AttenuationDistance = mgl32.Vec3{1, 0.5, 0}, 4
	want.Clearcoat, want.ClearcoatRoughness, want.SheenColor, want.SheenRoughness = 0.5, 0.25, mgl32.Vec3{0, 1, 0}, 0.75
	want.Iridescence, want.IridescenceIOR, want.IridescenceThicknessMin, want.IridescenceThickness = 0.125, 2, 0, 900
	want.Anisotropy, want.AnisotropyRotation, want.DiffuseTransmission, want.DiffuseTransmissionColor = 0.375, -1, 0.625, mgl32.Vec3{0, 0, 1}
	assert.Equal(t, want, newFile().material(`{"extensions":{
		"KHR_materials_transmission":{"transmissionFactor":1.001},"KHR_materials_dispersion":{"dispersion":3},
		"KHR_materials_volume":{"thicknessFactor":2,"attenuationDistance":4,"attenuationColor":[1,0.5,0]},
		"KHR_materials_clearcoat":{"clearcoatFactor":0.5,"clearcoatRoughnessFactor":0.25},
		"KHR_materials_sheen":{"sheenColorFactor":[0,1,0],"sheenRoughnessFactor":0.75},
		"KHR_materials_iridescence":{"iridescenceFactor":0.125,"iridescenceIor":2,"iridescenceThicknessMinimum":0,"iridescenceThicknessMaximum":900},
		"KHR_materials_anisotropy":{"anisotropyStrength":0.375,"anisotropyRotation":-1},
		"KHR_materials_diffuse_transmission":{"diffuseTransmissionFactor":0.625,"diffuseTransmissionColorFactor":[0,0,1]}}}`).part(t).Material)
}
