package scenefile

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

func TestTheSampleOfSizedLights(t *testing.T) {
	scene, _ := mustLoad(t, string(sampleFile(t, "sized-lights.toml")))
	things := byName(scene)
	assert.Equal(t, &asset.Light{Color: white, Intensity: 1, Radius: 0.25}, things["bulb"].Light)
	assert.Equal(t, &asset.Light{Kind: asset.Directional, Color: white, Intensity: 1, Angle: math.Pi / 4}, things["sun"].Light)
	assert.Equal(t, &asset.Light{Kind: asset.Rectangle, Color: white, Intensity: 1, Width: 2, Height: 0.5}, things["panel"].Light)
	assert.Equal(t, &asset.Light{Kind: asset.Tube, Color: white, Intensity: 1, Length: 3, Radius: 0.125}, things["strip"].Light)
}
