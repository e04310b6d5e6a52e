package scenefile

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

func TestTheSampleOfGlassAndLayers(t *testing.T) {
	scene, _ := mustLoad(t, string(sampleFile(t, "layers.toml")))
	materialOf := func(name string) *asset.Material { return byName(scene)[name].Model.Nodes[0].Parts[0].Material }

	glass := asset.NewMaterial(white, 0)
	glass.Transmission, glass.IOR, glass.Thickness, glass.Dispersion = 1, 2, 0.5, 0.25
	glass.AttenuationColor, glass.AttenuationDistance = mgl32.Vec3{1, 0.5, 0}, 1
	assert.Equal(t, glass, materialOf("glass"))

	layered := asset.NewMaterial(white.Mul(0.8), 0.5)
	layered.Clearcoat, layered.ClearcoatRoughness, layered.SheenColor, layered.SheenRoughness = 1, 0.25, mgl32.Vec3{0, 1, 0}, 0.5
	layered.Iridescence, layered.IridescenceThickness, layered.Anisotropy, layered.AnisotropyRotation = 0.5, 300, 0.75, math.Pi/2
	layered.DiffuseTransmission, layered.DiffuseTransmissionColor = 0.125, mgl32.Vec3{0, 0, 1}
	assert.Equal(t, layered, materialOf("layered"))
}
