package scenefile

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/engine"
)

func TestAPhysicalSkyTurnsDimsAndClearsWithItsSun(t *testing.T) {
	scene, _ := mustLoad(t, string(sampleFile(t, "sky.toml")))
	for second, toward := range []mgl32.Vec3{{-1, 1, 0}, {0, 1, 1}, {1, 1, 0}} {
		now, factor := scene.Sky.At(float64(second)), float32(1+second)
		_, sun := engine.Daylight(toward)
		near(t, toward.Normalize(), now.Sky.Atmosphere.TowardSun)
		near(t, sun.Transform.Forward(), now.Light.Transform.Forward())
		assert.InEpsilon(t, factor*sun.Light.Intensity, now.Light.Light.Intensity, 1e-5)
		assert.Equal(t, [2]float32{factor, float32(4 - 2*second)}, [2]float32{now.Intensity, now.Sky.Atmosphere.Haze})
	}
	scene, _ = mustLoad(t, "version = 1\nsky.sun = [0, 1, 0]")
	assert.Equal(t, float32(1), scene.Sky.At(0).Sky.Atmosphere.Haze)
}

func TestAPanoramaTurnsAndDimsAndStaysTheSameOne(t *testing.T) {
	scene, _ := mustLoad(t, "version = 1\n[sky]\ncolor = [1, 2, 3]\nrotation = [0, 45, 0]\nspin = [0, 45, 0]\nkeyframes = [{ time = 2, intensity = 0 }]")
	now := scene.Sky.At(1)
	assert.Same(t, scene.Sky.Sky, now.Sky)
	assert.Equal(t, float32(0.5), now.Intensity)
	near(t, mgl32.Vec3{-1, 0, 0}, now.Rotation.Rotate(mgl32.Vec3{0, 0, -1}))
}
