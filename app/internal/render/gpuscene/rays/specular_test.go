package rays

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/asset"
)

func TestADarkSpecularMapIsNoMirror(t *testing.T) {
	m := asset.NewMaterial(mgl32.Vec3{}, 0)
	m.IOR, m.SpecularColorMap.Image = 0, &image.NRGBA{Pix: []uint8{56, 56, 56, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	assert.InDelta(t, 0.04, materialOf(m).Gloss.Reflectance, 0.005)
}
