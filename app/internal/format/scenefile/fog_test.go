package scenefile

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

func TestTheSampleOfFog(t *testing.T) {
	scene, _ := mustLoad(t, string(sampleFile(t, "fog.toml")))
	assert.Equal(t, asset.Fog{
		Density: 0.5, Color: white.Mul(0.5), Anisotropy: 0.5, Height: 2, Falloff: 4, Noise: 0.75, NoiseSize: 8, Wind: mgl32.Vec3{1, 0, 0},
	}, scene.Fog.At(1))

	smoke := byName(scene)["smoke"]
	assert.Equal(t, mgl32.Vec3{2, 4, 2}, smoke.FogVolume.Size)
	assert.Equal(t, asset.FogVolume{Ball: true, Density: 2, Color: white.Mul(1e-12), Noise: 1, EdgeFade: 0.25}, smoke.FogVolume.FogVolume)
	halfway := smoke.At(2)
	assert.Equal(t, [2]float32{1, 5}, [2]float32{halfway.Density, halfway.Transform.Position.Y()})
}
