package rays

import (
	"math"

	"github.com/sconce3d/sconce/app/asset"
)

// specularTint estimates the mean of a material's specular colour, over its channels and its map.
// In one that came from specular and glossiness, the map is all that tells paint from chrome.
func specularTint(m *asset.Material) (sum float32) {
	const gamma = 2.2
	texel := meanOf(m.SpecularColorMap)
	for k, factor := range m.SpecularColor {
		sum += factor * float32(math.Pow(float64(texel[k]), gamma))
	}
	return sum / 3
}
